// Shows a Game's score, in place of what the server last sent.
function drawScore(game) {
  const box = document.getElementById("scoring");
  const { scores, pools } = game.tables;
  const turns = Array.from({ length: game.turn }, (_, n) => n + 1);
  const total = (side, names) => turns.flatMap((turn) => names.map((name) => game.score(turn, side, name))).reduce((a, b) => a + b, 0);

  for (const button of box.querySelectorAll(".acting button")) {
    button.value = JSON.stringify({ is: "acting", turn: game.turn, side: button.dataset.side });
    button.ariaPressed = game.acting === button.dataset.side;
  }
  for (const counter of box.querySelectorAll("[data-score]")) {
    const { score, side } = counter.dataset;
    const now = game.score(game.turn, side, score);
    counter.querySelector("b").textContent = pools.includes(score) ? now : total(side, [score]);
    for (const button of counter.querySelectorAll("button")) {
      const by = Number(button.dataset.by);
      button.value = JSON.stringify({ score, turn: game.turn, side, by });
      button.ariaDisabled = now + by < 0 || null;
    }
  }
  const body = box.querySelector("tbody");
  while (body.rows.length > game.turn) body.deleteRow(-1);
  while (body.rows.length < game.turn) body.append(body.rows[0].cloneNode(true));
  for (const turn of turns) {
    const pairs = [...scores, ...pools].map((name) => `${game.score(turn, "own", name)}–${game.score(turn, "their", name)}`);
    [`${game.tables.round} ${turn}`, ...pairs].forEach((text, n) => (body.rows[turn - 1].cells[n].textContent = text));
  }

  const [own, their] = [total("own", scores), total("their", scores)];
  const result = game.ended?.result ?? (own > their ? "won" : own < their ? "lost" : own ? "drew" : "");
  box.classList.toggle("over", Boolean(game.ended));
  box.querySelector(".outcome").hidden = !game.ended;
  box.querySelector(".outcome h2").textContent = { won: "You won", lost: "You lost", drew: "A draw" }[result] ?? "The game is over";
}
