// Gives each long select a box that filters its options.
(() => {
  const LONG = 25;
  const fold = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").replace(/’/g, "'").toLowerCase();

  function addFilter(select) {
    if (select.options.length < LONG || select.closest(".quick-select, .empty-form")) return;
    const box = Object.assign(document.createElement("input"), { type: "search", placeholder: "Type to filter", autocomplete: "off" });
    box.setAttribute("aria-label", "Filter the choices");
    const wrapper = Object.assign(document.createElement("div"), { className: "quick-select" });
    select.replaceWith(wrapper);
    wrapper.append(box, select);
    const parts = [...select.children].map((part) => [part, [...part.querySelectorAll("option")]]);

    // Safari shows hidden options, so those that do not match are taken out. The chosen one stays.
    function filter() {
      const words = fold(box.value).split(/\s+/).filter(Boolean);
      const chosen = select.selectedOptions[0];
      const matches = (option) => words.every((word) => (option.folded ??= fold(option.text)).includes(word));
      const stays = (option) => option === chosen || matches(option);
      select.replaceChildren();
      for (const [part, members] of parts) {
        if (members.length) part.replaceChildren(...members.filter(stays));
        if (members.length ? part.children.length : stays(part)) select.append(part);
      }
      if (words.length) select.size = 8;
      else select.removeAttribute("size");
      if (chosen) chosen.selected = true;
      return words.length ? [...select.options].find(matches) : null;
    }

    box.addEventListener("input", filter);
    box.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== "ArrowDown") return;
      event.preventDefault();
      const first = filter();
      if (first) first.selected = true;
      select.dispatchEvent(new Event("change", { bubbles: true }));
      if (event.key === "Enter") {
        box.value = "";
        filter();
      }
      select.focus();
    });
  }

  const addFilters = () => document.querySelectorAll("select[data-quick]").forEach(addFilter);
  document.addEventListener("DOMContentLoaded", addFilters);
  document.addEventListener("formset:added", addFilters);
})();
