// The Blotto viewer.

import { plottedTurns, seatLegend, seatPlot } from "web/shared/chart.js";
import { playerLabel, seatColour } from "web/shared/colours.js";
import {
  card,
  counted,
  embeddedData,
  grouped,
  html,
  pageHeader,
  simpleTable,
} from "web/shared/dom.js";
import { endingCard, keysHelp, player } from "web/viewer/player.js";

/** Points that differ by less than this shows count as level. */
const inFull = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 13 });

/**
 * Both allocations, back to back on each battlefield.
 * @param {BlottoData} data
 * @param {Round | undefined} round
 * @param {number} most The units that fill a bar.
 */
function battlefields({ names, values }, round, most) {
  const row = (/** @type {number} */ value, /** @type {number} */ field) => {
    const taker = round?.takers?.[field] ?? "";
    const [left, right] = [0, 1].map((seat) => {
      const ours = round?.allocations[seat][field] ?? 0;
      const bar = html("span", {
        class: "troops",
        style: `width: ${(80 * ours) / most}%; background: ${seatColour(seat)}`,
      });
      return html(
        "td",
        { class: taker === `${seat}` ? "takes" : "" },
        html("div", { class: `side-${seat}` }, bar, grouped(ours)),
      );
    });
    const mark = { 0: "◀", 1: "▶" }[taker] ?? taker;
    return html(
      "tr",
      {},
      left,
      html("th", { scope: "row" }, grouped(value), html("span", { class: "quiet" }, ` ${mark}`)),
      right,
    );
  };
  const head = html(
    "tr",
    {},
    ...[playerLabel(names, 0), "worth", playerLabel(names, 1)].map((heading) =>
      html("th", { scope: "col" }, heading),
    ),
  );
  return html(
    "table",
    { class: "battlefields" },
    html("thead", {}, head),
    html("tbody", {}, ...values.map(row)),
  );
}

/** @param {BlottoData} data */
function showBlotto(data) {
  const { names, rounds, values, end } = data;
  const running = [{ won: [0, 0], points: [0, 0] }];
  for (const { points } of rounds) {
    const before = running[running.length - 1];
    running.push({
      won: before.won.map((won, seat) => won + Number(points[seat] > points[1 - seat])),
      points: before.points.map((sum, seat) => sum + points[seat]),
    });
  }
  // A fault leaves the last round without allocations.
  const after = (/** @type {number} */ round) => running[Math.min(round, rounds.length)];
  const most = rounds.reduce(
    (sofar, { allocations }) => Math.max(sofar, ...allocations[0], ...allocations[1]),
    1,
  );
  const plotted = plottedTurns(end.turns);
  const plot = seatPlot(
    "round",
    "rounds won",
    plotted,
    plotted.map((round) => after(round).won),
  );
  const scoring = data.scoring ? [html("p", { id: "scoring", class: "quiet" }, data.scoring)] : [];
  const [ending, field, score] = [endingCard(data, "round"), html("div"), html("div")];

  /** @param {number} number */
  const draw = (number) => {
    const round = rounds[number - 1];
    field.replaceChildren(battlefields(data, round, most));
    const row = (/** @type {string} */ _, /** @type {number} */ seat) => [
      playerLabel(names, seat),
      round ? inFull.format(round.points[seat]) : "–",
      inFull.format(after(number).points[seat]),
      grouped(after(number).won[seat]),
    ];
    score.replaceChildren(
      simpleTable(["Bot", "this round", "all points", "rounds won"], names.map(row)),
    );
    plot.show(number);
    ending.hidden = number < end.turns;
  };

  document.body.append(
    pageHeader(
      names.join(" v "),
      `Colonel Blotto · ${data.seed === null ? "" : `seed ${data.seed} · `}${counted(values.length, "battlefield")} · ${counted(data.units, "unit")} each`,
    ),
    player({ noun: "round", last: end.turns, draw }),
    html(
      "main",
      { class: "columns" },
      html("div", {}, card("field", "Units on each battlefield", field, ...scoring)),
      html(
        "div",
        {},
        ending,
        card("score", "Score", score),
        card("rounds-plot", "Rounds won over the match", plot.element, seatLegend(names)),
      ),
    ),
    keysHelp(false),
  );
}

showBlotto(/** @type {BlottoData} */ (embeddedData()));
