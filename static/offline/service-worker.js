// Keeps the lists that were opened, and answers with them when the site cannot be reached.
// The server puts SITE above this: {version, files, index}. Nothing else is ever stored.
const FILES = `files-${SITE.version}`;
const LISTS = "lists";
const SWEPT = "/swept";
const MAX_LISTS = 40;
const MAX_CHARACTERS = 3_000_000;
const PATIENCE = 8000;
const SWEEP_EVERY = 3600_000;
const LIST_PAGE = /^(\/(?:lists\/\w+|(?:s|e\/list)\/[A-Za-z0-9]+|games\/[\w-]+\/example))(?:\/(.*)|[^/]*)$/;
const isGone = (response) => [404, 410].includes(response.status);
const isDown = (response) => [502, 503, 504].includes(response.status);
// The pages that were answered with a copy. Their files need not wait for the network.
const cutOff = new Set();

let work = Promise.resolve();
// One at a time, so that an older copy never lands on a newer one.
const inTurn = (task) => (work = work.then(task).catch(() => {}));
const ask = (url, headers) => fetch(url, { headers, redirect: "error", signal: AbortSignal.timeout(30_000) });

async function store(cache, url, response, notes) {
  const page = await response.text();
  if (page.length > MAX_CHARACTERS) return cache.delete(url);
  const headers = { ...notes, "Kept-At": Date.now() };
  for (const name of ["Content-Type", "Content-Security-Policy", "ETag"]) {
    if (response.headers.has(name)) headers[name] = response.headers.get(name);
  }
  return cache.put(url, new Response(page, { headers }));
}

async function forget(base) {
  const cache = await caches.open(LISTS);
  await Promise.all(["offline/", "play/"].map((page) => cache.delete(base + page)));
}

async function refresh(base, { opened, played } = {}) {
  const cache = await caches.open(LISTS);
  const old = await cache.match(`${base}offline/`);
  const fresh = await ask(`${base}offline/`, old ? { "If-None-Match": old.headers.get("ETag") } : {});
  if (isGone(fresh)) return forget(base);
  if (!fresh.ok && fresh.status !== 304) return;
  const notes = { "Opened-At": opened ? Date.now() : old.headers.get("Opened-At") };
  if (fresh.ok || played || !(await cache.match(`${base}play/`))) {
    const play = await ask(`${base}play/`);
    if (play.ok) await store(cache, `${base}play/`, play);
  }
  await store(cache, `${base}offline/`, fresh.ok ? fresh : old, notes);
}

// The addresses of the kept lists, the last opened first.
async function kept() {
  const cache = await caches.open(LISTS);
  const paths = (await cache.keys()).map(({ url }) => new URL(url).pathname);
  const lists = [];
  for (const path of paths.filter((each) => each.endsWith("/offline/"))) {
    lists.push([Number((await cache.match(path)).headers.get("Opened-At")), path.replace(/offline\/$/, "")]);
  }
  return lists.sort(([a], [b]) => b - a).map(([, base]) => base);
}

// Drops what was deleted or revoked, and updates what was edited elsewhere.
async function sweep(but) {
  const files = await caches.open(FILES);
  const last = Number(await (await files.match(SWEPT))?.text());
  const lists = await kept();
  for (const base of lists.splice(MAX_LISTS)) await forget(base);
  if (Date.now() - last < SWEEP_EVERY) return;
  for (const base of lists) if (base !== but) await refresh(base);
  await files.put(SWEPT, new Response(String(Date.now())));
}

async function marked(copy) {
  const mark = `<html data-kept="${copy.headers.get("Kept-At") ?? ""}"`;
  return new Response((await copy.text()).replace("<html", mark), { headers: copy.headers });
}

async function navigate(event) {
  const [, home, page = ""] = new URL(event.request.url).pathname.match(LIST_PAGE) ?? [];
  const name = { "": "offline/", "offline/": "offline/", "play/": "play/" }[page];
  const network = fetch(event.request).catch(() => null);
  const copy = home && name && (await caches.match(`${home}/${name}`, { cacheName: LISTS }).catch(() => null));
  const tooSlow = new Promise((resolve) => copy && setTimeout(resolve, PATIENCE));
  const response = await Promise.race([network, tooSlow]);
  if (response && !(copy && isDown(response))) {
    if (copy && isGone(response)) event.waitUntil(inTurn(() => forget(`${home}/`)));
    return response;
  }
  cutOff.add(event.resultingClientId);
  const shown = copy || (await caches.match(SITE.index, { cacheName: FILES }));
  return shown ? marked(shown) : Response.error();
}

async function file(event) {
  const copy = () => caches.match(event.request.url, { cacheName: FILES, ignoreSearch: true, ignoreVary: true });
  const response = cutOff.has(event.clientId) ? null : await fetch(event.request).catch(() => null);
  if (response && !isDown(response)) return response;
  return (await copy()) ?? response ?? fetch(event.request);
}

addEventListener("install", (event) => {
  // Without cookies, so that the index holds nobody's name.
  const requests = [SITE.index, ...SITE.files].map((url) => new Request(url, { cache: "no-cache", credentials: "omit" }));
  event.waitUntil(caches.open(FILES).then((cache) => cache.addAll(requests)).then(() => skipWaiting()));
});

addEventListener("activate", (event) => {
  const tidy = async () => {
    for (const name of await caches.keys()) if (![FILES, LISTS].includes(name)) await caches.delete(name);
    await clients.claim();
    // The kept pages may name files that have just gone.
    inTurn(sweep);
  };
  event.waitUntil(tidy());
});

addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const { origin, pathname } = new URL(url);
  if (origin !== location.origin) return;
  if (method !== "GET") {
    // It may have taken a list away, so the next page has them all checked.
    if (mode === "navigate" || /\/(delete|revoke|share)\b/.test(pathname)) {
      event.waitUntil(inTurn(async () => (await caches.open(FILES)).delete(SWEPT)));
    }
  } else if (mode === "navigate") event.respondWith(navigate(event));
  else if (SITE.files.includes(pathname)) event.respondWith(file(event));
});

// A page has loaded, or its edits have settled. `list` is the address of its list, if it has one.
addEventListener("message", (event) => {
  const { list, played } = event.data;
  if (LIST_PAGE.test(list ?? "")) inTurn(() => refresh(list, { opened: true, played }));
  event.waitUntil(inTurn(() => sweep(list)));
});
