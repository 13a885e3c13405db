// A form made from a solver's parameters.

import { byId, html } from './dom.js';

/** @import {Arguments, Parameter, Solver} from './messages.js' */

const LARGEST_FILE = 30 << 20;

// A text area with more is too slow to lay out.
const LONGEST_SHOWN = 100_000;

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
function readText(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader(); // Unlike File.text, it heeds a byte order mark.
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

class Field {
  #input;
  #error;
  #hold = html('input', { type: 'checkbox' });

  /** A value that is too long to show. It stands while nothing is typed. */
  #unshown = '';

  /**
   * @param {Parameter} parameter
   * @param {string} id
   */
  constructor(parameter, id) {
    const { name, help = '', choices = [], type } = parameter;
    this.parameter = parameter;
    const attributes = { id, 'aria-describedby': `${id}-help ${id}-error` };
    this.#input = choices.length > 0
      ? html('select', attributes, ...choices.map((choice) => html('option', {}, choice)))
      : html('textarea', { ...attributes, spellcheck: 'false', autocapitalize: 'off' });
    this.#error = html('p', { id: `${id}-error`, class: 'error', role: 'alert' });
    this.#hold.setAttribute('aria-label', `Hold ${name} in new levels`);
    const top = html('div', { class: 'row' },
      html('label', { for: id }, name),
      html('label', { title: 'Hold this value in new levels' }, this.#hold, ' Hold'));
    if (choices.length === 0 && type !== 'integer' && type !== 'square') top.append(...this.#fileButton());
    const note = html('p', { id: `${id}-help`, class: 'note' }, help);
    this.element = html('div', { class: 'field' }, top, this.#input, this.#error, note);
    this.#input.addEventListener('keydown', (event) => {
      const isEnter = event instanceof KeyboardEvent && event.key === 'Enter' && !event.shiftKey;
      if (!isEnter || this.#input.value.includes('\n')) return;
      event.preventDefault();
      this.#input.form?.requestSubmit();
    });
  }

  get isKept() {
    return this.#hold.checked;
  }

  get value() {
    return this.#input.value || this.#unshown;
  }

  set value(text) {
    this.#unshown = text.length > LONGEST_SHOWN ? text : '';
    this.#input.value = this.#unshown ? '' : text;
    if (!(this.#input instanceof HTMLTextAreaElement)) return;
    this.#input.rows = Math.min(text.split('\n', 8).length, 8);
    this.#input.placeholder = this.#unshown
      ? `${text.length.toLocaleString('en')} characters`
      : this.parameter.defaultValue?.slice(0, 60) ?? '';
  }

  /** @param {string} text Empty for none. */
  showError(text) {
    this.#error.textContent = text;
    this.#input.setAttribute('aria-invalid', String(text !== ''));
    if (text) this.#input.focus();
  }

  #fileButton() {
    const picker = html('input', { type: 'file', hidden: '' });
    const label = `Open a file for ${this.parameter.name}`;
    const button = html('button', { type: 'button', 'aria-label': label }, 'Open a file');
    button.addEventListener('click', () => picker.click());
    picker.addEventListener('change', async () => {
      const file = picker.files?.[0];
      if (file) await this.#open(file).catch((error) => this.showError(error.message));
      picker.value = '';
    });
    return [button, picker];
  }

  /** @param {File} file */
  async #open(file) {
    if (file.size > LARGEST_FILE) throw new Error(`${file.name} is larger than 30 MiB.`);
    const text = await readText(file);
    if (text.includes('\uFFFD') || text.includes('\0')) {
      throw new Error(`${file.name} is not in UTF-8. Save it as that, or paste its text.`);
    }
    this.value = text;
    this.showError('');
  }
}

export class Form {
  /** @type {Field[]} */
  #fields = [];
  #madeFrom = '';

  /**
   * @param {Solver} solver
   * @param {Arguments} values
   */
  fill(solver, values) {
    const { parameters = [] } = solver;
    const source = JSON.stringify([solver.name, parameters]);
    if (source !== this.#madeFrom) {
      this.#madeFrom = source;
      this.#fields = parameters.map((parameter, index) => new Field(parameter, `field-${index}`));
      byId('fields').replaceChildren(...this.#fields.map(({ element }) => element));
    }
    for (const field of this.#fields) {
      const { name, choices, defaultValue = '' } = field.parameter;
      field.value = Object.hasOwn(values, name) ? values[name] : (choices && defaultValue) ?? '';
    }
    this.showError('');
  }

  /** Those that are not left to their defaults. */
  values() {
    const given = this.#fields.filter(({ value, parameter }) => value && value !== parameter.defaultValue);
    return Object.fromEntries(given.map(({ parameter, value }) => [parameter.name, value]));
  }

  /** The values that new levels are to hold. */
  kept() {
    const ticked = this.#fields.filter(({ isKept }) => isKept);
    return Object.fromEntries(ticked.flatMap(({ parameter, value }) => {
      const kept = value || parameter.defaultValue;
      return kept === undefined ? [] : [[parameter.name, kept]];
    }));
  }

  /** @param {string} message One about a parameter begins with its name. Empty for none. */
  showError(message) {
    if (message) byId('setup').setAttribute('open', '');
    const culprit = this.#fields.find(({ parameter }) => message.startsWith(`${parameter.name}: `));
    for (const field of this.#fields) {
      field.showError(field === culprit ? message.slice(field.parameter.name.length + 2) : '');
    }
    byId('form-error').textContent = culprit ? '' : message;
  }
}
