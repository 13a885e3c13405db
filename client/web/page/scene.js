// A picture in plain numbers, and what changes between two of them.

/** @import {Cell, Picture} from './messages.js' */

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {width: number, height: number}} Box
 * @typedef {{label: string, kind: string, color: string, rgb?: number, symbol?: string}} Look
 * @typedef {Box & Look & {id: string, outline: Point[]}} Shape
 * @typedef {{width: number, height: number, backdrop: string, shapes: Shape[]}} Scene
 * @typedef {{from: Shape, to: Shape}} Pair
 *
 * @typedef {object} Change
 * @property {Pair[]} kept
 * @property {Pair[]} changed
 * @property {Pair[]} certain Those of `changed` that are known to be one thing, and not just likely.
 * @property {Shape[]} gone
 * @property {Shape[]} added
 */

/**
 * @param {string | number | undefined} value Such as COLOR_RED. A newer one may be a number.
 * @param {string} otherwise
 */
function lastWord(value, otherwise) {
  return typeof value === 'string' ? value.replace(/.*_/, '').toLowerCase() : otherwise;
}

/** @param {{x?: number, y?: number}} point As a message has it. */
export function pointOf({ x, y }) {
  return { x: Number(x) || 0, y: Number(y) || 0 };
}

/** @param {Cell} cell */
function shapeOf(cell) {
  return {
    x: Number(cell.x ?? 0),
    y: Number(cell.y ?? 0),
    width: Number(cell.width ?? 0),
    height: Number(cell.height ?? 0),
    label: cell.label ?? '',
    kind: lastWord(cell.kind, 'piece'),
    color: lastWord(cell.color, 'neutral'),
    rgb: cell.rgb,
    symbol: cell.symbol,
    id: cell.id ?? '',
    outline: (cell.outline ?? []).map(pointOf),
  };
}

/** @type {WeakMap<Picture, Scene>} */
const scenes = new WeakMap();

/**
 * One picture always gives the same objects.
 * @param {Picture} picture
 */
export function sceneOf(picture) {
  const scene = scenes.get(picture) ?? {
    width: Math.max(Number(picture.width ?? 1), 1),
    height: Math.max(Number(picture.height ?? 1), 1),
    backdrop: lastWord(picture.backdrop, 'blank'),
    shapes: (picture.cells ?? []).map(shapeOf).filter((shape) => shape.width > 0 && shape.height > 0),
  };
  scenes.set(picture, scene);
  return scene;
}

/** @param {Shape} shape */
export function canMove(shape) {
  return shape.kind === 'piece' || shape.kind === 'token';
}

/** @param {Shape} shape */
export function isLine(shape) {
  return shape.outline.length === 2;
}

/** @param {Shape} shape */
export function centreOf(shape) {
  const { outline } = shape;
  if (outline.length === 0) return { x: shape.x + shape.width / 2, y: shape.y + shape.height / 2 };
  return {
    x: outline.reduce((sum, corner) => sum + corner.x, 0) / outline.length,
    y: outline.reduce((sum, corner) => sum + corner.y, 0) / outline.length,
  };
}

/**
 * @param {Point} from
 * @param {Point} to
 */
export function between(from, to) {
  return { x: to.x - from.x, y: to.y - from.y };
}

/** @param {Point} vector */
export function lengthOf(vector) {
  return Math.hypot(vector.x, vector.y);
}

/**
 * @param {Point} vector
 * @param {number} length
 */
