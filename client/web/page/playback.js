// A solution as text, and on the board a step at a time. The player's own game stays as it is.

import { pause } from './api.js';
import { byId, enable, html, isTyping, onClick } from './dom.js';
import { tellError } from './notices.js';

/** @import {Game} from './game.js' */
/** @import {Hint} from './messages.js' */

// In milliseconds. A long solution goes faster.
const MAX_STEP_TIME = 650;
const MIN_STEP_TIME = 60;
const TIME_FOR_SOLUTION = 15_000;

const STEPS_BY_KEY = new Map([['ArrowLeft', -1], ['ArrowRight', 1]]);

/**
 * As a command line takes it.
 * @param {string} move
 */
function written(move) {
  return /[\s"]/.test(move) ? `"${move.replaceAll('"', '""')}"` : move;
}

/** The text stays selected, for a browser that keeps its clipboard to itself. */
async function copySolution() {
  const text = byId('solution');
  getSelection()?.selectAllChildren(text);
  const isCopied = await navigator.clipboard?.writeText(text.textContent ?? '').then(() => true, () => false);
  byId('copy').textContent = isCopied ? 'Copied' : 'Selected';
}

export class Playback {
  #game;
  #show;
  #open;
  #slider = /** @type {HTMLInputElement} */ (byId('slider'));

  /** @type {string[]} */
  #moves = [];

  /** @type {AbortController | null} Null while it is paused. */
  #run = null;

  /**
   * @param {Game} game
   * @param {(position: Hint, steps: number) => void} show
   * @param {(moves: string[]) => void} leave Is given the moves to play on from.
   * @param {AbortController} open It is aborted on closing.
   */
  constructor(game, show, leave, open) {
    this.#game = game;
    this.#show = show;
    this.#open = open;
    const signal = this.#signal;
    onClick('pause', () => (this.#run ? this.#pause() : this.#resume()), signal);
    onClick('back', () => this.#goTo(this.#step - 1), signal);
    onClick('forward', () => this.#goTo(this.#step + 1), signal);
    onClick('copy', copySolution, signal);
    onClick('take-over', () => leave(this.#moves.slice(0, this.#step)), signal);
    onClick('leave', () => leave(game.moves), signal);
    this.#slider.addEventListener('input', () => this.#goTo(this.#step), { signal });
    document.addEventListener('keydown', (event) => {
      const steps = STEPS_BY_KEY.get(event.key);
      if (steps && !isTyping(event) && !event.altKey) this.#goTo(this.#step + steps);
    }, { signal });
    Playback.reveal(true);
    byId('forward').focus({ preventScroll: true });
  }

  /** @param {boolean} isShown Whether its controls are, in place of the player's. */
  static reveal(isShown) {
    for (const id of ['playback', 'written']) byId(id).hidden = !isShown;
    for (const id of ['controls', 'legal']) byId(id).hidden = isShown;
    for (const id of ['controls', 'review']) byId(id).inert = isShown;
  }

  /** Whether the player has begun to follow it. */
  get isBegun() {
    return this.#step > 0 || this.#run !== null;
  }

  /** @param {AbortController} open */
  isOpenedBy(open) {
    return open === this.#open;
  }

  /** @param {string[]} moves */
  load(moves) {
    this.#moves = moves;
    const text = document.createDocumentFragment();
    for (const move of moves) text.append(text.hasChildNodes() ? ' ' : '', html('span', {}, written(move)));
    byId('solution').replaceChildren(text);
    byId('copy').textContent = 'Copy';
    this.#slider.max = String(moves.length);
    this.#goTo(0);
  }

  close() {
    this.#open.abort();
    Playback.reveal(false);
    byId('board').focus({ preventScroll: true });
  }

  get #signal() {
    return AbortSignal.any([this.#open.signal, this.#game.signal]);
  }

  get #step() {
    return this.#slider.valueAsNumber;
  }

  /** @param {number} step The slider keeps it within the solution. */
  #goTo(step) {
    this.#pause();
    this.#slider.valueAsNumber = step;
    this.#showStep().catch(tellError);
  }

  #pause() {
    this.#run?.abort();
    this.#run = null;
    byId('pause').textContent = 'Play';
  }

  #resume() {
    this.#run = new AbortController();
    byId('pause').textContent = 'Pause';
    if (this.#step === this.#moves.length) this.#slider.valueAsNumber = 0;
    this.#playOn(AbortSignal.any([this.#run.signal, this.#signal])).catch(tellError);
  }

  /** @param {AbortSignal} signal */
  async #playOn(signal) {
    const interval = Math.min(Math.max(TIME_FOR_SOLUTION / this.#moves.length, MIN_STEP_TIME), MAX_STEP_TIME);
    await this.#showStep();
    while (this.#step < this.#moves.length) {
      await pause(interval, signal);
      this.#slider.stepUp();
      await this.#showStep();
    }
    signal.throwIfAborted();
    this.#pause();
  }

  async #showStep() {
    const step = this.#step;
    const moves = this.#moves;
    const text = `${step}/${moves.length}`;
    byId('step').textContent = text;
    this.#slider.setAttribute('aria-valuetext', `${text} ${moves[step - 1] ?? ''}`);
    enable('back', step > 0);
    enable('forward', step < moves.length);
    const solution = byId('solution');
    solution.querySelector('[aria-current]')?.removeAttribute('aria-current');
    const current = solution.children[step - 1];
    current?.setAttribute('aria-current', 'step');
    solution.scrollTop = current instanceof HTMLElement ? current.offsetTop - solution.clientHeight / 2 : 0;
    const position = await this.#game.positionAfter(moves.slice(0, step));
    if (this.#signal.aborted || step !== this.#step || moves !== this.#moves) return;
    this.#show(position, step);
    // The list is in the puzzle's notation, which a player need not know.
    const coming = position.moves?.find(({ move }) => move === moves[step]);
    byId('coming').textContent = coming ? `Next: ${coming.label || coming.move}` : '';
  }
}
