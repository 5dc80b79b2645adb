// Who is followed in a battle, and where the window on a large board looks.

import { counted, html } from "web/shared/dom.js";
import { wholeNumber } from "web/viewer/address.js";

/** With more armies than this, only the followed one's news and battles are told. */
export const FEW_ARMIES = 4;
/** A larger board is shown through a window. */
export const LARGEST_WHOLE = 16;

/** It sends "change" when the reader changes it. */
export class Viewpoint extends EventTarget {
  /** @param {BattleData} data */
  constructor({ names, terrain, battles }) {
    super();
    this.size = terrain.size;
    this.isCrowded = names.length > FEW_ARMIES;
    this.hasWindow = terrain.size > LARGEST_WHOLE;
    /** Otherwise every army is always in sight. */
    this.canFollow = this.isCrowded || this.hasWindow;
    this.followed = 0;
    /** @type {number[] | null} A place that was picked on the map, to show in place of an army. */
    this.picked = null;

    this.allBattleTurns = battles.map(({ turn }) => turn);
    /** @type {Set<number>[]} By seat. */
    this.battleTurns = names.map(() => new Set());
    for (const { turn, armies } of battles)
      for (const seat of armies) this.battleTurns[seat].add(turn);

    this.menu = html(
      "select",
      { id: "follow" },
      ...names.map((name, seat) =>
        html(
          "option",
          {},
          `${seat}: ${name}, ${counted(this.battleTurns[seat].size, "turn")} in battle`,
        ),
      ),
      html("option", { hidden: true, disabled: true }, "a place on the map"),
    );
    this.menu.addEventListener("change", () => this.choose(this.menu.selectedIndex, null));
  }

  /**
   * @param {number} followed
   * @param {number[] | null} picked
   */
  set(followed, picked) {
    [this.followed, this.picked] = [followed, picked];
    this.menu.selectedIndex = picked ? this.battleTurns.length : followed;
  }

  /**
   * @param {number} followed
   * @param {number[] | null} picked
   */
  choose(followed, picked) {
    this.set(followed, picked);
    this.dispatchEvent(new Event("change"));
  }

  returnToArmy() {
    this.set(this.followed, null);
  }

  /** @param {number} seat */
  tellsOf(seat) {
    return !this.isCrowded || seat === this.followed;
  }

  /**
   * The next turn with a battle that would be in sight.
   * @param {number} turn
   */
  battleAfter(turn) {
    for (const later of this.canFollow ? this.battleTurns[this.followed] : this.allBattleTurns)
      if (later > turn) return later;
    return undefined;
  }

  /** Its part of the page's address. */
  address() {
    const look = this.picked ? `&look=${this.picked.join()}` : "";
    return this.canFollow ? `&follow=${this.followed}${look}` : "";
  }

  /** @param {URLSearchParams} address What makes no sense for this game is ignored. */
  restore(address) {
    const seat = wholeNumber(address.get("follow"));
    const place = (address.get("look") ?? "").split(",").map(wholeNumber);
    const isPlace = this.hasWindow && place.length === 2 && place.every((at) => at < this.size);
    this.set(seat < this.battleTurns.length ? seat : 0, isPlace ? place : null);
  }
}
