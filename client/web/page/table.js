// One game on the page: it keeps the board, the score, the controls and the URL in step.

import { Board } from './board.js';
import { Chooser } from './chooser.js';
import { Coach } from './coach.js';
import { byId, enable, onClick } from './dom.js';
import { isWon } from './game.js';
import { withMoves } from './link.js';
import { clearMessage, tell, tellError } from './notices.js';
import { Playback } from './playback.js';
import { formatted } from './words.js';

/** @import {Game} from './game.js' */
/** @import {Hint, LegalMove} from './messages.js' */

// Keys pressed faster than the server answers wait their turn, but do not pile up in an outage.
const MOST_WAITING = 32;
const LONGEST_URL = 2_000_000;

export class Table {
  #game;
  #fragment;
  #board = new Board(byId('board'));
  #chooser;
  #coach;
  #queue = Promise.resolve();
  #waiting = 0;

  /** @type {Playback | null} */
  #playback = null;

  /**
   * @param {Game} game
   * @param {string} fragment Of the URL, before any move.
   */
  constructor(game, fragment) {
    this.#game = game;
    this.#fragment = fragment;
    const { signal } = game;
    this.#chooser = new Chooser(this.#board, (choose) => this.#enqueue(() => this.#play(choose)), signal);
    this.#coach = new Coach(game, {
      goTo: (moves) => this.#enqueue(() => this.#goTo(moves)),
      advise: (move) => this.#chooser.advise(move),
      playBack: (moves, caption) => this.#enqueue(async () => this.#playBack(moves, caption)),
    });
    onClick('undo', () => this.#enqueue(() => this.#goTo(game.moves.slice(0, -1))), signal);
    onClick('redo', () => this.#enqueue(() => this.#goTo(game.moves.concat(game.undone ?? []))), signal);
    onClick('restart', () => this.#enqueue(() => this.#goTo([])), signal);
    for (const help of /** @type {const} */ (['hint', 'review', 'solve'])) {
      onClick(help, () => {
        byId('board').scrollIntoView({ block: 'nearest' }); // On a phone, these lie below it.
        this.#queue.then(() => this.#coach[help]()).catch(tellError);
      }, signal);
    }
    this.#coach.findPar();
  }

  /**
   * Goes to the moves that the URL has.
   * @param {string[]} moves
   * @param {string} news To tell, unless there is something more pressing.
   */
  follow(moves, news = '') {
    this.#enqueue(() => this.#goTo(moves, { isFromUrl: true, news }));
  }

  /** @param {() => Promise<void>} action */
  #enqueue(action) {
    if (this.#waiting >= MOST_WAITING) return;
    ++this.#waiting;
    this.#queue = this.#queue
      .then(() => (this.#game.signal.aborted ? undefined : action()))
      .catch(tellError)
      .finally(() => --this.#waiting);
  }

  /** @param {() => LegalMove | undefined} choose */
  async #play(choose) {
    const move = this.#playback || !this.#game.position ? undefined : choose();
    if (!move) return;
    // Its picture is here already, so it shows before the server has heard of it.
    if (move.picture) this.#board.show(move.picture, move.state);
    if (move.cost === undefined) byId('count').textContent = formatted(this.#game.moves.length + 1);
    await this.#goTo([...this.#game.moves, move.move]);
  }

  /** @param {string[]} moves */
  async #goTo(moves, { isFromUrl = false, news = '' } = {}) {
    const game = this.#game;
    this.#playback?.close();
    this.#playback = null;
    this.#coach.leavePosition();
    clearMessage();
    this.#record(moves, isFromUrl);
    const illegal = await game.goTo(moves);
    if (!game.position) return;
    this.#showGame(game.position);
    if (illegal) {
      this.#record(game.moves, true);
      tell('warning', `Move ${illegal.number}, ${illegal.move}, is not legal, so the game stops before it.`);
    } else if (moves.length === 0 && this.#fragment.length > LONGEST_URL) {
      tell('news', 'This level is too large for a link to hold.');
    } else if (news) {
      tell('news', news);
    }
    this.#coach.watchPosition();
  }

  /**
   * Puts the moves in the URL, if the browser will take them.
   * @param {string[]} moves
   * @param {boolean} replaces
   */
  #record(moves, replaces) {
    const fragment = withMoves(this.#fragment, moves);
    if (fragment.length > LONGEST_URL) return;
    try {
      if (fragment !== location.hash) history[replaces ? 'replaceState' : 'pushState'](null, '', fragment);
    } catch {
      // Some browsers allow only so many changes in a short time.
    }
  }

  /** @param {Hint} position */
  #showGame(position) {
    const { moves, undone } = this.#game;
    this.#showPosition(position);
    this.#chooser.enter(position);
    byId('count-name').textContent = position.cost === undefined ? 'Moves' : 'Cost';
    byId('count').textContent = formatted(position.cost ?? moves.length);
    byId('spoken').textContent = `${moves.at(-1) ?? 'Start'}: ${position.state?.slice(0, 200)}`;
    for (const id of ['undo', 'restart', 'review']) enable(id, moves.length > 0);
    enable('redo', undone !== undefined);
    enable('hint', !isWon(position));
    enable('solve', true);
  }

  /** @param {Hint} position */
  #showPosition({ picture, state = '' }) {
    this.#board.show(picture, state);
    byId('board').setAttribute('aria-label', `The board: ${state.slice(0, 2000)}`);
  }

  /**
   * @param {string[]} moves
   * @param {string} caption
   */
  #playBack(moves, caption) {
    this.#coach.leavePosition();
    this.#playback?.close();
    tell('news', caption);
    /** @param {string[]} from */
    const leave = (from) => this.#enqueue(() => this.#goTo(from));
    this.#playback = new Playback(this.#game, moves, (position) => this.#showPosition(position), leave);
  }
}
