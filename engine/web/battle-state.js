// How a battle stands at the end of any turn. Going back starts again from the first turn, which
// takes milliseconds even for a long game.

import { range } from "web/dom.js";

export const KINDS = ["man", "elf", "dwarf"];

export class Roster {
  /** @param {number} maxStrength */
  constructor(maxStrength) {
    /** For each kind, how many soldiers have each strength. */
    this.kinds = KINDS.map(() => new Uint32Array(maxStrength + 1));
    this.strongest = [0, 0, 0];
    this.soldiers = 0;
  }

  /**
   * @param {number} kind
   * @param {number} strength 0 is nobody.
   */
  add(kind, strength) {
    if (strength === 0) return;
    this.kinds[kind][strength]++;
    this.strongest[kind] = Math.max(this.strongest[kind], strength);
    this.soldiers++;
  }

  removeBestSquad() {
    for (let kind = 0; kind < KINDS.length; kind++) {
      const ranks = this.kinds[kind];
      if (this.strongest[kind] === 0) continue;
      ranks[this.strongest[kind]]--;
      this.soldiers--;
      while (this.strongest[kind] > 0 && ranks[this.strongest[kind]] === 0) this.strongest[kind]--;
    }
  }
}

export class BattleState {
  /** @param {BattleData} data */
  constructor(data) {
    const { terrain, names } = data;
    this.data = data;
    this.turn = 0;
    this.places = [...data.starts];
    this.rosters = names.map(() => new Roster(data.rules.max_strength));
    this.counts = names.map(() => 0);
    this.boardCount = 0;
    /** What each visited cell has been worn to. The rest are NaN, and still have their first type. */
    this.worn = new Float32Array(terrain.cells.length).fill(NaN);
    this.typeValues = terrain.types.map(([, value]) => value);
    /** The first types that are named for a number, and so can be overwritten by wear. */
    this.numberedTypes = new Map(
      terrain.types.flatMap(([name], index) =>
        String(Number(name)) === name ? [[Number(name), index]] : [],
      ),
    );
    /** Where this turn's recruits and battles start, and where they end. */
    this.recruits = [0, 0];
    this.battles = [0, 0];
  }

  /**
   * This state moved on to `turn`, or a new one if that is in the past.
   * @param {number} turn
   */
  at(turn) {
    const state = turn < this.turn ? new BattleState(this.data) : this;
    while (state.turn < turn) state.playTurn();
    return state;
  }

  playTurn() {
    const { steps, battles } = this.data;
    const first = this.turn++ * this.places.length;
    this.recruits[0] = this.recruits[1];
    for (
      let step = first;
      step < Math.min(first + this.places.length, steps.cells.length);
      step++
    ) {
      this.places[step - first] = steps.cells[step];
      if (step < steps.amounts.length) this.liveOffTheLand(step - first, step);
    }
    for (
      this.battles[0] = this.battles[1];
      battles[this.battles[1]]?.turn === this.turn;
      this.battles[1]++
    ) {
      const { armies, survivors, counts } = battles[this.battles[1]];
      armies.forEach((seat, side) => {
        this.rosters[seat].removeBestSquad();
        survivors[side].forEach((strength, kind) => this.rosters[seat].add(kind, strength));
        this.counts[seat] = counts[side];
      });
    }
  }

  /**
   * @param {number} seat
   * @param {number} step
   */
  liveOffTheLand(seat, step) {
    const { steps } = this.data;
    const [amount, roster] = [steps.amounts[step], this.rosters[seat]];
    for (let left = amount; left > 0; left--) {
      const strength = steps.recruits[this.recruits[1]++];
      for (let kind = 0; kind < KINDS.length; kind++) roster.add(kind, strength);
    }
    for (let left = -amount; left > 0 && roster.soldiers > 0; left--) roster.removeBestSquad();
    this.worn[steps.cells[step]] = amount - 1;
    const overwritten = this.numberedTypes.get(amount - 1);
    if (overwritten !== undefined) this.typeValues[overwritten] = amount - 1;
    this.counts[seat] = steps.counts[step];
    this.boardCount = steps.boardCounts[step];
  }

  /** @param {number} cell */
  value(cell) {
    return Number.isNaN(this.worn[cell])
      ? this.typeValues[this.data.terrain.cells[cell]]
      : this.worn[cell];
  }

  /** @param {number} cell */
  type(cell) {
    return Number.isNaN(this.worn[cell])
      ? this.data.terrain.types[this.data.terrain.cells[cell]][0]
      : String(this.worn[cell]);
  }

  battlesThisTurn() {
    return this.data.battles.slice(this.battles[0], this.battles[1]);
  }

  /** What each army found this turn. A fault may have kept some from their step. */
  stepsThisTurn() {
    const { amounts, recruits } = this.data.steps;
    const first = (this.turn - 1) * this.places.length;
    let next = this.recruits[0];
    return range(this.turn === 0 ? 0 : Math.min(this.places.length, amounts.length - first)).map(
      (seat) => {
        const amount = amounts[first + seat];
        return { seat, amount, recruits: recruits.slice(next, (next += Math.max(amount, 0))) };
      },
    );
  }
}
