// The tournament report.

import { card, counted, embeddedData, html, pageHeader, simpleTable } from "web/dom.js";
import { heatMap } from "web/report-heat-map.js";
import { lessonPlot } from "web/report-plot.js";
import { standingsTable } from "web/report-standings.js";

const METHOD = [
  "Every pairing plays the same seeds, each from both seats. A score is (wins + ties/2) / games, and equal scores share a rank.",
  "Games of one seed share their luck, so each seed is one observation. The interval is Student's t over the seeds, widened a little so that seeds that all agree do not claim certainty.",
  "The rating is a Bradley-Terry fit on the Elo scale. The field averages 1500, and a lead of 400 is odds of 10 to 1.",
  "A fault loses that game, and a timeout also forfeits the rest of its block. An excluded entrant never plays.",
];

/** @param {string} text */
const note = (text) => html("p", { class: "quiet" }, text);

/**
 * @param {string} title
 * @param {{ message: string, command: string }[]} examples
 */
function incident(title, examples) {
  const told = examples.flatMap(({ message, command }) => [
    html("p", { class: "message" }, message),
    html("pre", {}, html("code", {}, command)),
  ]);
  return html("article", { class: "incident" }, html("h3", {}, title), ...told);
}

/** @param {ReportData} data */
function incidents({ culprits, excluded }) {
  if (culprits.length + excluded.length === 0) return [note("There were none.")];
  return [
    note(
      "Run a command in the folder where the tournament ran, to see the fault again. faults.csv lists every one.",
    ),
    ...culprits.map(({ name, faults, examples }) =>
      incident(`${name}: ${counted(faults, "fault")}`, examples),
    ),
    ...excluded.map(({ name, reason, command }) =>
      incident(`${name}: excluded`, [{ message: `It ${reason}`, command }]),
    ),
  ];
}

/** @param {ReportData} data */
function showReport(data) {
  const { standings } = data;
  const isBattle = data.game === "battle";
  const hashes = html(
    "details",
    {},
    html("summary", {}, "The libraries' SHA-256 hashes"),
    simpleTable(
      ["Plugin", "Hash"],
      data.hashes.map(([name, hash]) => [name, html("code", {}, hash)]),
    ),
  );
  addEventListener("beforeprint", () => (hashes.open = true));
  const size = `${counted(standings.length, "entrant")} · ${counted(data.games_per_pairing, "game")} a pairing · ${counted(data.games, "game")} in all`;
  const luckNote =
    "Luck: ~N means that luck could swap this entrant with the next in rank, and about N more games a pairing would part them. = means that they are level.";

  document.body.append(
    pageHeader(`${isBattle ? "Battle" : "Blotto"} tournament`, `${size} · seed ${data.seed}`),
    html(
      "main",
      {},
      !data.finished &&
        html(
          "p",
          { class: "card ending fault" },
          "These standings are provisional: not every game has been played.",
        ),
      card("standings", "Standings", ...standingsTable(data), note(luckNote)),
      html(
        "div",
        { class: "columns" },
        card("head-to-head", "Head to head", ...heatMap(data)),
        isBattle &&
          card(
            "lesson",
            "Score against work",
            lessonPlot(standings),
            note(
              "Less work wins the advantage. Only the work just before a battle is compared, so an army can be above or below the trend.",
            ),
          ),
      ),
      card("faults", "Faults and exclusions", ...incidents(data)),
      html(
        "div",
        { class: "columns" },
        card(
          "rules",
          "Rules",
          simpleTable(["Rule", "Value"], [["Seed", String(data.seed)], ...data.rules]),
        ),
        card("method", "Method", ...METHOD.map((line) => html("p", {}, line))),
      ),
      card("libraries", "Libraries", hashes),
    ),
  );
}

showReport(/** @type {ReportData} */ (embeddedData()));
