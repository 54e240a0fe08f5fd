// hx-swap="morph": changes the page in place to match the server's HTML, so that focus, scroll
// positions, open folds and half-typed text survive an edit. What has data-keep is left alone.
(() => {
  // The elements that the answer's stubs stand for, and those that htmx has to look at afresh.
  const kept = new Set();
  const changed = new Set();
  const sameKind = (old, fresh) => old.nodeName === fresh.nodeName && (old.id || "") === (fresh.id || "");

  // A stub stands for a fragment that the page shows already, which is known by its hash.
  function findOriginals(target, fresh) {
    const stubs = fresh.querySelectorAll("[data-same]");
    const shown = new Map([...stubs].map((stub) => [stub.getAttribute("data-same"), []]));
    for (const old of target.querySelectorAll("[data-hash]")) shown.get(old.getAttribute("data-hash"))?.push(old);
    const keep = (stub, original) => kept.add((stub.original = original));
    for (const stub of stubs) {
      const alike = shown.get(stub.getAttribute("data-same"));
      keep(stub, alike.find((old) => !kept.has(old)) ?? copyOf(alike[0] ?? stub));
    }
    for (const stub of stubs) {
      // Its twin inside another fragment that stays must not be taken out of that.
      let holder = stub.original.parentElement;
      while (holder && !kept.has(holder)) holder = holder.parentElement;
      if (holder) keep(stub, copyOf(stub.original));
    }
  }

  function copyOf(element) {
    const copy = element.cloneNode(true);
    changed.add(copy);
    return copy;
  }

  function morphChildren(parent, fresh) {
    const byId = new Map();
    for (let child = parent.firstElementChild; child; child = child.nextElementSibling) {
      if (child.id && !kept.has(child)) byId.set(child.id, child);
    }
    if (byId.size) {
      const wanted = new Set([...fresh.children].map((child) => child.id));
      for (const [id, child] of byId) if (!wanted.has(id)) child.remove();
    }
    let cursor = parent.firstChild;
    function dropCursor() {
      const stale = cursor;
      cursor = cursor.nextSibling;
      stale.remove();
    }
    for (let next = fresh.firstChild, after; next; next = after) {
      after = next.nextSibling;
      const known = next.original ?? byId.get(next.id);
      let match = known ?? (kept.has(cursor) ? null : cursor);
      if (match && !next.original && !sameKind(match, next)) match = null;
      if (match && known?.parentNode === parent) {
        // Drop what stands before it rather than move it, since a move loses focus.
        while (cursor && cursor !== match && !cursor.id && !kept.has(cursor)) dropCursor();
      }
      const placed = match ?? next;
      if (placed !== cursor) parent.insertBefore(placed, cursor);
      if (!match && next.nodeType === Node.ELEMENT_NODE) {
        for (const stub of next.querySelectorAll("[data-same]")) stub.replaceWith(stub.original);
        changed.add(next);
      } else if (match && !next.original) morph(match, next);
      cursor = placed.nextSibling;
    }
    while (cursor) dropCursor();
  }

  function morphAttributes(old, fresh) {
    const isOurs = (name) => (name === "open" && old.nodeName === "DETAILS") || (name === "data-touched" && old.unsaved);
    for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
      const stated = fresh.getAttribute(name);
      if (old.getAttribute(name) === stated || isOurs(name)) continue;
      if (stated === null) old.removeAttribute(name);
      else old.setAttribute(name, stated);
      if (name.startsWith("hx-")) changed.add(old);
    }
  }

  function morph(old, fresh) {
    if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
      return;
    }
    if (old.hasAttribute("data-keep")) return;
    const isField = ["INPUT", "TEXTAREA", "SELECT"].includes(old.nodeName);
    if (!isField) {
      // Comparing is far quicker than walking, but cannot see what was typed into a field.
      if (old.isEqualNode(fresh) && !old.querySelector("input, textarea, select")) return;
      morphAttributes(old, fresh);
      return morphChildren(old, fresh);
    }
    // What is unsaved stays, and so does text under the caret, which the server may have trimmed.
    const writing = old === document.activeElement && old.matches("textarea, input:not(.number, [type=hidden])");
    const value = old.unsaved || writing ? old.value : fresh.value;
    const checked = old.unsaved ? old.checked : fresh.checked;
    morphAttributes(old, fresh);
    morphChildren(old, fresh);
    if (old.value !== value) old.value = value;
    if (old.nodeName === "INPUT") old.checked = checked;
  }

  htmx.defineExtension("morph", {
    handleSwap(style, target, fragment) {
      if (style !== "morph") return false;
      findOriginals(target, fragment);
      morphChildren(target, fragment);
      const elements = [...changed];
      kept.clear();
      changed.clear();
      return elements;
    },
  });
})();
