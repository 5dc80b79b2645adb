// How fast the viewer opens and seeks. `bench/run.py viewer` runs this.

import fs from "node:fs";
import { Lab } from "./lab.js";

for (const [size, turns] of [
  [200, 100_000],
  [1000, 10_000],
]) {
  const lab = new Lab();
  lab.write(
    "board.txt",
    `Map 4 4 7 7 10 10 Layout ${size} ${"4 7 10 7 ".repeat((size * size) / 4)}`,
  );
  lab.write("game.toml", `board.file = 'board.txt'\nrules.max_turns = ${turns}`);
  const played = JSON.parse(
    lab.engine(
      "run game.toml --seed 1 --army red-heap --army green-leftist --replay game.html --json",
    ),
  );
  const megabytes = fs.statSync(lab.path("game.html")).size / 1e6;
  const endings = [];
  const page = await lab.open({ after: (ending) => endings.push(ending) }, "game.html");
  // Each time includes the frame that shows the turn. Seeking backwards is the slow way.
  const seek = (turn) =>
    page.evaluate(async (turn) => {
      const [slider, started] = [document.querySelector("#slider"), performance.now()];
      slider.value = turn;
      slider.dispatchEvent(new Event("input"));
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      return performance.now() - started;
    }, turn);
  const times = [];
  for (const share of [1, 0.99, 0.1, 0.9, 0.5, 0.98, 0.97])
    times.push(await seek(Math.round(share * played.turns)));
  console.log(
    `  ${size} by ${size}, ${played.turns} turns, ${megabytes.toFixed(1)} MB: opens in ${(lab.openedIn / 1000).toFixed(2)} s, slowest seek ${Math.max(...times).toFixed(0)} ms`,
  );
  await endings[0]();
}
