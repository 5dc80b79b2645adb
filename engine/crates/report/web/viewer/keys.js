// A viewer's keys. They do the same whichever control was last clicked.

/** @type {Record<string, string | undefined>} The same key, with or without Shift. */
const TWINS = { B: "b", "=": "+", _: "-" };

/**
 * @param {Record<string, () => unknown>} actions By key.
 * @param {HTMLElement} controls The keys are left alone while these are out of sight.
 */
export function listenForKeys(actions, controls) {
  let isTabbing = false;
  addEventListener("pointerdown", () => (isTabbing = false));
  addEventListener("keydown", (event) => {
    isTabbing ||= event.key === "Tab";
    const key = TWINS[event.key] ?? event.key;
    if (!Object.hasOwn(actions, key) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (controls.getBoundingClientRect().top >= innerHeight) return;
    const control =
      event.target instanceof HTMLElement && event.target.matches("button, select, summary")
        ? event.target
        : null;
    // Someone who came by Tab expects Space to work the control.
    if (control && isTabbing && key === " ") return;
    if (!isTabbing) control?.blur();
    event.preventDefault();
    if (!(event.repeat && key === " ")) actions[key]();
  });
}
