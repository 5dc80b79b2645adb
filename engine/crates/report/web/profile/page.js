// A plugin's source, with what each line costs.

import { card, embeddedData, grouped, html, pageHeader, percent } from "web/shared/dom.js";
import { costliestLines, workScale } from "web/shared/work.js";

const COSTLIEST = 10;

/** @param {string} file @param {number} line */
const anchor = (file, line) => `${file}:${line}`;

/**
 * @param {Profile["files"][number]} file
 * @param {Work} work
 */
function listing({ path, text }, { lines, total }) {
  const own = lines.filter(({ file }) => file === path);
  const counts = new Map(own.map(({ line, count }) => [line, count]));
  const row = (/** @type {string} */ code, /** @type {number} */ at) => {
    const count = counts.get(at + 1) ?? 0;
    return html(
      "div",
      { id: anchor(path, at + 1), class: "source-line" },
      html(
        "span",
        { class: count > 0 && "earned", style: `--share: ${percent(count / total)}` },
        count > 0 && grouped(count),
      ),
      html("span", { class: "quiet" }, String(at + 1)),
      html("code", {}, code),
    );
  };
  const rows = text.trimEnd().split("\n").map(row);
  return card(path, path, html("div", { class: "scrolls", tabindex: 0 }, ...rows));
}

const { name, work, files } = /** @type {Profile} */ (embeddedData());
const link = (/** @type {LineCost} */ { file, line }) =>
  html("a", { href: `#${encodeURIComponent(anchor(file, line))}` }, anchor(file, line));
document.body.append(
  pageHeader(`Where the work of ${name} goes`, `${grouped(work.total)} instructions`),
  card(
    "work",
    "Work",
    workScale(work),
    costliestLines({ ...work, lines: work.lines.slice(0, COSTLIEST) }, link),
  ),
  ...files.map((file) => listing(file, work)),
);
