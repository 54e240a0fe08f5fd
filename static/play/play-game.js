// A game on the device: where the server left it, with the unsynced steps on top.
// It looks everything up in the tables of rules/tracker/lookup.py, which says how they read.
class Refusal extends Error {}

class Game {
  order = [];
  scores = {};

  constructor(tables, standing) {
    Object.assign(this, structuredClone(standing), { tables });
  }

  isRemoved(ref) {
    const refs = [ref, ...this.tables.units[ref].within];
    return refs.some((each) => this.facts[`killed:${each}`] || this.facts[`vanished:${each}`]);
  }

  wounds(key) {
    return this.isRemoved(this.tables.tracks[key].owner) ? 0 : this.left[key];
  }

  models(key) {
    return Math.ceil(this.wounds(key) / this.tables.tracks[key].each);
  }

  isGone(ref) {
    const { all } = this.tables.units[ref];
    return this.isRemoved(ref) || (all.length > 0 && !all.some((key) => this.wounds(key)));
  }

  // The turn in which a fact came true.
  since(fact) {
    return fact.startsWith("gone:") ? this.isGone(fact.slice(5)) && this.turn : this.facts[fact];
  }

  rollers(roll) {
    const used = {};
    const left = (roll.rollers ?? []).filter(({ track, unless, after = 0 }) => {
      if (unless && this.facts[unless]) return false;
      return !track || (used[track] = (used[track] ?? after) + 1) <= this.models(track);
    });
    return this.inOrder(left);
  }

  inOrder(rollers) {
    const place = ({ host }) => (this.order.includes(host) ? this.order.indexOf(host) : this.order.length);
    return [...rollers].sort((a, b) => place(a) - place(b));
  }

  isDue(roll) {
    const [first, last] = roll.turns ?? [1, this.turn];
    const held = Object.entries(roll.triggers ?? {}).filter(([name]) => this.facts[`now:held:${name}`]);
    return (
      !this.made[roll.key] && first <= this.turn && this.turn <= last &&
      held.reduce((sum, [, bonus]) => sum + bonus, 0) === (roll.bonus ?? 0) &&
      Object.entries(roll.when ?? {}).every(([fact, age]) => this.since(fact) && this.since(fact) + age <= this.turn) &&
      !roll.unless?.some((fact) => this.since(fact)) &&
      (!roll.rollers || this.rollers(roll).length > 0)
    );
  }

  // One without rollers need not be made. Of those that take a model, only the first can be made.
  due() {
    const due = this.tables.rolls.filter((roll) => this.isDue(roll));
    const takers = due.filter((roll) => roll.rollers?.[0].takes);
    return due.filter((roll) => !takers.includes(roll, 1));
  }

  find(key) {
    const roll = this.due().find((each) => each.key === key);
    if (!roll) throw new Refusal("That roll is no longer due.");
    return roll;
  }

  // Fair dice for a roll.
  draw(roll) {
    const die = (sides = this.tables.sides) => 1 + (crypto.getRandomValues(new Uint32Array(1))[0] % sides);
    if (roll.placing) return roll.placing.sides.map((sides) => die(sides));
    if (roll.dice) return Array.from({ length: roll.dice }, () => die());
    const dice = [];
    for (const { takes, hits } of this.rollers(roll)) {
      dice.push(die());
      if (takes && hits.includes(dice.at(-1))) break;
    }
    return dice;
  }

  // The value that a counter would go to, or null at its end.
  nudged({ counter, of, by }) {
    const within = (value, most) => (value >= 0 && value <= most ? value : null);
    if (counter === "tally") return within((this.tallies[of] ?? 0) + by, this.tables.mostTally);
    const { each } = this.tables.tracks[of];
    if (counter === "wounds") return within(this.wounds(of) + by, this.most[of]);
    return within(by < 0 ? (this.models(of) - 1) * each : this.wounds(of) + each, this.most[of]);
  }

