// The export dialog, and its copy buttons. The text is in the page, since Safari copies only
// during the tap itself.
(() => {
  const dialog = document.getElementById("export-dialog");
  dialog?.addEventListener("htmx:afterSwap", () => dialog.open || dialog.showModal());
  dialog?.addEventListener("click", ({ target, offsetX, offsetY }) => {
    const outside = offsetX < 0 || offsetY < 0 || offsetX > dialog.offsetWidth || offsetY > dialog.offsetHeight;
    if (target === dialog && outside) dialog.close();
  });

  // The clipboard API needs HTTPS, which a site on the local network does not have.
  function copyBySelecting(text, button) {
    const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, className: "export-copier" });
    button.after(field);
    field.select();
    field.setSelectionRange(0, text.length);
    const copied = document.execCommand("copy");
    field.remove();
    button.focus();
    return copied;
  }

  async function copy(button) {
    const source = document.getElementById(button.dataset.copyText);
    let copied = true;
    try {
      await navigator.clipboard.writeText(source.value);
    } catch {
      copied = copyBySelecting(source.value, button);
    }
    for (const other of document.querySelectorAll("[data-copy-text]")) {
      other.querySelector("span").textContent = other !== button ? "Copy" : copied ? "Copied" : "Selected";
    }
    if (copied) return;
    source.closest("details").open = true;
    source.focus();
    source.setSelectionRange(0, source.value.length);
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-copy-text]");
    if (button) copy(button);
  });
})();
