// A deadline is typed in the browser's own time zone.
for (const input of document.querySelectorAll("input[type=datetime-local]")) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  input.form.elements.zone.value = zone;
  input.parentElement.querySelector("[data-zone]").textContent = `In your time zone, ${zone}. Leave it empty for none.`;
  if (input.dataset.moment) {
    const moment = new Date(input.dataset.moment);
    input.value = new Date(moment - moment.getTimezoneOffset() * 60000).toISOString().slice(0, 16);
  }
}
