// The view of all the solvers, each with a picture of its example.

import { call, isAbort, retryInOutage } from './api.js';
import { Board } from './board.js';
import { byId, html } from './dom.js';
import { preview } from './game.js';

/** @import {Solver} from './messages.js' */

/** @typedef {{element: HTMLElement, shown: AbortController}} Card */

/**
 * @param {Solver} solver
 * @param {AbortSignal} viewSignal
 * @returns {Card}
 */
function makeCard(solver, viewSignal) {
  const shown = new AbortController();
  const signal = AbortSignal.any([shown.signal, viewSignal]);
  const frame = html('div', { 'aria-hidden': 'true' });
  const board = new Board(frame);
  retryInOutage(() => preview(solver, solver.example ?? {}, [], signal), signal).then(
    ({ picture, state }) => board.show(picture, state),
    (error) => {
      if (!isAbort(error)) board.show(undefined, 'No picture');
    });
  const link = html('a', { href: `#${encodeURIComponent(solver.name)}` },
    frame, html('h2', {}, solver.name), html('p', { class: 'note' }, solver.summary ?? ''));
  return { element: html('li', {}, link), shown };
}

export class GalleryView {
  name = '';
  #signal;

  /** @type {Map<string, Card>} By name and build. */
  #cards = new Map();

  /** @param {AbortSignal} signal Closes the view. */
  constructor(signal) {
    this.#signal = signal;
    document.title = 'puzzled';
    byId('cards').replaceChildren();
  }

  /**
   * Follows the solvers that come, go or change. The other cards stay, and so keep the focus.
   * @param {AbortSignal} signal
   */
  async refresh(signal) {
    const { solvers = [] } = await call('ListSolvers', {}, signal);
    const cards = new Map(solvers.map((solver) => {
      const key = `${solver.name} ${solver.build}`;
      return [key, this.#cards.get(key) ?? makeCard(solver, this.#signal)];
    }));
    for (const [key, card] of this.#cards) {
      if (cards.has(key)) continue;
      card.shown.abort();
      card.element.remove();
    }
    const list = byId('cards');
    for (const [index, { element }] of [...cards.values()].entries()) {
      if (list.children[index] !== element) list.insertBefore(element, list.children[index] ?? null);
    }
    this.#cards = cards;
  }

  follow() {} // Its URL holds nothing.
}
