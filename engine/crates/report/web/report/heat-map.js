// Head to head: a table with numbers for a few entrants, and a picture to point at for many.

import { chart, ticksUpTo } from "web/shared/chart.js";
import { css, darkScheme, diverging, inkOn, scaleLegend } from "web/shared/colours.js";
import { clamp, grouped, html, percent, range, simpleTable, svg } from "web/shared/dom.js";
import { shortNames } from "web/shared/names.js";
import { entrantAddress, entrantLink } from "web/report/address.js";

const MOST_IN_TABLE = 20;
const LONGEST_NAME = 20;

/**
 * A link to each entrant, to head its row.
 * @param {Standing[]} standings
 * @param {(row: number) => number | string} numberOf
 */
function rowHeadings(standings, numberOf) {
  return shortNames(
    standings.map(({ name }) => name),
    LONGEST_NAME,
  ).map((short, row) =>
    html("span", {}, `${numberOf(row)}. `, entrantLink(standings[row].name, short)),
  );
}

/**
 * @param {string[]} names
 * @param {string[]} others Names in the same table, from which these must be told apart too.
 */
function columnHeadings(names, others = []) {
  return shortNames([...names, ...others], LONGEST_NAME)
    .slice(0, names.length)
    .map((short, column) => html("span", { title: names[column] }, short));
}

/**
 * A box whose contents are made again when the page turns light or dark.
 * @param {() => Node} make
 */
function inScheme(make) {
  const box = html("div", {}, make());
  darkScheme.addEventListener("change", () => box.replaceChildren(make()));
  return box;
}

/** @param {ReportData} data */
export function heatMap(data) {
  const { standings, wins, ties } = data;
  /** @type {(row: number, column: number) => number} NaN where there were no games. */
  const score = (row, column) =>
    (wins[row][column] + ties[row][column] / 2) /
    (wins[row][column] + ties[row][column] + wins[column][row]);
  // Most games are close, so the colours are stretched over what nine in ten pairings span.
  const leads = Float64Array.from(range(standings.length ** 2), (index) =>
    Math.abs(score(Math.floor(index / standings.length), index % standings.length) - 0.5),
  );
  const sorted = leads.filter((lead) => lead >= 0).sort();
  const reach = clamp(
    Math.ceil(20 * (sorted[Math.floor(0.9 * sorted.length)] ?? 0)) / 20,
    0.1,
    0.5,
  );
  /** @type {Cells} */
  const cells = {
    score,
    colour: (row, column) => diverging("score", (score(row, column) - 0.5) / reach || 0),
    describe: (row, column, named = (name) => name) => {
      const [name, opponent] = [row, column].map((place) => named(standings[place].name));
      if (row === column) return [name, " does not play itself."];
      if (Number.isNaN(score(row, column))) return [name, " has no games against ", opponent, "."];
      const games = `won ${grouped(wins[row][column])}, tied ${grouped(ties[row][column])}, lost ${grouped(wins[column][row])}`;
      return [name, ` scored ${percent(score(row, column))} against `, opponent, `: ${games}.`];
    },
  };
  const end = (/** @type {number} */ share) => `${Math.round(100 * share)}%`;
  return [
    ...(standings.length <= MOST_IN_TABLE
      ? [inScheme(() => heatTable(standings, cells))]
      : heatPicture(standings, cells)),
    scaleLegend(
      "score",
      `the row scores ${end(0.5 - reach)}${reach < 0.5 ? " or less" : ""}`,
      `${end(0.5 + reach)}${reach < 0.5 ? " or more" : ""}`,
    ),
  ];
}

/**
 * A gauntlet's scores against each reference.
 * @param {Standing[]} standings
 * @param {string[]} references
 */
export function referenceMap(standings, references) {
  const cells = (/** @type {Standing} */ { name, against = [] }) =>
    against.map(({ name: reference, score, wins, ties, losses }) => {
      const colour = diverging("score", 2 * score - 1);
      const style = `background: ${css(colour)}; color: ${inkOn(colour)}`;
      const title = `${name} against ${reference}: won ${grouped(wins)}, tied ${grouped(ties)}, lost ${grouped(losses)}.`;
      const text = wins + ties + losses === 0 ? "·" : `${Math.round(100 * score)}`;
      return html("span", { class: "heat", style, title }, text);
    });
  const box = inScheme(() =>
    simpleTable(
      [
        "% against",
        ...columnHeadings(
          references,
          standings.map(({ name }) => name),
        ),
      ],
      rowHeadings(standings, (row) => standings[row].rank ?? "–").map((heading, row) => [
        heading,
        ...cells(standings[row]),
      ]),
    ),
  );
  box.className = "by-reference";
  return [box, scaleLegend("score", "the row scores 0%", "100%")];
}

