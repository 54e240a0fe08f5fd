// The opponent is kept for as long as the tab is, so that a reload or a look at the list does not lose them.
(() => {
  const form = document.getElementById("damage");
  const KEY = `opponent:${form.getAttribute("action")}`;
  function remember() {
    try {
      sessionStorage.setItem(KEY, form.elements.opponent.value);
    } catch {
      // Storage is switched off, or full.
    }
  }
  form.addEventListener("htmx:afterSwap", ({ detail }) => {
    remember();
    if (detail.requestConfig.parameters.pair) document.getElementById("damage-tabs").scrollIntoView();
  });
  addEventListener("load", () => {
    const kept = !form.elements.opponent.value && sessionStorage.getItem(KEY);
    if (!kept) return remember();
    form.elements.opponent.value = kept;
    form.requestSubmit();
  });
})();
