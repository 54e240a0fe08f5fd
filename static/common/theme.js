// Runs before the first paint, so that the page never flashes in the wrong theme or layout.
document.documentElement.classList.add("js");
try {
  document.documentElement.dataset.theme = localStorage.getItem("theme") || "";
} catch {
  // Storage is blocked, and the system's theme will do.
}
