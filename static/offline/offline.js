// Has the service worker keep this page's list, says when a page is a kept copy, and lists them.
(() => {
  const SETTLED = 3000;
  // A copy costs the site several taps' work. Leaving the page does not wait for this.
  const BETWEEN_EDITED_COPIES = 60_000;
  const byId = (id) => document.getElementById(id);
  const { kept } = document.documentElement.dataset;
  const list = document.querySelector("[data-list]")?.dataset.list;
  let timer;
  let nextEditedCopy = 0;

  function ago(time) {
    const minutes = Math.floor((Date.now() - time) / 60_000);
    if (minutes < 1) return "less than a minute ago";
    const [size, unit] = minutes < 60 ? [1, "minute"] : minutes < 2880 ? [60, "hour"] : [1440, "day"];
    return new Intl.RelativeTimeFormat("en").format(-Math.floor(minutes / size), unit);
  }

  async function keep() {
    clearTimeout(timer);
    timer = null;
    // Not for a visitor who only reads somebody's link.
    if (list && (byId("unsaved") || byId("play"))) askToPersist();
    const worker = navigator.serviceWorker;
    if (!worker.controller) await worker.register("/service-worker.js").catch(() => {});
    (worker.controller ?? (await worker.ready).active).postMessage({ list, played: Boolean(byId("play")) });
  }

  function keepSoon(wait = SETTLED) {
    clearTimeout(timer);
    timer = setTimeout(keep, wait);
  }

  function sayOffline() {
    const note = Object.assign(document.createElement("p"), { id: "offline-note", className: "problem warning" });
    const text = note.appendChild(document.createElement("span"));
    const link = (href, textContent) => Object.assign(document.createElement("a"), { href, textContent });
    const age = kept ? `This copy was saved ${ago(Number(kept))}. ` : "That page needs a connection. ";
    text.append(Object.assign(document.createElement("b"), { textContent: "You are offline. " }), age);
    text.append(link(location.href.split("#")[0], "Try again"));
    if (kept) text.append(" · ", link("/offline/", "Lists on this device"));
    byId("main").prepend(note);
    for (const control of document.querySelectorAll(".triggers input")) control.disabled = true;
  }

  async function showKept() {
    const cache = await caches.open("lists");
    const rows = [];
    for (const request of await cache.keys()) {
      const base = new URL(request.url).pathname.match(/^(.*\/)offline\/$/)?.[1];
      if (!base) continue;
      const copy = await cache.match(request);
      const page = new DOMParser().parseFromString(await copy.text(), "text/html");
      const row = byId("kept-row").content.cloneNode(true);
      const [open, play] = row.querySelectorAll("a");
      const unsynced = JSON.parse(localStorage.getItem(`play:${base}play/`))?.steps.length;
      const facts = [page.querySelector(".shared-head .eyebrow").textContent, `saved ${ago(copy.headers.get("Kept-At"))}`];
      const queues = Object.keys(localStorage).filter((name) => name.startsWith(`unsaved:${base}`));
      const unsaved = queues.flatMap((name) => JSON.parse(localStorage.getItem(name))).length;
      if (unsaved) facts.push(`${unsaved} unsaved edit${unsaved > 1 ? "s" : ""}`);
      if (unsynced) facts.push(`${unsynced} unsynced in Play`);
      [open.href, play.href] = [base, `${base}play/`];
      row.querySelector("strong").textContent = page.querySelector("h1").textContent;
      row.querySelector(".muted").textContent = facts.join(" · ");
      rows.push([Number(copy.headers.get("Opened-At")), row]);
    }
    byId("kept").replaceChildren(...rows.sort(([a], [b]) => b - a).map(([, row]) => row));
    byId("kept").hidden = byId("forget-kept").hidden = !rows.length;
    byId("none-kept").hidden = rows.length > 0;
  }

  // There is no service worker on plain HTTP, as with --lan. The site then works as it is.
  if (!navigator.serviceWorker) return;
  if (kept !== undefined) sayOffline();
  // After the page's own requests, which it must not slow.
  else addEventListener("load", () => keepSoon(500));
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (!list || !detail.successful || detail.requestConfig.verb === "get") return;
    clearTimeout(timer);
    const wait = Math.max(SETTLED, nextEditedCopy - Date.now());
    timer = setTimeout(() => {
      nextEditedCopy = Date.now() + BETWEEN_EDITED_COPIES;
      keep();
    }, wait);
  });
  document.addEventListener("play:synced", () => keepSoon());
  document.addEventListener("visibilitychange", () => document.hidden && timer && keep());
  if (byId("kept")) {
    byId("cannot-keep").hidden = true;
    byId("forget-kept").firstChild.addEventListener("click", () => {
      localStorage.removeItem("play-page");
      caches.delete("lists").then(showKept);
    });
    showKept();
  }
})();
