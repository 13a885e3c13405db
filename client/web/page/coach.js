// Everything that takes a search: par, warnings, hints, and the solution. No move waits for any.

import { call, isAbort, retryInOutage, stream } from './api.js';
import { byId } from './dom.js';
import { isWon } from './game.js';
import { describeProgress, runSearch, tell } from './notices.js';
import { counted, describeLength, formatted } from './words.js';

/** @import {Game} from './game.js' */
/** @import {Hint, Solution, SolveResult, Step} from './messages.js' */

/**
 * What the coach may do on the page.
 * @typedef {object} Controls
 * @property {(moves: string[]) => void} goTo
 * @property {(move: string) => void} advise
 * @property {(moves: string[], caption: string) => void} playBack
 */

// In seconds. The player has not asked for the first two.
const TIME_FOR_PAR = 4;
const TIME_FOR_WARNING = 1;
const TIME_WHEN_ASKED = 20;

/** @param {Step[] | undefined} path */
function namesOf(path) {
  return (path ?? []).slice(1).map(({ move }) => move ?? '');
}

export class Coach {
  #game;
  #controls;

  /** Ends the searches about a position when the player leaves it. */
  #atPosition = new AbortController();

  /** @type {Hint | null} About the position, if a quick search has settled it. */
  #advice = null;

  /** @type {SolveResult | null} */
  #par = null;

  /**
   * @param {Game} game
   * @param {Controls} controls
   */
  constructor(game, controls) {
    this.#game = game;
    this.#controls = controls;
    byId('par').textContent = '…';
  }

