// Names as people type them, and as they fit in a small space.

/**
 * What a search compares: no case, accents or separators, so that `a b` finds `a-b`.
 * @param {string} name
 */
export function searchKey(name) {
  return name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}\p{Pd}\s_./]/gu, "");
}

/**
 * Each name in about `most` letters, keeping the part that tells it from the others.
 * @param {string[]} names
 * @param {number} most
 */
export function shortNames(names, most) {
  const sorted = [...names].sort().map((name) => [...name]);
  /** @type {(letters: string[], room: number) => string} */
  const cut = (letters, room) =>
    letters.length > room ? `${letters.slice(0, room - 1).join("")}…` : letters.join("");
  const shorten = (/** @type {string[]} */ letters, /** @type {number} */ index) => {
    const sharedWith = (/** @type {string[]} */ other = []) =>
      [...letters, null].findIndex((letter, at) => letter !== other[at]);
    const shared = Math.max(sharedWith(sorted[index - 1]), sharedWith(sorted[index + 1]));
    if (letters.length <= most || shared < most - 4) return cut(letters, most);
    const head = Math.floor(most / 4);
    const room = most - head - 1;
    const from = Math.min(shared - Math.floor(room / 3), letters.length - room);
    return `${letters.slice(0, head).join("")}…${cut(letters.slice(from), room)}`;
  };
  const shorts = new Map(
    sorted.map((letters, index) => [letters.join(""), shorten(letters, index)]),
  );
  const all = names.map((name) => shorts.get(name) ?? name);
  // Names that differ in several places can still come out alike, and those stay whole.
  return all.map((short, index) => (isRepeated(all, index) ? names[index] : short));
}

/**
 * A player's name, with its seat if another has that name too.
 * @param {string[]} names
 * @param {number} seat
 */
export function seatName(names, seat) {
  return isRepeated(names, seat) ? `${names[seat]} (seat ${seat})` : names[seat];
}

/**
 * @param {string[]} names
 * @param {number} index
 */
function isRepeated(names, index) {
  return names.indexOf(names[index]) !== names.lastIndexOf(names[index]);
}
