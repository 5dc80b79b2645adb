// The controls and the ending, which both viewers share.

import { clamp, counted, grouped, html } from "web/shared/dom.js";
import { seatName } from "web/shared/names.js";
import { readAddress, wholeNumber, writeAddress } from "web/viewer/address.js";
import { listenForKeys } from "web/viewer/keys.js";

const SPEEDS = [1, 2, 4, 10, 30, 100, 1000, 10000];

/**
 * @typedef {object} Show
 * @property {"turn" | "round"} noun
 * @property {number} last
 * @property {import("web/battle/viewpoint.js").Viewpoint} [viewpoint] A battle has one.
 * @property {(turn: number, glide: number) => void} draw `glide` is how many milliseconds a move may take.
 */

/** @param {Show} show */
export function player({ noun, last, viewpoint, draw }) {
  let turn = 0;
  let frame = 0;
  const speed = html(
    "select",
    { id: "speed", "aria-label": "Speed" },
    ...SPEEDS.map((rate) =>
      html("option", { value: rate, selected: rate === 4 }, `${grouped(rate)} a second`),
    ),
  );
  const slider = html("input", {
    id: "slider",
    type: "range",
    min: 0,
    max: last,
    value: 0,
    "aria-label": noun,
  });
  const position = html("a", { id: "position", title: `A link to this ${noun}` });

  /** @param {number} wanted */
  function go(wanted) {
    const next = clamp(wanted, 0, last);
    const glide =
      next === turn + 1 && Number(speed.value) <= 10 ? Math.min(250, 800 / Number(speed.value)) : 0;
    turn = next;
    slider.value = String(turn);
    position.textContent = `${noun} ${grouped(turn)} of ${grouped(last)}`;
    position.href = `#${noun}=${turn}${viewpoint?.address() ?? ""}`;
    // A button that is really disabled would lose the keyboard's focus.
    nextBattle.ariaDisabled = String(viewpoint?.battleAfter(turn) === undefined);
    draw(turn, glide);
    writeAddress(position.hash);
  }

  /** @param {number} wanted */
  function stopAt(wanted) {
    cancelAnimationFrame(frame);
    frame = 0;
    toggle.textContent = "Play";
    go(wanted);
  }

  function goToNextBattle() {
    const next = viewpoint?.battleAfter(turn);
    if (next === undefined) return;
    viewpoint?.returnToArmy();
    stopAt(next);
  }

  function obeyAddress() {
    const address = readAddress();
    viewpoint?.restore(address);
    stopAt(wholeNumber(address.get(noun)) || 0);
  }

  function playOrPause() {
    if (frame) return stopAt(turn);
    if (turn === last) go(0);
    toggle.textContent = "Pause";
    let [before, owed] = [performance.now(), 1];
    const tick = (/** @type {number} */ now) => {
      // A hidden tab gets no frames, and should not skip ahead when it comes back.
      owed += (clamp(now - before, 0, 100) / 1000) * Number(speed.value);
      before = now;
      if (turn + Math.floor(owed) >= last) return stopAt(last);
      if (owed >= 1) go(turn + Math.floor(owed));
      owed %= 1;
      frame = requestAnimationFrame(tick);
    };
    frame = requestAnimationFrame(tick);
  }

  /** @param {number} change */
  const changeSpeed = (change) =>
    (speed.selectedIndex = clamp(speed.selectedIndex + change, 0, SPEEDS.length - 1));
  /** @type {Record<string, () => unknown>} */
  const keys = {
    Home: () => stopAt(0),
    ArrowLeft: () => stopAt(turn - 1),
    " ": playOrPause,
    ArrowRight: () => stopAt(turn + 1),
    End: () => stopAt(last),
    b: goToNextBattle,
    "+": () => changeSpeed(1),
    "-": () => changeSpeed(-1),
  };
  /** @type {(id: string, text: string, key: string) => HTMLButtonElement} */
  const button = (id, text, key) => {
    const element = html("button", { id, type: "button" }, text);
    element.addEventListener("click", keys[key]);
    return element;
  };
  const [toggle, nextBattle] = [
    button("play", "Play", " "),
    button("next-battle", "Next battle", "b"),
  ];

  slider.addEventListener("input", () => stopAt(Number(slider.value)));
  viewpoint?.addEventListener("change", () => go(turn));
  addEventListener("hashchange", obeyAddress);
  obeyAddress();

  const buttons = [
    button("first", "Start", "Home"),
    button("back", "Back", "ArrowLeft"),
    toggle,
    button("step", "Step", "ArrowRight"),
    button("last", "End", "End"),
  ];
  const controls = html(
    "nav",
    { class: "card controls", "aria-label": "Playback" },
    html("div", { class: "buttons" }, ...buttons, viewpoint ? nextBattle : false),
    html("label", {}, html("span", {}, "Speed "), speed),
    slider,
    position,
  );
  listenForKeys(keys, controls);
  return controls;
}

/** @param {boolean} hasBattles */
export function keysHelp(hasBattles) {
  return html(
    "footer",
    { class: "quiet screen-only" },
    `Keys: space plays and pauses, ← and → step, Home and End jump, + and − change the speed${hasBattles ? ", and B finds the next battle" : ""}.`,
  );
}

/**
 * The result, which the viewer shows on the last turn.
 * @param {GameData} data
 * @param {string} noun
 * @param {Node[]} details
 */
export function endingCard({ names, end, fault }, noun, ...details) {
  const after = `after ${counted(end.turns, noun)}`;
  const tie =
    end.ending === "max-turns" ? `A tie: the game reached its limit ${after}` : `A tie ${after}`;
  const victory = end.victor === null ? null : `${seatName(names, end.victor)} wins`;
  const result = victory ? `${victory} ${after}` : tie;
  const heading = fault ? `A fault ended the game${victory ? `, so ${victory}` : ""}` : result;
  const message = fault ? html("p", { class: "message" }, fault.message) : false;
  return html(
    "section",
    { id: "ending", class: `card ending${fault ? " fault" : ""}`, role: "status" },
    html("h2", {}, heading),
    message,
    ...details,
  );
}
