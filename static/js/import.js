// A second tap on Import or Save, while the first is under way, would make a second list.
(() => {
  const form = document.querySelector("form[data-once]");
  const PATIENCE_MS = 10000;
  let timer;
  const release = () => form.removeAttribute("aria-busy");
  form.addEventListener("submit", (event) => {
    if (form.hasAttribute("aria-busy")) return event.preventDefault();
    form.setAttribute("aria-busy", "true");
    // The player may have stopped the page from loading.
    clearTimeout(timer);
    timer = setTimeout(release, PATIENCE_MS);
  });
  addEventListener("pageshow", release);
})();