  async findPar() {
    const { signal } = this.#game;
    const request = { ...this.#game.request(TIME_FOR_PAR), maxPathSteps: 0 };
    const solve = async () => {
      for await (const { result } of stream('Solve', request, signal)) {
        if (result) this.#setPar(result);
      }
    };
    try {
      await retryInOutage(solve, signal);
    } catch (error) {
      if (!isAbort(error)) byId('par').textContent = 'unknown';
    }
  }

  leavePosition() {
    this.#atPosition.abort();
    this.#atPosition = new AbortController();
    this.#advice = null;
  }

  /** Says if the game is won, or can no longer be. */
  async watchPosition() {
    const { moves, position } = this.#game;
    if (position && isWon(position)) {
      this.#tellWin();
      return;
    }
    const signal = this.#signal;
    const request = { ...this.#game.request(TIME_FOR_WARNING), moves };
    const hint = await retryInOutage(() => call('Hint', request, signal), signal).catch(() => null);
    if (!hint || hint.remaining?.limit) return;
    this.#advice = hint;
    if (hint.remaining?.deadEnd) this.#tellDeadEnd();
  }

  async hint() {
    /** @type {Hint} */
    const found = { ...this.#advice };
    const { moves } = this.#game;
    const request = { ...this.#game.request(TIME_WHEN_ASKED), moves };
    if (!this.#advice) {
      await runSearch('Looking for the best move…', this.#signal, async (signal, show) => {
        if (!this.#offersBestEffort) {
          Object.assign(found, await call('Hint', request, signal));
          return;
        }
        for await (const part of stream('StreamHint', { ...request, bestEffort: true }, signal)) {
          found.best = part.best ?? found.best;
          if (part.progress) show(describeProgress(part.progress, found.best));
          Object.assign(found, part.result);
        }
      });
    }
    this.#tellHint(found);
  }

  async review() {
    const { moves } = this.#game;
    const request = { ...this.#game.request(TIME_WHEN_ASKED), moves };
    await runSearch('Going over your moves…', this.#signal, async (signal) => {
      const { par, firstWasted, firstWastedMove } = await call('Verify', request, signal);
      const number = Number(firstWasted);
      if (par?.deadEnd) {
        tell('news', 'You did nothing wrong: this level has no solution.');
      } else if (firstWasted === undefined) {
        tell('warning', 'This level is too hard to tell in time.');
      } else if (number === 0) {
        tell('news', 'None of your moves was wasted.');
      } else {
        const back = { label: 'Go back there', act: () => this.#controls.goTo(moves.slice(0, number - 1)) };
        tell('news', `Par was lost at move ${number}, ${firstWastedMove ?? moves[number - 1]}.`, back);
      }
    });
  }

  async solve() {
    const request = { ...this.#game.request(TIME_WHEN_ASKED), bestEffort: this.#offersBestEffort };
    /** @type {{path: Step[], best?: Solution, result?: SolveResult}} */
    const found = { path: [] };
    await runSearch('Solving…', this.#game.signal, async (signal, show) => {
      for await (const { path = [], progress, best, result } of stream('Solve', request, signal)) {
        found.path = found.path.concat(path);
        found.best = result?.best ?? best ?? found.best;
        found.result = result;
        if (progress) show(describeProgress(progress, found.best));
      }
    });
    const { path, best, result } = found;
    if (result) this.#setPar(result);
    if (result?.outcome === 'OUTCOME_UNSOLVABLE') {
      tell('warning', 'This level has no solution.');
    } else if (result?.pathOmitted) {
      tell('news', `A best solution has ${describeLength(result)}, which is too long to show.`);
    } else if (result?.outcome === 'OUTCOME_SOLVED') {
      this.#controls.playBack(namesOf(path), `A best solution: ${describeLength(result)}.`);
    } else if (best && !best.truncated) {
      const caption = `Best effort: ${describeLength(best)}. There may be a better solution.`;
      this.#controls.playBack(namesOf(best.path), caption);
    } else {
      tell('warning', result ? 'No solution was found in time.' : 'Stopped, with no solution found yet.');
    }
  }

  get #signal() {
    return AbortSignal.any([this.#atPosition.signal, this.#game.signal]);
  }

  get #offersBestEffort() {
    return this.#game.solver.features?.includes('best-effort') ?? false;
  }

  /** @param {SolveResult} result */
  #setPar(result) {
    if (this.#par && !this.#par.limit) return;
    this.#par = result;
    let text = formatted(result.cost ?? result.steps);
    if (result.limit) text = `at least ${formatted(result.lowerBound)}`;
    if (result.outcome === 'OUTCOME_UNSOLVABLE') text = 'none';
    byId('par').textContent = text;
    if (byId('message').className === 'win') this.#tellWin();
  }

  #tellWin() {
    const { moves, position } = this.#game;
    const cost = position?.cost;
    const par = cost === undefined ? this.#par?.steps : this.#par?.cost;
    const over = par === undefined ? null : BigInt(cost ?? moves.length) - BigInt(par);
    let verdict = over === 0n ? ', which is par!' : '.';
    if (over) verdict = `, which is ${over} over par.`;
    tell('win', `Solved in ${describeLength({ steps: moves.length, cost })}${verdict}`);
  }

  #tellDeadEnd() {
    const { moves } = this.#game;
    if (moves.length === 0 || this.#par?.outcome === 'OUTCOME_UNSOLVABLE') {
      tell('warning', 'This level has no solution.');
      return;
    }
    const undo = { label: 'Undo', act: () => this.#controls.goTo(moves.slice(0, -1)) };
    tell('warning', 'Dead end: it cannot be solved from here.', undo);
  }

  /** @param {Hint} hint */
  #tellHint({ remaining, moves, best }) {
    const isProved = remaining?.steps !== undefined;
    const move = isProved ? moves?.[0]?.move : namesOf(best?.path)[0];
    if (remaining?.deadEnd) {
      this.#tellDeadEnd();
    } else if (move === undefined) {
      tell('warning', 'No way to the goal has been found yet.');
    } else {
      const cost = remaining?.cost === undefined ? '' : `, at a cost of ${formatted(remaining.cost)}`;
      const text = isProved
        ? `The goal is ${counted(remaining.steps, 'move')} away${cost}.`
        : `Best effort: a way of ${describeLength(best ?? {})}. There may be a better one.`;
      tell('news', text, { label: `Play ${move}`, act: () => this.#controls.goTo([...this.#game.moves, move]) });
      this.#controls.advise(move);
    }
  }
}
