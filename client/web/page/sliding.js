// Reads gestures by where each move takes the pieces, in a picture that has no aims.

import { ALONG, cheapest, EXACTLY_ALONG, isWithinReach, movesOf, OR_KEYS, pieceAt, stuck } from './intent.js';
import {
  between, canMove, centreOf, contains, cosine, lengthOf, overlap, travelOf, withLength,
} from './scene.js';

/** @import {Effect} from './effects.js' */
/** @import {Intent, Mark, Meaning, Touch} from './intent.js' */
/** @import {LegalMove} from './messages.js' */
/** @import {Pair, Point, Scene, Shape} from './scene.js' */

/**
 * A move, by one of the pieces that it slides. The one that `leads` is not just pushed by another.
 * @typedef {Pair & {move: LegalMove, travel: Point, leads: boolean}} Way
 */

/** @param {Way} way */
const distanceOf = (way) => lengthOf(way.travel);

/** @param {Way} way */
const isAlongAxis = ({ travel }) => travel.x === 0 || travel.y === 0;

/** @implements {Intent} */
export class SlidingIntent {
  #scene;
  #effects;
  #token;

  /** @type {Way[]} */
  #ways;

  /**
   * @param {Scene} scene
   * @param {Effect[]} effects
   * @param {boolean} hadChoices Whether an earlier position of the game had.
   */
  constructor(scene, effects, hadChoices) {
    this.#scene = scene;
    this.#effects = effects;
    this.#token = scene.shapes.find(({ kind }) => kind === 'token');
    this.#ways = effects.flatMap(({ move, slides }) =>
      slides.map((slide, index) => ({ ...slide, move, travel: travelOf(slide), leads: index === 0 })));
    const leading = this.#ways.filter(({ from, leads }) => leads && from !== this.#token);

