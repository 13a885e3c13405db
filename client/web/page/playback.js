// Plays a solution on the board, and leaves the player's own game as it is.

import { pause } from './api.js';
import { byId, onClick } from './dom.js';
import { tellError } from './notices.js';

/** @import {Game} from './game.js' */
/** @import {Hint} from './messages.js' */

// In milliseconds. A long solution goes faster.
const SLOWEST_STEP = 650;
const FASTEST_STEP = 60;
const WHOLE = 15_000;

export class Playback {
  #game;
  #moves;
  #show;
  #open = new AbortController();
  #slider = /** @type {HTMLInputElement} */ (byId('slider'));

  /** @type {AbortController | null} Null while it is paused. */
  #run = null;

  /**
   * @param {Game} game
   * @param {string[]} moves
   * @param {(position: Hint) => void} show
   * @param {(moves: string[]) => void} leave Is given the moves to play on from.
   */
  constructor(game, moves, show, leave) {
    this.#game = game;
    this.#moves = moves;
    this.#show = show;
    const signal = this.#signal;
    onClick('pause', () => (this.#run ? this.#pause() : this.#resume()), signal);
    onClick('take-over', () => leave(moves.slice(0, this.#slider.valueAsNumber)), signal);
    onClick('leave', () => leave(game.moves), signal);
    this.#slider.max = String(moves.length);
    this.#slider.valueAsNumber = 0;
    this.#slider.addEventListener('input', () => {
      this.#pause();
      this.#showStep().catch(tellError);
    }, { signal });
    Playback.reveal(true);
    byId('pause').focus({ preventScroll: true });
    this.#resume();
  }

  /** @param {boolean} isShown Whether its controls are, in place of the player's. */
  static reveal(isShown) {
    byId('playback').hidden = !isShown;
    byId('legal').hidden = isShown;
    for (const id of ['controls', 'hint', 'review']) byId(id).inert = isShown;
  }

  close() {
    this.#open.abort();
    Playback.reveal(false);
    byId('board').focus({ preventScroll: true });
  }

  get #signal() {
    return AbortSignal.any([this.#open.signal, this.#game.signal]);
  }

  #pause() {
    this.#run?.abort();
    this.#run = null;
    byId('pause').textContent = 'Play';
  }

  #resume() {
    this.#run = new AbortController();
    byId('pause').textContent = 'Pause';
    if (this.#slider.valueAsNumber === this.#moves.length) this.#slider.valueAsNumber = 0;
    this.#playOn(AbortSignal.any([this.#run.signal, this.#signal])).catch(tellError);
  }

  /** @param {AbortSignal} signal */
  async #playOn(signal) {
    const interval = Math.min(Math.max(WHOLE / this.#moves.length, FASTEST_STEP), SLOWEST_STEP);
    await this.#showStep();
    while (this.#slider.valueAsNumber < this.#moves.length) {
      await pause(interval, signal);
      this.#slider.stepUp();
      await this.#showStep();
    }
    signal.throwIfAborted();
    this.#pause();
  }

  async #showStep() {
    const step = this.#slider.valueAsNumber;
    const text = `${step}/${this.#moves.length} ${this.#moves[step - 1] ?? ''}`;
    byId('step').textContent = text;
    this.#slider.setAttribute('aria-valuetext', text);
    const position = await this.#game.positionAfter(this.#moves.slice(0, step));
    if (!this.#signal.aborted && step === this.#slider.valueAsNumber) this.#show(position);
  }
}
