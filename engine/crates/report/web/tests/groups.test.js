import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { assertFitsAPhone, clipped, Lab, MARKUP } from "./lab.js";

const HAND_INS = new URL("../../../../tests/hand-ins/", import.meta.url);

function groupsLab() {
  const lab = new Lab();
  fs.rmSync(lab.path("lab.txt"));
  lab.engine("init .");
  const handIns = {
    "Team Owl": ["pairing_arena", "sprinter", "probing"],
    20261234: ["boxed_leftist"],
    20265678: ["stack"],
  };
  for (const [folder, names] of Object.entries(handIns)) {
    fs.mkdirSync(lab.path(`class/${folder}`), { recursive: true });
    for (const name of names)
      fs.copyFileSync(
        new URL(`${name}.rs`, HAND_INS),
        lab.path(`class/${folder}/${folder === "Team Owl" ? name : "lib"}.rs`),
      );
  }
  lab.write("groups.csv", `group,id\nTeam Owl,20260001\n${MARKUP},20261234\n${MARKUP},20265678\n`);
  return lab;
}

test("the groups are compared on any screen, with no ids, and a game can be watched", async (context) => {
  const lab = groupsLab();
  lab.engine("groups --entrants class --groups groups.csv --games 3");
  assert.doesNotMatch(
    fs.readFileSync(lab.path("results/groups/index.html"), "utf8"),
    /2026(0001|1234|5678)/,
  );
  const page = await lab.open(context, "results/groups/index.html");
  assert.deepEqual(await page.locator(".group h3").allTextContents(), ["Team Owl", MARKUP]);
  assert.equal(await page.locator(".track .dot").count(), 4);
  for (const width of [1024, 1920]) {
    await page.setViewportSize({ width, height: 768 });
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    assert.deepEqual(await clipped(page), []);
  }
  await assertFitsAPhone(page);
  await page.locator(".watch").first().click();
  await page.click("#last");
  assert.match(await page.textContent("body"), /pairing.arena/);
  await page.click("#back");
  await page.waitForSelector("#plot");
});

test("a member's feedback shows every component", async (context) => {
  const lab = groupsLab();
  lab.engine("grade --entrants class --groups groups.csv");
  const page = await lab.open(context, "results/marks/feedback/20260001.html");
  assert.equal(await page.textContent("#mark"), "60 of 100");
  assert.equal(await page.locator("#components .item").count(), 4);
  await assertFitsAPhone(page);
});
