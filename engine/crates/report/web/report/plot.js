// Score against count per turn: the lab's lesson in one plot.

import { chart, roundTicks } from "web/shared/chart.js";
import { fixed, percent, range, svg } from "web/shared/dom.js";
import { shortNames } from "web/shared/names.js";
import { entrantAddress } from "web/report/address.js";
import { scoreRange } from "web/report/standings.js";

const LETTER_WIDTH = 6.8;

/**
 * Round numbers that span the range on a logarithmic axis.
 * @param {number} least
 * @param {number} most
 */
function logTicks(least, most) {
  const multiples = most / least > 100 ? [1] : [1, 2, 5];
  const all = range(24).flatMap((power) =>
    multiples.map((multiple) => multiple * 10 ** (power - 4)),
  );
  return all.filter((_, index) => all[index + 1] >= least && all[index - 1] <= most);
}

/** @param {Standing[]} standings */
export function lessonPlot(standings) {
  // An entrant with a fault in every game has no count.
  const rows = standings.filter((row) => row.count_per_turn > 0);
  const counts = rows.length > 0 ? rows.map((row) => row.count_per_turn) : [1];
  const names = shortNames(
    rows.map((row) => row.name),
    20,
  );
  const [least, most] = scoreRange(standings);
  const across = {
    label: "count per turn (logarithmic)",
    ticks: logTicks(Math.min(...counts), Math.max(...counts)),
    isLog: true,
  };
  const up = {
    label: "score",
    ticks: roundTicks(100 * least, 100 * most),
    format: (/** @type {number} */ tick) => `${tick}%`,
  };

  return chart({ x: across, y: up, height: 380 }, (x, y) => {
    const [leftEdge, rightEdge] = [x(across.ticks[0]), x(across.ticks[across.ticks.length - 1])];
    const dots = rows.map((row) => ({ row, cx: x(row.count_per_turn), cy: y(100 * row.score) }));
    const marks = dots.map(({ row, cx, cy }) =>
      svg(
        "a",
        // The standings have the same links, so the keyboard need not stop at each dot.
        { class: "entrant", href: entrantAddress(row.name), tabindex: -1 },
        svg(
          "title",
          {},
          `${row.name}: ${percent(row.score)} at ${fixed(row.count_per_turn, 1)} a turn`,
        ),
        svg("line", {
          class: "whisker",
          x1: cx,
          x2: cx,
          y1: y(100 * row.interval[0]),
          y2: y(100 * row.interval[1]),
        }),
        svg("circle", { class: "dot", cx, cy, r: rows.length > 30 ? 3.5 : 5 }),
      ),
    );
    // Names go on from the best down, wherever they would cover no other name or dot.
    const taken = dots.map(({ cx, cy }) => ({ left: cx - 4, right: cx + 4, cy, reach: 8 }));
    const labels = dots.flatMap(({ cx, cy }, index) => {
      const name = names[index];
      const width = name.length * LETTER_WIDTH;
      const isCovered = (/** @type {number} */ from) =>
        taken.some(
          (other) =>
            other.left < from + width &&
            from < other.right &&
            Math.abs(other.cy - cy) < other.reach,
        );
      const left = [cx + 9, cx - 9 - width].find(
        (from) => from > leftEdge && from + width < rightEdge && !isCovered(from),
      );
      if (left === undefined) return [];
      const isLeft = left < cx;
      taken.push({ left, right: left + width, cy, reach: 14 });
      return [
        svg(
          "text",
          {
            class: "name",
            x: isLeft ? cx - 9 : left,
            y: cy + 4,
            "text-anchor": isLeft ? "end" : "start",
          },
          name,
        ),
      ];
    });
    return [...marks, ...labels];
  });
}
