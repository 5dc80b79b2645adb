// A viewer's address, which is always a link to what it shows.

/** In milliseconds. Browsers refuse to change an address much more often. */
const LEAST_GAP = 400;

export function readAddress() {
  return new URLSearchParams(location.hash.slice(1));
}

/**
 * NaN for anything else.
 * @param {string | null} text
 */
export function wholeNumber(text) {
  return /^\d+$/.test(text ?? "") ? Number(text) : NaN;
}

let isResting = false;
/** @type {(() => void) | null} */
let waiting = null;

/**
 * Changes it at once, or as soon as the browser allows.
 * @param {string} hash
 */
export function writeAddress(hash) {
  const before = location.hash;
  // By then the reader may have gone to another address, which the page has yet to hear of.
  waiting = isResting ? () => location.hash === before && writeAddress(hash) : null;
  if (isResting || hash === before) return;
  history.replaceState(null, "", hash);
  isResting = true;
  setTimeout(() => {
    isResting = false;
    waiting?.();
  }, LEAST_GAP);
}
