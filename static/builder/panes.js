// On a phone, one pane shows at a time, and each remembers how far it was scrolled.
const panes = (() => {
  const byId = (id) => document.getElementById(id);
  let address = location.pathname + location.search;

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
    document.dispatchEvent(new CustomEvent("pane", { detail: name }));
  }
  addEventListener("popstate", ({ state }) => {
    history.replaceState(state, "", address);
    if (!goingBack) paintPane(state?.pane ?? "list");
    goingBack = false;
    notePane();
  });

  function setAddress(url) {
    if (url !== address) history.replaceState(history.state, "", (address = url));
  }

  return { show: showPane, setAddress };
})();
