// How a battle stands at the end of any turn. Going back starts again from the first turn, which
// takes milliseconds even for a long game.

import { range } from "web/shared/dom.js";

export const KINDS = ["man", "elf", "dwarf"];

/**
 * The value of the land that a function leaves, unless that is a function too.
 * @param {string} becomes
 */
export function valueNamed(becomes) {
  return /^[+-]?\d+$/.test(becomes) ? Number(becomes) : undefined;
}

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

  /** @param {number[]} squad */
  addSquad(squad) {
    squad.forEach((strength, kind) => this.add(kind, strength));
  }

  /** @param {number} squads */
  starve(squads) {
    for (let left = squads; left > 0 && this.soldiers > 0; left--) this.removeBestSquad();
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
    data.garrisons.forEach(({ recruits, count }, seat) => {
      for (const strength of recruits) this.rosters[seat].addSquad([strength, strength, strength]);
      this.counts[seat] = count;
    });
    const functions = new Set(data.effects?.names);
    this.typeFunctions = terrain.types.map(([name]) => (functions.has(name) ? name : undefined));
    /** @type {Map<number, string>} The function that a visit has left in a cell. */
    this.leftFunctions = new Map();
    /** What each visited cell has been worn to. The rest are NaN, and have a function or their first type. */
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
    const { steps, casts, battles } = this.data;
    const first = this.turn++ * this.places.length;
    this.recruits[0] = this.recruits[1];
    for (
      let step = first;
      step < Math.min(first + this.places.length, steps.cells.length);
      step++
    ) {
      this.places[step - first] = steps.cells[step];
      if (step >= steps.amounts.length) break;
      const cast = casts[step];
      if (cast) this.undergo(step - first, cast);
      else this.liveOffTheLand(step - first, steps.amounts[step]);
      this.counts[step - first] = steps.counts[step];
      this.boardCount = steps.boardCounts[step];
    }
    for (
      this.battles[0] = this.battles[1];
      battles[this.battles[1]]?.turn === this.turn;
      this.battles[1]++
    ) {
      const { armies, survivors, counts } = battles[this.battles[1]];
      armies.forEach((seat, side) => {
        this.rosters[seat].removeBestSquad();
        this.rosters[seat].addSquad(survivors[side]);
        this.counts[seat] = counts[side];
      });
    }
  }

  /**
   * @param {number} seat
   * @param {number} amount
   */
  liveOffTheLand(seat, amount) {
    const roster = this.rosters[seat];
    for (let left = amount; left > 0; left--) {
      const strength = this.data.steps.recruits[this.recruits[1]++];
      for (let kind = 0; kind < KINDS.length; kind++) roster.add(kind, strength);
    }
    roster.starve(-amount);
    this.giveValue(this.places[seat], amount - 1);
  }

  /**
   * @param {number} seat
   * @param {Cast} cast
   */
  undergo(seat, { recruits, starves, becomes }) {
    recruits.forEach((squad) => this.rosters[seat].addSquad(squad));
    this.rosters[seat].starve(starves);
    const value = valueNamed(becomes);
    if (value === undefined) this.leftFunctions.set(this.places[seat], becomes);
    else this.giveValue(this.places[seat], value);
  }

  /**
   * @param {number} cell
   * @param {number} value
   */
  giveValue(cell, value) {
    this.worn[cell] = value;
    const overwritten = this.numberedTypes.get(value);
    if (overwritten !== undefined) this.typeValues[overwritten] = value;
  }

  /**
   * The name of a cell's function, if it has one.
   * @param {number} cell
   */
  functionAt(cell) {
    const first = this.typeFunctions[this.data.terrain.cells[cell]];
    if (first === undefined || !Number.isNaN(this.worn[cell])) return undefined;
    return this.leftFunctions.get(cell) ?? first;
  }

  /** @param {number} cell One that has no function. */
  value(cell) {
    return Number.isNaN(this.worn[cell])
      ? this.typeValues[this.data.terrain.cells[cell]]
      : this.worn[cell];
  }

  /** @param {number} cell */
  type(cell) {
    return Number.isNaN(this.worn[cell])
      ? (this.functionAt(cell) ?? this.data.terrain.types[this.data.terrain.cells[cell]][0])
      : String(this.worn[cell]);
  }

  /** The battles of each pair that met. A fault may have cut the last short. */
  meetingsThisTurn() {
    const battles = this.data.battles.slice(this.battles[0], this.battles[1]);
    const skirmishes = this.data.rules.skirmishes ?? 1;
    return range(Math.ceil(battles.length / skirmishes)).map((meeting) =>
      battles.slice(meeting * skirmishes, (meeting + 1) * skirmishes),
    );
  }

  /** What each army found this turn. A fault may have kept some from their step. */
  stepsThisTurn() {
    const { amounts, recruits } = this.data.steps;
    const first = (this.turn - 1) * this.places.length;
    let next = this.recruits[0];
    return range(this.turn === 0 ? 0 : Math.min(this.places.length, amounts.length - first)).map(
      (seat) => {
        const amount = amounts[first + seat];
        const cast = this.data.casts[first + seat];
        return {
          seat,
          amount,
          cast,
          recruits: recruits.slice(next, (next += Math.max(amount, 0))),
        };
      },
    );
  }
}
