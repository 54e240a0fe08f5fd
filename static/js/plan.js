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
})();