    /** Whether a piece or a direction alone can mean several moves. A click then only chooses. */
    this.hasChoices = hadChoices || leading.some((a) => leading.some((b) =>
      a.move !== b.move && (a.from === b.from || cosine(a.travel, b.travel) > EXACTLY_ALONG)));
  }

  get takesArrows() {
    return this.#ways.some(isAlongAxis);
  }

  get instructions() {
    if (this.#ways.length === 0) return this.#effects.some(({ taken }) => taken.length > 0) ? 'Click a piece.' : '';
    const pointer = this.#token ? 'Click where to go, or drag' : 'Click or drag a piece';
    return `${pointer}${this.takesArrows ? OR_KEYS : ''}.`;
  }

  /**
   * @param {Touch} touch
   * @param {Shape | undefined} chosen
   * @returns {Meaning}
   */
  click(touch, chosen) {
    const mover = chosen ?? this.#token;
    const under = pieceAt(this.#scene, touch);
    if (mover && under !== mover && (!under || mover === this.#token)) {
      const arrival = this.#arrive(this.#waysOf(mover), touch);
      if (arrival) return arrival;
    }
    const piece = this.#pieceNear(touch);
    if (!piece && this.#token) return this.#walk(touch);
    if (!piece) {
      const arrivals = chosen ? [] : this.#ways.filter(({ to }) => contains(to, touch));
      return { moves: movesOf(arrivals), asks: true };
    }
    if (piece === this.#token) return {};
    const own = movesOf(this.#waysOf(piece));
    if (own.length > 0) return this.hasChoices ? { chosen: piece } : { moves: own };
    const changing = this.#effects.filter(({ taken }) => taken.includes(piece));
    if (changing.length > 0) return { moves: movesOf(changing), asks: true };
    // Even a stuck piece is chosen, or the next key would move another.
    return { chosen: this.#token ? undefined : piece, isRefused: true };
  }

  /**
   * @param {Touch} start
   * @param {Touch} end
   * @returns {Meaning}
   */
  drag(start, end) {
    const vector = between(start, end);
    const piece = this.#pieceNear(start);
    if (!piece) return this.#token ? this.#step(this.#waysOf(this.#token), vector, ALONG) : {};
    if (piece === this.#token) return this.#dragToken(piece, end);
    const own = this.#waysOf(piece);
    if (own.length === 0) return this.#dragUntraced(piece, vector, end);
    if (this.#scene.backdrop === 'blank') {
      const arrival = this.#arrive(own, end) ?? { isRefused: !contains(piece, end) };
      return { ...arrival, held: [[piece, vector]] };
    }
    const landing = own.filter(({ travel }) => travel.x === Math.round(vector.x) && travel.y === Math.round(vector.y));
    const slide = this.#slide(piece, vector);
    if (slide && landing.every(isAlongAxis)) return slide;
    if (landing.length === 0 && own.every(isAlongAxis) && this.#isBoxedIn(piece, vector)) return stuck(piece, vector);
    return { moves: movesOf(landing), held: [[piece, vector]], isRefused: landing.length === 0 };
  }

  /**
   * @param {Point} direction
   * @param {Shape | undefined} chosen
   * @returns {Meaning}
   */
  arrow(direction, chosen) {
    const mover = chosen ?? this.#token;
    const ways = mover ? this.#waysOf(mover) : this.#ways.filter(({ leads }) => leads);
    const meaning = this.#step(ways, direction, EXACTLY_ALONG);
    if (meaning.moves?.length) return meaning;
    return { chosen: this.hasChoices ? chosen : undefined, isRefused: chosen !== undefined };
  }

  /**
   * @param {Shape | undefined} chosen
   * @returns {Mark[]}
   */
  marks(chosen) {
    /** @param {Way} way */
    const isClear = ({ to }) => !this.#scene.shapes.some((shape) => (canMove(shape) || shape.label) && contains(shape, centreOf(to)));
    // A dot would hide what is there now.
    const open = this.#waysOf(chosen ?? this.#token).filter((way) => chosen || isClear(way));
    /** @type {Mark[]} */
    const marks = open.map(({ to }) => [to, chosen ? 'ghost' : 'target']);
    return chosen ? [...marks, [chosen, 'chosen']] : marks;
  }

  /** @param {Shape | undefined} piece */
  #waysOf(piece) {
    return this.#ways.filter(({ from }) => from === piece);
  }

  /**
   * On a grid every square is a place of its own, so nothing there is a near miss.
   * @param {Touch} touch
   */
  #pieceNear(touch) {
    const under = pieceAt(this.#scene, touch);
    if (under || this.#scene.backdrop !== 'blank') return under;
    const near = this.#scene.shapes.filter((shape) => canMove(shape) && isWithinReach(shape, touch));
    return near.length === 1 && !this.#token ? near[0] : undefined;
  }

  /**
   * The shortest of the ways that cover a place.
   * @param {Way[]} ways
   * @param {Touch} touch
   * @returns {Meaning | undefined}
   */
  #arrive(ways, touch) {
    const covering = ways.filter(({ to }) => contains(to, touch));
    if (covering.length > 0) return { moves: movesOf(cheapest(covering, distanceOf)) };
    const isOnSomething = this.#scene.shapes.some((shape) => shape.kind !== 'text' && contains(shape, touch));
    if (this.#scene.backdrop !== 'blank' || isOnSomething) return undefined;
    const near = ways.filter(({ to }) => isWithinReach(to, touch));
    return near.length > 0 ? { moves: movesOf(near), asks: near.some(({ from }) => isWithinReach(from, touch)) } : undefined;
  }

  /**
   * For a key or a swipe: each piece's shortest way in a straight line.
   * @param {Way[]} ways
   * @param {Point} direction
   * @param {number} minCosine
   * @returns {Meaning}
   */
  #step(ways, direction, minCosine) {
    const straight = ways.filter((way) => {
      const isStraight = isAlongAxis(way) || Math.abs(way.travel.x) === Math.abs(way.travel.y);
      return isStraight && cosine(way.travel, direction) > minCosine && !this.#crossesWall(way);
    });
    const best = cheapest(straight, ({ travel }) => -cosine(travel, direction));
    const shortest = best.filter((way) => cheapest(best.filter(({ from }) => from === way.from), distanceOf).includes(way));
    return { moves: movesOf(shortest) };
  }

  /** @param {Way} way */
  #crossesWall({ from, to }) {
    const swept = {
      x: Math.min(from.x, to.x),
      y: Math.min(from.y, to.y),
      width: Math.abs(from.x - to.x) + from.width,
      height: Math.abs(from.y - to.y) + from.height,
    };
    const isAlongRow = from.x === to.x || from.y === to.y;
    return isAlongRow && this.#scene.shapes.some((shape) => shape.kind === 'wall' && overlap(shape, swept));
  }

  /**
   * A piece that goes square by square follows the pointer until something stops it.
   * @param {Shape} piece
   * @param {Point} vector
   * @returns {Meaning | undefined}
   */
  #slide(piece, vector) {
    const axis = Math.abs(vector.x) > Math.abs(vector.y) ? { x: vector.x, y: 0 } : { x: 0, y: vector.y };
    if (cosine(axis, vector) < ALONG && lengthOf(between(axis, vector)) > 0.5) return undefined;
    const along = this.#waysOf(piece).filter(({ travel }) => cosine(travel, axis) > EXACTLY_ALONG);
    let room = 0;
    while (along.some((way) => distanceOf(way) === room + 1)) ++room;
    const isBeyond = along.some((way) => distanceOf(way) > room && distanceOf(way) === Math.round(lengthOf(axis)));
    if (room === 0 || isBeyond) return undefined;
    const distance = Math.min(lengthOf(axis), room);
    const landing = along.filter((way) => distanceOf(way) === Math.round(distance));
    return { moves: movesOf(landing), held: [[piece, withLength(axis, distance)]] };
  }

  /**
   * Whether it has no way at all in about that direction.
   * @param {Shape} piece
   * @param {Point} vector
   */
  #isBoxedIn(piece, vector) {
    return this.#waysOf(piece).every(({ travel }) => cosine(travel, vector) < ALONG);
  }

  /**
   * @param {Shape} token
   * @param {Touch} end
   * @returns {Meaning}
   */
  #dragToken(token, end) {
    const vector = between(centreOf(token), end);
    /** @type {Meaning} */
    const held = { held: [[token, vector]] };
    if (contains(token, end)) return held;
    const own = this.#waysOf(token);
    const arrival = this.#arrive(own, end);
    if (arrival) return { ...arrival, ...held };
    const pushes = own.filter(({ to, travel }) => pieceAt(this.#scene, centreOf(to)) && lengthOf(travel) === 1);
    const push = pushes.find(({ travel }) => cosine(travel, vector) > 0.97);
    if (push) return { moves: [push.move], held: [[token, push.travel]] };
    return { ...this.#walk(end), ...held };
  }

  /**
   * Where the pictures do not show which piece goes where, the player is asked.
   * @param {Shape} piece
   * @param {Point} vector
   * @param {Touch} end
   * @returns {Meaning}
   */
  #dragUntraced(piece, vector, end) {
    const changing = this.#effects.filter(({ taken }) => taken.includes(piece));
    if (changing.length === 0) return stuck(piece, vector);
    const reaching = changing.filter(({ left }) => left.some((shape) => contains(shape, end)));
    return { moves: movesOf(reaching), asks: true, held: [[piece, vector]], isRefused: reaching.length === 0 };
  }

  /**
   * @param {Point} point
   * @returns {Meaning}
   */
  #walk(point) {
    const { width, height, shapes } = this.#scene;
    const isInside = point.x >= 0 && point.x < width && point.y >= 0 && point.y < height;
    const isTaken = shapes.some((shape) => (canMove(shape) || shape.kind === 'wall') && contains(shape, point));
    if (!isInside || isTaken) return { isRefused: true };
    return { walkTo: { x: Math.floor(point.x), y: Math.floor(point.y) } };
  }
}
