// Reads gestures by the aims that a picture gives its moves.

import { ALONG, cheapest, EXACTLY_ALONG, isWithinReach, movesOf, OR_KEYS, pieceAt, stuck } from './intent.js';
import { between, canMove, centreOf, contains, cosine, lengthOf, pointOf, withLength } from './scene.js';

/** @import {Effect} from './effects.js' */
/** @import {Intent, Mark, Meaning, Touch} from './intent.js' */
/** @import {Point, Scene, Shape} from './scene.js' */

/** @typedef {Effect & {from: Shape, to?: Shape, by?: Point}} Way One gesture for a move. */

const MIN_PUSH = 0.6; // In units.

/** @param {Shape} shape */
function isUnseen(shape) {
  return shape.kind === 'text' && shape.label === '';
}

/** @implements {Intent} */
export class AimedIntent {
  #scene;
  #cells;

  /** The click that chose an area was on a piece that its moves leave alone. */
  #isChoiceUnsure = false;

  /** @type {Way[]} */
  #ways = [];

  /**
   * @param {Scene} scene
   * @param {Effect[]} effects
   */
  constructor(scene, effects) {
    this.#scene = scene;
    this.#cells = scene.shapes.filter(({ id }) => id);
    const byId = new Map(this.#cells.map((cell) => [cell.id, cell]));
    for (const effect of effects) {
      for (const aim of effect.move.aims ?? []) {
        const from = byId.get(aim.from ?? '');
        const to = byId.get(aim.to ?? '');
        if (from && (to || !aim.to)) this.#ways.push({ ...effect, from, to, by: aim.by && pointOf(aim.by) });
      }
    }
  }

  /** As on a board that tilts: every move is a push of one and the same cell. */
  get takesArrows() {
    return this.#ways.length > 0 && this.#ways.every(({ from, by }) => by && from === this.#ways[0].from && !canMove(from));
  }

  get instructions() {
    if (this.takesArrows) return `Swipe across the board${OR_KEYS}.`;
    if (this.#ways.some(({ to }) => to)) return 'Drag from one place to another, or click the one and then the other.';
    return this.#ways.some(({ by }) => by) ? 'Drag a piece the way that it should go.' : 'Click on the board.';
  }

  /**
   * @param {Touch} touch
   * @param {Shape | undefined} chosen
   * @returns {Meaning}
   */
  click(touch, chosen) {
    const { cells, isUnsure } = this.#cellsAt(touch);
    const arrivals = this.#ways.filter(({ to }) => to && cells.includes(to));
    const drops = arrivals.filter(({ from }) => from === chosen);
    if (drops.length > 0) return { moves: movesOf(drops), asks: isUnsure || this.#isChoiceUnsure };
    if (chosen) return { isRefused: cells.length > 0 && !cells.includes(chosen) };

    const own = this.#ways.filter(({ from }) => cells.includes(from));
    if (own.length > 0 && own.every(({ to }) => to)) {
      const [{ from }] = cheapest(own, (way) => lengthOf(between(centreOf(way.from), touch)));
      const isOnLoad = this.#loadOf(from).some((shape) => isWithinReach(shape, touch));
      this.#isChoiceUnsure = !isOnLoad && pieceAt(this.#scene, touch) !== undefined;
      return { chosen: from };
    }
    if (own.length > 0) return { moves: movesOf(own), asks: isUnsure || own.some(({ to, by }) => to || by) };
    return { moves: movesOf(arrivals), asks: true };
  }

  /**
   * @param {Touch} start
   * @param {Touch} end
   * @returns {Meaning}
   */
  drag(start, end) {
    const vector = between(start, end);
    const piece = pieceAt(this.#scene, start);
    const { cells, isUnsure } = this.#cellsAt(start);
    // What lies in a cell goes with it, but an unseen area is only room round its pieces.
    const own = this.#ways.filter(({ from, taken }) =>
      cells.includes(from) && (!piece || !isUnseen(from) || taken.includes(piece)));

    const pushes = own.filter(({ by }) => by && cosine(by, vector) > ALONG);
    if (pushes.length > 0) return { ...this.#push(pushes, vector), asks: isUnsure };

    const carries = own.filter(({ to }) => to);
    if (carries.length === 0) return stuck(piece, vector);
    const target = this.#cellsAt(end);
    const drops = carries.filter(({ to }) => to && target.cells.includes(to));
    return {
      moves: movesOf(drops),
      asks: isUnsure || target.isUnsure,
      held: this.#loadOf(carries[0].from).map((shape) => [shape, vector]),
      isRefused: drops.length === 0 && !target.cells.includes(carries[0].from),
    };
  }

  /**
   * @param {Point} direction
   * @returns {Meaning}
   */
  arrow(direction) {
    if (!this.takesArrows) return {};
    return { moves: movesOf(this.#ways.filter(({ by }) => by && cosine(by, direction) > EXACTLY_ALONG)) };
  }

  /**
   * @param {Shape | undefined} chosen
   * @returns {Mark[]}
   */
  marks(chosen) {
    if (!chosen) return [];
    const picked = isUnseen(chosen) ? this.#loadOf(chosen) : [chosen];
    const targets = this.#ways.flatMap(({ from, to, left }) => {
      if (from !== chosen || !to) return [];
      return isUnseen(to) ? left : [to];
    });
    /** @type {Mark[]} */
    const marks = picked.map((shape) => [shape, 'chosen']);
    return marks.concat(targets.map((shape) => [shape, 'ghost']));
  }

  /**
   * The cells under the pointer, or over the caption that it is on, or else those that it only just missed.
   * @param {Touch} touch
   */
  #cellsAt(touch) {
    const under = this.#cells.filter((cell) => contains(cell, touch));
    if (under.length > 0) return { cells: under, isUnsure: false };
    const caption = this.#scene.shapes.find((shape) => shape.kind === 'text' && contains(shape, touch));
    const captioned = this.#cells.filter(({ x, y, height }) => x === caption?.x && y + height === caption.y);
    if (captioned.length > 0) return { cells: captioned, isUnsure: false };
    // A hand lifts a thing over the top of the place that it is meant for.
    const lowered = { ...touch, y: touch.y < 0 ? Math.min(touch.y + touch.size.y, 0) : touch.y };
    const aimedAt = new Set(this.#ways.flatMap(({ from, to }) => [from, to]));
    const near = this.#cells.filter((cell) => (aimedAt.has(cell) || !canMove(cell)) && isWithinReach(cell, lowered));
    return { cells: near, isUnsure: near.length > 1 };
  }

  /**
   * What is carried when a cell is picked up.
   * @param {Shape} cell
   */
  #loadOf(cell) {
    const inside = this.#scene.shapes.filter((shape) => canMove(shape) && contains(cell, centreOf(shape)));
    if (!isUnseen(cell)) return [cell, ...inside];
    const own = this.#ways.filter(({ from }) => from === cell);
    return inside.filter((piece) => own.some(({ taken }) => taken.includes(piece)));
  }

  /**
   * @param {Way[]} pushes All of them go about the way of the drag.
   * @param {Point} vector
   * @returns {Meaning}
   */
  #push(pushes, vector) {
    const length = lengthOf(vector);
    /** @param {Way} way */
    const byOf = (way) => way.by ?? vector;
    /**
     * @param {Way} a
     * @param {Way} b
     */
    const areParallel = (a, b) => cosine(byOf(a), byOf(b)) > 0.99;
    const meant = pushes.filter((way) => {
      const rivals = pushes.filter((other) => areParallel(way, other));
      return cheapest(rivals, (rival) => Math.abs(lengthOf(byOf(rival)) - length)).includes(way);
    });
    const [first] = meant;
    const shift = withLength(byOf(first), Math.min(length, lengthOf(byOf(first))));
    const row = this.#ways.filter((way) => way.move === first.move && way.by && areParallel(way, first));
    return { moves: length < MIN_PUSH ? [] : movesOf(meant), held: row.map(({ from }) => [from, shift]) };
  }
}
