// A contest's standings and the rows that were left out, under one search.

import { fixed, grouped, html, percent } from "web/shared/dom.js";
import { matcher, searchable, searchKey } from "web/shared/names.js";

/** Only the rows that are shown are in the page, which keeps a large contest quick. */
const FIRST_ROWS = 20;
const MORE_ROWS = 200;
/** As wide as a digit, so that the counts line up. */
const FIGURE_SPACE = "\u2007";

/**
 * @template Row
 * @param {string[]} headings
 * @param {(row: Row) => (Node | string)[]} cells
 */
function growingTable(headings, cells) {
  /** @type {Row[]} */
  let rows = [];
  let suffix = "";
  const body = html("tbody");
  const head = html("tr", {}, ...headings.map((heading) => html("th", { scope: "col" }, heading)));
  const table = html("table", {}, html("thead", {}, head), body);
  const status = html("span", { class: "quiet", role: "status" });
  const [more, all] = ["Show more", "Show all"].map((label) =>
    html("button", { type: "button", class: "screen-only" }, label),
  );
  const cell = (/** @type {Node | string} */ content, /** @type {number} */ column) =>
    html(
      "td",
      {
        "data-heading":
          content === "1" ? headings[column].replace(/(?<=ss)es$|s$/, "") : headings[column],
      },
      content,
    );
  const grow = (/** @type {number} */ count) => {
    for (const row of rows.slice(body.rows.length, body.rows.length + count))
      body.append(html("tr", {}, ...cells(row).map(cell)));
    const left = rows.length - body.rows.length;
    [table.hidden, more.hidden, all.hidden] = [rows.length === 0, left <= MORE_ROWS, left === 0];
    status.textContent = `Showing ${grouped(body.rows.length)} of ${grouped(rows.length)}${suffix}.`;
  };
  more.addEventListener("click", () => grow(MORE_ROWS));
  all.addEventListener("click", () => grow(rows.length));
  return {
    parts: [table, html("p", { class: "bar" }, status, more, all)],
    /** @type {(found: Row[], search: string) => void} */
    show(found, search) {
      [rows, suffix] = [found, search && ` that match “${search}”`];
      body.replaceChildren();
      grow(FIRST_ROWS);
    },
  };
}

/**
 * Finds rows by a part of the name, by `row 7`, or by the start of the allocation.
 * @template {{ name: string, row: number, allocation?: number[] }} Row
 * @param {Row[]} rows
 */
function finder(rows) {
  const names = rows.map(({ name }) => searchable(name));
  return (/** @type {string} */ search) => {
    const [wanted, matches] = [searchKey(search), matcher(search)];
    const counts = /^[[(]?\d+([\s,;]+\d+)+[\s,;\])]*$/.test(search) && search.match(/\d+/g);
    return rows.filter(
      ({ row, allocation }, index) =>
        (!counts && matches(names[index])) ||
        wanted === `row${row}` ||
        (counts && counts.every((count, at) => allocation?.[at] === Number(count))),
    );
  };
}

/**
 * @param {ContestData} data
 * @param {(entry: ContestEntry) => void} choose
 */
function standingsTable({ standings }, choose) {
  // A rare entry with everything on one battlefield must not widen all the rest.
  const highest = Uint32Array.from(standings, ({ allocation }) => Math.max(...allocation)).sort();
  const digits = String(highest[Math.floor(0.9 * highest.length)]).length;
  const aligned = (/** @type {number} */ count) => String(count).padStart(digits, FIGURE_SPACE);
  return growingTable(
    ["Rank", "Name", "Allocation", "Wins", "Ties", "Losses", "Score", "Mean points"],
    (/** @type {ContestEntry} */ entry) => {
      const name = html("button", { type: "button" }, html("bdi", {}, entry.name));
      name.addEventListener("click", () => choose(entry));
      return [
        grouped(entry.rank),
        name,
        entry.allocation.map(aligned).join(" "),
        ...[entry.wins, entry.ties, entry.losses].map(grouped),
        percent(entry.score),
        fixed(entry.mean_points, 3),
      ];
    },
  );
}

/**
 * @param {ContestData} data
 * @param {(entry: ContestEntry) => void} choose Called when an entry's name is pressed.
 */
export function searchableTables(data, choose) {
  const standings = standingsTable(data, choose);
  const leftOut = growingTable(
    ["Row", "Name", "Why"],
    (/** @type {ContestData["left_out"][0]} */ { row, name, reason }) => [
      String(row),
      html("bdi", {}, name),
      `It ${reason}.`,
    ],
  );
  const [findRanked, findLeftOut] = [finder(data.standings), finder(data.left_out)];
  const label = "Find a name or an allocation";
  const search = html("input", {
    id: "search",
    type: "search",
    placeholder: label,
    "aria-label": label,
  });
  const pointer = html("a", { href: "#left-out" });
  const update = () => {
    const wanted = search.value.trim();
    const alsoLeftOut = findLeftOut(wanted);
    standings.show(findRanked(wanted), wanted);
    leftOut.show(alsoLeftOut, wanted);
    pointer.textContent = `${grouped(alsoLeftOut.length)} left out`;
    pointer.hidden = alsoLeftOut.length === 0;
  };
  search.addEventListener("input", update);
  update();
  return {
    standings: [html("p", { class: "bar screen-only" }, search, pointer), ...standings.parts],
    leftOut: leftOut.parts,
  };
}
