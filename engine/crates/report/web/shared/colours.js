// Every scale runs between hues that all kinds of colour vision tell apart, and colour is never
// the only sign: cells have numbers or names, armies have seats, and lines have dashes.

import { clamp, html, range } from "web/shared/dom.js";

/** @typedef {[number, number, number]} Rgb */

const darkScreen = matchMedia("screen and (prefers-color-scheme: dark)");

/** Like that query, but it also changes in time for printing, which is always on white. */
export const darkScheme = Object.assign(new EventTarget(), { matches: darkScreen.matches });

/** @param {boolean} isDark */
function changeScheme(isDark) {
  if (darkScheme.matches === isDark) return;
  darkScheme.matches = isDark;
  darkScheme.dispatchEvent(new Event("change"));
}
darkScreen.addEventListener("change", () => changeScheme(darkScreen.matches));
addEventListener("beforeprint", () => changeScheme(false));
addEventListener("afterprint", () => changeScheme(darkScreen.matches));

/** @type {Record<string, [Rgb, Rgb]>} The low and the high end. */
const SCALE_ENDS = {
  land: [
    [176, 112, 32],
    [8, 138, 122],
  ],
  score: [
    [213, 94, 0],
    [0, 114, 178],
  ],
};

/**
 * @param {"land" | "score"} scale
 * @param {number} position From -1 to 1, with the page's own grey at 0.
 * @returns {Rgb}
 */
export function diverging(scale, position) {
  const middle = darkScheme.matches ? [44, 49, 58] : [243, 242, 238];
  const end = SCALE_ENDS[scale][position < 0 ? 0 : 1];
  const mix = (/** @type {number} */ part) =>
    Math.round(middle[part] + (end[part] - middle[part]) * clamp(Math.abs(position), 0, 1));
  return [mix(0), mix(1), mix(2)];
}

/** @type {Rgb[]} Apart from the land's browns and greens, and from the first seats. */
const FUNCTION_COLOURS = [
  [214, 196, 245],
  [96, 70, 165],
  [245, 222, 120],
  [140, 45, 95],
  [245, 185, 205],
  [60, 75, 120],
];

/** @param {number} index Among the functions that the game has. */
export function functionColour(index) {
  return FUNCTION_COLOURS[index % FUNCTION_COLOURS.length];
}

/** @param {Rgb} colour */
export function css(colour) {
  return `rgb(${colour.join(" ")})`;
}

/** @param {Rgb} background */
export function inkOn([red, green, blue]) {
  return 0.3 * red + 0.59 * green + 0.11 * blue > 118 ? "#101318" : "#fff";
}

/**
 * @param {"land" | "score"} scale
 * @param {string} low
 * @param {string} high
 */
export function scaleLegend(scale, low, high) {
  const ramp = html("span", { class: "ramp" });
  const paint = () =>
    (ramp.style.background = `linear-gradient(to right, ${range(3)
      .map((stop) => css(diverging(scale, stop - 1)))
      .join()})`);
  darkScheme.addEventListener("change", paint);
  paint();
  return html(
    "p",
    { class: "legend scale quiet" },
    html("span", {}, low),
    ramp,
    html("span", {}, high),
  );
}

/** @param {number} seat */
export function seatColour(seat) {
  return `var(--seat-${seat % 6})`;
}

/** @param {number} seat */
export function seatToken(seat) {
  return html("span", { class: "token", style: `background: ${seatColour(seat)}` }, String(seat));
}

/**
 * A player's token and name.
 * @param {string[]} names
 * @param {number} seat
 */
export function playerLabel(names, seat) {
  return html("span", { class: "player" }, seatToken(seat), names[seat]);
}
