// Finds a name in the standings, or among the excluded.

import { html } from "web/dom.js";
import { searchKey } from "web/names.js";
import { entrantLink } from "web/report-address.js";

/**
 * @param {{ name: string, element: HTMLElement }[]} rows Those that do not match are hidden.
 * @param {TournamentData["excluded"]} excluded
 */
export function nameSearch(rows, excluded) {
  const search = html("input", {
    id: "search",
    type: "search",
    class: "screen-only",
    placeholder: "Find a name",
    "aria-label": "Find a name",
  });
  const found = html("span", { id: "found", role: "status" });
  search.addEventListener("input", () => {
    const wanted = searchKey(search.value);
    const matches = (/** @type {{ name: string }} */ { name }) => searchKey(name).includes(wanted);
    for (const row of rows) row.element.hidden = !matches(row);
    if (wanted === "") return found.replaceChildren();
    found.replaceChildren(
      `Showing the ${rows.filter(matches).length} of ${rows.length} ranked that match “${search.value.trim()}”.`,
      ...excluded.filter(matches).flatMap(({ name }) => [" ", entrantLink(name), " was excluded."]),
    );
  });
  return html("p", { class: "search" }, search, found);
}
