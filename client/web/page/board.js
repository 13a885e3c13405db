// Shows one picture after another, with the pieces gliding between them.

import { drawAxes, drawFloor } from './backdrop.js';
import { html, setAttributes, svg } from './dom.js';
import { Figure, labelsTellColors, scaled, traced } from './figure.js';
import { between, canMove, centreOf, compare, isLine, lengthOf, sceneOf } from './scene.js';

/** @import {Scale} from './figure.js' */
/** @import {Mark} from './intent.js' */
/** @import {Picture} from './messages.js' */
/** @import {Box, Point, Scene, Shape} from './scene.js' */

const UNIT = 100;
const MAX_UNIT_REM = 5.5;

// A board with a token is shown whole up to the first of these, and otherwise through a window.
const MAX_WHOLE_SIZE = 32;
const WINDOW = innerWidth < 600 ? 13 : 19;
const MAX_SIZE_WITHOUT_TOKEN = 256;

// The width of a picture over its height, beyond which it is stretched.
const MAX_ASPECT_RATIO = innerWidth < 600 ? 1.7 : 2.5;

/**
 * The part in play.
 * @param {Scene} scene
 * @returns {Box}
 */
function viewOf(scene) {
  const token = scene.shapes.find(({ kind }) => kind === 'token');
  const focus = token ?? scene.shapes.find(canMove) ?? { x: 0, y: 0 };
  /**
   * @param {number} size
   * @param {number} at
   */
  const span = (size, at) => {
    const fitted = token && size > MAX_WHOLE_SIZE ? WINDOW : Math.min(size, MAX_SIZE_WITHOUT_TOKEN);
    return [Math.max(Math.min(at - Math.floor(fitted / 2), size - fitted), 0), fitted];
  };
  const [x, width] = span(scene.width, focus.x);
  const [y, height] = span(scene.height, focus.y);
  return { x, y, width, height };
}

/**
 * A long, low picture gets taller rows, or its labels would be too small to read.
 * @param {Scene} scene
 */
function stretchOf(scene) {
  const isFree = scene.backdrop === 'blank' && scene.shapes.every(({ outline }) => outline.length === 0);
  if (!isFree || scene.width <= 12) return 1;
  return Math.min(Math.max(scene.width / scene.height / MAX_ASPECT_RATIO, 1), 4);
}

export class Board {
  #container;
  #floor = svg('g');
  #fixed = svg('g');
  #moving = svg('g');
  #lines = svg('g'); // Those that lie over the pieces.
  #marks = svg('g', { class: 'marks' });
  #camera = svg('g', { class: 'camera' }, this.#floor, this.#fixed, this.#moving, this.#lines, this.#marks);
  #window = svg('svg', {}, this.#camera);
  #axes = svg('g');
  #drawing = svg('svg', { 'aria-hidden': 'true' }, this.#window, this.#axes);

  /** @type {Scene | null} */
  #scene = null;
  /** @type {Scale} */
  #scale = { origin: { x: 0, y: 0 }, across: UNIT, down: UNIT };
  /** @type {Map<Shape, Figure>} */
  #figures = new Map();
  /** @type {Figure[]} */
  #held = [];

  /** @param {HTMLElement} container */
  constructor(container) {
    this.#container = container;
    container.classList.add('board');
    container.replaceChildren();
  }

