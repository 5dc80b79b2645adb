// The board. A large one is shown as a window that follows an army, with a map of the whole.

import { valueNamed } from "web/battle/state.js";
import {
  css,
  darkScheme,
  diverging,
  functionColour,
  inkOn,
  scaleLegend,
  seatColour,
} from "web/shared/colours.js";
import { clamp, html, range, svg } from "web/shared/dom.js";
import { shortNames } from "web/shared/names.js";

/** @typedef {import("web/battle/state.js").BattleState} State */

const WINDOW = 11;
const CELL = 40;
const LONGEST_LABEL = 7;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class BoardView {
  /**
   * @param {State} state
   * @param {import("web/battle/viewpoint.js").Viewpoint} viewpoint
   */
  constructor(state, viewpoint) {
    const { size, types, cells } = state.data.terrain;
    this.state = state;
    this.viewpoint = viewpoint;
    this.size = size;
    this.span = viewpoint.hasWindow ? WINDOW : size;
    const left = Object.values(state.data.casts).flatMap((cast) => cast?.becomes ?? []);
    this.richest = [
      ...types.map(([, value], type) => (state.typeFunctions[type] ? 0 : value)),
      ...left.map((becomes) => valueNamed(becomes) ?? 0),
    ].reduce((most, value) => Math.max(most, Math.abs(value)), 1);
    const seen = new Set([...[...new Set(cells)].map((type) => types[type][0]), ...left]);
    const functions = state.data.effects?.names.filter((name) => seen.has(name)) ?? [];
    /** @type {Map<string | undefined, import("web/shared/colours.js").Rgb>} */
    this.functionColours = new Map(functions.map((name, index) => [name, functionColour(index)]));
    this.functionLabels = new Map(
      shortNames(functions, LONGEST_LABEL).map((label, index) => [functions[index], label]),
    );
    this.drawnPlaces = [...state.places];
    this.grid = svg("svg", {
      id: "board",
      viewBox: `0 0 ${this.span * CELL} ${this.span * CELL}`,
      role: "img",
      "aria-label": "The board",
    });
    this.map = html("canvas", { width: size, height: size });
    this.markers = svg("svg", {
      id: "map",
      viewBox: `0 0 ${size} ${size}`,
      role: "img",
      "aria-label": "The whole board",
    });
    this.markers.addEventListener("click", (event) => {
      const box = this.markers.getBoundingClientRect();
      const place = [
        (event.clientY - box.top) / box.height,
        (event.clientX - box.left) / box.width,
      ].map((share) => clamp(Math.floor(share * size), 0, size - 1));
      viewpoint.choose(viewpoint.followed, place);
    });
    darkScheme.addEventListener("change", () => this.draw(this.state, 0));
    const overview = html(
      "figure",
      {},
      html("div", { class: "overview" }, this.map, this.markers),
      html("figcaption", { class: "quiet screen-only" }, "Click to look there."),
    );
    const legend = scaleLegend(
      "land",
      `−${this.richest}: armies starve`,
      `${this.richest}: armies recruit`,
    );
    this.legends = html(
      "div",
      { class: "legends" },
      legend,
      functions.length > 0 && this.functionLegend(),
    );
    this.element = html(
      "div",
      { class: viewpoint.hasWindow && "windowed" },
      this.grid,
      viewpoint.hasWindow && overview,
      this.legends,
    );
  }

  /**
   * Sizes the board so that one screen holds it, its legends and all from `header` down.
   * @param {Element} header
   */
  fitBelow(header) {
    const above = this.grid.getBoundingClientRect().top - header.getBoundingClientRect().top;
    this.element.style.setProperty("--taken", `${above + this.legends.offsetHeight}px`);
  }

  functionLegend() {
    return html(
      "p",
      { id: "functions", class: "legend quiet" },
      `Functions of ${this.state.data.effects?.plugin}:`,
      ...[...this.functionColours].map(([name, colour]) =>
        html(
          "span",
          { class: "function", style: `background: ${css(colour)}; color: ${inkOn(colour)}` },
          `${name}`,
        ),
      ),
    );
  }

  /** @param {number} index */
  wrap(index) {
    return ((index % this.size) + this.size) % this.size;
  }

  /** @param {number} cell */
  point(cell) {
    return [Math.floor(cell / this.size), cell % this.size];
  }

  /**
   * The shortest way from one cell to another, in rows and columns.
   * @param {number} from
   * @param {number} to
   */
  offset(from, to) {
    const half = Math.floor(this.size / 2);
    return this.point(to).map(
      (index, axis) => this.wrap(index - this.point(from)[axis] + half) - half,
    );
  }

  /**
   * @param {State} state
   * @param {number} glide
   */
  draw(state, glide) {
    this.state = state;
    const centre = this.viewpoint.picked ?? this.point(state.places[this.viewpoint.followed]);
    const corner = centre.map((index) =>
      this.span < this.size ? this.wrap(index - Math.floor(this.span / 2)) : 0,
    );
    const inWindow = (/** @type {number} */ cell) =>
      this.point(cell).map((index, axis) => this.wrap(index - corner[axis]));

    const cells = range(this.span ** 2).map((index) => {
      const [down, right] = [Math.floor(index / this.span), index % this.span];
      return this.drawCell(
        this.wrap(corner[0] + down) * this.size + this.wrap(corner[1] + right),
        down,
        right,
      );
    });
    const clashes = state.meetingsThisTurn().flatMap(([{ armies }]) =>
      // Each half is drawn from its own army, so a battle across the edge shows on both sides.
      armies.map((seat, side) => {
        const [from, by] = [
          inWindow(state.places[seat]),
          this.offset(state.places[seat], state.places[armies[1 - side]]),
        ];
        return svg("path", {
          class: "clash",
          d: `M${(from[1] + 0.5) * CELL} ${(from[0] + 0.5) * CELL}l${(by[1] * CELL) / 2} ${(by[0] * CELL) / 2}`,
        });
      }),
    );
    const canGlide = this.span === this.size && !stillness.matches;
    const tokens = state.places.flatMap((cell, seat) =>
      this.drawArmy(
        seat,
        inWindow(cell),
        this.offset(this.drawnPlaces[seat], cell),
        canGlide ? glide : 0,
      ),
    );
    this.grid.replaceChildren(...cells, ...clashes, ...tokens);
    this.drawnPlaces = [...state.places];
    if (this.span < this.size) this.drawMap(corner);
  }

  /**
   * @param {number} cell
   * @param {number} down
   * @param {number} right
   */
  drawCell(cell, down, right) {
    const [name, value] = [this.state.functionAt(cell), this.state.value(cell)];
    const colour = this.functionColours.get(name) ?? diverging("land", value / this.richest);
    const label = name ? (this.functionLabels.get(name) ?? name) : String(value);
    const shrunk = (/** @type {number} */ size, /** @type {number} */ letters) =>
      size * Math.min(1, letters / [...label].length);
    const isUnderArmy = this.state.places.includes(cell);
    const text = isUnderArmy
      ? { x: 3, y: name ? 7 : 9.5, "font-size": name ? shrunk(6.5, LONGEST_LABEL) : 8 }
      : {
          x: CELL / 2,
          y: CELL / 2 + (name ? 3 : 4.5),
          "font-size": name ? shrunk(8, LONGEST_LABEL) : shrunk(13, 4),
          "text-anchor": "middle",
        };
    return svg(
      "g",
      {
        class: "cell",
        "data-at": this.point(cell).join(),
        transform: `translate(${right * CELL} ${down * CELL})`,
      },
      svg("title", {}, `[${this.point(cell).join(", ")}] has the type ${this.state.type(cell)}`),
      svg("rect", {
        x: 0.6,
        y: 0.6,
        width: CELL - 1.2,
        height: CELL - 1.2,
        rx: 3,
        fill: css(colour),
      }),
      svg("text", { ...text, fill: inkOn(colour) }, label),
    );
  }

  /**
   * @param {number} seat
   * @param {number[]} at
   * @param {number[]} moved
   * @param {number} glide
   */
  drawArmy(seat, at, moved, glide) {
    if (at.some((index) => index >= this.span)) return [];
    const from = at.map((index, axis) => index - moved[axis]);
    const wrapped = from.map((index) => this.wrap(index));
    // An army that wraps round leaves by one edge as it comes in by the other.
    const starts = glide > 0 && from.join() !== wrapped.join() ? [from, wrapped] : [from];
    return starts.map((start, copy) => {
      const place = (/** @type {number} */ share) =>
        `translate(${(start[1] + share * moved[1] + 0.5) * CELL}px, ${(start[0] + share * moved[0] + 0.5) * CELL}px)`;
      const token = svg(
        "g",
        {
          class: `army${this.viewpoint.canFollow && seat === this.viewpoint.followed ? " followed" : ""}`,
          "data-at": copy === 0 && this.point(this.state.places[seat]).join(),
          style: `transform: ${place(1)}`,
        },
        svg("circle", { r: 11.5, style: `fill: ${seatColour(seat)}` }),
        svg("text", { y: 4, "text-anchor": "middle" }, String(seat)),
      );
      if (glide > 0)
        token.animate({ transform: [place(0), place(1)] }, { duration: glide, easing: "ease-out" });
      return token;
    });
  }

  /** @param {number[]} corner */
  drawMap(corner) {
    const image = new ImageData(this.size, this.size);
    const pixels = new Uint32Array(image.data.buffer);
    const pack = (/** @type {number[]} */ colour) =>
      new Uint32Array(Uint8Array.of(...colour, 255).buffer)[0];
    const shades = range(2 * this.richest + 1).map((shade) =>
      pack(diverging("land", shade / this.richest - 1)),
    );
    const functions = new Map(
      [...this.functionColours].map(([name, colour]) => [name, pack(colour)]),
    );
    for (let cell = 0; cell < pixels.length; cell++) {
      const name = this.state.functionAt(cell);
      pixels[cell] = name
        ? (functions.get(name) ?? 0)
        : shades[Math.max(this.state.value(cell) + this.richest, 0)];
    }
    this.map.getContext("2d")?.putImageData(image, 0, 0);

    const marker = (/** @type {number} */ cell, /** @type {number} */ seat) =>
      svg("circle", {
        cy: this.point(cell)[0] + 0.5,
        cx: this.point(cell)[1] + 0.5,
        r: this.size / 36,
        style: `fill: ${seatColour(seat)}`,
      });
    // A window that crosses an edge goes on at the opposite one.
    const frames = [corner[0], corner[0] - this.size].flatMap((y) =>
      [corner[1], corner[1] - this.size]
        .filter((x) => Math.min(x, y) + this.span > 0)
        .map((x) => svg("rect", { x, y, width: this.span, height: this.span })),
    );
    this.markers.replaceChildren(...this.state.places.map(marker), ...frames);
  }
}
