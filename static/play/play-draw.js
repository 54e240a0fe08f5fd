// Shows a Game in the play view, in place of what the server last sent.
const drawGame = (() => {
  const byId = (id) => document.getElementById(id);
  const sum = (keys, value) => keys.reduce((total, key) => total + value(key), 0);
  const disable = (button, off) => (off ? button.setAttribute("aria-disabled", "true") : button.removeAttribute("aria-disabled"));

  function make(tag, attributes, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children.filter(Boolean));
    return element;
  }

  function status(game, ref, unit) {
    const vanished = [ref, ...unit.within].map((each) => game.facts[`vanished:${each}`]).find(Boolean);
    const here = game.facts[`here:${ref}`];
    const taken = unit.own.filter((key) => game.most[key] < game.tables.tracks[key].models * game.tables.tracks[key].each);
    if (vanished) return `Vanished in turn ${vanished}`;
    if (game.isGone(ref)) return taken.length && !unit.own.some((key) => game.most[key]) ? "Possessed" : "Killed";
    if (unit.reserve) return here ? `Arrived in turn ${here}` : "In reserve";
    return taken.length ? `${game.tables.tracks[taken.at(-1)].name} possessed` : "";
  }

  function drawCounter(game, box, ref) {
    const { counter, of } = box.dataset;
    box.hidden = game.isRemoved(ref);
    box.querySelector(".figure b").textContent = counter === "tally" ? (game.tallies[of] ?? 0) : game[counter](of);
    box.querySelectorAll("button").forEach((button, n) => {
      const nudge = { counter, of, by: n ? 1 : -1 };
      button.value = JSON.stringify(nudge);
      disable(button, game.nudged(nudge) === null);
    });
  }

  // A piece has a part in its card's heading, and one in its panel.
  function drawPiece(game, head, piece) {
    const { ref } = piece.dataset;
    const { tracks, units: { [ref]: unit } } = game.tables;
    const gone = game.isGone(ref);
    const tag = head.querySelector(".piece-status");
    head.classList.toggle("gone", gone);
    tag.textContent = status(game, ref, unit);
    tag.hidden = !tag.textContent;
    tag.classList.toggle("waiting", unit.reserve && !game.facts[`here:${ref}`]);
    if (!unit.own.length) return;
    for (const box of piece.querySelectorAll(".counter")) drawCounter(game, box, ref);
    const squad = unit.own.filter((key) => !tracks[key].extra);
    const models = sum(squad, (key) => tracks[key].models);
    const full = sum(unit.own, (key) => tracks[key].models * tracks[key].each);
    const left = sum(unit.own, (key) => game.wounds(key));
    const facts = [
      models > 1 && `${sum(squad, (key) => game.models(key))}/${models} models`,
      (full > models || (models === 1 && tracks[unit.own[0]].wounds)) && `${left}/${full} wounds`,
      game.tallies[ref] && `${game.tallies[ref]} taken`,
    ].filter(Boolean);
    const meter = head.querySelector(".piece-left");
    meter.hidden = gone || !facts.length;
    meter.querySelector(".figure").textContent = facts.join(" · ");
    meter.querySelector(".fill").setAttribute("width", `${(100 * left) / full}%`);
    const killed = Boolean(game.facts[`killed:${ref}`]);
    const fate = piece.querySelector(".fate button");
    fate.parentNode.hidden = gone && !killed;
    fate.value = JSON.stringify({ is: "killed", ref, killed: !killed });
    fate.textContent = killed ? "Bring back" : "Mark as killed";
    fate.classList.toggle("danger", !killed);
  }

  const button = (attributes, ...text) => make("button", { class: "button", "data-once": "", ...attributes }, ...text);

  function hostList(game, rollers, id) {
    const items = rollers.map(({ host, name }, n) => {
      const item = make("li", { id: `${id}-${host}` }, make("span", {}, name));
      if (rollers.length > 1) item.append(byId("host-template").content.cloneNode(true));
      item.querySelectorAll("button").forEach((move, down) => {
        const [before, after] = [rollers[n + down - 1], rollers[n + down]];
        move.setAttribute("aria-label", `Roll ${down ? "later" : "earlier"} for ${name}`);
        move.value = before && after ? JSON.stringify({ is: "order", turn: game.turn, host: after.host, before: before.host }) : "";
        disable(move, !move.value);
      });
      return item;
    });
    return make("ol", { class: "rollers hosts" }, ...items);
  }

  function placingFields(game, { says, names, dice }, field) {
    if (!dice) {
      const label = (n) => [make("span", { class: "sr" }, "Rolled "), String(n + 1), names && " ", names && make("small", {}, names[n])];
      return [make("div", { class: "faces edges" }, ...says.map((_, n) => button({ name: "dice", value: n + 1 }, ...label(n))))];
    }
    const drift = [
      field("drift", "Distance", { inputmode: "numeric", placeholder: `${dice}D${game.tables.sides}` }),
      field("hour", "O'clock", { inputmode: "numeric", placeholder: "1–12" }),
      button({}, "Drift"),
    ];
    return [...(says[0] ? [] : drift), ...(says.at(-1) ? [button({ name: "hit", value: "1" }, "Hit")] : [])];
  }

  function rollForm(game, roll, id) {
    const rollers = game.rollers(roll);
    const field = (name, label, attributes) =>
      make("div", { class: "field" }, make("label", { for: `${id}-${name}` }, label), make("input", { id: `${id}-${name}`, name, autocomplete: "off", ...attributes }));
    const form = make("form", { class: "roll-form", method: "post", novalidate: "", "aria-label": `${roll.title}: ${roll.rule}` });
    form.append(make("input", { type: "hidden", name: "check", value: roll.key }));
    if (roll.dice) form.append(field("distance", `Edge (${roll.measure})`, { inputmode: "decimal", value: game.distances[roll.key] }));
    if (roll.placing) {
      form.append(...placingFields(game, roll.placing, field));
    } else if (roll.dice || rollers.length > 1) {
      const placeholder = `${rollers[0].takes ? "Up to " : ""}${roll.dice ?? rollers.length}D${game.tables.sides}`;
      form.append(field("dice", "Your dice", { inputmode: "numeric", placeholder }), button({}, "Enter"));
    } else {
      const faces = Array.from({ length: game.tables.sides }, (_, n) => n + 1).map((face) => {
        const enough = rollers[0].hits.includes(face) === (roll.tone === "good");
        return button({ class: `button${enough ? " enough" : ""}`, name: "dice", value: face, "aria-label": `Rolled ${face}` }, String(face));
      });
      form.append(make("div", { class: "faces" }, ...faces));
    }
    form.append(button({ name: "roll", value: "1" }, "Roll"));
    if (rollers[0]?.takes) return [hostList(game, rollers, id), form];
    return [rollers.length > 1 && make("ol", { class: "rollers vanishing" }, ...rollers.map(({ name }) => make("li", {}, name))), form];
  }

  function rollItem(game, roll) {
    const made = game.made[roll.key];
    const id = `local-${game.turn}-${roll.key}`;
    const follows = !roll.rollers;
    const title = make("p", { class: `roll-title${follows ? " sr" : ""}` }, make("b", {}, roll.title), " ", make("span", { class: "muted" }, roll.rule));
    const body = made
      ? [make("p", { class: "roll-result" }, ...(follows ? [] : made.dice).map((face) => make("span", { class: "die" }, String(face))), make("span", {}, made.text))]
      : [make("p", {}, roll.needs), ...rollForm(game, roll, id)];
    return make("li", { id, class: `roll${follows ? " follows" : ""}${made ? ` made ${made.tone ?? ""}` : ""}`, tabindex: -1 }, title, ...body);
  }

  function drawTurn(game) {
    const box = byId("turn-template").content.cloneNode(true);
    const due = game.due();
    const rows = game.tables.rolls.filter((roll) => due.includes(roll) || game.made[roll.key]);
    const shown = [...new Map(rows.map((roll) => [roll.key, roll])).values()];
    const owed = due.filter((roll) => roll.rollers);
    const [triggers, actions, next] = ["triggers", "turn-actions", "next-turn"].map((id) => box.getElementById(id));
    box.querySelector("h2").textContent = `${game.tables.round} ${game.turn}`;
    const count = owed.length ? `${owed.length} roll${owed.length > 1 ? "s" : ""} to make` : shown.length ? "All rolls are made" : "No roll is due";
    box.querySelector(".turn-head p").textContent = game.tables.rolls.length ? count : "";
    game.tables.triggers.forEach(({ name, bonus, text }, n) => {
      const helped = shown.filter((roll) => Object.hasOwn(roll.triggers ?? {}, name));
      if (!helped.length) return;
      const holds = Boolean(game.facts[`now:held:${name}`]);
      const value = JSON.stringify({ is: "trigger", turn: game.turn, name, holds: !holds });
      const label = make("span", {}, make("b", {}, `${name} ${bonus < 0 ? "" : "+"}${bonus}`), " ", make("span", { class: "muted" }, text));
      triggers.append(make("button", { id: `trigger-${n + 1}`, class: "switch", role: "switch", "aria-checked": holds, form: "act", name: "event", value, "data-once": "" }, label));
      disable(triggers.lastChild, helped.some((roll) => game.made[roll.key]));
    });
    if (!triggers.querySelector("button")) triggers.remove();
    [...new Set(shown.map((roll) => roll.phase))].forEach((phase, n) => {
      const items = shown.filter((roll) => roll.phase === phase).map((roll) => rollItem(game, roll));
      actions.before(make("div", { id: `phase-${n + 1}`, class: "phase" }, make("h3", { class: "eyebrow" }, phase), make("ol", { class: "rolls" }, ...items)));
    });
    if (owed.every((roll) => roll.dice)) box.getElementById("roll-all").remove();
    next.textContent = `Begin ${game.tables.round.toLowerCase()} ${game.turn + 1}`;
    next.value = JSON.stringify({ is: "turn", turn: game.turn + 1 });
    next.classList.toggle("primary", !owed.length);
    disable(next, owed.length);
    if (game.turn >= game.tables.lastTurn) next.remove();
    morphInto(byId("turn-box"), make("div", {}, box).innerHTML);
  }

  // `told` is what each unsynced step did, in order.
  return (game, told) => {
    for (const card of document.querySelectorAll(".piece")) {
      const heads = [...card.querySelectorAll(".member-head")];
      card.querySelectorAll(".member").forEach((piece, n) => drawPiece(game, heads[n], piece));
      card.classList.toggle("gone", heads.every((head) => head.matches(".gone")));
    }
    drawScore(game);
    drawTurn(game);
    document.querySelector(".play-last").textContent = told.at(-1) ?? "Every step so far is saved.";
    disable(byId("undo"), !told.length);
    byId("unsynced-story")?.remove();
    const lines = [...told].reverse().map((line) => make("li", {}, make("span", { class: "muted" }, "Unsynced. "), line));
    byId("story").firstElementChild.after(make("ul", { id: "unsynced-story" }, ...lines));
  };
})();

function morphInto(target, html) {
  htmx.swap(target, html, { swapStyle: "morph", swapDelay: 0, settleDelay: 0 }, { contextElement: target });
}
