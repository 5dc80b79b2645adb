// What comes out on paper. Poppler's tools read the PDF.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { EMULATED } from "./browser.js";
import { battleTurns, graded } from "./games.js";
import { Lab } from "./lab.js";

async function printedPages(page) {
  const input = await page.pdf();
  return execFileSync("pdftotext", ["-layout", "-", "-"], { input, encoding: "utf8" }).split("\f");
}

/** Every page as grey pixels. */
async function printedPixels(page) {
  const input = await page.pdf({ printBackground: true });
  return execFileSync("pdftoppm", ["-gray", "-r", "20", "-"], { input });
}

/** A print from a dark screen takes as much ink as one from a light screen. */
async function assertPrintsAsInLight(context, lab, file) {
  const inks = [];
  for (const colorScheme of ["light", "dark"]) {
    const page = await lab.open(context, file, { colorScheme });
    await page.waitForSelector(".chart svg");
    inks.push((await printedPixels(page)).reduce((ink, grey) => ink + 255 - grey, 0));
    assert.equal(
      await page.evaluate("import('web/shared/colours.js').then((it) => it.darkScheme.matches)"),
      colorScheme === "dark",
    );
  }
  assert.ok(Math.abs(inks[1] / inks[0] - 1) < 0.01, `${inks}`);
}

test(
  "long standings repeat their headings, a search says so, and dark prints as light",
  EMULATED,
  async (context) => {
    const lab = new Lab();
    for (let number = 0; number < 57; number++) lab.install("red-heap", `entrant-${number}`);
    lab.write("short.toml", "board.file = 'lab.txt'\nrules.max_turns = 3");
    lab.engine("tournament short.toml --seed 1 --games 2 --out out");
    const page = await lab.open(context, "out/report.html");
    const withRows = (await printedPages(page)).filter((text) => /entrant-\d+ +[\d.]+%/.test(text));
    assert.ok(withRows.length > 1);
    for (const text of withRows) assert.match(text, /Rank.*Name.*Score.*95% interval.*Faults/);

    await page.fill("#search", "entrant 5");
    assert.match((await printedPages(page))[0], /the 8 of 60 ranked that match “entrant 5”/);
    await assertPrintsAsInLight(context, lab, "out/report.html");
  },
);

test(
  "a printed turn says which it is, and has its board and its skirmishes on one page",
  EMULATED,
  async (context) => {
    const lab = new Lab();
    const [turn] = battleTurns(graded(lab), 0);
    const pages = await printedPages(await lab.open(context, `game.html#turn=${turn}`));
    assert.match(pages[0], new RegExp(`turn ${turn} of .*Board.*A row is a skirmish`, "s"));
    assert.doesNotMatch(pages.join(), /Next battle|Keys:/);
  },
);

test("a small heat map and a board print as in light", EMULATED, async (context) => {
  const lab = new Lab();
  lab.engine("tournament --seed 1 --games 2 --out out");
  lab.record("lab.txt");
  await assertPrintsAsInLight(context, lab, "out/report.html");
  await assertPrintsAsInLight(context, lab, "game.html#turn=50");
});
