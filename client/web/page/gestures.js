// Turns the pointer's events and the keys into gestures on the board.

import { byId, isTyping } from './dom.js';

/** @import {Board} from './board.js' */
/** @import {Touch} from './intent.js' */
/** @import {Point} from './scene.js' */

/**
 * @typedef {object} Gestures
 * @property {(touch: Touch) => void} click
 * @property {(from: Touch, to: Touch) => void} hold While a drag lasts.
 * @property {() => void} letGo At its end, whether or not it counts.
 * @property {(from: Touch, to: Touch) => void} drag
 * @property {(direction: Point) => boolean} arrow Returns whether the board takes arrows.
 * @property {() => void} escape
 */

// In pixels.
const MIN_DRAG = 12;
const NEAR_START = 32;
const FINGER = 44;
const CURSOR = 24;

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
  /** @type {{touch: Touch, down: PointerEvent, farthest: number} | null} */
  let press = null;

  /** @param {PointerEvent} event */
  const touchOf = (event) => board.touchOf(event, event.pointerType === 'mouse' ? CURSOR : FINGER);

  /**
   * @param {PointerEvent} from
   * @param {PointerEvent} to
   */
  const pixelsBetween = (from, to) => Math.hypot(to.clientX - from.clientX, to.clientY - from.clientY);

  const cancel = () => {
    press = null;
    gestures.letGo();
  };

  surface.addEventListener('pointerdown', (event) => {
    const touch = touchOf(event);
    cancel(); // A second finger is no part of a move.
    if (!touch || !event.isPrimary || event.button !== 0) return;
    press = { touch, down: event, farthest: 0 };
    surface.setPointerCapture(event.pointerId);
  }, { signal });

  surface.addEventListener('pointermove', (event) => {
    const touch = press && event.isPrimary && touchOf(event);
    if (!press || !touch) return;
    press.farthest = Math.max(press.farthest, pixelsBetween(press.down, event));
    if (press.farthest > MIN_DRAG) gestures.hold(press.touch, touch);
  }, { signal });

  surface.addEventListener('pointerup', (event) => {
    const end = touchOf(event);
    if (!press || !end || !event.isPrimary) return;
    const { touch, down, farthest } = press;
    cancel();
    const distance = pixelsBetween(down, event);
    const hasComeBack = distance <= MIN_DRAG || (distance < NEAR_START && farthest > 2 * distance);
    if (Math.max(farthest, distance) <= MIN_DRAG) {
      gestures.click(touch);
    } else if (!hasComeBack) {
      gestures.drag(touch, end);
    }
  }, { signal });

  surface.addEventListener('pointercancel', cancel, { signal });
  document.addEventListener('keydown', (event) => event.key === 'Escape' && cancel(), { signal });
}

/**
 * @param {Board} board
 * @param {Gestures} gestures
 * @param {AbortSignal} signal Ends the listening.
 */
export function listenForGestures(board, gestures, signal) {
  listenToPointer(board, gestures, signal);
  document.addEventListener('keydown', (event) => {
    if (isTyping(event)) return;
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
