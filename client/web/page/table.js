// One game on the page: it keeps the board, the score, the controls and the URL in step.

import { pause } from './api.js';
import { Board } from './board.js';
import { Chooser } from './chooser.js';
import { Coach } from './coach.js';
import { byId, enable, html, onClick } from './dom.js';
import { isWon } from './game.js';
import { joinedMove } from './joining.js';
import { withMoves, writeHistory } from './link.js';
import { clearMessage, tell, tellError } from './notices.js';
import { Playback } from './playback.js';
import { formatted } from './words.js';

/** @import {Choice} from './chooser.js' */
/** @import {Game} from './game.js' */
/** @import {Hint, LegalMove} from './messages.js' */
/** @import {Action} from './notices.js' */
/** @import {PackedLevel} from './pack.js' */
/** @import {Point} from './scene.js' */

// Keys pressed faster than the server answers wait their turn, but do not pile up in an outage.
const MAX_WAITING = 32;
const MAX_URL_LENGTH = 2_000_000;
const REFUSAL = 'No move does that.';

// In milliseconds. What is left of a walk after the second is not shown.
const WALKING_STEP = 50;
const MAX_WALK_TIME = 1200;

/** @param {Hint} start */
function showGoal({ picture, goalPicture }) {
  const goal = byId('goal');
  goal.replaceChildren(picture?.goal ?? '');
  if (!goalPicture) return;
  const frame = html('div');
  new Board(frame).show(goalPicture, goalPicture.cells?.[0]?.label);
  goal.replaceChildren('Goal', frame);
}

export class Table {
  #game;
  #fragment;
  #onWin;
  #board = new Board(byId('board'));
  #chooser;
  #coach;
  #queue = Promise.resolve();
  #waiting = 0;

  /** @type {{before: string[], after: string[]} | null} Undo takes a walk back whole. */
  #lastWalk = null;

  /** @type {Playback | null} */
  #playback = null;

