// Shows the planner's page in a dialog over the builder, and fetches each problem's own fixes.
(() => {
  const byId = (id) => document.getElementById(id);
  const dialog = byId("planner-dialog");
  const body = byId("planner-body");

  function load(verb, url, values) {
    htmx.ajax(verb, url, { source: body, target: body, swap: "innerHTML", values });
  }

  body.addEventListener("htmx:afterSwap", ({ target }) => {
    if (target !== body) return;
    if (!dialog.open) dialog.showModal();
    (byId("answer") || body.querySelector("[aria-current]"))?.focus({ preventScroll: true });
  });
  body.addEventListener("htmx:afterSettle", () => {
    // On a phone, a long form would hide the answer.
    const answer = byId("answer");
    if (answer?.getBoundingClientRect().top > innerHeight / 2) answer.scrollIntoView({ block: "start" });
  });

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-planner]");
    if (event.target.closest("#planner-dialog [data-close]")) dialog.close();
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    load("GET", link.href);
  });

  document.addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (form.matches("[data-apply]")) dialog.close();
    if (!form.matches("[data-planner]")) return;
    event.preventDefault();
    load("POST", submitter?.getAttribute("formaction") ?? form.getAttribute("action"), new FormData(form, submitter));
  });

  // A slot lasts as long as its version of the list, so each is filled once.
  let timer;
  async function fetchFixes() {
    const slots = [...document.querySelectorAll(".fixes")].filter((slot) => !slot.asked);
    if (!slots.length) return;
    for (const slot of slots) slot.asked = true;
    const request = { method: "POST", body: new URLSearchParams(new FormData(byId("act"))) };
    const html = await fetch(dialog.dataset.fixesUrl, request).then((r) => (r.ok ? r.text() : "")).catch(() => "");
    const found = parsePage(html);
    for (const slot of slots.filter((slot) => slot.isConnected)) {
      const fixes = found.querySelector(`[data-fixes="${slot.dataset.fixes}"]`);
      if (!fixes) continue;
      const focused = slot.contains(document.activeElement);
      slot.innerHTML = fixes.innerHTML;
      htmx.process(slot);
      if (focused) slot.querySelector("button").focus();
    }
  }
  function onceSettled() {
    clearTimeout(timer);
    timer = setTimeout(fetchFixes, 1200); // longer than the pause between edits in a row
  }
  byId("builder").addEventListener("htmx:afterSwap", onceSettled);
  onceSettled();
})();
