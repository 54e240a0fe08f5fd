// A list's edits on their way to the server: sent one at a time, in order, and kept until
// answered. Each has a key of its own, so sending one again is harmless. Every page of the list
// sends those that an earlier page left.
const outbox = (() => {
  const byId = (id) => document.getElementById(id);
  const banner = byId("unsaved");
  const TIMEOUT_MS = 15000;
  const SLOW_MS = 2500;
  const MAX_WAIT_MS = 15000;
  const randomKey = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(16);
  // Not the server's: a page from a cache would share that with the tab that first loaded it.
  const ownTab = randomKey();
  const prefix = `unsaved:${banner.dataset.of}`;
  const refusedKey = `refused:${banner.dataset.of}`;
  const edits = [];
  const refusals = [];
  // Set by a page that makes edits, and shows their answers. See `attach`.
  let editor = null;
  // Why edits are waiting. Empty while all goes well.
  let trouble = "";
  let failures = 0;
  let sending = null;
  let signedOut = false;
  let retryTimer, slowTimer;

  function store(name, items) {
    try {
      if (items.length && !signedOut) localStorage.setItem(name, JSON.stringify(items));
      else localStorage.removeItem(name);
      return true;
    } catch {
      return false;
    }
  }
  const keep = () => store(prefix + ownTab, edits);

  function adoptLeftovers() {
    try {
      refusals.push(...(JSON.parse(localStorage.getItem(refusedKey)) ?? []));
      for (const name of Object.keys(localStorage).filter((name) => name.startsWith(prefix))) {
        // A tab that is still open stores its edits again, though another has taken them.
        const isNew = ({ values }) => !edits.some((edit) => edit.values.key === values.key);
        const left = JSON.parse(localStorage.getItem(name)).filter(isNew);
        edits.push(...left.map((edit) => ({ ...edit, tried: true, late: true })));
        if (keep()) localStorage.removeItem(name);
      }
    } catch {
      // Storage is switched off.
    }
  }

  function fill(box, lines) {
    box.hidden = !lines.length;
    const list = box.querySelector("ol");
    if (lines.join("\n") === [...list.children].map((item) => item.textContent).join("\n")) return;
    list.replaceChildren(...lines.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
  }

  function update() {
    if (!edits.length) trouble = "";
    const kept = keep();
    // Measuring the page would make the browser lay it out, on every tap.
    if (editor && banner.hidden && !trouble && !refusals.length) return;
    const list = byId("main");
    const [top, scrolled] = [list.getBoundingClientRect().top, list.scrollTop];
    const waiting = byId("unsaved-waiting");
    if (trouble) for (const edit of edits) edit.late = true;
    fill(waiting, trouble || !editor ? edits.map((edit) => edit.label) : []);
    fill(byId("unsaved-refused"), refusals);
    const count = `${edits.length} ${edits.length === 1 ? "edit is" : "edits are"} not saved yet`;
    waiting.querySelector("b").textContent = editor ? `${count}.` : `${count}, and not on this page.`;
    const next = kept ? "This browser keeps your work and retries." : "Keep this page open while it retries.";
    waiting.querySelector("span").textContent = trouble ? `${trouble} ${next}` : "Saving…";
    banner.hidden = waiting.hidden && !refusals.length;
    // The banner must not move another button under the player's finger.
    const shift = list.getBoundingClientRect().top - top;
    if (shift) list.scrollTop = scrolled + shift;
  }

  const courier = Object.assign(document.createElement("span"), { hidden: true });
  courier.setAttribute("hx-request", JSON.stringify({ timeout: TIMEOUT_MS }));
  document.body.append(courier);

  const isShownHere = (edit) => Boolean(editor) && edit.url.startsWith(editor.path);
  const csrfmiddlewaretoken = banner.querySelector("[name=csrfmiddlewaretoken]").value;
  // The edit as it was made, with the view and the CSRF token of the page as it is now.
  const bodyOf = (edit) => ({ csrfmiddlewaretoken, ...(isShownHere(edit) && editor.stamp?.()), ...edit.values });

  function send() {
    clearTimeout(retryTimer);
    if (sending || !edits.length) return;
    sending = Object.assign(edits[0], { tried: true });
    slowTimer = setTimeout(() => {
      trouble ||= "The site is slow to answer.";
      update();
    }, SLOW_MS);
    const target = isShownHere(sending) ? editor.target : courier;
    // A failure rejects the promise too, and is dealt with after the request.
    htmx.ajax("POST", sending.url, { source: courier, target, swap: "morph" }).catch(() => {});
  }
  courier.addEventListener("htmx:configRequest", ({ detail }) => Object.assign(detail.parameters, bodyOf(sending)));

  // "saved" or "refused". An error page or a Wi-Fi login page has none.
  const outcomeOf = (xhr) => xhr.getResponseHeader("Edit-Outcome");
  document.addEventListener(
    "htmx:beforeSwap",
    ({ detail }) => {
      if (detail.requestConfig.elt !== courier) return;
      const outcome = outcomeOf(detail.xhr);
      detail.shouldSwap = Boolean(outcome) && isShownHere(sending);
      if (!outcome) return;
      detail.isError = false;
      sending.onAnswer?.(outcome === "saved");
    },
    true,
  );

  function causeOf(xhr) {
    if (xhr.status < 400 && !outcomeOf(xhr)) return "The site cannot be reached.";
    return statedCause(xhr.responseText) || `The site answered with error ${xhr.status}.`;
  }

  function settle(edit, xhr) {
    if (edits[0] === edit) edits.shift();
    failures = 0;
    const outcome = outcomeOf(xhr);
    // A toast would be gone before it was read.
    if (!outcome || (outcome === "refused" && (edit.late || edits.length))) {
      refusals.push(`${edit.label}. ${causeOf(xhr)}`);
      store(refusedKey, refusals);
      toast("");
    } else if (edit.late && !edits.length && !refusals.length) toast("Everything is saved now.");
    update();
    if (edits.length) send();
    else if (editor && !(outcome && isShownHere(edit))) editor.refresh();
    else if (!editor && banner.dataset.method === "GET") location.reload();
  }

  courier.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
    const edit = sending;
    sending = null;
    clearTimeout(slowTimer);
    if (outcomeOf(xhr) || [400, 413].includes(xhr.status)) return settle(edit, xhr);
    trouble = causeOf(xhr);
    const asked = 1000 * xhr.getResponseHeader("Retry-After") || 0;
    retryTimer = setTimeout(send, Math.max(asked, Math.min(1000 * 2 ** failures++, MAX_WAIT_MS)));
    askToPersist();
    update();
  });
  // The banner says it, in place of the toast of other pages.
  for (const name of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    courier.addEventListener(name, (event) => event.stopPropagation());
  }

  // The answers to edits below `path` are morphed into `target`, and `refresh` fetches it after
  // any others. `stamp`, if given, supplies more fields to post.
  function attach(page) {
    editor = page;
    courier.setAttribute("hx-sync", `#${page.target.id}:queue all`);
    update();
  }

  // `edit` has a url, its values with the version that it was made on, a label, and maybe onAnswer.
  function add(edit) {
    const last = edits.at(-1);
    // Edits that follow those from before a reload count as the same tab's.
    Object.assign(edit.values, { key: randomKey(), tab: last?.values.tab ?? ownTab });
    if (edit.typed && last?.url === edit.url && !last.tried) edits.pop();
    edits.push(edit);
    update();
    if (!failures) send();
  }

  // The page is closing. With no answer to come, the edits stay stored for the next visit.
  function lastCall() {
    if (trouble || signedOut) return;
    for (const edit of edits.slice(0, 2)) {
      const pairs = Object.entries(bodyOf(edit)).flatMap(([name, value]) => [value].flat().map((each) => [name, each]));
      navigator.sendBeacon(edit.url, new URLSearchParams(pairs));
    }
  }

  byId("retry").addEventListener("click", send);
  byId("discard").addEventListener("click", () => {
    if (!confirm("Discard the edits that are not saved?")) return;
    for (const edit of edits.splice(0)) edit.onAnswer?.(true);
    failures = 0;
    update();
    editor?.refresh();
  });
  byId("dismiss").addEventListener("click", () => {
    refusals.length = 0;
    store(refusedKey, refusals);
    update();
  });
  addEventListener("online", send);
  addEventListener("pageshow", () => {
    update();
    send();
  });
  document.addEventListener("visibilitychange", () => document.hidden || send());
  document.addEventListener("signed-out", () => (signedOut = true));
  addEventListener("beforeunload", (event) => {
    if (editor && !signedOut && (trouble || edits.length > 1)) event.preventDefault();
  });

  adoptLeftovers();
  return { attach, add, lastCall, tab: ownTab, timeout: TIMEOUT_MS };
})();
