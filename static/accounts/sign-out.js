// Empties the browser's storage when the server says so. Its Clear-Site-Data does that only on HTTPS.
(() => {
  const COOKIE = "armybuilder_clear";
  if (document.cookie.split("; ").includes(`${COOKIE}=1`)) {
    document.cookie = `${COOKIE}=; path=/; max-age=0`;
    try {
      sessionStorage.clear();
      // Other tabs hear of the clearing only if there was something to clear.
      if (!localStorage.length) localStorage.setItem(COOKIE, "1");
      localStorage.clear();
    } catch {
      // Storage is switched off.
    }
  }

  // A list that is open in another tab would stay on show, and store its edits again.
  addEventListener("storage", ({ key }) => {
    if (key !== null || !document.querySelector("[data-list], #unsaved")) return;
    document.dispatchEvent(new Event("signed-out"));
    location.reload();
  });
})();
