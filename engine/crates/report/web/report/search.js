// Finds a name in the standings, or says why it is not there.

import { html } from "web/shared/dom.js";
import { matcher, searchable, searchKey } from "web/shared/names.js";
import { entrantLink } from "web/report/address.js";

/** @typedef {Pick<ReportData, "excluded" | "references">} Unranked */

/**
 * @param {{ name: string, element: HTMLElement }[]} rows Those that do not match are hidden.
 * @param {Unranked} unranked
 */
export function nameSearch(rows, { excluded, references = [] }) {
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
    const matches = (/** @type {{ name: string }} */ { name }) =>
      matcher(search.value)(searchable(name));
    for (const row of rows) row.element.hidden = !matches(row);
    if (wanted === "") return found.replaceChildren();
    found.replaceChildren(
      `Showing the ${rows.filter(matches).length} of ${rows.length} ranked that match “${search.value.trim()}”.`,
      ...excluded.filter(matches).flatMap(({ name }) => [" ", entrantLink(name), " was excluded."]),
      ...references.filter((name) => matches({ name })).map((name) => ` ${name} is a reference.`),
    );
  });
  return html("p", { class: "search" }, search, found);
}