  // Moves on by an event or a nudge, and says what happened.
  apply(event) {
    const set = (fact, holds) => (holds ? (this.facts[fact] = this.turn) : delete this.facts[fact]);
    if (this.ended) throw new Refusal("This game is over. Undo that, or start a new one.");
    if (event.counter) return this.count(event);
    if (event.score) return this.addScore(event);
    if (event.is === "end") {
      this.ended = event;
      return "The game is over.";
    }
    if (event.is === "killed") {
      set(`killed:${event.ref}`, event.killed !== false);
      return `${this.tables.units[event.ref].title}: ${event.killed === false ? "back in the game" : "killed"}.`;
    }
    if (event.turn !== this.turn + (event.is === "turn")) throw new Refusal("That was for another turn.");
    if (event.is === "roll") return event.throws.map((each) => this.throw(each)).join(" ");
    if (event.is === "order") return this.reorder(event);
    if (event.is === "acting") {
      this.acting = event.side;
      return `It is ${event.side === "own" ? "your" : "their"} turn.`;
    }
    if (event.is === "trigger") {
      set(`now:held:${event.name}`, event.holds);
      return `The trigger of ${event.name} ${event.holds ? "holds" : "does not hold"}.`;
    }
    for (const fact of Object.keys(this.facts)) if (fact.startsWith("now:")) set(fact, false);
    Object.assign(this, { turn: event.turn, made: {}, acting: { own: "their", their: "own" }[this.acting] });
    return `${this.tables.round} ${this.turn} begins.`;
  }

  // A score is that turn's own, and a pool stays as it was left.
  score(turn, side, name) {
    const carries = turn > 1 && this.tables.pools.includes(name);
    return this.scores[`${turn}:${side}:${name}`] ?? (carries ? this.score(turn - 1, side, name) : 0);
  }

  addScore({ score, turn, side, by }) {
    const value = this.score(turn, side, score) + by;
    if (value < 0 || value > this.tables.mostScore) throw new Refusal("That counter is at its end.");
    this.scores[`${turn}:${side}:${score}`] = value;
    return `${side === "own" ? "Your" : "Their"} ${`${score} in ${this.tables.round}`.toLowerCase()} ${turn}: ${value}.`;
  }

  count(nudge) {
    const value = this.nudged(nudge);
    if (value === null) throw new Refusal("That counter is at its end.");
    const say = (ref, noun, what) => `${this.tables.units[ref].title}: ${value} ${noun}${value === 1 ? "" : "s"} ${what}.`;
    (nudge.counter === "tally" ? this.tallies : this.left)[nudge.of] = value;
    if (nudge.counter === "tally") return say(nudge.of, "wound", "taken");
    const { owner, each } = this.tables.tracks[nudge.of];
    return say(owner, each > 1 ? "wound" : "model", "left");
  }

  reorder({ host, before }) {
    const roll = this.due().find((each) => each.rollers?.[0].takes);
    const [first, second] = [host, before].map((id) => roll && this.rollers(roll).find((each) => each.host === id));
    if (!first || !second || first === second) throw new Refusal("Those are not two of the hosts that are left.");
    const line = this.inOrder(roll.rollers).map((each) => each.host).filter((id) => id !== host);
    line.splice(line.indexOf(before), 0, host);
    this.order = [...new Set([...line, ...this.order])];
    return `${first.name} rolls before ${second.name}.`;
  }

  place({ key, title, placing }, dice) {
    const count = placing.dice ?? 0;
    const said = placing.says[dice[0] - 1];
    const sum = dice.slice(1, 1 + count).reduce((total, face) => total + face, 0);
    const hour = dice[1 + count];
    const text = said || placing.drifts[sum] + (hour ? placing.toward.replace("{}", hour) : ".");
    this.facts[`now:made:${key}`] = this.turn;
    this.made[key] = { dice, text, tone: said && count ? "good" : "" };
    return `${title}: ${text}`;
  }

