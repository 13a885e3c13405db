// What a gesture means. It plays a move only if that move does what the gesture showed.
// aimed.js reads gestures where the picture has aims, and sliding.js everywhere else.

import { between, canMove, centreOf, contains, lengthOf, withLength } from './scene.js';

/** @import {LegalMove} from './messages.js' */
/** @import {Point, Scene, Shape} from './scene.js' */

/**
 * A place under the pointer, and the pointer's own size. Both are in the picture's units.
 * @typedef {Point & {size: Point}} Touch
 *
 * @typedef {object} Meaning If it is empty, the gesture only lets go of what was chosen.
 * @property {LegalMove[]} [moves] With more than one, the player has to say which.
 * @property {boolean} [asks] The player has to confirm even one.
 * @property {Shape} [chosen] It is picked up, for the next click or key.
 * @property {Point} [walkTo] A square for the token to walk to.
 * @property {[Shape, Point][]} [held] How far from their places shapes are shown during a drag.
 * @property {boolean} [isRefused] No move does that.
 *
 * @typedef {object} Intent The meanings of gestures in one position.
 * @property {(touch: Touch, chosen: Shape | undefined) => Meaning} click
 * @property {(from: Touch, to: Touch) => Meaning} drag
 * @property {(direction: Point, chosen: Shape | undefined) => Meaning} arrow
 * @property {(chosen: Shape | undefined) => Mark[]} marks
 * @property {boolean} takesArrows
 * @property {string} instructions
 *
 * @typedef {[Shape, 'chosen' | 'ghost' | 'target']} Mark
 */

// The cosine of 30 degrees. A drag that strays further from a direction is not along it.
export const ALONG = 0.866;
export const EXACTLY_ALONG = 0.999;

/** The end of an instruction, except on a touch screen. */
export const OR_KEYS = matchMedia('(pointer: coarse)').matches ? '' : ', or use the arrow keys';

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} costOf
 */
export function cheapest(items, costOf) {
  const least = Math.min(...items.map(costOf));
  return items.filter((item) => costOf(item) < least + 1e-4);
}

/** @param {{move: LegalMove}[]} items */
export function movesOf(items) {
  return [...new Set(items.map(({ move }) => move))];
}

/**
 * @param {Scene} scene
 * @param {Point} point
 */
export function pieceAt(scene, point) {
  return scene.shapes.findLast((shape) => canMove(shape) && contains(shape, point));
}

/**
 * Whether the pointer would be on the shape, if that were a little larger and no smaller than it.
 * @param {Shape} shape
 * @param {Touch} touch
 */
export function isWithinReach(shape, touch) {
  const { x, y } = between(centreOf(shape), touch);
  return 2 * Math.abs(x) < Math.max(shape.width + touch.size.x / 3, touch.size.x) &&
    2 * Math.abs(y) < Math.max(shape.height + touch.size.y / 3, touch.size.y);
}

/**
 * A piece that cannot go that way gives a little, and then goes back.
 * @param {Shape | undefined} piece
 * @param {Point} vector
 * @returns {Meaning}
 */
export function stuck(piece, vector) {
  const give = withLength(vector, Math.min(lengthOf(vector) / 8, 0.12));
  return { held: piece ? [[piece, give]] : [], isRefused: true };
}
