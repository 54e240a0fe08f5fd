// The admin: filters apply as they are chosen, and leaving a page with unsaved changes asks first.
const GUARDED = ":is(form[data-guard], .change-form #content-main > form)";
const unsaved = new Set(document.querySelectorAll(`${GUARDED}:has(.errorlist)`));

function noteEdit({ target }) {
  const form = target.closest(GUARDED);
  const isChoosingRows = target.matches(".action-select, #action-toggle, [name=action]");
  if (form && target.name && !isChoosingRows && !target.name.endsWith("_old")) unsaved.add(form);
}

document.addEventListener("input", noteEdit);
document.addEventListener("change", (event) => {
  noteEdit(event);
  event.target.closest("form[data-filters]")?.requestSubmit();
});
// Django's pickers move their options without an input event.
for (const type of ["click", "dblclick"]) {
  document.addEventListener(type, ({ target }) => {
    const form = target.closest(type === "click" ? ".selector button" : ".selector option")?.closest("form");
    if (form) unsaved.add(form);
  }, true);
}
document.addEventListener("submit", ({ target, submitter }) => {
  // An action on a table's rows does not save the prices typed in it.
  if (submitter?.name !== "index") unsaved.delete(target);
});
addEventListener("beforeunload", (event) => {
  if (unsaved.size) event.preventDefault();
});

// On a phone, the game's tabs scroll sideways.
const tab = document.querySelector(".game-bar [aria-current]");
if (tab) tab.parentElement.scrollLeft = tab.offsetLeft - (innerWidth - tab.offsetWidth) / 2;

// Django's pickers label an icon that has no role, which screen readers would skip.
addEventListener("load", () => {
  for (const icon of document.querySelectorAll(".search-label-icon")) icon.setAttribute("role", "img");
});
