// What the viewer keeps in sight, on a laptop and on a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { battleTurns, crowd, duel, effects, graded, longNames } from "./games.js";
import { Lab, assertFitsAPhone, clipped } from "./lab.js";

const LAPTOP = { width: 1280, height: 720 };

async function assertInSight(page, selector) {
  const { y, height } = await page.locator(selector).first().boundingBox();
  assert.ok(y >= 0 && y + height <= page.viewportSize().height, `${selector}: ${y} + ${height}`);
}

for (const [name, record] of Object.entries({
  "the lab's game": duel,
  "graded rules": graded,
  functions: effects,
  "long names and great strengths": longNames,
  "six armies": (lab) => crowd(lab, 6, 8),
  "a large board": (lab) => crowd(lab, 4, 17, "max_turns = 1000\ngarrison = 100"),
})) {
  test(`${name}: the board, the battle and the controls are in sight`, async (context) => {
    const lab = new Lab();
    const turn = battleTurns(record(lab), 0)[2];
    const page = await lab.open(context, `game.html#turn=${turn}`, { viewport: LAPTOP });
    for (const part of ["#field", ".battle"]) await assertInSight(page, part);
    assert.ok((await page.locator("#board").boundingBox()).height > 360);
    assert.deepEqual(await clipped(page), []);

    await assertFitsAPhone(page);
    await page.waitForFunction(() => document.querySelector(".muster tr").cells.length < 8);
    assert.deepEqual(await clipped(page), []);
    await page.locator(".muster").last().scrollIntoViewIfNeeded();
    await assertInSight(page, ".controls");
    assert.ok((await page.locator(".controls").boundingBox()).height < 100);
    await page.click("#last");
    assert.deepEqual(await clipped(page), []);
  });
}

test("a token that wraps shows nowhere but on the board", async (context) => {
  const lab = new Lab();
  const moves = duel(lab).filter(({ event, army }) => event === "move" && army === 0);
  const { turn } = moves.find(({ to }, index) => Math.abs(to[1] - moves[index - 1]?.to[1]) > 1);
  const page = await lab.open(context, `game.html#turn=${turn - 1}`, { viewport: LAPTOP });
  await page.click("#step");
  assert.ok((await page.locator(".army").count()) > 2, "a copy leaves by the edge");
  await page.evaluate(() => Promise.all(document.getAnimations().map((it) => it.finished)));
  const { y, height } = await page.locator("#board").boundingBox();
  const picture = () => page.screenshot({ clip: { x: 0, y, width: LAPTOP.width / 2, height } });
  const glided = await picture();
  await page.$$eval(".army:not([data-at])", (copies) => copies.forEach((copy) => copy.remove()));
  assert.ok(glided.equals(await picture()));
});
