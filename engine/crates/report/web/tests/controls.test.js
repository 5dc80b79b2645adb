// Following an army, the address, and the keys.

import assert from "node:assert/strict";
import { test } from "node:test";
import { battleTurns, crowd, duel } from "./games.js";
import { Lab } from "./lab.js";

const shownTurn = async (page) => Number(await page.inputValue("#slider"));
const middleCell = (page) => page.locator(".cell").nth(60).getAttribute("data-at");
const waitForHash = (page, hash) => page.waitForFunction((hash) => location.hash === hash, hash);

test("Next battle stops at each battle of the followed army, and a reload keeps it", async (context) => {
  const lab = new Lab();
  const log = crowd(lab, 6, 8);
  const page = await lab.open(context, "game.html");
  await page.selectOption("#follow", { index: 4 });
  const turns = battleTurns(log, 4);
  const stops = await page.$eval("#next-battle", (button) => {
    const seen = [];
    while (button.ariaDisabled === "false" && seen.length < 300) {
      button.click();
      const fighters = [...document.querySelectorAll(".battle .token")];
      seen.push([
        Number(document.querySelector("#slider").value),
        fighters.some((token) => token.textContent === "4"),
      ]);
    }
    return seen;
  });
  assert.ok(turns.length > 10);
  assert.deepEqual(
    stops,
    turns.map((turn) => [turn, true]),
  );

  const news = await page.textContent("#news");
  await waitForHash(page, `#turn=${turns.at(-1)}&follow=4`);
  await page.reload();
  assert.equal(await page.textContent("#news"), news);
  assert.match(
    await page.inputValue("#follow"),
    new RegExp(`^4: blue-sorted, ${turns.length} turns`),
  );
  assert.equal(await page.textContent(".followed"), "4");

  const elsewhere = battleTurns(log, 0).find((turn) => !turns.includes(turn));
  await page.locator("#slider").fill(String(elsewhere));
  assert.match(await page.textContent("#news"), /It has no battle this turn. Others do: .*0 v/);
});

test("the address keeps up with play, and nonsense in it is dropped", async (context) => {
  const lab = new Lab();
  crowd(lab, 6, 8);
  const page = await lab.open(context, "game.html#turn=x&follow=6&look=1,1");
  await waitForHash(page, "#turn=0&follow=0");
  await page.click("#play");
  await page.waitForFunction(() => parseInt(location.hash.slice("#turn=".length)) >= 3);
  assert.equal(await page.textContent("#play"), "Pause");
  await page.evaluate("location.hash = 'follow=2&turn=7'");
  await waitForHash(page, "#turn=7&follow=2");
  assert.equal(await page.textContent("#play"), "Play");
});

test("a place on the map is in the address, and Next battle comes back from it", async (context) => {
  const lab = new Lab();
  const log = crowd(lab, 4, 17, "max_turns = 1000\ngarrison = 100");
  const page = await lab.open(context, "game.html#turn=0&follow=3");
  const look = () => page.click("#map", { position: { x: 2, y: 2 } });
  await look();
  await waitForHash(page, "#turn=0&follow=3&look=0,0");
  await page.reload();
  assert.equal(await middleCell(page), "0,0");
  assert.equal(await page.locator("#map rect").count(), 4, "the window's frame wraps round");

  await page.click("#next-battle");
  const [turn] = battleTurns(log, 3);
  const move = log.find((it) => it.event === "move" && it.army === 3 && it.turn === turn);
  assert.equal(await middleCell(page), move.to.join());
  await waitForHash(page, `#turn=${turn}&follow=3`);
  await look();
  assert.equal(await page.inputValue("#follow"), "a place on the map");
  await page.selectOption("#follow", { index: 3 });
  assert.equal(await middleCell(page), move.to.join());
});

test("the keys do the same after any control has been used", async (context) => {
  const lab = new Lab();
  const log = crowd(lab, 6, 8);
  const page = await lab.open(context, "game.html");
  const menus = () => Promise.all(["#speed", "#follow"].map((id) => page.inputValue(id)));
  const before = await menus();
  for (const control of ["#speed", "#follow", "#slider", "#first", "#last", "#next-battle"]) {
    await (/speed|follow/.test(control) ? page.focus(control) : page.click(control));
    await page.keyboard.press(control === "#last" ? "Home" : "ArrowRight");
    await page.locator("#slider").fill("20");
    await page.focus(control);
    await page.keyboard.press("ArrowRight");
    assert.equal(await shownTurn(page), 21, control);
    await page.focus(control);
    await page.keyboard.press(" ");
    assert.equal(await page.textContent("#play"), "Pause", control);
    await page.keyboard.press(" ");
    assert.equal(await page.textContent("#play"), "Play", control);
    assert.deepEqual(await menus(), before);
  }
  await page.keyboard.press("Home");
  await page.keyboard.press("Shift+B");
  assert.equal(await shownTurn(page), battleTurns(log, 0)[0]);
  await page.keyboard.press("=");
  assert.equal(await page.inputValue("#speed"), "10");
});

test("someone who comes by Tab can still work each control", async (context) => {
  const lab = new Lab();
  duel(lab);
  const page = await lab.open(context, "game.html");
  await page.click("#first");
  for (const key of ["Tab", "Tab", "Tab", " ", " "]) await page.keyboard.press(key);
  assert.deepEqual([await shownTurn(page), await page.textContent("#play")], [2, "Play"]);
  for (const key of ["Tab", "Tab", "Tab", "ArrowRight", "ArrowDown"])
    await page.keyboard.press(key);
  assert.deepEqual([await shownTurn(page), await page.inputValue("#speed")], [3, "10"]);
});

test("a name that repeats is told with its seat, and the legend has all ten", async (context) => {
  const lab = new Lab();
  const log = crowd(lab, 10, 5, "");
  const named = (seat) => `${log[0].armies[seat].name} (seat ${seat})`;
  const battle = log.find(({ costs }) => costs && costs[0] < costs[1]);
  const page = await lab.open(context, `game.html#turn=${battle.turn}&follow=${battle.armies[0]}`);
  assert.ok((await page.textContent("#news")).includes(`${named(battle.armies[0])} did less work`));
  assert.equal(await page.locator(".battle th").nth(1).textContent(), "cost");
  await page.click("#last");
  assert.ok((await page.textContent("#ending h2")).startsWith(`${named(log.at(-1).victor)} wins`));
  assert.deepEqual(
    await page.locator("#counts-plot .legend .player").allTextContents(),
    log[0].armies.map((_, seat) => named(seat)),
  );
  const styles = await page.$$eval("#counts-plot .legend polyline", (lines) =>
    lines.map((line) => line.style.stroke + line.getAttribute("stroke-dasharray")),
  );
  assert.equal(new Set(styles).size, 10);
});
