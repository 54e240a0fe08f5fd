// The battle plan, which is morphed to the answer to each change. A reader's change posts the
// whole form. The owner's posts that setting alone, through the outbox.
(() => {
  const form = document.getElementById("plan");
  const url = form.getAttribute("action");
  const isBox = (field) => field.matches("[type=checkbox], [type=radio]");
  const state = (field) => (isBox(field) ? field.checked : field.value);

  // The morph leaves a field alone until the server has answered for its value.
  form.addEventListener("input", ({ target }) => Object.assign(target, { unsaved: true, handedIn: false }));
  function releaser(fields) {
    const sent = fields.map((field) => [field, state(field)]);
    return () => sent.forEach(([field, value]) => state(field) === value && (field.unsaved = false));
  }
  // A refusal is at the top of the page, which may be far out of sight.
  form.addEventListener("htmx:afterSwap", () => {
    const error = document.getElementById("plan-error");
    if (error) toast(error.textContent.trim(), true);
    else if (document.getElementById("toast").matches(".error")) toast("");
  });

  function tryOut() {
    let release;
    form.addEventListener("htmx:configRequest", ({ detail }) => {
      release = releaser([...form.elements]);
      // htmx sends the button clicked last, even when a later change is what posts.
      for (const button of form.querySelectorAll("button[name]")) delete detail.parameters[button.name];
      const submitter = detail.triggeringEvent.submitter;
      if (submitter?.name) detail.parameters[submitter.name] = submitter.value;
    });
    form.addEventListener("htmx:beforeSwap", ({ detail }) => detail.shouldSwap && release());
  }

  // An edit in the words of its control, for the banner.
  function describe(control) {
    const words = (node) => node?.textContent.replace(/\s+/g, " ").trim() ?? "";
    const name = control.ariaLabel || words(control.labels[0] ?? control);
    if (isBox(control)) return `${control.checked ? "Tick" : "Untick"} ${name}`;
    if (!control.matches("button")) return `${name} “${words(control.selectedOptions?.[0]) || control.value}”`;
    return [control.closest("[role=group]")?.ariaLabel, name].filter(Boolean).join(": ");
  }

  function handIn(control) {
    const data = new FormData(form);
    if (control.matches("button")) data.set(control.name, control.value);
    // An impossible value goes along, so that it stays in its field with its error.
    const fields = [control, ...form.querySelectorAll("[name][aria-invalid=true]")];
    const values = Object.fromEntries(fields.map(({ name }) => [name, data.getAll(name)]));
    Object.assign(values, { changed: control.name, version: data.get("version") });
    control.handedIn = true;
    outbox.add({ url, values, label: `Battle plan: ${describe(control)}`, onAnswer: releaser(fields) });
  }

  function save() {
    const refresh = () => htmx.ajax("GET", url, { source: form.parentElement, target: form, swap: "morph" });
    outbox.attach({ path: url, target: form, refresh: () => refresh().catch(() => {}) });
    form.addEventListener("htmx:confirm", (event) => {
      if (event.detail.verb !== "post") return;
      event.preventDefault();
      const { submitter, target } = event.detail.triggeringEvent;
      const control = submitter ?? target;
      if (control !== form && control.name) handIn(control);
    });
    addEventListener("pagehide", () => {
      for (const field of form.elements) if (field.unsaved && !field.handedIn) handIn(field);
      outbox.lastCall();
    });
  }

  if (form.elements.version) save();
  else tryOut();
})();
