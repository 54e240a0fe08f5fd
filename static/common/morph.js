// hx-swap="morph": changes the page in place to match the server's HTML, so that focus, scroll
// positions, open folds and half-typed text survive an edit. What has data-keep is left alone.
(() => {
  const sameKind = (old, fresh) =>
    old.nodeName === fresh.nodeName && (old.id || "") === (fresh.id || "");

  function morphChildren(parent, fresh) {
    const wanted = new Set([...fresh.children].map((child) => child.id));
    const byId = new Map();
    for (const child of [...parent.children]) {
      if (child.id && !wanted.has(child.id)) child.remove();
      else if (child.id) byId.set(child.id, child);
    }
    let cursor = parent.firstChild;
    for (const next of [...fresh.childNodes]) {
      let match = next.id ? byId.get(next.id) : cursor;
      if (!match || !sameKind(match, next)) match = null;
      if (match && next.id) {
        // Drop what stands before it rather than move it, since a move loses focus.
        while (cursor && cursor !== match && !cursor.id) {
          const stale = cursor;
          cursor = cursor.nextSibling;
          stale.remove();
        }
      }
      if (match === cursor && match) cursor = cursor.nextSibling;
      else parent.insertBefore(match || next, cursor);
      if (match) morph(match, next);
    }
    while (cursor) {
      const stale = cursor;
      cursor = cursor.nextSibling;
      stale.remove();
    }
  }

  function morph(old, fresh) {
    if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
      return;
    }
    if (old.hasAttribute("data-keep")) return;
    // What is unsaved stays, and so does text under the caret, which the server may have trimmed.
    const writing = old === document.activeElement && old.matches("textarea, input:not(.number)");
    const value = old.unsaved || writing ? old.value : fresh.value;
    const checked = old.unsaved ? old.checked : fresh.checked;
    const theirs = (name) => name !== "open" || old.nodeName !== "DETAILS";
    for (const name of old.getAttributeNames().filter(theirs)) {
      if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const name of fresh.getAttributeNames().filter(theirs)) {
      const stated = fresh.getAttribute(name);
      if (old.getAttribute(name) !== stated) old.setAttribute(name, stated);
    }
    morphChildren(old, fresh);
    if (old.matches("input, textarea, select") && old.value !== value) old.value = value;
    if (old.matches("input")) old.checked = checked;
  }

  htmx.defineExtension("morph", {
    handleSwap(style, target, fragment) {
      if (style !== "morph") return false;
      morphChildren(target, fragment);
      return [...target.children];
    },
  });
})();
