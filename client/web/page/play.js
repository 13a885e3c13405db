// The view of one solver: its game, and the ways to another level.

import { call, isAbort, messageOf, retryInOutage } from './api.js';
import { byId, enable, html, onClick } from './dom.js';
import { showFacts } from './facts.js';
import { Form } from './form.js';
import { Game, preview } from './game.js';
import { DIFFICULTIES, findLevel } from './levels.js';
import { writeHistory, writeInstance } from './link.js';
import { clearMessage, runSearch, tell, tellError } from './notices.js';
import { Playback } from './playback.js';
import { Shelf } from './shelf.js';
import { Table } from './table.js';
import { bestWin, levelKey, recordWin } from './wins.js';
import { formatted } from './words.js';

/** @import {Range} from './levels.js' */
/** @import {Link} from './link.js' */
/** @import {Arguments, Hint, Solver} from './messages.js' */

const MAX_LENGTH_IN_HEADING = 30;

/** Clears away the last game. */
function showNoGame() {
  for (const id of ['board', 'goal', 'moves', 'given', 'analysis', 'histogram']) byId(id).replaceChildren();
  for (const id of ['undo', 'redo', 'restart', 'hint', 'review', 'solve']) enable(id, false);
  byId('count').textContent = '0';
  byId('par').textContent = '…';
  byId('how').textContent = '';
  byId('record').hidden = true;
  Playback.reveal(false);
}

/**
 * @param {Solver} solver
 * @param {Arguments} values
 */
function showHeading(solver, values) {
  byId('summary').textContent = solver.summary ?? '';
  const given = (solver.parameters ?? []).flatMap(({ name }) => {
    const value = Object.hasOwn(values, name) ? values[name] : '';
    const isShown = value && value.length <= MAX_LENGTH_IN_HEADING;
    return isShown ? [html('li', {}, `${name} `, html('b', {}, value))] : [];
  });
  byId('given').replaceChildren(...given);
}

/** @param {string} key From levelKey. */
function showBestWin(key) {
  const win = bestWin(key);
  byId('record').hidden = !win;
  byId('best').textContent = formatted(win?.cost ?? win?.steps);
}

export class PlayView {
  #signal;
  #link;

  /** @type {Shelf} */
  #shelf;

  #form = new Form((file, name) => this.#shelf.tryAsPack(file, name));

  /** Ends the present game. */
  #atLevel = new AbortController();

  /** @type {Solver | null} */
  #solver = null;

  /** @type {{game: Game, start: Hint, table: Table, fragment: string} | null} */
  #current = null;

  #markOpen = () => {};

  /** @type {Promise<void>} Settles once the first level is shown, or refused. */
  #opening = new Promise((resolve) => { this.#markOpen = resolve; });

  /**
   * @param {Link} link
   * @param {AbortSignal} signal Closes the view.
   */
  constructor(link, signal) {
    this.name = link.solver;
    this.#link = link;
    this.#signal = signal;
    document.title = `${this.name} · puzzled`;
    this.#shelf = new Shelf((values, news) => this.#start(values, news), () => this.#form.held(), signal);
    for (const id of ['summary', 'fields']) byId(id).replaceChildren();
    for (const id of ['setup', 'facts']) byId(id).removeAttribute('open');
    showNoGame();
    clearMessage();
    for (const [id, range] of Object.entries(DIFFICULTIES)) {
      onClick(id, () => this.#newLevel(range).catch(tellError), signal);
    }
    byId('form').addEventListener('submit', (event) => {
      event.preventDefault();
      this.#submit();
    }, { signal });
    byId('facts').addEventListener('toggle', () => this.#showFacts(), { signal });
  }

  /**
   * Asks after the solver, and follows a new build of it.
   * @param {AbortSignal} signal
   */
  async refresh(signal) {
    const { solver } = await call('DescribeSolver', { solver: this.name }, signal);
    const known = this.#solver;
    if (known && known.build === solver.build) return;
    await this.#shelf.load(solver, this.#link.values);
    this.#solver = solver;
    const game = this.#current?.game;
    const link = game ? { ...this.#link, values: game.values, moves: game.moves } : this.#link;
    this.#current = null;
    this.follow(link, known ? 'The plugin was rebuilt, and this is the new build.' : '');
  }

  /**
   * Shows the game that the URL has.
   * @param {Link} link
   */
  follow(link, news = '') {
    this.#link = link;
    if (!this.#solver) return;
    this.#open(this.#solver, link, news).catch((error) => this.#refuse(error)).finally(this.#markOpen);
  }

  /**
   * @param {Solver} solver
   * @param {Link} link
   * @param {string} news
   */
  async #open(solver, link, news) {
    const values = link.values ?? this.#shelf.list.firstOpen ?? solver.example ?? {};
    const fragment = await writeInstance(solver.name, values);
    if (link !== this.#link || this.#signal.aborted) return;
    const key = levelKey(solver, values);
    this.#shelf.list.follow(key);
    if (this.#current?.fragment === fragment) {
      this.#current.table.follow(link.moves, news);
      return;
    }
    this.#atLevel.abort();
    this.#atLevel = new AbortController();
    this.#current = null;
    const game = new Game(solver, values, AbortSignal.any([this.#atLevel.signal, this.#signal]));
    this.#form.fill(solver, values);
    const start = await game.positionAfter([]);
    showNoGame();
    showHeading(solver, values);
    showBestWin(key);
    const onWin = () => {
      recordWin(key, { steps: game.moves.length, cost: game.position?.cost });
      showBestWin(key);
      this.#shelf.list.showWin(key);
    };
    const table = new Table(game, start, fragment, { known: this.#shelf.list.current, onWin, afterWin: () => this.#shelf.list.onwards });
    this.#current = { game, start, table, fragment };
    table.follow(link.moves, news);
    this.#showFacts();
  }

  /** @param {unknown} error Why the URL's level cannot be played. */
  #refuse(error) {
    if (isAbort(error)) return;
    showNoGame();
    tellError(error);
    this.#form.showError(messageOf(error));
  }

  /**
   * @param {Arguments} values
   * @param {string} news
   */
  #start(values, news) {
    writeHistory(location.hash, false); // The table writes the new level over this.
    this.follow({ solver: this.name, values, moves: [] }, news);
    byId('board').focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  async #submit() {
    const solver = this.#solver;
    if (!solver) return;
    const values = this.#form.values();
    try {
      await retryInOutage(() => preview(solver, values, [], this.#signal), this.#signal);
      this.#form.showError('');
      this.#start(values, '');
    } catch (error) {
      if (!isAbort(error)) this.#form.showError(messageOf(error));
    }
  }

  /** @param {Range} range */
  async #newLevel(range) {
    await this.#opening;
    const solver = this.#solver;
    if (!solver) return;
    const current = this.#current;
    const wish = { solver, like: current?.game.values ?? {}, start: current?.start.picture, held: this.#form.held() };
    scrollTo(0, 0);
    await runSearch('Making a level…', AbortSignal.any([this.#atLevel.signal, this.#signal]), async (signal) => {
      const level = await findLevel(wish, range, signal);
      if (!level) {
        tell('warning', 'No other level like this one was found. Try another size, or hold fewer values.');
        return;
      }
      this.#start(level.values, level.remark);
    });
  }

  #showFacts() {
    const isWanted = byId('facts').hasAttribute('open') && !byId('analysis').hasChildNodes();
    if (isWanted && this.#current) showFacts(this.#current.game, this.#current.table.knowledge);
  }
}
