// Hands each edit of the builder's forms to the outbox.
const editPath = `${document.getElementById("act").getAttribute("action")}edit/`;
(() => {
  const builder = document.getElementById("builder");
  const act = document.getElementById("act");

  // Only a browser without scripts needs each form to have the fields of #act.
  for (const input of builder.querySelectorAll("form[method=post]:not(#act) > [type=hidden]")) input.remove();

  // A field is `unsaved` from when it is changed until the server has answered for that value.
  // A form with data-on-submit is sent by its button, and at no other time.
  const fieldsOf = (form) => [...form.querySelectorAll("input:not([type=hidden]), textarea, select")];
  builder.addEventListener("input", ({ target }) => {
    if (!target.closest("form[method=post]") || target.matches("[data-no-edit]")) return;
    // The page may catch up with another tab before this is sent, and the field would hide that.
    if (!target.unsaved || target.refused) target.madeOn = act.dataset.version;
    taps.touch(target);
    Object.assign(target, { unsaved: true, refused: false, handedIn: false });
  });
  const needsSaving = (form) => fieldsOf(form).some((field) => field.unsaved && !field.handedIn);

  // An edit in the words of its control, for the banner.
  function describe(form, button) {
    const words = (node) => node?.textContent.replace(/\s+/g, " ").trim() ?? "";
    const fields = fieldsOf(form).map((field) => {
      const value = field.selectedOptions ? words(field.selectedOptions[0]) : field.value;
      return `${field.ariaLabel || words(field.labels[0])} “${value.length > 60 ? `${value.slice(0, 60)}…` : value}”`;
    });
    const verb = button?.matches(".item") ? "Add" : { true: "Switch off", false: "Switch on" }[button?.ariaChecked];
    const title = button?.querySelector(".item-name, .option-text > span, b")?.firstChild;
    const name = button?.ariaLabel || words(title ?? button);
    const what = fields.join(", ") || [verb, name].filter(Boolean).join(" ");
    const row = words((button ?? form).closest("[data-ref]")?.querySelector(".row-title")?.firstChild);
    return row && !what.includes(row) ? `${row}: ${what}` : what;
  }

  function handIn(form, url, button) {
    const fields = fieldsOf(form);
    const typed = fields.length > 0 && !form.matches("[data-on-submit]");
    if (typed && !needsSaving(form)) return;
    const values = Object.fromEntries(new FormData(form));
    // The outbox adds the view and the token as they are when it sends the edit.
    for (const { name } of act.querySelectorAll("input")) delete values[name];
    values.version = (typed && fields[0].madeOn) || act.dataset.version;
    const sent = fields.map((field) => [field, field.value]);
    for (const field of fields) field.handedIn = true;
    const answered = taps.show(button);
    function onAnswer(saved) {
      answered();
      for (const [field, value] of sent) {
        // Refused words stay in their field, unsent until they are edited again. A number goes back.
        const settled = saved || field.matches("select, .number");
        if (field.value === value) Object.assign(field, { unsaved: !settled, refused: !settled });
      }
    }
    outbox.add({ url, values, typed, label: describe(form, button), onAnswer });
  }

  const addressOf = (form, button) => button?.getAttribute("formaction") ?? form.getAttribute("action");
  document.body.addEventListener("htmx:confirm", (event) => {
    const { elt, verb, triggeringEvent } = event.detail;
    if (verb !== "post" || !elt.matches("form")) return;
    const url = addressOf(elt, triggeringEvent?.submitter);
    if (!url?.startsWith(editPath)) return;
    event.preventDefault();
    handIn(elt, url, triggeringEvent?.submitter);
  });
  addEventListener("pagehide", () => {
    for (const form of builder.querySelectorAll("form[method=post]:not([data-on-submit])")) {
      if (needsSaving(form)) handIn(form, addressOf(form));
    }
    outbox.lastCall();
  });

  // The second click of a double click would land on whatever has moved under the pointer.
  builder.addEventListener("click", (event) => {
    const once = event.target.closest("[form=act]:not(.stepper *, #undo, #redo, #move-up, #move-down), [data-on-submit] button");
    if (once && event.detail > 1) event.preventDefault();
  });
})();
