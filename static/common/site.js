// What every page has: the theme switch, copy buttons, and a toast for messages.
let toastTimer;

function toast(text, isError = false) {
  const box = document.getElementById("toast");
  box.textContent = text;
  box.classList.toggle("error", isError);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.textContent = ""), isError ? 12000 : 2500 + 30 * text.length);
}

const parsePage = (html) => new DOMParser().parseFromString(html, "text/html");

// What an answer of this site gives as the cause of a failure.
function statedCause(html) {
  const stated = parsePage(html).querySelector("[data-error]");
  return stated?.dataset.error || stated?.textContent;
}

// A browser may otherwise delete what waits here. Firefox asks the player, so a tab asks only once.
function askToPersist() {
  try {
    if (sessionStorage.getItem("asked-to-persist")) return;
    sessionStorage.setItem("asked-to-persist", "1");
    navigator.storage?.persist?.();
  } catch {
    // Storage is switched off.
  }
}

function switchTheme() {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  root.dataset.theme = theme === system ? "" : theme;
  localStorage.setItem("theme", root.dataset.theme);
}

async function copyFrom(button) {
  const source = document.getElementById(button.dataset.copy);
  source.select();
  try {
    await navigator.clipboard.writeText(source.value);
  } catch {
    // The clipboard API needs HTTPS, which a site on the local network does not have.
    document.execCommand("copy");
  }
  button.querySelector("span").textContent = "Copied";
  button.focus();
}

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-theme-switch]")) switchTheme();
  if (event.target.closest("[data-print]")) print();
  const exact = event.target.closest("[data-exact]");
  if (exact) toast(`${exact.textContent.trim()} is exactly ${exact.dataset.exact}`);
  const copier = event.target.closest("[data-copy]");
  if (copier) copyFrom(copier);
});

// An option can have a note, which is shown under its select while it is chosen.
function showOptionNote(select) {
  const box = select.parentElement.querySelector(":scope > [data-option-note]");
  if (!box) return;
  const note = select.selectedOptions[0]?.dataset.note ?? "";
  box.querySelector("span").textContent = note;
  box.hidden = !note;
}

document.addEventListener("change", ({ target }) => target.matches("select") && showOptionNote(target));
// Going back, a browser restores the choice without an event.
addEventListener("pageshow", () => setTimeout(() => document.querySelectorAll("select").forEach(showOptionNote)));

document.addEventListener(
  "click",
  (event) => {
    // Unlike `disabled`, this leaves a control where the keyboard's focus can stay on it.
    if (event.target.closest("[aria-disabled=true]")) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);

function sayFailed({ target }, text) {
  // The toast would lie under it.
  target.closest("dialog")?.close();
  toast(text, true);
}

document.addEventListener("htmx:sendError", (event) => {
  const result = event.detail.requestConfig.verb === "get" ? "cannot be shown now" : "was not saved";
  sayFailed(event, `The site cannot be reached, so that ${result}. Check the connection and try again.`);
});
document.addEventListener("htmx:timeout", (event) => sayFailed(event, "The site did not answer in time. Try again."));
document.addEventListener("htmx:responseError", (event) => {
  const { responseText, status } = event.detail.xhr;
  sayFailed(event, statedCause(responseText) || `The site answered with error ${status}. Nothing was changed.`);
});

// A browser with no cookie yet would be a new player for each of two taps, so it sends only one.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-once]")) return;
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  const release = () => form.removeAttribute("aria-busy");
  // The player may have stopped the page from loading.
  setTimeout(release, 10000);
  addEventListener("pageshow", release, { once: true });
});

// A search stays in the address, so that Back returns to it.
document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (target.matches("[data-keeps-address]") && detail.successful) history.replaceState(null, "", detail.xhr.responseURL);
});

for (const time of document.querySelectorAll("time[datetime]")) {
  const parts = { weekday: "short", day: "numeric", month: "short", year: "numeric", hour: "numeric", minute: "2-digit" };
  time.textContent = new Date(time.dateTime).toLocaleString([], { ...parts, timeZoneName: "short" });
}
