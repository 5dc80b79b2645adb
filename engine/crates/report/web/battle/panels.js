// What is said beside the board: the turn's news, each army's soldiers, and the summary.

import { KINDS } from "web/battle/state.js";
import { playerLabel, seatColour, seatToken } from "web/shared/colours.js";
import { clamp, counted, fixed, grouped, html, note, range, simpleTable } from "web/shared/dom.js";
import { seatName } from "web/shared/names.js";

/** @typedef {import("web/battle/state.js").BattleState} State */

const MOST_STRENGTH_COLUMNS = 10;

const twoDecimals = (/** @type {number} */ number) => fixed(number, 2);

/**
 * @param {State} state
 * @param {import("web/battle/viewpoint.js").Viewpoint} viewpoint
 */
export function news(state, viewpoint) {
  const { fault, end } = state.data;
  const isAtFault = fault && state.turn === end.turns;
  const told = happenings(state, viewpoint);
  // What a fault cut short did not happen, so nothing more is said to have or not.
  return isAtFault
    ? [
        html("p", { class: "message fail" }, `A fault ends the game: ${fault.message}`),
        ...told.filter((it) => !it.classList.contains("quiet")),
      ]
    : told;
}

/**
 * @param {State} state
 * @param {import("web/battle/viewpoint.js").Viewpoint} viewpoint
 */
function happenings(state, viewpoint) {
  const isShown = (/** @type {number} */ seat) => viewpoint.tellsOf(seat);
  const { names, terrain, rules, garrisons } = state.data;
  /** @type {(seat: number, words: string) => HTMLElement} */
  const tell = (seat, words) => html("p", { class: "step" }, playerLabel(names, seat), ` ${words}`);
  if (state.turn === 0) {
    const raised = garrisons.flatMap(({ recruits, count }, seat) =>
      isShown(seat)
        ? tell(
            seat,
            `raises a garrison of ${counted(recruits.length, "squad")}, at a count of ${grouped(count)}`,
          )
        : [],
    );
    const start = rules.garrison ? raised : [note("The armies start with no soldiers.")];
    return [...start, html("p", { class: "quiet screen-only" }, "Press Play.")];
  }
  const steps = state
    .stepsThisTurn()
    .filter(({ seat }) => isShown(seat))
    .map(({ seat, amount, cast, recruits }) => {
      const place = `[${Math.floor(state.places[seat] / terrain.size)}, ${state.places[seat] % terrain.size}]`;
      return tell(seat, `at ${place} ${cast ? castInWords(cast) : stepInWords(amount, recruits)}`);
    });
  const meetings = state.meetingsThisTurn();
  const told = meetings
    .filter(([{ armies }]) => armies.some(isShown))
    .map((battles) =>
      rules.skirmishes
        ? explainMeeting(state.data, battles)
        : explainBattle(state.data, battles[0]),
    );
  if (told.length > 0) return [...steps, ...told];
  if (meetings.length === 0) return [...steps, note("No battle this turn.")];
  const others = meetings.map(([{ armies }]) => armies.join(" v "));
  return [...steps, note(`It has no battle this turn. Others do: ${firstOf(others, 8, ", ")}.`)];
}

/**
 * @param {(string | number)[]} items
 * @param {number} most
 */
function firstOf(items, most, separator = " ") {
  return items.slice(0, most).join(separator) + (items.length > most ? " …" : "");
}

/**
 * @param {number} amount
 * @param {number[]} recruits
 */
function stepInWords(amount, recruits) {
  if (amount > 0) return `recruits ${counted(amount, "squad")}: ${firstOf(recruits, 12)}`;
  return amount < 0 ? `starves, and loses up to ${counted(-amount, "squad")}` : "finds nothing";
}

/** @param {Cast} cast */
function castInWords({ name, recruits, starves, becomes }) {
  const squads = recruits.map((squad) => `(${squad.join(",")})`);
  const deeds = [
    recruits.length > 0 && `recruits ${counted(recruits.length, "squad")}: ${firstOf(squads, 8)}`,
    starves > 0 && `loses up to ${counted(starves, "squad")}`,
  ].filter(Boolean);
  const change = becomes === name ? "" : `; the cell becomes ${becomes}`;
  return `enters ${name}, and ${deeds.join(" and ") || "finds nothing"}${change}`;
}

/**
 * What the advantage compares: its heading, how one is written, and what it is called.
 * @param {BattleData} data
 */
