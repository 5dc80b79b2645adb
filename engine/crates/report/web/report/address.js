// A report's address: `#entrant=NAME` is one entrant's view, and any other is the whole report.

import { html } from "web/shared/dom.js";

/** @param {string} name */
export function entrantAddress(name) {
  return `#entrant=${encodeURIComponent(name)}`;
}

/**
 * @param {string} name
 * @param {string} text
 */
export function entrantLink(name, text = name) {
  return html("a", { href: entrantAddress(name), title: text !== name && name }, text);
}

/**
 * Shows whichever the address asks for, now and whenever it changes.
 * @param {HTMLElement} whole
 * @param {(name: string) => Node[]} viewOf
 */
export function followAddress(whole, viewOf) {
  const view = html("main", { id: "entrant", tabindex: -1 });
  whole.after(view);
  const title = document.title;
  let left = { at: 0, from: document.activeElement };
  const show = () => {
    const name = new URLSearchParams(location.hash.slice(1)).get("entrant");
    const wasWhole = !whole.hidden;
    if (wasWhole) left = { at: scrollY, from: document.activeElement };
    [whole.hidden, view.hidden] = [name !== null, name === null];
    document.title = name === null ? title : `${name} · ${title}`;
    if (name !== null) {
      const back = html(
        "p",
        { class: "screen-only" },
        html("a", { href: "#all" }, "← All entrants"),
      );
      view.replaceChildren(back, ...viewOf(name));
      view.focus();
      scrollTo(0, 0);
    } else if (!wasWhole) {
      view.replaceChildren();
      if (left.from instanceof HTMLElement) left.from.focus();
      scrollTo(0, left.at);
      document.getElementById(location.hash.slice(1))?.scrollIntoView();
    }
  };
  addEventListener("hashchange", show);
  show();
}
