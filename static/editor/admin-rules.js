// The forms of army rules: rows that come and go, and an arrival table's chances as it is edited.
document.addEventListener("DOMContentLoaded", () => {
  for (const rows of document.querySelectorAll(".rule-rows")) {
    rows.querySelectorAll("button").forEach((button) => (button.hidden = false));
    const add = rows.querySelector("[data-add-row]");
    // The last row is a blank one, for browsers without scripts.
    const last = add.previousElementSibling;
    const blank = last.cloneNode(true);
    blank.querySelectorAll(".quick-select").forEach((box) => box.replaceWith(box.querySelector("select")));
    last.remove();
    rows.addEventListener("click", ({ target }) => {
      if (target === add) {
        const row = blank.cloneNode(true);
        add.before(row);
        row.dispatchEvent(new Event("formset:added", { bubbles: true }));
        row.querySelector("input").focus();
      } else if (target.matches("[data-remove-row]")) {
        target.closest(".rule-row").remove();
        add.focus();
      }
    });
  }

  const table = document.querySelector(".arrival-table");
  if (!table) return;
  const form = table.closest("form");

  function percent(chance) {
    if (chance > 0.99 && chance < 1) return ">99%";
    return `${Math.round(chance * 100)}%`;
  }

  form.addEventListener("input", ({ target }) => {
    if (!["rolls", "first_turn"].includes(target.name)) return;
    let [turn, needed, waiting] = [Number(form.elements.first_turn.value) || 1, 0, 1];
    for (const { cells } of table.tBodies[0].rows) {
      needed = Number(cells[1].querySelector("select").value) || needed;
      const fails = needed ? Math.min(needed - 1, 6) / 6 : 1;
      waiting *= fails;
      cells[0].textContent = turn++;
      cells[2].textContent = needed ? percent(1 - fails) : "";
      cells[3].textContent = needed ? percent(1 - waiting) : "";
    }
  });
});
