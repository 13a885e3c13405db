// One parameter in the form.

import { messageOf } from './api.js';
import { html } from './dom.js';
import { filePicker, readText } from './files.js';

/** @import {Parameter} from './messages.js' */

/** @typedef {(file: File, name: string) => Promise<boolean>} TryAsPack Returns whether it was one. */

// A text area with more is too slow to lay out.
const MAX_SHOWN_LENGTH = 100_000;

const MAX_ROWS = 40;
const COLUMNS = 28; // That fit at the usual size of type.

/**
 * Only a number or a square is sure to be one line.
 * @param {Parameter} parameter
 * @param {Record<string, string>} attributes
 */
function inputFor({ choices = [], type, list }, attributes) {
  if (choices.length > 0) return html('select', attributes, ...choices.map((choice) => html('option', {}, choice)));
  const plain = { ...attributes, spellcheck: 'false', autocapitalize: 'off', autocomplete: 'off' };
  return !list && (type === 'integer' || type === 'square') ? html('input', plain) : html('textarea', plain);
}

export class Field {
  #input;
  #error;
  #hold = html('input', { type: 'checkbox' });

  /** A value that is too long to show. It stands while nothing is typed. */
  #unshown = '';

  /**
   * @param {Parameter} parameter
   * @param {string} id
   * @param {TryAsPack} tryAsPack
   */
  constructor(parameter, id, tryAsPack) {
    const { name, help = '' } = parameter;
    this.parameter = parameter;
    const input = inputFor(parameter, { id, 'aria-describedby': `${id}-help ${id}-error` });
    this.#input = input;
    this.#error = html('p', { id: `${id}-error`, class: 'error', role: 'alert' });
    this.#hold.setAttribute('aria-label', `Hold ${name} in new levels`);
    const top = html('div', { class: 'row' },
      html('label', { for: id }, name),
      html('label', { title: 'Hold this value in new levels' }, this.#hold, ' Hold'));
    const note = html('p', { id: `${id}-help`, class: 'note' }, help);
    this.element = html('div', { class: 'field' }, top, input, this.#error, note);
    if (!(input instanceof HTMLTextAreaElement)) return;
    top.append(...this.#fileButtons(tryAsPack));
    input.addEventListener('input', () => this.#fit(input));
    input.addEventListener('keydown', (event) => {
      if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) input.form?.requestSubmit();
    });
  }

  get isHeld() {
    return this.#hold.checked;
  }

  get value() {
    return (this.#input.value || this.#unshown).replace(/[\r\n]+$/, '');
  }

  set value(text) {
    const input = this.#input;
    this.#unshown = text.length > MAX_SHOWN_LENGTH ? text : '';
    input.value = this.#unshown ? '' : text;
    if (input instanceof HTMLSelectElement) return;
    input.placeholder = this.#unshown
      ? `${text.length.toLocaleString('en')} characters`
      : this.parameter.defaultValue?.slice(0, 60) ?? '';
    if (input instanceof HTMLTextAreaElement) this.#fit(input);
  }

  /** @param {string} text Empty for none. */
  showError(text) {
    this.#error.textContent = text;
    this.#input.setAttribute('aria-invalid', String(text !== ''));
    if (text) this.#input.focus();
  }

  /**
   * One long line wraps. Rows do not, and their type shrinks until the longest fits.
   * @param {HTMLTextAreaElement} input
   */
  #fit(input) {
    const lines = input.value.split('\n', MAX_ROWS);
    const isBoard = lines.length > 1;
    input.classList.toggle('rows', isBoard);
    input.style.setProperty('--columns', String(Math.max(...lines.map(({ length }) => length), 1)));
    input.rows = isBoard ? lines.length : Math.min(Math.floor(input.value.length / COLUMNS) + 1, MAX_ROWS);
  }

  /** @param {TryAsPack} tryAsPack */
  #fileButtons(tryAsPack) {
    const { name } = this.parameter;
    const open = html('button', { type: 'button', 'aria-label': `Open a file for ${name}` }, 'Open a file');
    const picker = filePicker(open, async (file) => {
      try {
        if (!await tryAsPack(file, name)) this.value = await readText(file);
        this.showError('');
      } catch (error) {
        this.showError(messageOf(error));
      }
    });
    const clear = html('button', { type: 'button', 'aria-label': `Clear ${name}` }, 'Clear');
    clear.addEventListener('click', () => {
      this.value = '';
      this.showError('');
    });
    return [open, clear, picker];
  }
}