function costsOf({ rules }) {
  return rules.advantage === "average"
    ? { heading: "mean cost", written: twoDecimals, work: "work on average" }
    : { heading: "cost", written: grouped, work: "work" };
}

/**
 * The skirmishes of one pair, a row each.
 * @param {BattleData} data
 * @param {Battle[]} skirmishes
 */
function explainMeeting(data, skirmishes) {
  const { heading, written } = costsOf(data);
  const { armies } = skirmishes[0];
  const rows = skirmishes.map(({ costs, advantaged, squads, survivors }, index) => [
    String(index + 1),
    ...armies.flatMap((_, side) => {
      const soldiers = squads[side].flatMap((strength, kind) => [
        strength > survivors[side][kind]
          ? html("s", { class: "dies" }, String(strength))
          : String(strength || "–"),
        " ",
      ]);
      return [
        written(costs[side]),
        html(
          "span",
          { class: "soldier" },
          ...soldiers,
          side === advantaged && html("strong", {}, "+1"),
        ),
      ];
    }),
  ]);
  const verdicts = armies.map((seat, side) => {
    const advantages = skirmishes.filter(({ advantaged }) => advantaged === side);
    const fallen = skirmishes.flatMap(({ squads, survivors }) =>
      squads[side].filter((strength, kind) => strength > survivors[side][kind]),
    );
    return html(
      "p",
      {},
      playerLabel(data.names, seat),
      ` has the advantage in ${advantages.length} of ${skirmishes.length}, and loses ${fallen.length > 0 ? counted(fallen.length, "soldier") : "nobody"}.`,
    );
  });
  return html(
    "div",
    { class: "battle meeting" },
    ...verdicts,
    simpleTable(
      [
        "#",
        ...armies.flatMap((seat) => [
          html("span", { class: "whose" }, seatToken(seat), ` ${heading}`),
          "squad",
        ]),
      ],
      rows,
    ),
    note("A row is a skirmish, and a squad is a man, an elf and a dwarf. The dead are struck out."),
  );
}

/**
 * @param {BattleData} data
 * @param {Battle} battle
 */
function explainBattle(data, { armies, costs, advantaged, squads, survivors }) {
  const { names } = data;
  const { heading, written, work } = costsOf(data);
  const rows = armies.map((seat, side) => {
    const soldiers = squads[side].map((strength, kind) => {
      if (strength === 0) return html("span", { class: "soldier quiet" }, "none");
      const dies = survivors[side][kind] === 0;
      return html(
        "span",
        { class: `soldier${dies ? " dies" : ""}` },
        `${strength}${side === advantaged ? "+1" : ""}${dies ? " dies" : ""}`,
      );
    });
    return [playerLabel(names, seat), written(costs[side]), ...soldiers];
  });
  const verdict =
    advantaged === null
      ? `They did equal ${work}, so neither has the advantage.`
      : `${seatName(names, armies[advantaged])} did less ${work}, so its soldiers fight at +1.`;
  return html(
    "div",
    { class: "battle" },
    simpleTable(["Battle", heading, ...KINDS], rows),
    html("p", {}, verdict),
  );
}

/**
 * How many strengths a muster has room for.
 * @param {number} pixels
 * @param {number} mostSoldiers That any army ever has.
 */
export function musterColumns(pixels, mostSoldiers) {
  const [heading, letter] = [62, 7.5];
  const letters = Math.max(grouped(mostSoldiers).length, "19–20".length);
  return clamp(Math.floor((pixels - heading) / (letter * (letters + 1))), 1, MOST_STRENGTH_COLUMNS);
}

/**
 * An army's soldiers by kind and strength. Many strengths are gathered into bands.
 * @param {State} state
 * @param {number} seat
 * @param {number} columns The most that there may be.
 */
export function muster(state, seat, columns) {
  const strongest = state.data.rules.max_strength;
  const width = Math.ceil(strongest / columns);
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
    twoDecimals(end.turns === 0 ? 0 : count / end.turns),
    grouped(count),
  ];
  const armies = names.map((_, seat) => [playerLabel(names, seat), ...figures(last.counts[seat])]);
  const total = last.counts.reduce((sum, count) => sum + count, last.boardCount);
  return simpleTable(
    ["Summary", "count per turn", "count"],
    [...armies, [`${board} (map)`, ...figures(last.boardCount)], ["Total", ...figures(total)]],
  );
}
