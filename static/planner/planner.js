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

  // Fixes are searched for when the player looks at the problems. They last until the next answer.
  const problems = byId("problems");
  const LOOK_MS = 300;
  let timer;
  async function fetchFixes() {
    const slots = [...problems.querySelectorAll(".fixes:not([data-touched])")];
    if (!slots.length || !isLookedAt()) return;
    slots.forEach((slot) => taps.touch(slot));
    const { version } = byId("act").dataset;
    const request = { method: "POST", body: new URLSearchParams(new FormData(byId("act"))) };
    const html = await fetch(dialog.dataset.fixesUrl, request).then((r) => (r.ok ? r.text() : "")).catch(() => "");
    const found = parsePage(html);
    for (const slot of version === byId("act").dataset.version ? slots : []) {
      const fixes = found.querySelector(`[data-fixes="${slot.dataset.fixes}"]`);
      if (!fixes) continue;
      const focused = slot.contains(document.activeElement);
      slot.innerHTML = fixes.innerHTML;
      taps.touch(slot);
      htmx.process(slot);
      if (focused) slot.querySelector("button").focus();
    }
  }
  const isOwnPane = () => byId("tabs").offsetParent && document.body.dataset.pane === "status";
  const isLookedAt = () => isOwnPane() || problems.matches(":hover, :focus-within");
  function fetchSoon() {
    clearTimeout(timer);
    timer = setTimeout(fetchFixes, LOOK_MS);
  }
  problems.addEventListener("pointerenter", fetchSoon);
  problems.addEventListener("focusin", fetchSoon);
  document.addEventListener("pane", fetchSoon);
  byId("builder").addEventListener("htmx:afterSwap", fetchSoon);
  fetchSoon();
})();
