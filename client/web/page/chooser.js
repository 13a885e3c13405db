// The player's ways to pick a move: its button, or a gesture on the board.

import { byId, html } from './dom.js';
import { listenForGestures } from './gestures.js';
import { Intent } from './intent.js';
import { canMove, centreOf, sceneOf } from './scene.js';
import { formatted } from './words.js';

/** @import {Board} from './board.js' */
/** @import {Hint, LegalMove} from './messages.js' */
/** @import {Point, Shape} from './scene.js' */

/**
 * Runs a choice once the position that it is about has come, and plays the move that it gives.
 * @typedef {(choose: () => LegalMove | undefined) => void} Submit
 */

export class Chooser {
  #board;
  #submit;
  #intent = new Intent(sceneOf({}), []);

  /** @type {Hint} */
  #position = {};

  /** @type {Shape | undefined} The piece that was clicked, or that moved last. */
  #chosen;

  /** @type {Shape | undefined} Where the last move has left its piece. */
  #arrival;

  #isChosenShown = false;
  #advised = '';

  /**
   * @param {Board} board
   * @param {Submit} submit
   * @param {AbortSignal} signal Ends the listening.
   */
  constructor(board, submit, signal) {
    this.#board = board;
    this.#submit = submit;
    this.#closeOffer();
    byId('moves').replaceChildren();
    listenForGestures(board, {
      click: (point) => submit(() => this.#click(point)),
      drag: (from, to) => submit(() => this.#settle(this.#intent.drag(from, to, this.#chosen))),
      hold: (from, offset) => {
        const piece = this.#intent.shapeAt(from);
        if (piece && this.#intent.waysOf(piece).length > 0) board.hold(piece, offset);
      },
      arrow: (direction) => {
        submit(() => this.#settle(this.#intent.push(direction, this.#chosen)));
        return this.#intent.hasSlides;
      },
      escape: () => submit(() => this.#settle([])),
    }, signal);
  }

  /** @param {Hint} position The board shows it already. */
  enter(position) {
    const { moves = [], picture = {} } = position;
    const scene = sceneOf(picture);
    this.#position = position;
    this.#intent = new Intent(scene, moves);
    const arrival = this.#arrival;
    this.#chosen = scene.shapes.find(({ kind }) => kind === 'token') ?? scene.shapes.find((shape) =>
      shape.x === arrival?.x && shape.y === arrival.y && shape.kind === arrival.kind);
    this.#advised = '';
    this.#settle([]);
    this.#listMoves();
    const how = this.#intent.hasSlides
      ? 'Or click, drag or swipe on the board, or use the arrow keys.'
      : 'Or click or drag on the board.';
    byId('how').textContent = moves.some((move) => move.picture) && scene.shapes.some(canMove) ? how : '';
  }

  /** @param {string} name */
  advise(name) {
    this.#advised = name;
    this.#listMoves();
    this.#mark(name);
  }

  /** The focus stays on the same move, or else in the same place. */
  #listMoves() {
    const list = byId('moves');
    const focused = [...list.children].findIndex((button) => button === document.activeElement);
    const buttons = (this.#position.moves ?? []).map((move) => this.#buttonFor(move));
    const name = document.activeElement?.getAttribute('data-move');
    const rest = document.createDocumentFragment();
    for (const button of buttons) rest.append(button);
    list.replaceChildren(buttons.length > 0 ? rest : 'There are no moves from here.');
    if (focused < 0) return;
    const same = buttons.find((button) => button.dataset.move === name);
    (same ?? buttons[Math.min(focused, buttons.length - 1)] ?? byId('undo')).focus({ preventScroll: true });
  }

  /** @param {LegalMove} move */
  #buttonFor({ move: name, cost }) {
    const button = html('button', { 'data-move': name }, name);
    if (cost !== undefined) button.append(html('small', {}, ` costs ${formatted(cost)}`));
    button.classList.toggle('advised', name === this.#advised);
    button.addEventListener('click', () => this.#submit(() =>
      this.#settle((this.#position.moves ?? []).filter(({ move }) => move === name))));
    button.addEventListener('pointerenter', (event) => event.pointerType === 'mouse' && this.#mark(name));
    button.addEventListener('focus', () => button.matches(':focus-visible') && this.#mark(name));
    button.addEventListener('pointerleave', () => this.#mark(this.#advised));
    button.addEventListener('blur', () => this.#mark(this.#advised));
    return button;
  }

  /** @param {Point} point */
  #click(point) {
    const piece = this.#intent.shapeAt(point);
    if (this.#intent.waysOf(piece).length < 2) {
      return this.#settle(this.#intent.click(point, this.#isChosenShown ? this.#chosen : undefined));
    }
    this.#isChosenShown = !this.#isChosenShown || piece !== this.#chosen;
    this.#chosen = piece;
    this.#closeOffer();
    this.#mark(this.#advised);
    return undefined;
  }

  /**
   * Gives the one move that may be meant. If there are several, it asks.
   * @param {LegalMove[]} moves
   */
  #settle(moves) {
    this.#isChosenShown = false;
    this.#closeOffer();
    this.#mark(this.#advised);
    if (moves.length === 1) {
      [this.#arrival] = this.#intent.shapesAfter(moves[0].move);
      return moves[0];
    }
    if (moves.length > 1) {
      const buttons = moves.map((move) => this.#buttonFor(move));
      byId('offer').replaceChildren(html('span', { class: 'note' }, 'Which move?'), ...buttons);
      byId('offer').hidden = false;
      buttons[0].focus({ preventScroll: true });
    }
    return undefined;
  }

  #closeOffer() {
    const offer = byId('offer');
    if (offer.contains(document.activeElement)) byId('board').focus({ preventScroll: true });
    offer.hidden = true;
    offer.replaceChildren();
  }

  /** @param {string} name Of the move whose effect to show, if any. */
  #mark(name) {
    /** @type {Parameters<Board['mark']>[0]} */
    const marks = this.#intent.shapesAfter(name).map((shape) => [shape, 'ghost']);
    if (this.#chosen && (this.#isChosenShown || this.#chosen.kind === 'token')) {
      if (this.#isChosenShown) marks.push([this.#chosen, 'chosen']);
      for (const { slide } of this.#intent.waysOf(this.#chosen)) {
        // A dot would hide the label of a piece that is there now.
        const isFree = this.#intent.shapeAt(centreOf(slide.to))?.kind !== 'piece';
        if (this.#isChosenShown || isFree) marks.push([slide.to, this.#isChosenShown ? 'ghost' : 'target']);
      }
    }
    this.#board.mark(marks);
  }
}
