// The play view: panes, the search, and its forms, which go through play-sync.js.
(() => {
  const root = document.getElementById("play");
  const PANES = ["turn", "units", "opponent"];
  const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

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
      const groups = [...pane.querySelectorAll(".detachment")];
      for (const group of groups) group.hidden = !group.querySelector(".piece:not([hidden])");
      const none = pane.querySelector("[data-none-found]");
      if (none) none.hidden = !groups.length || groups.some((group) => !group.hidden);
    }
  }

  root.addEventListener("submit", async (event) => {
    // A file cannot wait in the queue, so its form is sent as it is.
    if (event.target.elements.file?.files.length || event.target.matches("[data-plain]")) return;
    event.preventDefault();
    const title = () => document.getElementById("turn-title");
    const [before, button, roll] = [title().textContent, event.submitter, event.target.closest(".roll")];
    const { file, ...values } = Object.fromEntries(new FormData(event.target, button));
    await sync.take(values);
    if (values.do === "end" && document.querySelector(".scoring.over")) {
      event.target.reset();
      document.getElementById("end-game").open = false;
    }
    search();
    if (title().textContent !== before && root.dataset.pane === "turn") title().focus();
    // A roll's form goes once it is made, and the keyboard's place would go with it.
    else if (!button?.isConnected) (roll ?? document.getElementById("next-turn"))?.focus({ preventScroll: true });
    // A host that moves up the line is taken out of the page on its way.
    else if (document.activeElement === document.body && button.closest(".hosts")) button.focus({ preventScroll: true });
  });

  document.addEventListener("play:synced", search);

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
