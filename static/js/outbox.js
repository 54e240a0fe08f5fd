// The builder's edits on their way to the server: sent one at a time, in order, and kept until
// answered. Each has a key of its own, so sending one again is harmless.
const outbox = (() => {
  const byId = (id) => document.getElementById(id);
  const builder = byId("builder");
  const act = byId("act");
  const TIMEOUT_MS = 15000;
  const SLOW_MS = 2500;
  const LONGEST_WAIT_MS = 15000;
  const randomKey = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(16);
  // Not the server's: a page from a cache would share that with the tab that first loaded it.
  const ownTab = randomKey();
  const prefix = `unsaved:${act.getAttribute("action")}`;
  const edits = [];
  const refusals = [];
  // Why edits are waiting. Empty while all goes well.
  let trouble = "";
  let failures = 0;
  let sending = null;
  let retryTimer, slowTimer;

  function keep() {
    try {
      if (edits.length) localStorage.setItem(prefix + ownTab, JSON.stringify(edits));
      else localStorage.removeItem(prefix + ownTab);
      return true;
    } catch {
      return false;
    }
  }

  function adoptLeftovers() {
    try {
      for (const name of Object.keys(localStorage).filter((name) => name.startsWith(prefix))) {
        const left = JSON.parse(localStorage.getItem(name));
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
    const list = byId("main");
    const [top, scrolled] = [list.getBoundingClientRect().top, list.scrollTop];
    const waiting = byId("unsaved-waiting");
    if (trouble) for (const edit of edits) edit.late = true;
    fill(waiting, trouble ? edits.map((edit) => edit.label) : []);
    fill(byId("unsaved-refused"), refusals);
    waiting.querySelector("b").textContent = `${edits.length} ${edits.length === 1 ? "edit is" : "edits are"} not saved yet.`;
    waiting.querySelector("span").textContent = `${trouble} ${kept ? "This browser keeps your work and retries." : "Keep this page open while it retries."}`;
    byId("unsaved").hidden = !trouble && !refusals.length;
    // The banner must not move another button under the player's finger.
    const shift = list.getBoundingClientRect().top - top;
    if (shift) list.scrollTop = scrolled + shift;
  }

  const courier = Object.assign(document.createElement("span"), { hidden: true });
  courier.setAttribute("hx-sync", "#builder:queue all");
  courier.setAttribute("hx-request", JSON.stringify({ timeout: TIMEOUT_MS }));
  document.body.append(courier);

  // The edit as it was made, with the view and the CSRF token of the page as it is now.
  const bodyOf = (edit) => ({ ...Object.fromEntries(new FormData(act)), ...edit.values });

  function send() {
    clearTimeout(retryTimer);
    if (sending || !edits.length) return;
    sending = Object.assign(edits[0], { tried: true });
    slowTimer = setTimeout(() => {
      trouble ||= "The site is slow to answer.";
      update();
    }, SLOW_MS);
    // A failure rejects the promise too, and is dealt with after the request.
    htmx.ajax("POST", sending.url, { source: courier, target: builder, swap: "morph" }).catch(() => {});
  }
  courier.addEventListener("htmx:configRequest", ({ detail }) => Object.assign(detail.parameters, bodyOf(sending)));

  const isBuilder = (xhr) => Boolean(xhr.getResponseHeader("HX-Replace-Url"));
  builder.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.requestConfig.elt !== courier) return;
    // A refused edit comes back as the builder, with the reason. A Wi-Fi login page is no answer.
    detail.shouldSwap = isBuilder(detail.xhr);
    if (!detail.shouldSwap) return;
    detail.isError = false;
    sending.onAnswer?.(detail.xhr.status === 200);
  });

  function causeOf(xhr) {
    if (xhr.status < 400) return "The site cannot be reached.";
    const page = new DOMParser().parseFromString(xhr.responseText, "text/html");
    const stated = xhr.status < 500 && page.querySelector("p[data-error]")?.textContent;
    return stated || `The site answered with error ${xhr.status}.`;
  }

  courier.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
    const edit = sending;
    sending = null;
    clearTimeout(slowTimer);
    const hopeless = !isBuilder(xhr) && [400, 413].includes(xhr.status);
    if (isBuilder(xhr) || hopeless) {
      if (edits[0] === edit) edits.shift();
      failures = 0;
      // A toast would be gone before it was read.
      if (hopeless || (xhr.status === 400 && (edit.late || edits.length))) {
        refusals.push(`${edit.label}. ${hopeless ? causeOf(xhr) : act.dataset.error}`);
        toast("");
      } else if (edit.late && !edits.length && !refusals.length) toast("Everything is saved now.");
      send();
    } else {
      trouble = causeOf(xhr);
      retryTimer = setTimeout(send, Math.min(1000 * 2 ** failures++, LONGEST_WAIT_MS));
    }
    update();
  });
  // The banner says it, in place of the toast of other pages.
  for (const name of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) courier.addEventListener(name, (event) => event.stopPropagation());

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
    if (trouble) return;
    for (const edit of edits.slice(0, 2)) navigator.sendBeacon(edit.url, new URLSearchParams(bodyOf(edit)));
  }

  byId("retry").addEventListener("click", send);
  byId("discard").addEventListener("click", () => {
    if (!confirm("Discard the edits that are not saved?")) return;
    for (const edit of edits.splice(0)) edit.onAnswer?.(true);
    failures = 0;
    update();
    document.body.dispatchEvent(new Event("discarded"));
  });
  byId("dismiss").addEventListener("click", () => {
    refusals.length = 0;
    update();
  });
  addEventListener("online", send);
  addEventListener("pageshow", send);
  document.addEventListener("visibilitychange", () => document.hidden || send());
  addEventListener("beforeunload", (event) => {
    if (trouble || edits.length > 1) event.preventDefault();
  });

  adoptLeftovers();
  return { add, lastCall, tab: ownTab, timeout: TIMEOUT_MS };
})();
