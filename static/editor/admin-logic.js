// Shows only the fields and options that fit what is chosen. `data-for` has the name of a select,
// and then the `data-sort`s of its options for which the element applies.
(() => {
  const form = document.querySelector(".logic-form");
  if (!form) return;

  function applies(element) {
    const [name, ...sorts] = element.dataset.for.split(" ");
    const select = form.elements[name];
    return !select.closest("[hidden]") && sorts.includes(select.selectedOptions[0]?.dataset.sort);
  }

  function update() {
    for (const element of form.querySelectorAll("[data-for]")) {
      element.hidden = !applies(element);
      if (element.tagName === "OPTION") element.disabled = element.hidden;
    }
    for (const select of form.querySelectorAll("select:has(option[data-for])")) {
      const fitting = [...select.options].filter((option) => !option.disabled);
      // A disabled option would not be sent.
      if (!fitting.length) select.selectedOptions[0].disabled = false;
      else if (select.selectedOptions[0].disabled) {
        fitting[0].selected = true;
        update();
      }
    }
  }

  form.addEventListener("change", update);
  update();
})();
