// Builds the page from nodes and never from markup, so that users' text stays text.

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */
/** @typedef {Node | string | false} Child */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes One that is false or undefined is left out.
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children.filter((child) => child !== false));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string} id
 * @param {string} title
 * @param {Child[]} children
 */
export function card(id, title, ...children) {
  return html("section", { id, class: "card" }, html("h2", {}, title), ...children);
}

/** @param {string} text */
export function note(text) {
  return html("p", { class: "quiet" }, text);
}

/**
 * @param {string} title
 * @param {string} details
 */
export function pageHeader(title, details) {
  document.title = title;
  return html("header", {}, html("h1", {}, title), html("p", { class: "quiet" }, details));
}

/**
 * A table whose first column heads its rows.
 * @param {Child[]} headings
 * @param {Child[][]} rows
 */
export function simpleTable(headings, rows) {
  const row = (/** @type {Child[]} */ [first, ...rest]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, first),
      ...rest.map((cell) => html("td", {}, cell)),
    );
  const head = html("tr", {}, ...headings.map((heading) => html("th", { scope: "col" }, heading)));
  return html(
    "div",
    { class: "scrolls", tabindex: 0 },
    html("table", {}, html("thead", {}, head), html("tbody", {}, ...rows.map(row))),
  );
}

/** @returns {unknown} */
export function embeddedData() {
  return JSON.parse(document.getElementById("data")?.textContent ?? "null");
}

const numberFormat = new Intl.NumberFormat("en-US", { maximumFractionDigits: 1 });

/** @param {number} number */
export function grouped(number) {
  return numberFormat.format(number);
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function counted(number, noun) {
  return `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/**
 * As the engine prints it: an exact half goes to the even digit, where `toFixed` would go up.
 * @param {number} number
 * @param {number} decimals
 */
export function fixed(number, decimals) {
  const halves = number * 2 ** (decimals + 1);
  const isHalfAboveEven = Math.abs(halves) % 4 === 1;
  return (isHalfAboveEven ? number - Math.sign(number) / 10 ** (decimals + 1) : number).toFixed(
    decimals,
  );
}

/** @param {number} share */
export function percent(share) {
  return `${fixed(100 * share, 1)}%`;
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.min(most, Math.max(least, value));
}

/** @param {number} count */
export function range(count) {
  return Array.from({ length: count }, (_, index) => index);
}
