// The builder works without its scripts, by page loads. With them, everything happens in place.
(() => {
  const byId = (id) => document.getElementById(id);
  const builder = byId("builder");
  const act = byId("act");
  const VIEW = ["open", "into", "hidden", "card", "ties", "fits", "q", "of"];
  const SEARCH_DELAY_MS = 120;
  const currentView = () => Object.fromEntries(VIEW.map((name) => [name, act.elements[name].value]));
  const figure = new Intl.NumberFormat("en");
  let shownVersion = act.dataset.version;
  let anchor = null;

  // Asks for the builder with part of its view changed. It queues behind edits that are under way.
  function changeView(changes, then) {
    const opener = Object.assign(document.createElement("span"), { hidden: true });
    opener.addEventListener("htmx:configRequest", ({ detail }) => {
      for (const [name, value] of Object.entries({ ...currentView(), ...changes, tab: outbox.tab })) {
        detail.parameters[name] = value;
      }
    });
    opener.addEventListener("htmx:afterRequest", () => {
      then?.();
      setTimeout(() => opener.remove());
    });
    opener.setAttribute("hx-request", JSON.stringify({ timeout: outbox.timeout }));
    opener.setAttribute("hx-sync", "#builder:queue all");
    document.body.append(opener);
    htmx.ajax("GET", act.getAttribute("action"), { source: opener, target: builder, swap: "morph" }).catch(() => {});
  }

  const refresh = () => changeView({});
  outbox.attach({ path: editPath, target: builder, refresh, stamp: () => Object.fromEntries(new FormData(act)) });
  document.body.addEventListener("ownership", refresh);

  function reveal(id) {
    panes.show("list");
    const folds = [...(byId(id)?.querySelectorAll(":scope > .panel [data-troubled]") ?? [])];
    for (const fold of folds) fold.open = true;
    byId(id)?.scrollIntoView({ block: "start" });
    folds.at(-1)?.scrollIntoView({ block: "nearest" });
    byId(`${id}-toggle`)?.focus({ preventScroll: true });
  }

  builder.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-view], a[data-pane]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const { pane, show } = link.dataset;
    if (pane) panes.show(pane);
    if (link.matches(".score")) byId("problems").focus();
    if (!link.matches("[data-view]")) return;
    const name = link.dataset.view;
    link.classList.add("busy");
    changeView({ [name]: new URL(link.href).searchParams.get(name) ?? "" }, () => {
      link.classList.remove("busy");
      if (show) reveal(show);
      else if (name === "open" && link.ariaExpanded === "true") link.closest(".unit")?.scrollIntoView({ block: "nearest" });
      if (pane && matchMedia("(hover: hover)").matches) byId("q").focus();
    });
  });

  builder.addEventListener("click", async (event) => {
    const link = event.target.closest("a[data-preview]");
    if (!link) return;
    event.preventDefault();
    await htmx.ajax("GET", link.href, { source: byId("preview-body"), target: "#preview-body" });
    if (byId("preview-title")) byId("preview-dialog").showModal();
  });
  byId("preview-dialog").addEventListener("click", ({ target, currentTarget }) => {
    if (target.closest("[data-close]")) currentTarget.close();
  });

  builder.addEventListener("change", ({ target }) => {
    if (target.matches("select[data-view]")) changeView({ [target.name]: target.value });
  });

  // One search is under way at a time, and the next takes whatever has been typed by then.
  let searchTimer;
  let isSearching = false;
  function search() {
    const q = byId("q").value;
    if (isSearching || q === currentView().q) return;
    isSearching = true;
    changeView({ q }, () => {
      isSearching = false;
      if (byId("q").value !== q) search();
    });
  }
  byId("q").addEventListener("input", () => {
    clearTimeout(searchTimer);
    searchTimer = setTimeout(search, SEARCH_DELAY_MS);
  });
  byId("search").addEventListener("submit", (event) => {
    event.preventDefault();
    search();
  });

  builder.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.target !== builder) return;
    const focused = document.activeElement;
    const holders = [];
    for (let node = focused; node; node = node.parentElement) if (node.id) holders.push(node.id);
    const row = focused.closest(".unit");
    const neighbour = row?.nextElementSibling?.matches(".unit") ? row.nextElementSibling : row?.previousElementSibling;
    anchor = { focused, top: focused.getBoundingClientRect().top, holders, neighbour };
  });

  // Keeps what the player is working on under their finger, and the focus on it or near it.
  function holdStill() {
    const { focused, top, holders, neighbour } = anchor;
    const same = focused.isConnected ? focused : focused.id && byId(focused.id);
    if (same && same.closest("#detachments") && same.offsetParent) {
      byId("main").scrollTop += same.getBoundingClientRect().top - top;
    }
    if (focused === document.body || document.activeElement !== document.body) return;
    const near = neighbour?.isConnected && !holders.some((id) => byId(id)?.matches(".unit")) && neighbour;
    const holder = near || holders.map(byId).find(Boolean);
    (same || holder?.querySelector("a[href], button") || byId("main")).focus({ preventScroll: true });
  }

  builder.addEventListener("htmx:afterSwap", (event) => {
    if (event.detail.target !== builder || !anchor) return;
    holdStill();
    anchor = null;
    const { title, message, error, version, new: added } = act.dataset;
    document.title = `${title} · Army Builder`;
    panes.setAddress(event.detail.xhr.getResponseHeader("HX-Replace-Url"));
    if (error || message || version !== shownVersion) toast(error || message, Boolean(error));
    const fresh = added && builder.querySelector(`[data-ref="${CSS.escape(added)}"]`);
    if (fresh && !matchMedia("(prefers-reduced-motion)").matches) {
      fresh.animate([{ backgroundColor: "var(--accent-soft)" }, {}], 1200);
    }
    shownVersion = version;
    markWhatIsOver();
  });

  // Done here, or a change of price would have the server send every row again.
  function markWhatIsOver() {
    const left = act.dataset.left ? Number(act.dataset.left) : Infinity;
    for (const price of builder.querySelectorAll("[data-adds]")) {
      const isOver = price.getAttribute("data-adds") - left > 1e-6;
      if (price.classList.contains("dear") !== isOver) price.classList.toggle("dear", isOver);
    }
    const note = byId("points-left");
    const text = left > 0 ? ` the ${figure.format(left)} points left` : ": no points are left";
    if (note && note.textContent !== text) note.textContent = text;
  }
  markWhatIsOver();

  byId("share-body").addEventListener("htmx:afterSwap", () => {
    if (!byId("share-dialog").open) byId("share-dialog").showModal();
  });
  byId("share-dialog").addEventListener("click", ({ target, currentTarget, offsetX, offsetY }) => {
    const outside = offsetX < 0 || offsetY < 0 || offsetX > target.offsetWidth || offsetY > target.offsetHeight;
    if (target === currentTarget && outside) currentTarget.close();
  });

  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (key === " " && target.matches("a[role=switch]")) {
      event.preventDefault();
      target.click();
    }
    const found = byId("catalogue-sections").querySelectorAll(".item");
    if (key === "Enter" && target.id === "q" && found.length === 1 && byId("catalogue-tabs").dataset.search === target.value.trim()) {
      found[0].click();
    }
    if (target.matches("input, textarea, select") || target.closest("dialog")) return;
    if (key === "/") {
      event.preventDefault();
      panes.show("catalogue");
      byId("q").focus();
      byId("q").select();
    } else if ((event.ctrlKey || event.metaKey) && ["z", "y"].includes(key.toLowerCase())) {
      event.preventDefault();
      byId(event.shiftKey || key === "y" ? "redo" : "undo").click();
    }
  });
})();