/**
 * @typedef {object} Cells
 * @property {(row: number, column: number) => number} score
 * @property {(row: number, column: number) => import("web/shared/colours.js").Rgb} colour
 * @property {(row: number, column: number, named?: (name: string) => Node | string) => (Node | string)[]} describe
 */

/**
 * @param {Standing[]} standings
 * @param {Cells} cells
 */
function heatTable(standings, { score, colour, describe }) {
  /** @type {(row: number, column: number) => Node} */
  const cell = (row, column) => {
    const style = `background: ${css(colour(row, column))}; color: ${inkOn(colour(row, column))}`;
    return html(
      "span",
      { class: "heat", style, title: describe(row, column).join("") },
      Number.isNaN(score(row, column)) ? "·" : `${Math.round(100 * score(row, column))}`,
    );
  };
  const names = standings.map(({ name }) => name);
  const headings =
    names.length <= 4
      ? columnHeadings(names)
      : names.map((name, column) => html("span", { title: name }, String(column + 1)));
  return simpleTable(
    ["% against", ...headings],
    rowHeadings(standings, (row) => row + 1).map((heading, row) => [
      heading,
      ...standings.map((_, column) => cell(row, column)),
    ]),
  );
}

/**
 * @param {Standing[]} standings
 * @param {Cells} cells
 */
function heatPicture(standings, { colour, describe }) {
  const count = standings.length;
  // A canvas is ready at once when the scheme changes for printing, which an image is not.
  const canvas = html("canvas", { width: count, height: count });
  const paint = () => {
    const image = new ImageData(count, count);
    for (let index = 0; index < count ** 2; index++)
      image.data.set([...colour(Math.floor(index / count), index % count), 255], 4 * index);
    canvas.getContext("2d")?.putImageData(image, 0, 0);
  };
  darkScheme.addEventListener("change", paint);
  paint();

  const readout = html("p", { id: "readout", class: "screen-only", role: "status" });
  const crosshair = svg("path", { class: "crosshair" });
  let [row, column] = [0, 1];
  let moveCrosshair = () => {};
  /** @type {(down: number, right: number) => void} */
  const point = (down, right) => {
    [row, column] = [clamp(down, 0, count - 1), clamp(right, 0, count - 1)];
    readout.replaceChildren(...describe(row, column, entrantLink));
    moveCrosshair();
  };

  const choose = () => (location.hash = entrantAddress(standings[row].name));
  for (const type of /** @type {const} */ (["pointermove", "pointerdown"])) {
    canvas.addEventListener(type, (event) => {
      const box = canvas.getBoundingClientRect();
      point(
        Math.floor((count * (event.clientY - box.top)) / box.height),
        Math.floor((count * (event.clientX - box.left)) / box.width),
      );
    });
  }
  // A finger cannot hover, so its tap only reads the pairing, and the readout has the links.
  canvas.addEventListener("pointerup", (event) => {
    if (event.pointerType === "mouse" && event.button === 0) choose();
  });

  // Rows run downwards, so that axis is drawn over negative places.
  const places = ticksUpTo(count);
  const across = {
    label: "opponent's place in the standings",
    ticks: places,
    format: (/** @type {number} */ place) => String(place || 1),
  };
  const down = {
    label: "place in the standings",
    ticks: places.map((place) => -place).reverse(),
    format: (/** @type {number} */ place) => String(-place || 1),
  };
  const picture = chart({ x: across, y: down, height: Math.min(520, innerWidth - 60) }, (x, y) => {
    const frame = { x: x(0), y: y(0), width: x(count) - x(0), height: y(-count) - y(0) };
    const area = svg("foreignObject", frame, canvas);
    moveCrosshair = () =>
      crosshair.setAttribute(
        "d",
        `M${x(0)} ${y(-row - 0.5)}H${x(count)}M${x(column + 0.5)} ${y(0)}V${y(-count)}`,
      );
    return [area, crosshair];
  });
  picture.tabIndex = 0;
  picture.addEventListener("keydown", (event) => {
    if (event.key === "Enter") choose();
    const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[
      event.key
    ];
    if (!step) return;
    event.preventDefault();
    point(row + step[0], column + step[1]);
  });
  readout.textContent =
    "Point at the map, tap it or use the arrow keys to read a pairing. Choose a name for all its results.";
  return [picture, readout];
}
