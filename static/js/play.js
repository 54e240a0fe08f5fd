// The play view: panes, the search, and forms that post one after another.
(() => {
  const root = document.getElementById("play");
  const PANES = ["turn", "units", "opponent"];
  const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  let queue = Promise.resolve();

  function show(pane) {
    root.dataset.pane = pane;
    for (const tab of root.querySelectorAll("nav [data-show]")) {
      tab.ariaCurrent = tab.dataset.show === pane ? "true" : null;
    }
  }

  function search() {
    const words = plain(document.getElementById("find").value).split(/\s+/).filter(Boolean);
    const fits = (box) => {
      const text = words.length ? plain(box.map((part) => part.textContent).join(" ")) : "";
      return words.every((word) => text.includes(word));
    };
    for (const pane of root.querySelectorAll("#units, #opponent")) {
      for (const piece of pane.querySelectorAll(".piece")) {
        piece.hidden = !fits([...piece.querySelectorAll("[data-words]")]);
      }
      const groups = [...pane.querySelectorAll(".force")];
      for (const group of groups) group.hidden = !group.querySelector(".piece:not([hidden])");
      const none = pane.querySelector("[data-none-found]");
      if (none) none.hidden = !groups.length || groups.some((group) => !group.hidden);
    }
  }

  async function post(values, roll, button) {
    const turn = () => document.getElementById("act").elements.turn.value;
    const before = turn();
    await htmx.ajax("POST", location.pathname, { source: root, target: root, swap: "morph", values });
    search();
    const error = document.getElementById("play-error");
    if (error) toast(error.textContent, true);
    if (turn() !== before && root.dataset.pane === "turn") document.getElementById("turn-title").focus();
    // A roll's form goes once it is made, and the keyboard's place would go with it.
    else if (!button?.isConnected) (roll ?? document.getElementById("next-turn"))?.focus({ preventScroll: true });
  }

  root.addEventListener("submit", (event) => {
    event.preventDefault();
    // Read now, not when its turn comes: the server knows a double tap by its being the same.
    const values = Object.fromEntries(new FormData(event.target, event.submitter));
    // Every tap of a counter counts, so each has a mark of its own, which a retry repeats.
    if ("nudge" in values) values.tap = crypto.getRandomValues(new Uint32Array(2)).join("-");
    const roll = event.target.closest(".roll");
    // A failure has already been shown in a toast.
    queue = queue.then(() => post(values, roll, event.submitter)).catch(() => {});
  });

  root.addEventListener("input", ({ target }) => {
    // The morph leaves alone what is typed in one form while another is posted.
    target.unsaved = true;
    if (target.id === "find") search();
  });

  root.addEventListener("click", (event) => {
    // The answer to the first half of a double tap can come before the second half.
    if (event.detail === 2 && event.target.closest("[data-once]")) event.preventDefault();
    const link = event.target.closest("[data-show]");
    if (!link) return;
    show(link.dataset.show);
    if (link.hash === "#new-game") {
      document.getElementById("new-game").open = true;
      return;
    }
    event.preventDefault();
    history.replaceState(null, "", link.hash);
    scrollTo(0, 0);
  });

  show(PANES.find((pane) => location.hash === `#${pane}`) ?? root.dataset.pane);
  search();
})();
