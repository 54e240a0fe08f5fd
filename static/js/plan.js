// The battle plan: each change posts the whole form, and the page is morphed to the answer.
(() => {
  const form = document.getElementById("plan");
  let sent = [];
  const state = (field) => (field.matches("[type=checkbox], [type=radio]") ? field.checked : field.value);

  // The morph leaves a field alone until the server has answered for its value.
  form.addEventListener("input", ({ target }) => (target.unsaved = true));
  form.addEventListener("htmx:configRequest", ({ detail }) => {
    sent = [...form.elements].map((field) => [field, state(field)]);
    // htmx sends the button clicked last, even when a later change is what posts.
    for (const button of form.querySelectorAll("button[name]")) delete detail.parameters[button.name];
    const submitter = detail.triggeringEvent.submitter;
    if (submitter?.name) detail.parameters[submitter.name] = submitter.value;
  });
  form.addEventListener("htmx:beforeSwap", () => {
    for (const [field, value] of sent) if (state(field) === value) field.unsaved = false;
  });
  // A refusal is at the top of the page, which may be far out of sight.
  form.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (!detail.successful) return;
    const error = document.getElementById("plan-error");
    if (error) toast(error.textContent.trim(), true);
    else if (document.getElementById("toast").matches(".error")) toast("");
  });

  // The owner's settings that did not arrive stay in their fields, and are posted again.
  const banner = document.getElementById("plan-unsaved");
  if (!banner) return;
  let timer;
  const retry = () => banner.hidden || htmx.trigger(form, "change");
  form.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
    clearTimeout(timer);
    banner.hidden = xhr.status > 0 && xhr.status < 500;
    if (banner.hidden) return;
    const unsaved = [...form.elements].filter((field) => field.unsaved);
    const names = unsaved.map((field) => field.ariaLabel || field.labels[0]?.textContent.trim() || field.name);
    const what = names.join(", ") || "your last change";
    banner.lastElementChild.textContent = `The site cannot be reached. Not saved yet: ${what}. Keep this page open while it retries.`;
    timer = setTimeout(retry, 4000);
  });
  form.addEventListener("htmx:sendError", (event) => event.stopPropagation());
  addEventListener("online", retry);
  addEventListener("beforeunload", (event) => banner.hidden || event.preventDefault());
})();