export function withLength(vector, length) {
  const factor = length / (lengthOf(vector) || 1);
  return { x: vector.x * factor, y: vector.y * factor };
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export function cosine(a, b) {
  return (a.x * b.x + a.y * b.y) / (lengthOf(a) * lengthOf(b));
}

/** @param {Pair} pair */
export function travelOf({ from, to }) {
  return between(centreOf(from), centreOf(to));
}

/**
 * @param {Shape} shape
 * @param {Point} point
 */
export function contains(shape, point) {
  const { outline } = shape;
  if (outline.length === 0) {
    const { x, y } = between(shape, point);
    return x >= 0 && x < shape.width && y >= 0 && y < shape.height;
  }
  // A ray to the right crosses the outline an odd number of times.
  const crossed = outline.filter((from, index) => {
    const to = outline[(index + 1) % outline.length];
    if (from.y > point.y === to.y > point.y) return false;
    return point.x < from.x + ((point.y - from.y) / (to.y - from.y)) * (to.x - from.x);
  });
  return crossed.length % 2 === 1;
}

/**
 * @param {Box} a
 * @param {Box} b
 */
export function overlap(a, b) {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** @param {Shape} shape */
export const placeOf = (shape) => `${shape.kind} ${shape.x} ${shape.y} ${shape.width} ${shape.height}`;

/** @param {Shape} shape */
const lookOf = (shape) => `${shape.kind} ${shape.color} ${shape.rgb} ${shape.label} ${shape.symbol}`;

/** @param {Shape} shape */
const nameOf = (shape) => `${shape.kind} ${shape.width} ${shape.height} ${shape.label}`;

/**
 * @param {Shape[]} shapes
 * @param {(shape: Shape) => string | null} keyOf
 */
function grouped(shapes, keyOf) {
  /** @type {Map<string | null, Shape[]>} */
  const groups = new Map();
  for (const shape of shapes) {
    const key = keyOf(shape);
    const group = groups.get(key) ?? [];
    group.push(shape);
    groups.set(key, group);
  }
  groups.delete(null);
  return groups;
}

/**
 * Where ids do not say which shape becomes which, this takes the likeliest story first.
 * @param {Scene} before
 * @param {Scene} after
 * @returns {Change}
 */
export function compare(before, after) {
  const gone = new Set(before.shapes);
  const added = new Set(after.shapes);

  /** @param {(shape: Shape) => string | null} keyOf Shapes with one key pair up, nearest first. */
  const pairBy = (keyOf) => {
    const groups = grouped([...gone], keyOf);
    const pairs = [];
    for (const to of [...added]) {
      const group = groups.get(keyOf(to)) ?? [];
      group.sort((a, b) => lengthOf(between(b, to)) - lengthOf(between(a, to)));
      const from = group.pop();
      if (!from) continue;
      gone.delete(from);
      added.delete(to);
      pairs.push({ from, to });
    }
    return pairs;
  };

  const namesakes = [before, after].map((scene) => grouped(scene.shapes, nameOf));
  /** @param {Shape} shape */
  const isOneOfAKind = (shape) => namesakes.every((all) => all.get(nameOf(shape))?.length === 1);
  /** @param {Shape} shape */
  const mayGlide = (shape) => canMove(shape) && shape.outline.length === 0 && !shape.id;

  const kept = pairBy((shape) => `${placeOf(shape)} ${JSON.stringify(shape.outline)} ${shape.id} ${lookOf(shape)}`);
  const certain = [
    ...pairBy((shape) => (shape.id ? `${shape.outline.length > 0} ${shape.id}` : null)),
    ...pairBy((shape) => (mayGlide(shape) && shape.kind === 'token' ? 'token' : null)),
    ...pairBy((shape) => (mayGlide(shape) && shape.label && isOneOfAKind(shape) ? nameOf(shape) : null)),
  ];
  const repainted = pairBy(placeOf);
  const moved = pairBy((shape) => (mayGlide(shape) ? `${shape.kind} ${shape.width} ${shape.height}` : null));
  const resized = pairBy((shape) => (mayGlide(shape) ? `${lookOf(shape)} ${shape.x} ${shape.width}` : null));
  const changed = [...certain, ...repainted, ...moved, ...resized];
  if (moved.length === 1) certain.push(...moved);
  return { kept, changed, certain, gone: [...gone], added: [...added] };
}
