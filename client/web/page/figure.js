// One shape as SVG.

import { setAttributes, svg } from './dom.js';
import { canMove, centreOf, isLine } from './scene.js';

/** @import {Point, Scene, Shape} from './scene.js' */

/**
 * From a picture's units to the drawing's. A huge board is drawn from an origin near the token,
 * since SVG has only some seven digits.
 * @typedef {{origin: Point, across: number, down: number}} Scale
 */

// What two colours mean by convention, for those who cannot tell them from the rest.
const BADGES = new Map([['green', '✓'], ['red', '★']]);

/**
 * Whether each colour of piece has a label of its own, so that no badge is needed.
 * @param {Scene} scene
 */
export function labelsTellColors(scene) {
  const pieces = scene.shapes.filter(canMove);
  const colors = new Set(pieces.map(({ color }) => color));
  return colors.size === new Set(pieces.map(({ color, label }) => color + label)).size;
}

/**
 * @param {Point} point
 * @param {Scale} scale
 */
export function scaled(point, { origin, across, down }) {
  return { x: (point.x - origin.x) * across, y: (point.y - origin.y) * down };
}

/**
 * The attributes of its polygon or rectangle, from its own top left corner.
 * @param {Shape} shape
 * @param {Scale} scale
 * @returns {Record<string, string | number>}
 */
function geometryOf(shape, scale) {
  if (shape.outline.length > 0) {
    const corners = shape.outline.map((corner) => scaled(corner, { ...scale, origin: shape }));
    return { points: corners.map(({ x, y }) => `${x},${y}`).join(' ') };
  }
  const inset = shape.kind === 'wall' ? 1 : 5;
  const width = shape.width * scale.across - 2 * inset;
  const height = shape.height * scale.down - 2 * inset;
  const rx = shape.kind === 'token' ? Math.min(width, height) / 2 : 2.5 * inset + 4;
  return { x: inset, y: inset, width, height, rx };
}

/**
 * Its outline alone, in its place.
 * @param {Shape} shape
 * @param {Scale} scale
 * @param {string} className
 */
export function traced(shape, scale, className) {
  const { x, y } = scaled(shape, scale);
  const attributes = { ...geometryOf(shape, scale), class: className, transform: `translate(${x} ${y})` };
  return svg(shape.outline.length > 0 ? 'polygon' : 'rect', attributes);
}

/**
 * Whether white can be read on it better than black.
 * @param {number} rgb
 */
function isDark(rgb) {
  return 0.299 * (rgb >> 16) + 0.587 * ((rgb >> 8) & 0xff) + 0.114 * (rgb & 0xff) < 128;
}

/**
 * @param {Shape} shape
 * @param {Scale} scale
 */
function fontSizeOf(shape, { across, down }) {
  const width = shape.width * across;
  const height = shape.height * down;
  if (shape.symbol !== undefined) return (0.78 * Math.min(width, height)) / Math.max([...shape.symbol].length, 1);
  const tallest = 0.45 * Math.min(height, Math.max(width, down));
  const mayOverhang = shape.kind === 'text' || isLine(shape);
  return mayOverhang ? tallest : Math.min(tallest, (1.3 * width) / ([...shape.label].length + 0.4));
}

export class Figure {
  #body;
  #label = svg('text');
  #badge = svg('text', { 'font-size': 24, x: 23, y: 23 });
  #place = { x: 0, y: 0 };

  /** @param {Shape} shape */
  constructor(shape) {
    this.#body = svg(shape.outline.length > 0 ? 'polygon' : 'rect', { class: 'shape' });
    this.element = svg('g', {}, this.#body, this.#label, this.#badge);
  }

  /**
   * @param {Shape} shape
   * @param {Scale} scale
   * @param {boolean} hasBadge
   */
  update(shape, scale, hasBadge) {
    const kind = isLine(shape) ? 'line' : shape.kind;
    const { rgb, symbol } = shape;
    this.element.setAttribute('class', `cell ${kind} ${shape.color}`);
    this.element.classList.toggle('named', shape.id !== '');
    this.element.classList.toggle('symbol', symbol !== undefined);
    this.element.classList.toggle('deep', rgb !== undefined && isDark(rgb));
    this.element.style.setProperty('--rgb', rgb === undefined ? '' : `#${rgb.toString(16).padStart(6, '0')}`);
    this.#place = scaled(shape, scale);
    this.hold(null);
    setAttributes(this.#body, geometryOf(shape, scale));

    const centre = scaled(centreOf(shape), { ...scale, origin: shape });
    setAttributes(this.#label, { ...centre, 'font-size': fontSizeOf(shape, scale) });
    this.#label.textContent = symbol ?? shape.label;
    const isPlain = canMove(shape) && rgb === undefined && symbol === undefined;
    this.#badge.textContent = hasBadge && isPlain ? BADGES.get(shape.color) ?? '' : '';
  }

  /** @param {Point | null} offset From its place, while it is being dragged. */
  hold(offset) {
    const x = this.#place.x + (offset?.x ?? 0);
    const y = this.#place.y + (offset?.y ?? 0);
    this.element.classList.toggle('held', offset !== null);
    this.element.style.transform = `translate(${x}px, ${y}px)`;
  }
}
