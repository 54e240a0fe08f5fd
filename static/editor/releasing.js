// A review starts by itself, and an upload says that it is under way.
const returning = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
if (!returning) document.querySelector("[data-submit-at-once]")?.requestSubmit();

const upload = document.querySelector("[data-upload]");
upload?.addEventListener("change", ({ target }) => {
  if (!target.files) return;
  const megabytes = [...target.files].reduce((sum, file) => sum + file.size, 0) / 1e6;
  const most = upload.dataset.upload;
  target.setCustomValidity(megabytes > most ? `These files have ${Math.ceil(megabytes)} MB, and the most is ${most}. Zip them first.` : "");
});
upload?.addEventListener("submit", () => (upload.querySelector(".job").hidden = false));
