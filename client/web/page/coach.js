// Tells the player what is known: par, a win, a dead end, a hint, the solution. No move waits for it.

import { call, isAbort, retryInOutage } from './api.js';
import { byId } from './dom.js';
import { Knowledge, TIME_WHEN_ASKED } from './knowledge.js';
import { describeProgress, runSearch, tell } from './notices.js';
import { inBackground } from './turns.js';
import { counted, describeLength, describePar, formatted } from './words.js';

/** @import {Game} from './game.js' */
/** @import {Action} from './notices.js' */
/** @import {PackedLevel} from './pack.js' */
/** @import {Route} from './routes.js' */

/**
 * What the coach may do on the page.
 * @typedef {object} Controls
 * @property {(moves: string[]) => void} goTo
 * @property {() => void} undo
 * @property {(move: string) => void} advise
 * @property {(moves: string[], caption: string, open: AbortController) => void} playBack `open` ends with it.
 * @property {() => Action | undefined} afterWin
 */

// In milliseconds. A search's very first answers are poor, and are soon bettered.
const RIPENING = 500;

/**
 * Returns a function that says whether the time is up.
 * @param {number} milliseconds
 */
function timer(milliseconds) {
  const end = performance.now() + milliseconds;
  return () => performance.now() >= end;
}

/** @param {Route} route */
function describeSolution(route) {
  if (route.isProved) return `A best solution: ${describeLength(route)}.`;
  return `Best effort: ${describeLength(route)}. There may be a better solution.`;
}

export class Coach {
  #game;
  #controls;

  /** Ends the searches about a position when the player leaves it. */
  #atPosition = new AbortController();

  /** @type {Set<string>} The searches that have had all their time. */
  #finished = new Set();

