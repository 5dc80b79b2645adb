import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { EMULATED } from "./browser.js";
import { Lab, MARKUP, assertFitsAPhone } from "./lab.js";

const shownNames = (page) =>
  page.locator("#standings tbody tr:visible td:nth-child(2)").allTextContents();

test("the standings can be sorted and searched, and faults stay text", async (context) => {
  const lab = new Lab();
  lab.install("red-heap", MARKUP);
  lab.install("panics", "panics");
  lab.install("hides-in-heap", "cheat");
  lab.spares = "8";
  const { standings } = JSON.parse(lab.engine("tournament --seed 1 --games 20 --out out --json"));
  const page = await lab.open(context, "out/report.html");
  const names = standings.map((row) => row.name);
  assert.deepEqual(await shownNames(page), names);
  assert.deepEqual(
    await page.locator("#standings td:nth-child(3)").allTextContents(),
    standings.map((row) => `${(100 * row.score).toFixed(1)}%`),
  );

  await page.getByRole("button", { name: "Faults" }).press("Enter");
  assert.equal((await shownNames(page))[0], "panics");
  await page.getByRole("button", { name: "Faults" }).click();
  assert.equal((await shownNames(page)).at(-1), "panics");
  await page.fill("#search", "ED");
  assert.deepEqual((await shownNames(page)).sort(), ["blue-sorted", "red-heap"]);

  const pairing = fs
    .readFileSync(lab.path("out/pairings.csv"), "utf8")
    .match(/^blue-sorted,red-heap,.*,([\d.]+)$/m);
  const cell = page
    .locator(".heat")
    .nth(names.indexOf("blue-sorted") * names.length + names.indexOf("red-heap"));
  assert.equal(await cell.textContent(), String(Math.round(100 * pairing[1])));
  assert.equal(await page.locator("#lesson .entrant").count(), 5);
  assert.match(
    await page.textContent("#faults"),
    /panics: 48 faults.*<\/script>.*engine run out\/game.toml --seed \d+.*cheat: excluded.*engine check plugins\/cheat.so/,
  );
  assert.equal(await page.locator("#libraries code").count(), 7);
  assert.equal(await page.locator("img, b").count(), 0);
  await assertFitsAPhone(page);
});

test("a large field gets a heat map to point at, and prints", EMULATED, async (context) => {
  const lab = new Lab();
  for (let number = 0; number < 22; number++)
    lab.install(["red-heap", "blue-sorted"][number % 2], `entrant-${number}`);
  const { standings } = JSON.parse(lab.engine("tournament --seed 1 --games 4 --out out --json"));
  const page = await lab.open(context, "out/report.html", { colorScheme: "dark" });
  await page.locator("#head-to-head canvas").hover({ position: { x: 2, y: 2 } });
  assert.equal(await page.textContent("#readout"), `${standings[0].name} does not play itself.`);
  await page.locator("#head-to-head .chart").press("ArrowDown");
  assert.match(
    await page.textContent("#readout"),
    new RegExp(`^${standings[1].name} scored [\\d.]+% against ${standings[0].name}: won`),
  );

  await page.emulateMedia({ media: "print" });
  assert.equal(await page.isVisible("#search"), false);
  assert.ok(
    await page
      .locator("#standings .scrolls")
      .evaluate((box) => box.scrollHeight <= box.clientHeight),
  );
});

test("a Blotto report has no plot of counts", async (context) => {
  const lab = new Lab();
  lab.engine("tournament --game blotto --seed 1 --games 2 --out out");
  const page = await lab.open(context, "out/report.html");
  assert.deepEqual(
    [
      await page.title(),
      await page.locator("#lesson").count(),
      await page.locator(".heat").count(),
    ],
    ["Blotto tournament", 0, 9],
  );
});

test("a gauntlet shows the score against each reference", async (context) => {
  const lab = new Lab();
  lab.install("blue-sorted", MARKUP);
  const command = "tournament --seed 1 --games 20 --out out --json --against red-heap --against";
  const { standings } = JSON.parse(lab.engine(command, MARKUP));
  const page = await lab.open(context, "out/report.html");
  assert.deepEqual(await page.locator("#head-to-head thead th").allTextContents(), [
    "% against",
    `${MARKUP.slice(0, 19)}…`,
    "red-heap",
  ]);
  assert.deepEqual(
    await page.locator(".heat").allTextContents(),
    standings.flatMap((row) => row.against.map(({ score }) => String(Math.round(100 * score)))),
  );
  assert.equal(await page.locator("img").count(), 0);
  await assertFitsAPhone(page);
});

test("boards are shown by their count per turn", async (context) => {
  const lab = new Lab();
  lab.install("alpine-tree", MARKUP);
  lab.install("lying-board", "liar");
  const { standings } = JSON.parse(
    lab.engine("tournament --role board --seed 1 --games 20 --out out --json"),
  );
  const page = await lab.open(context, "out/report.html");
  assert.deepEqual(
    await shownNames(page),
    standings.map((row) => row.name),
  );
  assert.deepEqual(
    await page.locator("#standings td:nth-child(3)").allTextContents(),
    standings.map((row) => row.count_per_turn.toFixed(2)),
  );
  assert.match(await page.textContent("#faults"), /liar: excluded.*--role board/);
  assert.equal(await page.locator("img").count(), 0);
  await assertFitsAPhone(page);
});

test("a score that ends in an exact half is rounded as in the terminal", async (context) => {
  const lab = new Lab();
  // Two pairings of 8 games make scores in sixteenths, and an odd one ends in .25% or .75%.
  const command = "tournament --seed 4 --games 8 --out out";
  const { standings } = JSON.parse(lab.engine(`${command} --json`));
  assert.ok(standings.some(({ score }) => (16 * score) % 4 === 1));
  const printed = [...lab.engine(command).matchAll(/^ *\d+ +\S+ +([\d.]+%)/gm)];
  const page = await lab.open(context, "out/report.html");
  assert.deepEqual(
    await page.locator("#standings td:nth-child(3)").allTextContents(),
    printed.map(([, score]) => score),
  );
});

test("an anonymous report shows aliases, and no faults", async (context) => {
  const lab = new Lab();
  lab.install("panics", "ada");
  lab.engine("tournament --seed 1 --games 4 --out out");
  lab.engine("report out --anonymous");
  const page = await lab.open(context, "out/anonymous.html");
  assert.match((await shownNames(page)).join(), /^([A-Z][a-z]+ [A-Z][a-z]+,?){3}$/);
  assert.equal(await page.locator("#faults, #libraries").count(), 0);
});

test("a projector shows whole tables, and a search takes any order and plain letters", async (context) => {
  const lab = new Lab();
  for (let number = 0; number < 20; number++)
    lab.install("red-heap", `vanderbilt-rodriguez-alexandria-${200000 + number}`);
  lab.install("blue-sorted", "Søren-O’Weiß-Łuk");
  lab.engine("tournament --seed 1 --games 2 --out out");
  const page = await lab.open(context, "out/report.html");
  for (const width of [1024, 1920]) {
    await page.setViewportSize({ width, height: 768 });
    const isCut = (box) =>
      box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1;
    assert.equal(await page.$eval("#standings .scrolls", isCut), false, `${width}`);
  }
  await page.fill("#search", "luk o'weiss soren");
  assert.equal(await page.locator("#standings tbody tr:visible").count(), 1);
});
