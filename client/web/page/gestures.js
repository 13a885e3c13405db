// Turns the pointer's events and the keys into gestures on the board.

import { byId } from './dom.js';
import { between } from './scene.js';

/** @import {Board} from './board.js' */
/** @import {Point} from './scene.js' */

/**
 * @typedef {object} Gestures
 * @property {(point: Point) => void} click
 * @property {(from: Point, offset: Point | null) => void} hold While a drag lasts, and null at its end.
 * @property {(from: Point, to: Point) => void} drag
 * @property {(direction: Point) => boolean} arrow Returns whether the board takes arrows.
 * @property {() => void} escape
 */

const LEAST_DRAG = 12; // In pixels.

const ARROWS = new Map([
  ['ArrowLeft', { x: -1, y: 0 }],
  ['ArrowRight', { x: 1, y: 0 }],
  ['ArrowUp', { x: 0, y: -1 }],
  ['ArrowDown', { x: 0, y: 1 }],
]);

/**
 * @param {Board} board
 * @param {Gestures} gestures
 * @param {AbortSignal} signal
 */
function listenToPointer(board, gestures, signal) {
  const surface = byId('board');
  /** @type {{point: Point, pixel: Point, isDrag: boolean} | null} */
  let press = null;

  surface.addEventListener('pointerdown', (event) => {
    const point = board.pointOf(event);
    if (!point || !event.isPrimary || event.button !== 0) return;
    press = { point, pixel: { x: event.clientX, y: event.clientY }, isDrag: false };
    surface.setPointerCapture(event.pointerId);
  }, { signal });

  surface.addEventListener('pointermove', (event) => {
    const point = press && event.isPrimary && board.pointOf(event);
    if (!press || !point) return;
    press.isDrag ||= Math.hypot(event.clientX - press.pixel.x, event.clientY - press.pixel.y) > LEAST_DRAG;
    if (press.isDrag) gestures.hold(press.point, between(press.point, point));
  }, { signal });

  /** @param {PointerEvent} event */
  const release = (event) => {
    if (!press || !event.isPrimary) return;
    const { point, pixel, isDrag } = press;
    press = null;
    gestures.hold(point, null);
    const end = event.type === 'pointerup' && board.pointOf(event);
    const hasLeft = Math.hypot(event.clientX - pixel.x, event.clientY - pixel.y) > LEAST_DRAG;
    if (end && hasLeft) gestures.drag(point, end);
    if (end && !hasLeft && !isDrag) gestures.click(point);
  };
  surface.addEventListener('pointerup', release, { signal });
  surface.addEventListener('pointercancel', release, { signal });
}

/**
 * @param {Board} board
 * @param {Gestures} gestures
 * @param {AbortSignal} signal Ends the listening.
 */
export function listenForGestures(board, gestures, signal) {
  listenToPointer(board, gestures, signal);
  document.addEventListener('keydown', (event) => {
    if (event.target instanceof Element && event.target.closest('form, input')) return;
    const direction = ARROWS.get(event.key);
    const isCommand = event.ctrlKey || event.metaKey;
    if (event.key === 'Escape') {
      gestures.escape();
    } else if (isCommand && event.key.toLowerCase() === 'z') {
      byId(event.shiftKey ? 'redo' : 'undo').click();
    } else if (direction && !isCommand && !event.altKey && gestures.arrow(direction)) {
      event.preventDefault();
    }
  }, { signal });
}