  throw({ check, dice, distance }) {
    const roll = this.find(check);
    dice.forEach((face, n) => {
      const sides = roll.placing?.sides[n] ?? this.tables.sides;
      if (face < 1 || face > sides) throw new Refusal(`A D${sides} cannot roll ${face}. It shows 1 to ${sides}.`);
    });
    if (roll.placing) return this.place(roll, dice);
    const rollers = this.rollers(roll);
    const rest = distance - dice.reduce((sum, face) => sum + face, 0);
    const hit = rollers.filter(({ hits }, n) => (roll.dice ? rest < 0 : hits.includes(dice[n])));
    const wanted = roll.dice ?? (hit[0]?.takes ? rollers.indexOf(hit[0]) + 1 : rollers.length);
    if (dice.length !== wanted) throw new Refusal(`This roll takes ${wanted} ${wanted > 1 ? "dice" : "die"}, not ${dice.length}.`);
    if (roll.dice && rest >= 0) this.distances[check] = rest;
    for (const { gives, takes, track } of hit) {
      if (takes) {
        this.left[track] = (this.models(track) - 1) * this.tables.tracks[track].each;
        this.most[track] -= this.tables.tracks[track].each;
      }
      for (const fact of gives) this.facts[fact] ??= this.turn;
    }
    const text = hit.map((roller) => roller.text).join(" ") || roll.miss;
    this.facts[`now:made:${check}`] = this.turn;
    this.made[check] = { dice, text, tone: hit.length ? roll.tone : "" };
    return `${roll.title} rolled ${dice.join(", ")}: ${text}`;
  }

  // Takes the step that a form asks for, and gives its event and what happened.
  take(values) {
    const event = this.read(values);
    return { event, text: event.is === "roll" && values.do ? this.rollAll(event.throws) : this.apply(event) };
  }

  rollAll(throws) {
    const told = [];
    for (let roll; (roll = this.due().find((each) => !each.dice)); ) {
      throws.push({ check: roll.key, dice: this.draw(roll) });
      told.push(this.throw(throws.at(-1)));
    }
    if (!told.length) throw new Refusal("There is nothing left to roll.");
    return told.join(" ");
  }

  // The player's own dice. A scatter die is its highest face for a Hit, and its lowest for an arrow.
  typed(roll, { hit, drift, hour = "", dice = drift }) {
    if (hit) return [this.tables.sides];
    if (!/^[\s,+]*\d[\d\s,+]*$/.test(dice)) throw new Refusal("Type one digit for each die, or tap Roll.");
    const faces = dice.match(/\d/g).map(Number);
    if (drift === undefined) return faces;
    const wanted = roll.placing.dice;
    if (faces.length !== wanted) throw new Refusal(`The drift takes ${wanted} ${wanted > 1 ? "dice" : "die"}, not ${faces.length}.`);
    if (!/^\s*(0?[1-9]|1[0-2])?\s*$/.test(hour)) throw new Refusal("Give the direction as an hour from 1 to 12, or leave it empty.");
    return [1, ...faces, ...(hour.trim() ? [Number(hour)] : [])];
  }

  read(values) {
    const stated = values.event || values.nudge || values.score;
    if (stated) return JSON.parse(stated);
    if (values.do === "end") return { is: "end", result: values.result || null };
    if (values.do === "roll-all") return { is: "roll", turn: this.turn, throws: [] };
    if (!values.check) throw new Refusal("That needs a signal.");
    const roll = this.find(values.check);
    const thrown = { check: roll.key, dice: values.roll ? this.draw(roll) : this.typed(roll, values) };
    if (roll.dice) {
      if (!/^\s*\d{1,3}([.,]\d*)?\s*$/.test(values.distance)) throw new Refusal("Give the distance from the edge.");
      thrown.distance = parseInt(values.distance, 10);
    }
    return { is: "roll", turn: this.turn, throws: [thrown] };
  }
}
