// Finding one entrant in a report, and what it shows of them.

import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { EMULATED } from "./browser.js";
import { Lab, MARKUP, assertFitsAPhone } from "./lab.js";

const tournament = (lab, words) =>
  JSON.parse(lab.engine(`tournament --seed 1 --out out --json ${words}`)).standings;

const tableRows = (page, id) =>
  page.$$eval(`${id} tbody tr`, (rows) =>
    rows.map((row) => [...row.cells].map((cell) => cell.textContent)),
  );

test("a search ignores separators, and finds the excluded", async (context) => {
  const lab = new Lab();
  lab.install("hides-in-heap", "sly-cheat");
  lab.install("red-heap", "zoë");
  tournament(lab, "--games 2");
  const page = await lab.open(context, "out/report.html");
  for (const [typed, name] of [
    ["red_heap", "red-heap"],
    ["Red Heap", "red-heap"],
    ["zoe", "zoë"],
  ]) {
    await page.fill("#search", typed);
    assert.deepEqual(await page.locator("#standings tbody a:visible").allTextContents(), [name]);
  }
  await page.fill("#search", "sly cheat");
  assert.match(await page.textContent("#found"), /0 of 4 ranked.*sly-cheat was excluded/);
  await page.click("#found a");
  assert.match(await page.textContent("#result"), /Excluded.*engine check plugins\/sly-cheat.so/);
});

test("a name leads to its opponents, costs and faults, at an address of its own", async (context) => {
  const lab = new Lab();
  const name = `${MARKUP} 5%+&#`;
  lab.install("red-heap", name);
  lab.install("panics", "panics");
  lab.spares = "8";
  const standings = tournament(lab, "--games 20");
  const page = await lab.open(context, "out/report.html");
  await page.locator("#standings").getByRole("link", { name }).click();
  await page.waitForSelector("#result");
  await page.reload();
  assert.equal(await page.textContent("#result h2"), name);
  assert.equal(await page.isVisible("#standings"), false);
  assert.match(await page.textContent("#own-faults"), /There were none/);
  assert.equal(await page.locator("img").count(), 0);
  await assertFitsAPhone(page);

  await page.locator("#opponents").getByRole("link", { name: "blue-sorted" }).click();
  await page.waitForSelector("#result h2:text-is('blue-sorted')");
  const [, , , wins, ties, losses, , , score] = fs
    .readFileSync(lab.path("out/pairings.csv"), "utf8")
    .match(/^blue-sorted,red-heap,.*$/m)[0]
    .split(",");
  const opponents = await tableRows(page, "#opponents");
  assert.equal(opponents.length, standings.length - 1);
  assert.deepEqual(opponents.find(([opponent]) => opponent.endsWith(" red-heap")).slice(1), [
    `${(100 * score).toFixed(1)}%`,
    wins,
    ties,
    losses,
  ]);
  const costs = (row) => [row.count_per_turn, row.mean_insert, row.mean_remove];
  const [own, leader] = [standings.find((row) => row.name === "blue-sorted"), standings[0]];
  assert.deepEqual(
    (await tableRows(page, "#costs")).slice(0, 3).map((row) => row.slice(1, 3)),
    costs(own).map((cost, index) => [cost.toFixed(1), costs(leader)[index].toFixed(1)]),
  );

  await page.locator("#opponents").getByRole("link", { name: "panics" }).click();
  await page.waitForSelector("#own-faults .incident");
  assert.match(await page.textContent("#own-faults"), /panics: 48 faults.*engine run/);
  await page.getByRole("link", { name: "All entrants" }).click();
  await page.waitForSelector("#standings");

  await page.evaluate("location.hash = 'entrant=%E0nobody'");
  assert.match(await page.textContent("#result"), /no entrant of that name/);
  await page.evaluate("location.hash = 'faults'");
  await page.waitForSelector("#faults");
  assert.ok(Math.abs((await page.locator("#faults").boundingBox()).y) < 2);
});

test("a large heat map leads to an entrant, by touch and by mouse", EMULATED, async (context) => {
  const lab = new Lab();
  for (let number = 0; number < 20; number++) lab.install("red-heap", `entrant-${number}`);
  const standings = tournament(lab, "--games 2");
  const page = await lab.open(context, "out/report.html", { hasTouch: true });
  const map = page.locator("#head-to-head canvas");
  const position = { x: (await map.boundingBox()).width - 2, y: 2 };
  await map.tap({ position });
  assert.deepEqual(await page.locator("#readout a").allTextContents(), [
    standings[0].name,
    standings.at(-1).name,
  ]);
  await page.locator("#readout a").last().tap();
  assert.equal(await page.textContent("#result h2"), standings.at(-1).name);
  await page.getByRole("link", { name: "All entrants" }).click();
  await map.waitFor();
  assert.ok((await page.evaluate("scrollY")) > 0, "the reader's place is kept");
  await map.click({ position });
  assert.equal(await page.textContent("#result h2"), standings[0].name);
});

test("a gauntlet's entrants and boards have views too", async (context) => {
  const lab = new Lab();
  const [{ name, against }] = tournament(lab, "--games 20 --against red-heap");
  const page = await lab.open(context, `out/report.html#entrant=${name}`);
  const [{ score, wins, ties, losses }] = against;
  assert.deepEqual(await tableRows(page, "#opponents"), [
    ["red-heap", `${(100 * score).toFixed(1)}%`, `${wins}`, `${ties}`, `${losses}`],
  ]);

  fs.rmSync(lab.path("out"), { recursive: true });
  const [board] = tournament(lab, "--games 20 --role board");
  await page.reload();
  await page.getByRole("link", { name: "All entrants" }).click();
  await page.getByRole("link", { name: board.name }).click();
  assert.match(
    await page.textContent("#result"),
    new RegExp(`Rank 1 of 1. Its count per turn was ${board.count_per_turn.toFixed(2)} over 20`),
  );
});

test("a long gauntlet keeps its headings, and finds and tells apart a reference", async (context) => {
  const lab = new Lab();
  const name = (number) => `data-structures-autumn-student-${number}`;
  for (let number = 10; number < 40; number++) lab.install("red-heap", name(number));
  tournament(lab, `--games 2 --against ${name(17)}`);
  const page = await lab.open(context, "out/report.html");
  await page.fill("#search", "student 17");
  assert.match(await page.textContent("#found"), /0 of 32 ranked.*student-17 is a reference/);
  const heading = page.locator("#head-to-head thead th").last();
  assert.match(await heading.textContent(), /….*student-17$/);
  await page.locator(".heat").last().scrollIntoViewIfNeeded();
  assert.ok((await heading.boundingBox()).y > -1);
});

test("names with a long shared prefix are told apart", async (context) => {
  const lab = new Lab();
  const students = { ada: "red-heap", bo: "blue-sorted", cy: "green-leftist" };
  for (const [student, army] of Object.entries(students)) {
    fs.rmSync(lab.path(`plugins/${army}.so`));
    lab.install(army, `data-structures-autumn-section-2-${student}-final-submission`);
  }
  tournament(lab, "--games 20");
  const page = await lab.open(context, "out/report.html");
  await page.waitForSelector("#lesson .name");
  for (const labels of ["#lesson .name", "#head-to-head tbody a", "#head-to-head th + th"]) {
    const texts = await page.locator(labels).allTextContents();
    assert.deepEqual(
      texts.map((text) => /-(ada|bo|cy)-/.exec(text)?.[1]).sort(),
      Object.keys(students),
    );
    assert.ok(
      texts.every((text) => text.length <= 20),
      texts.join(),
    );
  }
});