  /**
   * @param {Game} game
   * @param {Hint} start
   * @param {string} fragment Of the URL, before any move.
   * @param {{known: PackedLevel | undefined, onWin: () => void, afterWin: () => Action | undefined}} level
   */
  constructor(game, start, fragment, { known, onWin, afterWin }) {
    this.#game = game;
    this.#fragment = fragment;
    this.#onWin = onWin;
    const { signal } = game;
    showGoal(start);
    const undo = () => this.#enqueue(() => this.#undo());
    this.#chooser = new Chooser(this.#board, (choose) => this.#enqueue(() => this.#act(choose)), signal);
    this.#coach = new Coach(game, known ?? {}, {
      goTo: (moves) => this.#enqueue(() => this.#goTo(moves)),
      undo,
      advise: (move) => this.#chooser.advise(move),
      playBack: (moves, caption, open) => this.#enqueue(async () => this.#playBack(moves, caption, open)),
      afterWin,
    });
    onClick('undo', undo, signal);
    onClick('redo', () => this.#enqueue(() => this.#goTo(game.moves.concat(game.undone ?? []))), signal);
    onClick('restart', () => this.#enqueue(() => this.#goTo([])), signal);
    onClick('hint', () => this.#askCoach(async () => {
      if (!game.isOver) await this.#coach.hint();
    }), signal);
    for (const help of /** @type {const} */ (['review', 'solve'])) {
      onClick(help, () => {
        scrollTo(0, 0); // On a phone, these lie far below the board.
        this.#askCoach(() => this.#coach[help]());
      }, signal);
    }
  }

  get knowledge() {
    return this.#coach.knowledge;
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
    if (this.#waiting >= MAX_WAITING) return;
    this.#countWaiting(1);
    this.#queue = this.#queue
      .then(() => (this.#game.signal.aborted ? undefined : action()))
      .catch(tellError)
      .finally(() => this.#countWaiting(-1));
  }

  /** @param {() => Promise<void>} ask It waits for the moves so far, and holds up no later one. */
  #askCoach(ask) {
    this.#queue.then(ask).catch(tellError);
  }

  /** @param {number} change */
  #countWaiting(change) {
    this.#waiting += change;
    if (!this.#game.signal.aborted) byId('board').setAttribute('aria-busy', String(this.#waiting > 0));
  }

  /** @param {() => Choice} choose */
  async #act(choose) {
    if (this.#playback || !this.#game.position) return;
    if (byId('message').textContent === REFUSAL) clearMessage();
    const { move, isGesture = false, walkTo, isRefused } = choose();
    if (move) await this.#play(move, isGesture);
    const isOutOfReach = walkTo && !await this.#walk(walkTo);
    if ((isRefused || isOutOfReach) && !byId('message').hasChildNodes()) tell('news', REFUSAL);
  }

  /**
   * @param {LegalMove} move
   * @param {boolean} isGesture
   */
  async #play(move, isGesture) {
    const { moves } = this.#game;
    // Its picture is here already, so it shows before the server has heard of it.
    this.#chooser.leave();
    if (move.picture) this.#board.show(move.picture, move.state);
    const whole = isGesture ? await this.#joinedWithLast(move) : undefined;
    const after = whole ? [...moves.slice(0, -1), whole.move] : [...moves, move.move];
    if (move.cost === undefined) byId('count').textContent = formatted(after.length);
    await this.#goTo(after);
  }

  /** @param {LegalMove} move */
  async #joinedWithLast(move) {
    const { moves, position } = this.#game;
    if (moves.length === 0 || !position) return undefined;
    const before = await this.#game.positionAfter(moves.slice(0, -1));
    const last = before.moves?.find((legal) => legal.move === moves.at(-1));
    return last && joinedMove({ position: before, move: last }, { position, move });
  }

  /**
   * Returns whether the token can walk there.
   * @param {Point} place
   */
  async #walk(place) {
    const game = this.#game;
    const walk = await game.findWalk(place);
    if (walk.length === 0) return false;
    this.#chooser.leave();
    const end = performance.now() + MAX_WALK_TIME;
    for (let step = 1; step < walk.length && performance.now() < end; ++step) {
      const [position] = await Promise.all([
        game.positionAfter([...game.moves, ...walk.slice(0, step)]),
        pause(WALKING_STEP, game.signal),
      ]);
      this.#showPosition(position, game.moves.length + step);
    }
    this.#lastWalk = { before: game.moves, after: [...game.moves, ...walk] };
    await this.#goTo(this.#lastWalk.after);
    return true;
  }

  async #undo() {
    const { moves } = this.#game;
    const beforeFatal = await this.#coach.movesBeforeDeadEnd();
    const beforeLast = moves === this.#lastWalk?.after ? this.#lastWalk.before : moves.slice(0, -1);
    await this.#goTo(beforeFatal ?? beforeLast);
  }

  /** @param {string[]} moves */
  async #goTo(moves, { isFromUrl = false, news = '' } = {}) {
    const game = this.#game;
    this.#playback?.close();
    this.#playback = null;
    this.#coach.leavePosition();
    clearMessage();
    this.#record(moves, isFromUrl);
    const illegal = await game.goTo(moves).catch((error) => {
      if (!game.position || game.signal.aborted) throw error;
      this.#record(game.moves, true);
      this.#settle(game.position);
      throw error;
    });
    if (!game.position) return;
    this.#settle(game.position);
    if (illegal) {
      this.#record(game.moves, true);
      tell('warning', `Move ${illegal.number}, ${illegal.move}, is not legal, so the game stops before it.`);
    } else if (moves.length === 0 && this.#fragment.length > MAX_URL_LENGTH) {
      tell('news', 'This level is too large for a link to hold.');
    } else if (news) {
      tell('news', news);
    }
    // A link to somebody's win is not the player's own.
    if (game.isOver && !isFromUrl) this.#onWin();
    this.#coach.watchPosition();
  }

  /**
   * Puts the moves in the URL, if the browser will take them.
   * @param {string[]} moves
   * @param {boolean} replaces
   */
  #record(moves, replaces) {
    const fragment = withMoves(this.#fragment, moves);
    if (fragment.length <= MAX_URL_LENGTH && fragment !== location.hash) writeHistory(fragment, replaces);
  }

  /** @param {Hint} position Where the game has come to rest. */
  #settle(position) {
    const { moves, undone, isOver } = this.#game;
    this.#showPosition(position, moves.length);
    this.#chooser.enter(position, isOver);
    byId('spoken').textContent = `${moves.at(-1) ?? 'Start'}: ${position.state?.slice(0, 200)}`;
    for (const id of ['undo', 'restart', 'review']) enable(id, moves.length > 0);
    enable('redo', undone !== undefined);
    enable('hint', !isWon(position));
    enable('solve', true);
  }

  /**
   * @param {Hint} position
   * @param {number} steps That lead to it.
   */
  #showPosition({ picture, state = '', cost }, steps) {
    byId('count-name').textContent = cost === undefined ? 'Moves' : 'Cost';
    byId('count').textContent = formatted(cost ?? steps);
    this.#board.show(picture, state);
    byId('board').setAttribute('aria-label', `The board: ${state.slice(0, 2000)}`);
  }

  /**
   * A better solution takes the place of one that is shown, unless the player is following that.
   * @param {string[]} moves
   * @param {string} caption
   * @param {AbortController} open
   */
  #playBack(moves, caption, open) {
    if (open.signal.aborted) return;
    const shown = this.#playback?.isOpenedBy(open) ? this.#playback : null;
    const playback = shown ?? this.#openPlayback(open);
    const load = () => {
      tell('news', caption);
      playback.load(moves);
    };
    if (shown?.isBegun) {
      tell('news', caption, { label: 'Show that one', act: load });
    } else {
      load();
    }
  }

  /** @param {AbortController} open */
  #openPlayback(open) {
    this.#coach.leavePosition();
    this.#chooser.leave();
    this.#playback?.close();
    /** @param {string[]} from */
    const leave = (from) => this.#enqueue(() => this.#goTo(from));
    this.#playback = new Playback(this.#game, (position, steps) => this.#showPosition(position, steps), leave, open);
    return this.#playback;
  }
}
