// A form made from a solver's parameters.

import { byId } from './dom.js';
import { Field } from './field.js';

/** @import {TryAsPack} from './field.js' */
/** @import {Arguments, Solver} from './messages.js' */

export class Form {
  /** @type {Field[]} */
  #fields = [];
  #madeFrom = '';
  #tryAsPack;

  /** @param {TryAsPack} tryAsPack Is given each file that is opened for a field. */
  constructor(tryAsPack) {
    this.#tryAsPack = tryAsPack;
  }

  /**
   * @param {Solver} solver
   * @param {Arguments} values
   */
  fill(solver, values) {
    const { parameters = [] } = solver;
    const source = JSON.stringify([solver.name, parameters]);
    if (source !== this.#madeFrom) {
      this.#madeFrom = source;
      this.#fields = parameters.map((parameter, index) => new Field(parameter, `field-${index}`, this.#tryAsPack));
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
  held() {
    const ticked = this.#fields.filter(({ isHeld }) => isHeld);
    return Object.fromEntries(ticked.flatMap(({ parameter, value }) => {
      const held = value || parameter.defaultValue;
      return held === undefined ? [] : [[parameter.name, held]];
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
