// hx-swap="morph": changes the page in place to match the server's HTML, so that focus, scroll
// positions, open folds and half-typed text survive an edit. What has data-keep is left alone.
(() => {
  // The elements that the answer's stubs stand for.
  const kept = new Set();
  const sameKind = (old, fresh) =>
    old.nodeName === fresh.nodeName && (old.id || "") === (fresh.id || "");

  // A stub stands for a fragment that the page shows already, which is known by its hash.
  function fillStubs(target, fresh) {
    const stubs = [...fresh.querySelectorAll("[data-same]")];
    const shown = new Map();
    for (const old of target.querySelectorAll("[data-hash]")) {
      shown.set(old.dataset.hash, [...(shown.get(old.dataset.hash) ?? []), old]);
    }
    for (const stub of stubs) {
      const alike = shown.get(stub.dataset.same) ?? [stub];
      stub.original = alike.find((old) => !kept.has(old)) ?? alike[0].cloneNode(true);
      kept.add(stub.original);
    }
    for (const stub of stubs) {
      // Its twin inside another fragment that stays must not be taken out of that.
      let holder = stub.original.parentElement;
      while (holder && !kept.has(holder)) holder = holder.parentElement;
      if (holder) kept.add((stub.original = stub.original.cloneNode(true)));
    }
  }

  function putOriginals(node) {
    for (const stub of node.querySelectorAll?.("[data-same]") ?? []) stub.replaceWith(stub.original);
  }

  function morphChildren(parent, fresh) {
    const wanted = new Set([...fresh.children].map((child) => child.id));
    const byId = new Map();
    for (const child of [...parent.children].filter((child) => child.id && !kept.has(child))) {
      if (wanted.has(child.id)) byId.set(child.id, child);
      else child.remove();
    }
    let cursor = parent.firstChild;
    function dropCursor() {
      const stale = cursor;
      cursor = cursor.nextSibling;
      stale.remove();
    }
    for (const next of [...fresh.childNodes]) {
      const known = next.original ?? byId.get(next.id);
      let match = known ?? (kept.has(cursor) ? null : cursor);
      if (match && !next.original && !sameKind(match, next)) match = null;
      if (match && known?.parentNode === parent) {
        // Drop what stands before it rather than move it, since a move loses focus.
        while (cursor && cursor !== match && !cursor.id && !kept.has(cursor)) dropCursor();
      }
      const placed = match ?? next;
      if (placed !== cursor) parent.insertBefore(placed, cursor);
      if (!match) putOriginals(next);
      if (match && !next.original) morph(match, next);
      cursor = placed.nextSibling;
    }
    while (cursor) dropCursor();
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
      fillStubs(target, fragment);
      morphChildren(target, fragment);
      kept.clear();
      return [...target.children];
    },
  });
})();
