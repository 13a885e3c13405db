// What searches have found out about one level: its par, its solutions and its dead ends. A search
// that an outage breaks off keeps what it has found, and goes on afterwards.

import { call, retryInOutage, stream } from './api.js';
import { beginsWith, offers } from './game.js';
import { Routes } from './routes.js';
import { inBackground } from './turns.js';

/** @import {Game} from './game.js' */
/** @import {Distance, Hint, Progress, Step} from './messages.js' */

/** @typedef {(progress: Progress | undefined) => void} Report Hears of progress, and of each find. */

// In seconds.
const TIME_FOR_PAR = 4;
const TIME_FOR_GLANCE = 1;
export const TIME_WHEN_ASKED = 20;

const MAX_UNASKED_STEPS = 1000;
const MAX_STEPS_BACK = 16;

/** It sends the event "par" when it knows more of that. */
export class Knowledge extends EventTarget {
  routes = new Routes();

  /** @type {Distance | null} Null until a search has ended. */
  par = null;

  #game;

  /** @type {string[][]} Moves after which the level cannot be solved. */
  #deadEnds = [];

  /** @type {Set<string>} The moves after which a glance has told all that it can. */
  #glanced = new Set();

  /** @param {Game} game */
  constructor(game) {
    super();
    this.#game = game;
  }

  /** @param {Distance} distance From the start. */
  learnPar(distance) {
    const { par } = this;
    if (par && !par.limit) return;
    if (par && distance.limit && BigInt(distance.lowerBound ?? 0) <= BigInt(par.lowerBound ?? 0)) return;
    this.par = distance;
    if (distance.deadEnd) this.#deadEnds.push([]);
    this.dispatchEvent(new Event('par'));
  }

  /**
   * @param {string[]} moves
   * @param {Hint} hint About where they lead.
   */
  learn(moves, { remaining, best, moves: [first] = [] }) {
    if (remaining && moves.length === 0) this.learnPar(remaining);
    if (remaining?.deadEnd) this.#deadEnds.push(moves);
    if (remaining?.steps !== undefined && first) this.routes.add(moves, { ...remaining, path: [{}, first] }, true);
    if (best) this.routes.add(moves, best, false);
  }

  /** @param {string[]} moves */
  isDeadEnd(moves) {
    return this.#deadEnds.some((deadEnd) => beginsWith(moves, deadEnd));
  }

  findPar() {
    const request = { ...this.#game.request(TIME_FOR_PAR), maxPathSteps: MAX_UNASKED_STEPS };
    return inBackground(async (signal) => {
      const isKnown = this.par !== null && !this.par.limit;
      if (!isKnown) await this.#solve(request, signal, () => {});
    }, this.#game.signal);
  }

  /**
   * @param {AbortSignal} signal
   * @param {Report} report
   */
  findSolution(signal, report) {
    const game = this.#game;
    return this.#solve({ ...game.request(TIME_WHEN_ASKED), bestEffort: offers(game.solver, 'best-effort') }, signal, report);
  }

  /**
   * A short search from a position, if nothing is known of it.
   * @param {string[]} moves
   * @param {AbortSignal} signal
   */
  async glance(moves, signal) {
    const key = JSON.stringify(moves);
    if (this.#glanced.has(key) || this.isDeadEnd(moves) || this.routes.from(moves)?.isProved) return;
    const request = this.#hintRequest(moves, TIME_FOR_GLANCE);
    const hint = await retryInOutage(() => call('Hint', request, signal), signal);
    this.#glanced.add(key);
    // The search for par has longer, and will give a better bound.
    if (!hint.remaining?.limit) this.learn(moves, hint);
  }

  /**
   * @param {string[]} moves
   * @param {AbortSignal} signal
   * @param {Report} report
   */
  findRoute(moves, signal, report) {
    const request = this.#hintRequest(moves, TIME_WHEN_ASKED);
    return retryInOutage(async () => {
      if (!offers(this.#game.solver, 'best-effort')) {
        this.learn(moves, await call('Hint', request, signal));
        return;
      }
      for await (const { progress, best, result } of stream('StreamHint', { ...request, bestEffort: true }, signal)) {
        this.learn(moves, result ?? { best });
        report(progress);
      }
    }, signal);
  }

  /**
   * If the player has just left a known route, and moves can take that back, it adds that way.
   * @param {string[]} moves
   */
  async findWayBack(moves) {
    /** @type {Step[]} */
    const back = [];
    for (let left = moves.length; left > 0 && back.length < MAX_STEPS_BACK; --left) {
      if (this.routes.from(moves.slice(0, left))) break;
      const [here, before] = await Promise.all([left, left - 1].map((steps) => this.#game.positionAfter(moves.slice(0, steps))));
      const move = here.moves?.find(({ state }) => state && state === before.state);
      if (!move) return;
      back.push(move);
    }
    if (back.length > 0) this.routes.addDetour(moves, back);
  }

  /**
   * The number of the first move after which a game is known to be lost, or 0 if it is from the start.
   * @param {string[]} moves They lead to a dead end.
   * @param {AbortSignal} signal
   */
  async findFatalMove(moves, signal) {
    const known = this.#deadEnds.filter((deadEnd) => beginsWith(moves, deadEnd));
    let lost = Math.min(...known.map(({ length }) => length));
    let open = -1;
    let tried = lost - 1; // It is usually the last, so that is tried before halving.
    while (open + 1 < lost) {
      await this.glance(moves.slice(0, tried), signal);
      if (this.isDeadEnd(moves.slice(0, tried))) {
        lost = tried;
      } else {
        open = tried;
      }
      tried = Math.floor((open + lost) / 2);
    }
    return lost;
  }

  /**
   * @param {string[]} moves
   * @param {number} seconds
   */
  #hintRequest(moves, seconds) {
    return { ...this.#game.request(seconds), moves, bestOnly: offers(this.#game.solver, 'best-only') };
  }

  /**
   * @param {object} request
   * @param {AbortSignal} signal
   * @param {Report} report
   */
  #solve(request, signal, report) {
    return retryInOutage(async () => {
      /** @type {Step[][]} */
      const pieces = [];
      for await (const { path = [], progress, best, result } of stream('Solve', request, signal)) {
        pieces.push(path);
        this.learn([], { best: result?.best ?? best });
        if (result?.outcome === 'OUTCOME_SOLVED') this.routes.add([], { ...result, path: pieces.flat() }, true);
        if (result) this.learnPar({ ...result, deadEnd: result.outcome === 'OUTCOME_UNSOLVABLE' });
        report(progress);
      }
    }, signal);
  }
}
