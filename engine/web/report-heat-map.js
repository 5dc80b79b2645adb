// Head to head: a table with numbers for a few entrants, and a picture to point at for many.

import { chart, ticksUpTo } from "web/chart.js";
import { css, darkScheme, diverging, inkOn, scaleLegend } from "web/colours.js";
import { clamp, grouped, html, percent, range, simpleTable, svg } from "web/dom.js";

const MOST_IN_TABLE = 20;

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
    describe: (row, column) => {
      const [name, opponent] = [standings[row].name, standings[column].name];
      if (Number.isNaN(score(row, column)))
        return row === column
          ? `${name} does not play itself.`
          : `${name} has no games against ${opponent}.`;
      return `${name} scored ${percent(score(row, column))} against ${opponent}: won ${grouped(wins[row][column])}, tied ${grouped(ties[row][column])}, lost ${grouped(wins[column][row])}.`;
    },
  };
  const box = html("div");
  const draw = () =>
    box.replaceChildren(
      ...(standings.length <= MOST_IN_TABLE
        ? [heatTable(standings, cells)]
        : heatPicture(standings.length, cells)),
    );
  darkScheme.addEventListener("change", draw);
  draw();
  const end = (/** @type {number} */ share) => `${Math.round(100 * share)}%`;
  return [
    box,
    scaleLegend(
      "score",
      `the row scores ${end(0.5 - reach)} or less`,
      `${end(0.5 + reach)} or more`,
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
  const box = html("div");
  const draw = () =>
    box.replaceChildren(
      simpleTable(
        ["% against", ...references],
        standings.map((row) => [`${row.rank}. ${row.name}`, ...cells(row)]),
      ),
    );
  darkScheme.addEventListener("change", draw);
  draw();
  return [box, scaleLegend("score", "the row scores 0%", "100%")];
}

/**
 * @typedef {object} Cells
 * @property {(row: number, column: number) => number} score
 * @property {(row: number, column: number) => import("web/colours.js").Rgb} colour
 * @property {(row: number, column: number) => string} describe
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
      { class: "heat", style, title: describe(row, column) },
      Number.isNaN(score(row, column)) ? "·" : `${Math.round(100 * score(row, column))}`,
    );
  };
  const headings = standings.map(({ name }, column) =>
    standings.length <= 4 ? name : String(column + 1),
  );
  return simpleTable(
    ["% against", ...headings],
    standings.map(({ name }, row) => [
      `${row + 1}. ${name}`,
      ...standings.map((_, column) => cell(row, column)),
    ]),
  );
}

/**
 * @param {number} count
 * @param {Cells} cells
 */
function heatPicture(count, { colour, describe }) {
  const image = new ImageData(count, count);
  for (let index = 0; index < count ** 2; index++)
    image.data.set([...colour(Math.floor(index / count), index % count), 255], 4 * index);
  const canvas = html("canvas", { width: count, height: count });
  canvas.getContext("2d")?.putImageData(image, 0, 0);

  const readout = html("p", { id: "readout", class: "screen-only", role: "status" });
  const crosshair = svg("path", { class: "crosshair" });
  let [row, column] = [0, 1];
  let moveCrosshair = () => {};
  /** @type {(down: number, right: number) => void} */
  const point = (down, right) => {
    [row, column] = [clamp(down, 0, count - 1), clamp(right, 0, count - 1)];
    readout.textContent = describe(row, column);
    moveCrosshair();
  };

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
    const area = svg("image", {
      href: canvas.toDataURL(),
      x: x(0),
      y: y(0),
      width: x(count) - x(0),
      height: y(-count) - y(0),
      preserveAspectRatio: "none",
    });
    for (const type of /** @type {const} */ (["pointermove", "pointerdown"])) {
      area.addEventListener(type, (event) => {
        const box = area.getBoundingClientRect();
        point(
          Math.floor((count * (event.clientY - box.top)) / box.height),
          Math.floor((count * (event.clientX - box.left)) / box.width),
        );
      });
    }
    moveCrosshair = () =>
      crosshair.setAttribute(
        "d",
        `M${x(0)} ${y(-row - 0.5)}H${x(count)}M${x(column + 0.5)} ${y(0)}V${y(-count)}`,
      );
    return [area, crosshair];
  });
  picture.tabIndex = 0;
  picture.addEventListener("keydown", (event) => {
    const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[
      event.key
    ];
    if (!step) return;
    event.preventDefault();
    point(row + step[0], column + step[1]);
  });
  readout.textContent = "Point at the map, or focus it and use the arrow keys, to read a pairing.";
  return [picture, readout];
}
