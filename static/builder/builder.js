// The builder works without this file, by page loads. With it, everything happens in place.
(() => {
  const byId = (id) => document.getElementById(id);
  const builder = byId("builder");
  const act = byId("act");
  const VIEW = ["open", "into", "hidden"];
  const currentView = () => Object.fromEntries(VIEW.map((name) => [name, act.elements[name].value]));
  let shown = { version: act.dataset.version, notOwned: act.dataset.notOwned, ...currentView() };
  let anchor = null;
  let address = location.pathname + location.search;

  // On a phone, one pane shows at a time, and each remembers how far it was scrolled.
  function paintPane(name) {
    document.body.dataset.pane = name;
    if (!byId("toast").matches(".error")) toast("");
    for (const tab of byId("tabs").children) {
      tab.setAttribute("aria-current", tab.dataset.pane === name);
    }
  }
  paintPane(history.state?.pane ?? "list");

  // Any other pane is one step of history above the list, so that Back returns to the list.
  let goingBack = false;
  function notePane() {
    const { pane } = document.body.dataset;
    if (goingBack) return;
    if (pane === "list") {
      goingBack = Boolean(history.state?.pane);
      if (goingBack) history.back();
    } else if (history.state?.pane) history.replaceState({ pane }, "", address);
    else if (byId("tabs").offsetParent) history.pushState({ pane }, "", address);
  }
  function showPane(name) {
    paintPane(name);
    notePane();
  }
  addEventListener("popstate", ({ state }) => {
    history.replaceState(state, "", address);
    if (!goingBack) paintPane(state?.pane ?? "list");
    goingBack = false;
    notePane();
  });

  // Asks for the builder with part of its view changed. It queues behind edits that are under way.
  function changeView(changes, then) {
    const opener = Object.assign(document.createElement("span"), { hidden: true });
    opener.addEventListener("htmx:configRequest", ({ detail }) => {
      for (const [name, value] of Object.entries({ ...currentView(), ...changes, tab: outbox.tab })) {
        detail.parameters[name] = value;
      }
    });
    opener.addEventListener("htmx:afterRequest", () => {
      then?.();
      setTimeout(() => opener.remove());
    });
    opener.setAttribute("hx-request", JSON.stringify({ timeout: outbox.timeout }));
    opener.setAttribute("hx-sync", "#builder:queue all");
    document.body.append(opener);
    htmx.ajax("GET", act.getAttribute("action"), { source: opener, target: builder, swap: "morph" }).catch(() => {});
  }

  const editPath = `${act.getAttribute("action")}edit/`;
  const refresh = () => changeView({});
  outbox.attach({ path: editPath, target: builder, refresh, stamp: () => Object.fromEntries(new FormData(act)) });
  document.body.addEventListener("ownership", refresh);

  // A link says what the whole view should be, but it may be older than the view that is shown.
  function changesOf(link) {
    const wanted = new URL(link.href).searchParams;
    const names = link.dataset.view ? [link.dataset.view] : VIEW;
    const changed = names.filter((name) => link.dataset.view || (wanted.get(name) || "") !== shown[name]);
    return Object.fromEntries(changed.map((name) => [name, wanted.get(name) || ""]));
  }

  function reveal(id) {
    showPane("list");
    byId(id)?.scrollIntoView({ block: "start" });
    byId(`${id}-toggle`)?.focus({ preventScroll: true });
  }

  builder.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-view], a[data-pane]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const { pane, show } = link.dataset;
    if (pane) showPane(pane);
    if (link.matches(".score")) byId("problems").focus();
    if (!link.matches("[data-view]")) return;
    changeView(changesOf(link), () => {
      if (show) reveal(show);
      else if (link.ariaExpanded === "true") link.closest(".unit")?.scrollIntoView({ block: "nearest" });
      if (pane && matchMedia("(hover: hover)").matches) byId("q").focus();
    });
  });

  builder.addEventListener("click", async (event) => {
    const link = event.target.closest("a[data-preview]");
    if (!link) return;
    event.preventDefault();
    await htmx.ajax("GET", link.href, { source: byId("preview-body"), target: "#preview-body" });
    if (byId("preview-title")) byId("preview-dialog").showModal();
  });
  byId("preview-dialog").addEventListener("click", ({ target, currentTarget }) => {
    if (target.closest("[data-close]")) currentTarget.close();
  });

  builder.addEventListener("change", ({ target }) => {
    if (target.closest("[data-view-form]")) changeView({ [target.name]: target.value });
    if (target.id === "from") htmx.trigger("#search", "refresh");
  });

  // A field is `unsaved` from when it is changed until the server has answered for that value.
  // A form with data-on-submit is sent by its button, and at no other time.
  const fieldsOf = (form) => [...form.querySelectorAll("input:not([type=hidden]), textarea, select")];
  builder.addEventListener("input", ({ target }) => {
    if (!target.closest("form[method=post]")) return;
    // The page may catch up with another tab before this is sent, and the field would hide that.
    if (!target.unsaved || target.refused) target.madeOn = act.dataset.version;
    Object.assign(target, { unsaved: true, refused: false, handedIn: false });
  });
  const needsSaving = (form) => fieldsOf(form).some((field) => field.unsaved && !field.handedIn);

  // An edit in the words of its control, for the banner.
  function describe(form, button) {
    const words = (node) => node?.textContent.replace(/\s+/g, " ").trim() ?? "";
    const fields = fieldsOf(form).map((field) => {
      const value = field.selectedOptions ? words(field.selectedOptions[0]) : field.value;
      return `${field.ariaLabel || words(field.labels[0])} “${value.length > 60 ? `${value.slice(0, 60)}…` : value}”`;
    });
    const verb = button?.matches(".item") ? "Add" : { true: "Switch off", false: "Switch on" }[button?.ariaChecked];
    const title = button?.querySelector(".item-name, .option-text > span, b")?.firstChild;
    const name = button?.ariaLabel || words(title ?? button);
    const what = fields.join(", ") || [verb, name].filter(Boolean).join(" ");
    const row = words((button ?? form).closest("[data-ref]")?.querySelector(".row-title")?.firstChild);
    return row && !what.includes(row) ? `${row}: ${what}` : what;
  }

  function handIn(form, url, button) {
    const fields = fieldsOf(form);
    const typed = fields.length > 0 && !form.matches("[data-on-submit]");
    if (typed && !needsSaving(form)) return;
    const values = Object.fromEntries(new FormData(form));
    for (const name of [...VIEW, "csrfmiddlewaretoken"]) delete values[name];
    values.version = (typed && fields[0].madeOn) || act.dataset.version;
    const sent = fields.map((field) => [field, field.value]);
    for (const field of fields) field.handedIn = true;
    function onAnswer(saved) {
      for (const [field, value] of sent) {
        // Refused words stay in their field, unsent until they are edited again. A number goes back.
        const settled = saved || field.matches("select, .number");
        if (field.value === value) Object.assign(field, { unsaved: !settled, refused: !settled });
      }
    }
    outbox.add({ url, values, typed, label: describe(form, button), onAnswer });
  }

  const addressOf = (form, button) => button?.getAttribute("formaction") ?? form.getAttribute("action");
  document.body.addEventListener("htmx:confirm", (event) => {
    const { elt, verb, triggeringEvent } = event.detail;
    if (verb !== "post" || !elt.matches("form")) return;
    const url = addressOf(elt, triggeringEvent?.submitter);
    if (!url?.startsWith(editPath)) return;
    event.preventDefault();
    handIn(elt, url, triggeringEvent?.submitter);
  });
  addEventListener("pagehide", () => {
    for (const form of builder.querySelectorAll("form[method=post]:not([data-on-submit])")) {
      if (needsSaving(form)) handIn(form, addressOf(form));
    }
    outbox.lastCall();
  });

  // The second click of a double click would land on whatever has moved under the pointer.
  builder.addEventListener("click", (event) => {
    const once = event.target.closest("[form=act]:not(.stepper *, #undo, #redo, #move-up, #move-down), [data-on-submit] button");
    if (once && event.detail > 1) event.preventDefault();
  });

  builder.addEventListener("htmx:configRequest", (event) => {
    const { elt, verb, parameters, triggeringEvent } = event.detail;
    if (elt.id === "search") Object.assign(parameters, currentView());
    // htmx goes by the button clicked last, which is another one when requests queue up.
    if (verb === "post") event.detail.path = addressOf(elt, triggeringEvent.submitter);
  });

  builder.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.target !== builder) return;
    const focused = document.activeElement;
    const holders = [];
    for (let node = focused; node; node = node.parentElement) if (node.id) holders.push(node.id);
    const row = focused.closest(".unit");
    const neighbour = row?.nextElementSibling?.matches(".unit") ? row.nextElementSibling : row?.previousElementSibling;
    anchor = { focused, top: focused.getBoundingClientRect().top, holders, neighbour };
  });

  // Keeps what the player is working on under their finger, and the focus on it or near it.
  function holdStill() {
    const { focused, top, holders, neighbour } = anchor;
    const same = focused.isConnected ? focused : focused.id && byId(focused.id);
    if (same && same.closest("#detachments") && same.offsetParent) {
      byId("main").scrollTop += same.getBoundingClientRect().top - top;
    }
    if (focused === document.body || document.activeElement !== document.body) return;
    const near = neighbour?.isConnected && !holders.some((id) => byId(id)?.matches(".unit")) && neighbour;
    const holder = near || holders.map(byId).find(Boolean);
    (same || holder?.querySelector("a[href], button") || byId("main")).focus({ preventScroll: true });
  }

  builder.addEventListener("htmx:afterSwap", (event) => {
    if (event.detail.target !== builder || !anchor) return;
    holdStill();
    anchor = null;
    const { title, message, error, version, notOwned, new: added } = act.dataset;
    document.title = `${title} · Army Builder`;
    address = event.detail.xhr.getResponseHeader("HX-Replace-Url");
    history.replaceState(history.state, "", address);
    if (error || message || version !== shown.version) toast(error || message, Boolean(error));
    const fresh = added && builder.querySelector(`[data-ref="${CSS.escape(added)}"]`);
    if (fresh && !matchMedia("(prefers-reduced-motion)").matches) {
      fresh.animate([{ backgroundColor: "var(--accent-soft)" }, {}], 1200);
    }
    const now = { version, notOwned, ...currentView() };
    if (["version", "notOwned", "into", "hidden"].some((name) => now[name] !== shown[name])) {
      htmx.trigger("#search", "refresh");
    }
    if (now.version !== shown.version && byId("odds-body")) htmx.trigger("#odds-body", "refresh");
    shown = now;
  });

  byId("share-body").addEventListener("htmx:afterSwap", () => {
    if (!byId("share-dialog").open) byId("share-dialog").showModal();
  });
  byId("share-dialog").addEventListener("click", ({ target, currentTarget, offsetX, offsetY }) => {
    const outside = offsetX < 0 || offsetY < 0 || offsetX > target.offsetWidth || offsetY > target.offsetHeight;
    if (target === currentTarget && outside) currentTarget.close();
  });

  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (key === " " && target.matches("a[role=switch]")) {
      event.preventDefault();
      target.click();
    }
    const found = byId("catalogue-sections").querySelectorAll(".item");
    if (key === "Enter" && target.id === "q" && found.length === 1 && byId("catalogue-tabs").dataset.search === target.value.trim()) {
      found[0].click();
    }
    if (target.matches("input, textarea, select") || target.closest("dialog")) return;
    if (key === "/") {
      event.preventDefault();
      showPane("catalogue");
      byId("q").focus();
      byId("q").select();
    } else if ((event.ctrlKey || event.metaKey) && ["z", "y"].includes(key.toLowerCase())) {
      event.preventDefault();
      byId(event.shiftKey || key === "y" ? "redo" : "undo").click();
    }
  });
})();
