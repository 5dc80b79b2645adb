// Axes and line plots in SVG. They are drawn at their real size, so text is the same on any screen.

import { seatColour } from "web/shared/colours.js";
import { html, range, svg } from "web/shared/dom.js";
import { seatName } from "web/shared/names.js";

/**
 * @typedef {object} Axis
 * @property {string} label
 * @property {number[]} ticks Ascending. The first and the last are the axis's ends.
 * @property {(value: number) => string} [format]
 * @property {boolean} [isLog]
 */

const compactFormat = new Intl.NumberFormat("en-US", {
  notation: "compact",
  maximumFractionDigits: 1,
});
const MARGIN = { left: 58, right: 16, top: 12, bottom: 42 };
const DASHES = ["", "7 4", "2 3", "10 3 2 3"];

/**
 * With the six colours, this gives each of 24 seats a line of its own.
 * @param {number} seat
 */
function dashesOf(seat) {
  return DASHES[(seat + Math.floor(seat / 12)) % DASHES.length];
}

/**
 * About five round, whole numbers that span the range.
 * @param {number} least
 * @param {number} most
 */
export function roundTicks(least, most) {
  const rough = Math.max((most - least) / 5, 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  const first = Math.floor(least / step);
  return range(Math.max(Math.ceil(most / step) - first, 1) + 1).map(
    (index) => (first + index) * step,
  );
}

/**
 * Round numbers from 0, and then `last` itself.
 * @param {number} last
 */
export function ticksUpTo(last) {
  return [
    0,
    ...roundTicks(0, last).filter((tick) => tick > 0 && tick < 0.9 * last),
    Math.max(last, 1),
  ];
}

/**
 * @param {Axis} axis
 * @param {number} from
 * @param {number} to
 */
function scaleFor({ ticks, isLog }, from, to) {
  const warp = isLog ? Math.log : (/** @type {number} */ value) => value;
  const [least, most] = [warp(ticks[0]), warp(ticks[ticks.length - 1])];
  return (/** @type {number} */ value) =>
    from + ((warp(value) - least) / (most - least)) * (to - from);
}

/**
 * A chart that draws itself again whenever its width changes.
 * @param {{ x: Axis, y: Axis, height: number }} shape
 * @param {(x: (value: number) => number, y: (value: number) => number) => Element[]} marks
 */
export function chart({ x: across, y: up, height }, marks) {
  const box = html("div", { class: "chart", style: `min-height: ${height}px` });
  const draw = () => {
    if (box.clientWidth === 0) return;
    const width = Math.max(box.clientWidth, 240);
    const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
    const [x, y] = [scaleFor(across, MARGIN.left, right), scaleFor(up, bottom, MARGIN.top)];
    const text = (/** @type {Axis} */ axis, /** @type {number} */ tick) =>
      axis.format?.(tick) ?? compactFormat.format(tick);
    box.replaceChildren(
      svg(
        "svg",
        {
          viewBox: `0 0 ${width} ${height}`,
          role: "img",
          "aria-label": `${up.label} by ${across.label}`,
        },
        ...up.ticks.map((tick) =>
          svg("line", { class: "grid", x1: MARGIN.left, x2: right, y1: y(tick), y2: y(tick) }),
        ),
        ...up.ticks.map((tick) =>
          svg("text", { x: MARGIN.left - 7, y: y(tick) + 4, "text-anchor": "end" }, text(up, tick)),
        ),
        ...across.ticks.map((tick) =>
          svg("text", { x: x(tick), y: bottom + 17, "text-anchor": "middle" }, text(across, tick)),
        ),
        svg(
          "text",
          { class: "axis", x: (MARGIN.left + right) / 2, y: height - 5, "text-anchor": "middle" },
          across.label,
        ),
        svg(
          "text",
          {
            class: "axis",
            transform: `translate(13 ${(MARGIN.top + bottom) / 2}) rotate(-90)`,
            "text-anchor": "middle",
          },
          up.label,
        ),
        ...marks(x, y),
      ),
    );
  };
  new ResizeObserver(draw).observe(box);
  return box;
}

/**
 * The turns to plot: all of a short game, and an even sample of a long one.
 * @param {number} last
 */
export function plottedTurns(last) {
  const count = Math.min(last, 600);
  return range(count + 1).map((index) => Math.round((index * last) / Math.max(count, 1)));
}

/**
 * @param {number} seat
 * @param {string} points
 */
export function seatLine(seat, points) {
  return svg("polyline", {
    points,
    style: `stroke: ${seatColour(seat)}`,
    "stroke-dasharray": dashesOf(seat),
  });
}

/**
 * One line for each seat, and a cursor at the current turn.
 * @param {string} across
 * @param {string} up
 * @param {number[]} turns
 * @param {number[][]} values For each of `turns`, a value for each seat.
 */
export function seatPlot(across, up, turns, values) {
  const most = values.reduce((sofar, row) => Math.max(sofar, ...row), 1);
  const cursor = svg("line", { class: "cursor" });
  let current = 0;
  let place = () => {};
  const shape = {
    x: { label: across, ticks: ticksUpTo(turns[turns.length - 1]) },
    y: { label: up, ticks: roundTicks(0, most) },
    height: 210,
  };
  const element = chart(shape, (x, y) => {
    place = () => {
      const ends = { x1: x(current), x2: x(current), y1: y(0), y2: MARGIN.top };
      for (const [name, value] of Object.entries(ends)) cursor.setAttribute(name, String(value));
    };
    place();
    const line = (/** @type {number} */ seat) => {
      const points = turns
        .map((turn, index) => `${x(turn).toFixed(1)},${y(values[index][seat]).toFixed(1)}`)
        .join(" ");
      return seatLine(seat, points);
    };
    return [...range(values[0].length).map(line), cursor];
  });
  /** @param {number} turn */
  const show = (turn) => {
    current = turn;
    place();
  };
  return { element, show };
}

/** @param {string[]} names */
export function seatLegend(names) {
  const sample = (/** @type {number} */ seat) =>
    svg("svg", { width: 30, height: 8 }, seatLine(seat, "0,4 30,4"));
  return html(
    "p",
    { class: "legend" },
    ...names.map((_, seat) =>
      html("span", { class: "player" }, sample(seat), seatName(names, seat)),
    ),
  );
}
