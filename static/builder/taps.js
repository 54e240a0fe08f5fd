// A tapped control shows its new state at once, and the server's answer then takes its place.
const taps = (() => {
  const builder = document.getElementById("builder");
  // Servers refuse a longer header. What is left out of it is sent again.
  const MAX_HASHES = 700;
  // What the taps that have no answer yet are expected to do.
  const waiting = new Set();

  // The mark lasts until the server has sent that element again.
  const touch = (element, how = "") => (element.dataset.touched = how);

  function check(control, on) {
    control.ariaChecked = on;
    touch(control);
    if (!control.dataset.on) return;
    // A second tap undoes the first, though that has no answer yet.
    const url = new URL(control.formAction);
    url.searchParams.set("count", on ? 0 : control.dataset.on);
    control.setAttribute("formaction", url.pathname + url.search);
  }

  function effectOf(button) {
    const asked = new URL(button.formAction).searchParams;
    const number = button.closest(".stepper")?.querySelector("input");
    if (number) {
      const value = Math.max(Number(number.value) + Number(asked.get("step")), 0);
      return () => {
        if (Number.isFinite(value)) number.value = value;
        touch(number);
      };
    }
    if (button.ariaChecked) {
      const counts = asked.has("count") && button.role !== "radio";
      const on = counts ? asked.get("count") !== "0" : button.role === "radio" || button.ariaChecked === "false";
      const group = on && button.matches(".radio, [role=radio]") ? button.closest(".options, .size-steps") : null;
      return () => {
        for (const other of group?.querySelectorAll(":scope > * > .radio[aria-checked=true], :scope > [role=radio]") ?? []) check(other, false);
        check(button, on);
      };
    }
    if (button.matches("[data-removes]")) return () => touch(button.closest("[data-ref]"), "leaving");
    return () => touch(button, "busy");
  }

  // Returns what to call once the tap has its answer.
  function show(button) {
    if (!builder.contains(button)) return () => {};
    const effect = effectOf(button);
    effect();
    waiting.add(effect);
    return () => waiting.delete(effect);
  }

  // The fragments that stand as the server sent them.
  function hashes() {
    const changed = new Set();
    for (const element of builder.querySelectorAll("[data-touched]")) {
      for (let node = element; node; node = node.parentElement) changed.add(node);
    }
    const intact = new Set();
    for (const fragment of builder.querySelectorAll("[data-hash]")) {
      if (!changed.has(fragment)) intact.add(fragment.getAttribute("data-hash"));
    }
    return [...intact].slice(0, MAX_HASHES);
  }

  document.body.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.target === builder) detail.headers["Have-Fragments"] = hashes().join(" ");
  });
  // The answer to one tap must not take back what the next has shown.
  builder.addEventListener("htmx:afterSwap", ({ target }) => target === builder && waiting.forEach((effect) => effect()));

  return { show, touch };
})();