  /**
   * @param {Game} game
   * @param {PackedLevel} known
   * @param {Controls} controls
   */
  constructor(game, { par, solution }, controls) {
    this.#game = game;
    this.#controls = controls;
    this.knowledge = new Knowledge(game);
    this.knowledge.addEventListener('par', () => this.#showPar(), { signal: game.signal });
    byId('par').textContent = '…';
    if (solution) this.knowledge.routes.add([], solution, !par?.limit);
    if (par) {
      this.knowledge.learnPar(par);
      return;
    }
    this.knowledge.findPar().catch((error) => {
      if (!isAbort(error) && !this.knowledge.par) byId('par').textContent = 'unknown';
    });
  }

  leavePosition() {
    this.#atPosition.abort();
    this.#atPosition = new AbortController();
  }

  /** Says if the game is won, or can no longer be. */
  async watchPosition() {
    const { moves, position, isOver } = this.#game;
    if (isOver) {
      this.#tellWin();
      return;
    }
    if (position?.remaining) return;
    try {
      await inBackground((signal) => this.knowledge.glance(moves, signal), this.#signal);
      if (this.knowledge.isDeadEnd(moves)) await this.#tellDeadEnd();
    } catch {
      // The player has not asked for this.
    }
  }

  /** Those before the fatal one, if the game is at a dead end of the player's making. */
  async movesBeforeDeadEnd() {
    const { moves } = this.#game;
    const fatal = this.knowledge.isDeadEnd(moves) ? await this.knowledge.findFatalMove(moves, this.#signal) : 0;
    return fatal > 0 ? moves.slice(0, fatal - 1) : undefined;
  }

  /** Gives the best move that is known at once, and looks for a better one. */
  async hint() {
    const { moves } = this.#game;
    const { knowledge } = this;
    const key = `hint ${JSON.stringify(moves)}`;
    const position = this.#signal;
    await knowledge.findWayBack(moves);
    position.throwIfAborted();
    const known = knowledge.routes.from(moves);
    const isRipe = timer(RIPENING);
    if (this.#isWorthSearching(moves, known, key)) {
      await runSearch('Looking for the best move…', this.#signal, async (signal, show) => {
        this.#tellHint();
        await knowledge.findRoute(moves, signal, (progress) => {
          if (progress) show(describeProgress(progress, knowledge.routes.from(moves)));
          if (isRipe()) this.#tellHint();
        });
        this.#finished.add(key);
      });
    }
    if (knowledge.isDeadEnd(moves)) {
      await this.#tellDeadEnd();
    } else if (!this.#tellHint()) {
      tell('warning', 'No way to the goal has been found yet.');
    }
  }

  async review() {
    const { moves } = this.#game;
    const { knowledge } = this;
    const request = { ...this.#game.request(TIME_WHEN_ASKED), moves };
    await runSearch('Going over your moves…', this.#signal, async (signal) => {
      await knowledge.glance(moves, signal);
      const review = knowledge.isDeadEnd(moves) ? {} : await retryInOutage(() => call('Verify', request, signal), signal);
      if (review.par) knowledge.learnPar(review.par);
      knowledge.learn(moves, { remaining: review.remaining });
      if (knowledge.isDeadEnd(moves)) {
        const fatal = await knowledge.findFatalMove(moves, signal);
        if (fatal > 0) this.#blame('The game was lost', fatal);
        if (fatal === 0) tell('news', 'You did nothing wrong: this level has no solution.');
      } else if (review.firstWasted === undefined) {
        tell('warning', 'This level is too hard to tell in time.');
      } else if (review.firstWasted === '0') {
        tell('news', 'None of your moves was wasted.');
      } else {
        this.#blame('Par was lost', Number(review.firstWasted));
      }
    });
  }

  /** Shows the best solution that is known at once, and looks for a better one while it is open. */
  async solve() {
    const { knowledge } = this;
    const open = new AbortController();
    let shown = '';
    const showBest = () => {
      const route = knowledge.routes.from([], true);
      if (!route || describeSolution(route) === shown) return;
      shown = describeSolution(route);
      this.#controls.playBack(route.moves, shown, open);
    };
    const known = knowledge.routes.from([], true);
    const isRipe = timer(RIPENING);
    let wasStopped = false;
    if (this.#isWorthSearching([], known, 'solve')) {
      wasStopped = await runSearch('Solving…', AbortSignal.any([open.signal, this.#game.signal]), async (signal, show) => {
        showBest();
        await knowledge.findSolution(signal, (progress) => {
          if (progress) show(describeProgress(progress, knowledge.routes.from([])));
          if (isRipe()) showBest();
        });
        this.#finished.add('solve');
      });
    }
    showBest();
    if (!shown) this.#tellNoSolution(wasStopped);
  }

  get #signal() {
    return AbortSignal.any([this.#atPosition.signal, this.#game.signal]);
  }

  /**
   * @param {string[]} moves
   * @param {Route | undefined} known The best way on from there.
   * @param {string} key Of the search, in `#finished`.
   */
  #isWorthSearching(moves, known, key) {
    if (this.knowledge.isDeadEnd(moves)) return false;
    return !known || (!known.isProved && !this.#finished.has(key));
  }

  #showPar() {
    byId('par').textContent = describePar(this.knowledge.par ?? {});
    if (byId('message').className === 'win') this.#tellWin();
  }

  #tellWin() {
    const { moves, position } = this.#game;
    const cost = position?.cost;
    const par = cost === undefined ? this.knowledge.par?.steps : this.knowledge.par?.cost;
    const over = par === undefined ? null : BigInt(cost ?? moves.length) - BigInt(par);
    let verdict = over === 0n ? ', which is par!' : '.';
    if (over) verdict = `, which is ${over} over par.`;
    tell('win', `Solved in ${describeLength({ steps: moves.length, cost })}${verdict}`, this.#controls.afterWin());
  }

  async #tellDeadEnd() {
    const { moves } = this.#game;
    const signal = this.#signal;
    const undo = { label: 'Undo', act: () => this.#controls.undo() };
    if (!this.knowledge.isDeadEnd([])) tell('warning', 'Dead end: it cannot be solved from here.', undo);
    const fatal = await this.knowledge.findFatalMove(moves, signal);
    signal.throwIfAborted();
    if (fatal === 0) {
      tell('warning', 'This level has no solution.');
    } else if (fatal < moves.length && byId('message').className === 'warning') {
      tell('warning', `Dead end: it has had no solution since move ${fatal}.`, undo);
    }
  }

  /**
   * @param {string} what
   * @param {number} number Of a move, from 1.
   */
  #blame(what, number) {
    const { moves } = this.#game;
    const back = { label: 'Go back there', act: () => this.#controls.goTo(moves.slice(0, number - 1)) };
    tell('news', `${what} at move ${number}, ${moves[number - 1]}.`, back);
  }

  /** Returns whether it had one to tell. */
  #tellHint() {
    const { moves, position } = this.#game;
    const route = this.knowledge.routes.from(moves);
    const move = route?.moves[0];
    if (!route || move === undefined) return false;
    const cost = route.cost === undefined ? '' : `, at a cost of ${formatted(route.cost)}`;
    const text = route.isProved
      ? `The goal is ${counted(route.steps, 'move')} away${cost}.`
      : `Best effort: a way of ${describeLength(route)}.`;
    const label = position?.moves?.find((legal) => legal.move === move)?.label ?? move;
    tell('news', text, { label: `Play ${label}`, act: () => this.#controls.goTo([...moves, move]) });
    this.#controls.advise(move);
    return true;
  }

  /** @param {boolean} wasStopped */
  #tellNoSolution(wasStopped) {
    const route = this.knowledge.routes.from([]) ?? this.knowledge.par;
    if (this.knowledge.isDeadEnd([])) {
      tell('warning', 'This level has no solution.');
    } else if (route?.steps !== undefined && !wasStopped) {
      tell('news', `A solution has ${describeLength(route)}, which is too long to show.`);
    } else {
      tell('warning', wasStopped ? 'Stopped, with no solution found yet.' : 'No solution was found in time.');
    }
  }
}