  /**
   * @param {Picture | undefined} picture
   * @param {string} state Its text, which is shown if the puzzle draws nothing else.
   */
  show(picture, state = '') {
    this.mark([]);
    const scene = sceneOf(picture ?? {});
    if (scene === this.#scene) return;
    if (scene.width * scene.height === 1 && scene.shapes.every(({ kind }) => kind === 'text')) {
      this.#scene = null;
      this.#container.replaceChildren(html('pre', {}, state));
      return;
    }
    const view = viewOf(scene);
    const down = UNIT * stretchOf(scene);
    const isNear = lengthOf(between(this.#scale.origin, view)) < 1000 && down === this.#scale.down;
    const before = isNear ? this.#scene : null;
    if (!before) this.#reset({ origin: view, across: UNIT, down });
    this.#scene = scene;
    this.#frame(scene, view);
    this.#drawShapes(before ?? { ...scene, shapes: [] }, scene);
    if (!before) this.#container.replaceChildren(this.#drawing);
  }

  /**
   * Replaces the marks.
   * @param {Mark[]} marks
   */
  mark(marks) {
    this.#marks.replaceChildren(...marks.map(([shape, style]) => {
      if (style !== 'target') return traced(shape, this.#scale, style);
      const { x, y } = scaled(centreOf(shape), this.#scale);
      return svg('circle', { class: style, cx: x, cy: y, r: 12 });
    }));
  }

  /**
   * Shows shapes away from their places, and sends any others back.
   * @param {[Shape, Point][]} offsets
   */
  hold(offsets) {
    for (const figure of this.#held) figure.hold(null);
    this.#held = [];
    for (const [shape, offset] of offsets) {
      const figure = this.#figures.get(shape);
      if (!figure) continue;
      if (canMove(shape)) this.#moving.append(figure.element);
      figure.hold(scaled(offset, { ...this.#scale, origin: { x: 0, y: 0 } }));
      this.#held.push(figure);
    }
  }

  /**
   * Null if no picture is shown.
   * @param {MouseEvent} event
   * @param {number} pixels The size of the pointer.
   */
  touchOf(event, pixels) {
    const toScreen = this.#scene && this.#camera.getScreenCTM();
    if (!toScreen) return null;
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toScreen.inverse());
    const { origin, across, down } = this.#scale;
    const size = { x: pixels / toScreen.a / across, y: pixels / toScreen.d / down };
    return { x: origin.x + x / across, y: origin.y + y / down, size };
  }

  /** @param {Scale} scale */
  #reset(scale) {
    this.#scale = scale;
    this.#drawing.remove(); // So that nothing glides.
    this.#figures.clear();
    this.#fixed.replaceChildren();
    this.#moving.replaceChildren();
    this.#lines.replaceChildren();
  }

  /**
   * @param {Scene} scene
   * @param {Box} view
   */
  #frame(scene, view) {
    const scale = this.#scale;
    const width = view.width * scale.across;
    const height = view.height * scale.down;
    const isWhole = view.width === scene.width && view.height === scene.height;
    const axes = drawAxes(scene, scale);
    const margin = axes.length > 0 ? 0.45 * UNIT : 0.1 * UNIT;
    this.#drawing.setAttribute('viewBox', `${-margin} -10 ${width + 2 * margin} ${height + margin + 10}`);
    this.#drawing.style.maxWidth = `${view.width * MAX_UNIT_REM}rem`;
    setAttributes(this.#window, { width, height, 'data-stretch': scale.down / scale.across });
    this.#window.style.overflow = isWhole ? 'visible' : 'hidden';
    const corner = scaled(view, scale);
    this.#camera.style.transform = `translate(${-corner.x}px, ${-corner.y}px)`;
    this.#floor.replaceChildren(...drawFloor(scene, view, scale));
    this.#axes.replaceChildren(...axes);
  }

  /**
   * @param {Scene} before
   * @param {Scene} scene
   */
  #drawShapes(before, scene) {
    const { kept, changed, gone } = compare(before, scene);
    for (const shape of gone) this.#figures.get(shape)?.element.remove();
    const figures = new Map([...kept, ...changed].map(({ from, to }) => [to, this.#figures.get(from)]));
    const still = new Set(kept.map(({ to }) => to));
    const hasBadges = !labelsTellColors(scene);
    this.#figures = new Map();
    let isOverPieces = false;
    for (const shape of scene.shapes) {
      isOverPieces ||= canMove(shape);
      const known = figures.get(shape);
      const figure = known ?? new Figure(shape);
      if (canMove(shape) || !still.has(shape)) figure.update(shape, this.#scale, hasBadges);
      if (!known) this.#layerFor(shape, isOverPieces).append(figure.element);
      this.#figures.set(shape, figure);
    }
  }

  /**
   * @param {Shape} shape
   * @param {boolean} isOverPieces Whether the picture lists it after one.
   */
  #layerFor(shape, isOverPieces) {
    if (isLine(shape)) return isOverPieces ? this.#lines : this.#fixed;
    return shape.kind === 'wall' || shape.kind === 'space' ? this.#fixed : this.#moving;
  }
}
