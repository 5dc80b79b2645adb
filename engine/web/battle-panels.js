// What is said beside the board: the turn's news, each army's soldiers, and the summary.

import { KINDS } from "web/battle-state.js";
import { playerLabel, seatColour } from "web/colours.js";
import { counted, grouped, html, range, simpleTable } from "web/dom.js";

/** @typedef {import("web/battle-state.js").BattleState} State */

/** With more armies than this, only the followed one's news and battles are told. */
export const FEW_ARMIES = 4;
const MOST_STRENGTH_COLUMNS = 10;

/**
 * @param {State} state
 * @param {(seat: number) => boolean} isShown
 */
export function news(state, isShown) {
  const { names, terrain } = state.data;
  if (state.turn === 0)
    return [html("p", { class: "quiet" }, "The armies start with no soldiers. Press Play.")];
  const steps = state
    .stepsThisTurn()
    .filter(({ seat }) => isShown(seat))
    .map(({ seat, amount, recruits }) => {
      const place = `[${Math.floor(state.places[seat] / terrain.size)}, ${state.places[seat] % terrain.size}]`;
      const strengths = recruits.slice(0, 12).join(" ") + (recruits.length > 12 ? " …" : "");
      const hunger =
        amount < 0 ? `starves, and loses up to ${counted(-amount, "squad")}` : "finds nothing";
      return html(
        "p",
        { class: "step" },
        playerLabel(names, seat),
        ` at ${place} ${amount > 0 ? `recruits ${counted(amount, "squad")}: ${strengths}` : hunger}`,
      );
    });
  const battles = state.battlesThisTurn().filter(({ armies }) => armies.some(isShown));
  return [
    ...steps,
    ...(battles.length > 0
      ? battles.map((battle) => explainBattle(names, battle))
      : [html("p", { class: "quiet" }, "No battle this turn.")]),
  ];
}

/**
 * @param {string[]} names
 * @param {Battle} battle
 */
function explainBattle(names, { armies, costs, squads, survivors }) {
  const quicker = costs.findIndex((cost, side) => cost < costs[1 - side]);
  const rows = armies.map((seat, side) => {
    const soldiers = squads[side].map((strength, kind) => {
      if (strength === 0) return html("span", { class: "soldier quiet" }, "none");
      const dies = survivors[side][kind] === 0;
      return html(
        "span",
        { class: `soldier${dies ? " dies" : ""}` },
        `${strength}${side === quicker ? "+1" : ""}${dies ? " dies" : ""}`,
      );
    });
    return [playerLabel(names, seat), grouped(costs[side]), ...soldiers];
  });
  const verdict =
    quicker < 0
      ? "They did equal work, so neither has the advantage."
      : `${names[armies[quicker]]} did less work, so its soldiers fight at +1.`;
  return html(
    "div",
    { class: "battle" },
    simpleTable(["Battle", "count", ...KINDS], rows),
    html("p", {}, verdict),
  );
}

/**
 * An army's soldiers by kind and strength. Many strengths are gathered into bands.
 * @param {State} state
 * @param {number} seat
 */
export function muster(state, seat) {
  const strongest = state.data.rules.max_strength;
  const width = Math.ceil(strongest / MOST_STRENGTH_COLUMNS);
  const bands = range(Math.ceil(strongest / width)).map((band) => [
    band * width + 1,
    Math.min((band + 1) * width, strongest),
  ]);
  const { kinds, soldiers } = state.rosters[seat];
  const counts = kinds.map((ranks) =>
    bands.map(([low, high]) =>
      ranks.subarray(low, high + 1).reduce((sum, count) => sum + count, 0),
    ),
  );
  const most = Math.max(1, ...counts.flat());
  const bar = (/** @type {number} */ count) =>
    html(
      "span",
      { class: "bar", style: `--share: ${(100 * count) / most}%; --colour: ${seatColour(seat)}` },
      grouped(count),
    );
  return html(
    "div",
    { class: "muster" },
    html(
      "h3",
      {},
      playerLabel(state.data.names, seat),
      html(
        "span",
        { class: "quiet" },
        `${counted(soldiers, "soldier")}, count ${grouped(state.counts[seat])}`,
      ),
    ),
    simpleTable(
      ["strength", ...bands.map(([low, high]) => (low === high ? `${low}` : `${low}–${high}`))],
      KINDS.map((kind, index) => [kind, ...counts[index].map(bar)]),
    ),
  );
}

/** @param {State} last The state after the last turn. */
export function summary(last) {
  const { names, board, end } = last.data;
  const figures = (/** @type {number} */ count) => [
    (count / Math.max(end.turns, 1)).toFixed(2),
    grouped(count),
  ];
  const armies = names.map((_, seat) => [playerLabel(names, seat), ...figures(last.counts[seat])]);
  const total = last.counts.reduce((sum, count) => sum + count, last.boardCount);
  return simpleTable(
    ["Summary", "count per turn", "count"],
    [...armies, [`${board} (map)`, ...figures(last.boardCount)], ["Total", ...figures(total)]],
  );
}
