// How the field spread its units: a histogram for each battlefield.

import { card, grouped, html, note, svg } from "web/shared/dom.js";

const MOST_BARS = 50;
const HEIGHT = 100;
/** The few counts above this share of a battlefield's would squash the rest, so they share a bar. */
const SHARE_ON_SCALE = 0.99;

/**
 * @typedef {object} Scale
 * @property {number} step The counts in one bar.
 * @property {number} bars
 * @property {string} end What the last bar reaches.
 */

/**
 * One for all the battlefields, so that they can be compared.
 * @param {Uint32Array[]} columns Each ascending.
 * @param {ContestEntry[]} winners
 * @returns {Scale}
 */
function scaleFor(columns, winners) {
  const highest = (/** @type {number} */ share) =>
    Math.max(...columns.map((column) => column[Math.ceil(share * column.length) - 1]));
  const most = winners.reduce(
    (most, { allocation }) => Math.max(most, ...allocation),
    highest(SHARE_ON_SCALE),
  );
  const step = Math.max(1, Math.ceil(most / MOST_BARS));
  const bars = Math.floor(most / step) + 1;
  const end =
    highest(1) >= bars * step ? `${grouped((bars - 1) * step)}+` : grouped(bars * step - 1);
  return { step, bars, end };
}

/**
 * @param {Uint32Array} column
 * @param {Scale} scale
 * @param {{ kind: string, label: string, counts: number[] }[]} marks
 */
function histogram(column, { step, bars, end }, marks) {
  const barOf = (/** @type {number} */ count) => Math.min(bars - 1, Math.floor(count / step));
  const entries = new Uint32Array(bars);
  for (const count of column) entries[barOf(count)]++;
  const tallest = Math.max(...entries);
  const bar = (/** @type {number} */ count, /** @type {number} */ at) =>
    count === 0 ? "" : `M${at + 0.1} ${HEIGHT}v${-(HEIGHT * count) / tallest}h0.8V${HEIGHT}z`;
  const lines = marks.flatMap(({ kind, counts }) =>
    [...new Set(counts.map(barOf))].map((at) =>
      svg("line", { class: kind, x1: at + 0.5, x2: at + 0.5, y1: 0, y2: HEIGHT }),
    ),
  );
  const median = (column[(column.length - 1) >> 1] + column[column.length >> 1]) / 2;
  const figure = (/** @type {typeof marks[0]} */ { kind, label, counts }) => {
    const [least, most] = [counts[0], counts[counts.length - 1]].map(grouped);
    return html("span", { class: kind }, `${label} ${least}${most === least ? "" : `–${most}`}`);
  };
  return [
    svg(
      "svg",
      { viewBox: `0 0 ${bars} ${HEIGHT}`, preserveAspectRatio: "none", "aria-hidden": "true" },
      svg("path", { d: [...entries].map(bar).join("") }),
      ...lines,
    ),
    html("div", { class: "ends", "aria-hidden": "true" }, html("span", {}, "0"), end),
    html("p", {}, html("span", {}, `Median ${grouped(median)}`), ...marks.map(figure)),
  ];
}

/**
 * @param {ContestData} data
 * @param {ContestEntry[]} winners
 */
export function spread({ standings, values }, winners) {
  const columnOf = (/** @type {ContestEntry[]} */ entries, /** @type {number} */ at) =>
    Uint32Array.from(entries, ({ allocation }) => allocation[at]).sort();
  const columns = values.map((_, at) => columnOf(standings, at));
  const scale = scaleFor(columns, winners);
  const chosen = html("p", { class: "chosen", hidden: true });
  const charts = html("div", { class: "histograms" });
  const section = card(
    "spread",
    "How the field spread its units",
    note(
      "Units run from left to right, and a taller bar is more entries. The solid line is the winner.",
    ),
    html("p", { class: "quiet screen-only" }, "Press a name in the standings to mark it too."),
    chosen,
    charts,
  );
  section.tabIndex = -1;

  const draw = (/** @type {ContestEntry[]} */ ...others) => {
    const chart = (/** @type {number} */ value, /** @type {number} */ at) =>
      html(
        "figure",
        {},
        html(
          "figcaption",
          {},
          `Battlefield ${at + 1} `,
          html("span", { class: "quiet" }, `worth ${grouped(value)}`),
        ),
        ...histogram(columns[at], scale, [
          {
            kind: "winner",
            label: winners.length === 1 ? "Winner" : "Winners",
            counts: [...columnOf(winners, at)],
          },
          ...others.map(({ allocation }) => ({
            kind: "chosen",
            label: "Marked",
            counts: [allocation[at]],
          })),
        ]),
      );
    charts.replaceChildren(...values.map(chart));
  };
  draw();
  return {
    card: section,
    /** @param {ContestEntry} entry */
    mark(entry) {
      draw(entry);
      chosen.replaceChildren(
        "The dashed line is ",
        html("bdi", {}, entry.name),
        `, at rank ${grouped(entry.rank)}.`,
      );
      chosen.hidden = false;
      section.focus({ preventScroll: true });
      section.scrollIntoView();
    },
  };
}
