// Names what waits on this device for the server, on the pages that would drop it or leave it out.
(() => {
  const note = document.getElementById("unsent");
  const count = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;

  // The queues are those of play-sync.js and outbox.js. Opening a queue's page sends it.
  function* waiting() {
    for (const [name, value] of Object.entries(localStorage)) {
      const [, kind, href] = name.match(/^(play|unsaved):(\/.*\/)/) ?? [];
      if (!kind) continue;
      const queue = JSON.parse(value);
      const { length } = queue.steps ?? queue;
      if (length) yield { href, textContent: count(length, kind === "play" ? "unsynced play step" : "unsaved edit") };
    }
  }

  function show() {
    const links = [...waiting()].map((link) => Object.assign(document.createElement("a"), link));
    note.querySelector("b").replaceChildren(...links.flatMap((link) => [", ", link]).slice(1));
    note.hidden = !links.length;
  }

  addEventListener("pageshow", show);
  addEventListener("storage", show);
})();
