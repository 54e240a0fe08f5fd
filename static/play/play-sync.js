// Every tap is stored on the device, and then posted in order until the server has answered it.
// Each has a mark of its own, by which the server acts once however often it is sent.
const sync = (() => {
  const KEY = `play:${location.pathname}`;
  const LAST = "play-page";
  const PATIENCE = 6000;
  const RETRY = 4000;
  const byId = (id) => document.getElementById(id);
  const root = byId("play");
  const stamp = () => Object.fromEntries(new FormData(byId("act")));
  const revision = (act = byId("act")) => Number(act.dataset.revision);
  const standing = (act = byId("act")) => JSON.parse(act.dataset.standing);
  // `local`: the page shows the device's game. `behind`: it must be fetched before a step is sent.
  let local = false;
  let behind = false;
  // Why the site refuses the whole game, as when its list was deleted.
  let closed = "";
  // Why the site takes no step just now, as when it is busy. Empty if it gave no answer.
  let busy = "";
  let running, timer;
  // Stands in for a storage that is full or switched off.
  let memory;

  function read() {
    try {
      return memory ?? { steps: [], notes: [], ...JSON.parse(localStorage.getItem(KEY)) };
    } catch {
      return (memory = { steps: [], notes: [] });
    }
  }

  // Read afresh each time, since another tab shares the queue.
  function change(edit) {
    const queue = read();
    edit(queue);
    try {
      if (queue.steps.length || queue.notes.length) localStorage.setItem(KEY, JSON.stringify(queue));
      else localStorage.removeItem(KEY);
    } catch {
      memory = queue;
    }
  }

  const waiting = () => read().steps.filter((step) => step.event && !step.withdrawn);

  function game() {
    const now = new Game(JSON.parse(root.querySelector("[data-tables]").dataset.tables), standing());
    for (const { tap, event } of waiting()) {
      try {
        if (!now.taps.includes(tap)) now.apply(event);
      } catch {
        // It no longer fits the game. The server will say why.
      }
    }
    return now;
  }

  function report() {
    const { steps, notes } = read();
    const lines = [...notes];
    if (closed) lines.push(`This game cannot be synced. ${closed}`, ...waiting().map(({ text }) => `Unsynced: ${text}`));
    if (memory && local) lines.push("This browser cannot store the steps, so keep the page open until they have synced.");
    root.classList.toggle("unsynced", local);
    byId("no-signal").hidden = !behind || Boolean(closed);
    byId("no-signal").querySelector("b").textContent = busy || "No signal.";
    byId("unsynced").hidden = !local;
    byId("unsynced").textContent = steps.length ? `${steps.length} step${steps.length > 1 ? "s" : ""} unsynced` : "Offline";
    const box = byId("sync-notes");
    box.hidden = !lines.length;
    if (box.dataset.shown === lines.join()) return;
    box.dataset.shown = lines.join();
    box.querySelector("ul").replaceChildren(...lines.map((textContent) => Object.assign(document.createElement("li"), { textContent })));
    box.querySelector("button").textContent = closed && steps.length ? "Discard these steps" : "Dismiss";
  }

  function draw() {
    if (local) drawGame(game(), waiting().map(({ text }) => text));
    report();
  }

  function show(html) {
    morphInto(root, html);
    try {
      // The kept page lags by a few seconds, in which the signal can go.
      localStorage.setItem(LAST, JSON.stringify({ key: KEY, cards: stamp().cards, revision: revision(), html }));
    } catch {}
  }

  // Gives the game's `html`, or else the `cause` of a refusal. Throws if it is worth a retry.
  async function request(values) {
    const body = values && new URLSearchParams(values);
    const options = { method: body ? "POST" : "GET", body, headers: { "HX-Request": "true" } };
    const response = await fetch(location.pathname, { ...options, signal: AbortSignal.timeout(PATIENCE * (body ? 1 : 3)) });
    const html = await response.text();
    if (response.ok && html.includes("data-standing")) return { html };
    const cause = statedCause(html);
    if (body && cause && [400, 413].includes(response.status)) return { cause };
    // A 403 is a stale CSRF token, which the fetch before the retry renews, unless it just has.
    if (cause && ([404, 410].includes(response.status) || (response.status === 403 && local))) closed = cause;
    throw { status: response.status, cause, wait: 1000 * response.headers.get("Retry-After") };
  }

  async function catchUp() {
    const { html } = await request();
    const act = parsePage(html).getElementById("act");
    // It may show a newer list than the steps were played on. Their own answers will not.
    if (read().steps.length) byId("act").elements.csrfmiddlewaretoken.value = act.elements.csrfmiddlewaretoken.value;
    else show(html);
    [behind, closed] = [false, ""];
    byId("offline-note")?.remove();
    delete document.documentElement.dataset.kept;
    change((queue) => {
      if (!queue.steps.length) return;
      const own = Number(standing(act).taps.includes(queue.steps[0].tap));
      if (revision(act) !== queue.revision + own) {
        const note = "The game was changed elsewhere while this device had no signal. Its steps go on top, where they still fit.";
        if (!queue.notes.includes(note)) queue.notes.push(note);
      }
      queue.revision = revision(act) - own;
    });
  }

  async function send(step) {
    const { csrfmiddlewaretoken, cards } = stamp();
    const flags = Object.fromEntries(["late", "withdrawn"].filter((flag) => step[flag]).map((flag) => [flag, 1]));
    change(({ steps }) => steps.forEach((each) => each.tap === step.tap && (each.sent = true)));
    const { version, steps } = read();
    // The first release's queues name no version. The server finds it by the cards of their page.
    const played = version === undefined ? { seen: steps.find(({ values }) => values.cards)?.values.cards ?? "" } : { version };
    const { html, cause } = await request({ ...step.values, ...flags, ...played, tap: step.tap, csrfmiddlewaretoken, cards });
    if (html) show(html);
    const refused = cause ?? byId("act").dataset.refused;
    change((queue) => {
      // One that was undone on its way stays, to be withdrawn.
      queue.steps = queue.steps.filter((each) => each.tap !== step.tap || each.withdrawn !== step.withdrawn);
      if (html) queue.revision = revision();
      if (refused && step.late) queue.notes.push(`${step.withdrawn ? "Not undone" : "Not saved"}: “${step.text}” ${refused}`);
    });
    if (refused && !step.late && !root.querySelector(".field-error")) toast(refused, true);
  }

  function goLocal() {
    local = behind = true;
    askToPersist();
    change((queue) => {
      if (queue.steps.some((step) => !step.event)) toast(busy || "That needs a signal. Try it again when there is one.", true);
      queue.steps = queue.steps.filter((step) => step.event).map((step) => ({ ...step, late: true }));
    });
    draw();
  }

  async function drain() {
    for (let renewed = false; ; ) {
      try {
        if (behind) await catchUp();
        const [step] = read().steps;
        if (!step) break;
        await send(step);
        if (read().steps.length) draw();
      } catch ({ status, cause, wait }) {
        if (status === 403 && !renewed) {
          behind = renewed = true;
          continue;
        }
        busy = closed || !status || status < 400 ? "" : (cause ?? `The site answered with error ${status}.`);
        goLocal();
        timer = setTimeout(flush, Math.max(wait || 0, closed ? RETRY * 15 : RETRY));
        return;
      }
    }
    if (local) toast("The game is synced.");
    [local, busy] = [false, ""];
    report();
    document.dispatchEvent(new Event("play:synced"));
  }

  function flush() {
    clearTimeout(timer);
    return (running ??= drain().finally(() => (running = null)));
  }

  function undo() {
    const last = waiting().at(-1);
    change((queue) => {
      // One that was sent may have arrived, though no answer did.
      if (last?.sent) queue.steps.find(({ tap }) => tap === last.tap).withdrawn = true;
      else queue.steps = queue.steps.filter(({ tap }) => tap !== last?.tap);
    });
  }

  function enqueue(values) {
    const form = JSON.stringify(values);
    // A double tap, unless it is on a counter.
    if (!local && !values.nudge && !values.score && read().steps.some((step) => step.form === form)) return;
    let taken = {};
    try {
      taken = game().take(values);
    } catch (error) {
      if (local) return toast(error.message, true);
    }
    // The dice are drawn here, so they are the same whether or not the answer comes.
    if (taken.event?.is === "roll") values.drawn = JSON.stringify(taken.event);
    if (taken.event && values.roll) values.event = values.drawn;
    const tap = [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("-");
    change((queue) => {
      if (!queue.steps.length) Object.assign(queue, { revision: revision(), version: byId("act").dataset.version });
      queue.steps.push({ tap, form, values, late: local, ...taken });
    });
  }

  // Resolves when the page shows the result.
  async function take({ csrfmiddlewaretoken, ...values }) {
    if (local && values.do === "undo") undo();
    else enqueue(values);
    if (local) draw();
    else await flush();
  }

  function start() {
    const isKept = "kept" in document.documentElement.dataset;
    if (isKept) {
      const last = JSON.parse(localStorage.getItem(LAST));
      if (last?.key === KEY && last.cards === stamp().cards && last.revision > revision()) morphInto(root, last.html);
    }
    if (!isKept && !read().steps.length) return report();
    goLocal();
    flush();
  }

  byId("sync-notes").querySelector("button").addEventListener("click", () => {
    change((queue) => Object.assign(queue, { notes: [] }, closed && { steps: [] }));
    closed = "";
    draw();
  });
  addEventListener("online", () => local && flush());
  addEventListener("offline", () => {
    if (running) return;
    goLocal();
    flush();
  });
  addEventListener("storage", ({ key }) => key === KEY && local && draw());
  addEventListener("beforeunload", (event) => memory?.steps.length && event.preventDefault());
  start();
  return { take };
})();
