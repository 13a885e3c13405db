// Finds which move a gesture means, from what each legal move changes in the picture.

import {
  between, canMove, centreOf, compare, contains, lengthOf, lookOf, overlap, sceneOf, travelOf,
} from './scene.js';

/** @import {LegalMove} from './messages.js' */
/** @import {Pair, Point, Scene, Shape} from './scene.js' */

/**
 * @typedef {object} Effect
 * @property {LegalMove} move
 * @property {Pair[]} slides The pieces that it takes to other places, any token first.
 * @property {Shape[]} touched All that it changes, as they are before and after.
 * @property {Scene} after
 *
 * @typedef {{move: LegalMove, slide: Pair}} Way A move, by one of the pieces that it slides.
 */

/**
 * @param {Scene} scene
 * @param {LegalMove} move
 * @returns {Effect[]} None if the move has no picture.
 */
function effectOf(scene, move) {
  if (!move.picture) return [];
  const after = sceneOf(move.picture);
  const { changed, gone, added } = compare(scene, after);
  const slides = changed.filter((pair) =>
    canMove(pair.from) && pair.from.height === pair.to.height && lengthOf(travelOf(pair)) > 0);
  slides.sort((a, b) => Number(b.from.kind === 'token') - Number(a.from.kind === 'token'));
  const touched = [...changed.flatMap(({ from, to }) => [from, to]), ...gone, ...added];
  return [{ move, slides, touched: touched.filter(canMove), after }];
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} costOf
 */
function cheapest(items, costOf) {
  const least = Math.min(...items.map(costOf));
  return items.filter((item) => costOf(item) < least + 1e-6);
}

/**
 * @param {Point} a
 * @param {Point} b
 */
function cosine(a, b) {
  return (a.x * b.x + a.y * b.y) / (lengthOf(a) * lengthOf(b));
}

/** @param {{move: LegalMove}[]} items */
function movesOf(items) {
  return [...new Set(items.map(({ move }) => move))];
}

/** Its methods give the moves that may be meant. With more than one, the player has to say which. */
export class Intent {
  #scene;
  #effects;
  #ways;

  /**
   * @param {Scene} scene
   * @param {LegalMove[]} moves
   */
  constructor(scene, moves) {
    this.#scene = scene;
    this.#effects = moves.flatMap((move) => effectOf(scene, move));
    this.#ways = this.#effects.flatMap(({ move, slides }) => slides.map((slide) => ({ move, slide })));
  }

  get hasSlides() {
    return this.#ways.length > 0;
  }

  /** @param {Point} point */
  shapeAt(point) {
    const under = this.#scene.shapes.filter((shape) => contains(shape, point));
    return under.findLast(canMove) ?? under.at(-1);
  }

  /** @param {Shape | undefined} piece */
  waysOf(piece) {
    return this.#ways.filter(({ slide }) => slide.from === piece);
  }

  /**
   * Where a move's pieces end up, or else what it changes.
   * @param {string} name
   */
  shapesAfter(name) {
    const effect = this.#effects.find(({ move }) => move.move === name);
    if (!effect) return [];
    return effect.slides.length > 0 ? effect.slides.map(({ to }) => to) : effect.touched;
  }

  /**
   * @param {Point} point
   * @param {Shape | undefined} chosen The piece that was clicked before.
   */
  click(point, chosen) {
    const shape = this.shapeAt(point);
    const own = this.waysOf(shape);
    if (own.length > 0) return movesOf(own);
    if (chosen) {
      const dragged = this.#drop(chosen, between(centreOf(chosen), point));
      if (dragged.length > 0) return dragged;
    }
    const arrivals = this.#ways.filter(({ slide }) => contains(slide.to, point));
    if (arrivals.length > 0) {
      // The token's own step comes before any piece that it would push there.
      const walks = arrivals.filter(({ slide }) => slide.from.kind === 'token');
      return movesOf(walks.length > 0 ? walks : arrivals);
    }
    if (!shape) return [];
    const leadThere = this.#effects.filter(({ move }) => move.state === shape.label);
    if (leadThere.length > 0) return movesOf(leadThere);
    const touching = this.#touching(shape, this.#effects);
    if (touching.length > 0) return movesOf(touching);
    const named = this.#effects.filter(({ move }) => shape.label && move.move.startsWith(shape.label));
    return canMove(shape) && !this.hasSlides ? movesOf(named) : [];
  }

  /**
   * @param {Point} from
   * @param {Point} to
   * @param {Shape | undefined} chosen
   */
  drag(from, to, chosen) {
    const source = this.shapeAt(from);
    const vector = between(from, to);
    if (source && this.waysOf(source).length > 0) return this.#drop(source, vector);
    if (this.hasSlides) return this.push(vector, chosen);

    const target = this.shapeAt(to);
    if (!source || !target) return [];
    const touching = this.#touching(target, this.#touching(source, this.#effects));
    // A sticker that takes the place of one that looks the same makes no change there.
    const hasTwins = source.label !== '' &&
      this.#scene.shapes.some((shape) => shape !== source && lookOf(shape) === lookOf(source));
    const suspects = hasTwins ? [...touching, ...this.#effects] : touching;
    const carrying = suspects.filter(({ after }) =>
      after.shapes.some((shape) => contains(shape, to) && lookOf(shape) === lookOf(source)));
    return movesOf(carrying.length > 0 ? carrying : touching);
  }

  /**
   * For an arrow key or a swipe.
   * @param {Point} direction
   * @param {Shape | undefined} chosen
   */
  push(direction, chosen) {
    const leading = this.#effects.flatMap(({ move, slides }) =>
      slides.slice(0, 1).map((slide) => ({ move, slide })));
    /** @param {Way} way */
    const aside = (way) => -cosine(travelOf(way.slide), direction);
    const along = leading.filter((way) => aside(way) < -0.6);
    const ofChosen = along.filter(({ slide }) => slide.from === chosen);
    const straightest = cheapest(ofChosen.length > 0 ? ofChosen : along, aside);
    const pieces = new Set(straightest.map(({ slide }) => slide.from));
    return [...pieces].flatMap((piece) => {
      const own = straightest.filter(({ slide }) => slide.from === piece);
      return movesOf(cheapest(own, ({ slide }) => lengthOf(travelOf(slide))));
    });
  }

  /**
   * @param {Shape} piece
   * @param {Point} vector
   */
  #drop(piece, vector) {
    const along = this.waysOf(piece).filter(({ slide }) => cosine(travelOf(slide), vector) > 0.6);
    return movesOf(cheapest(along, ({ slide }) => lengthOf(between(travelOf(slide), vector))));
  }

  /**
   * @param {Shape} shape
   * @param {Effect[]} effects
   */
  #touching(shape, effects) {
    return effects.filter(({ touched }) => touched.some((other) => overlap(shape, other)));
  }
}
