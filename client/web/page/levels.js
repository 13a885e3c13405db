// Finds a new level of some difficulty, for a puzzle whose scale is not known.

import { stream } from './api.js';

/** @import {Arguments, Level, Solver} from './messages.js' */

// The least moves of each. A puzzle that has no such level in time gets the next number below.
export const DIFFICULTIES = { easy: 3, medium: 7, hard: 14 };
const LEAST_STEPS = [14, 10, 7, 5, 3, 1];

/**
 * @param {Solver} solver
 * @param {number} least The levels have from that many moves to twice as many.
 * @param {object} more Other fields of the request.
 * @param {AbortSignal} signal
 */
async function generate(solver, least, more, signal) {
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  const takesRange = solver.features?.includes('level-filters');
  const length = takesRange ? { stepsRange: { min: least, max: 2 * least - 1 } } : { steps: least };
  const request = { solver: solver.name, seed, limits: { timeout: '3s' }, ...length, ...more };
  /** @type {Level[]} */
  const found = [];
  for await (const { levels = [] } of stream('Generate', request, signal)) found.push(...levels);
  return found;
}

/**
 * The values that say what kind of level this is: those that the solver itself never varies, such
 * as a list of words or a metric.
 * @param {Solver} solver
 * @param {Arguments} values
 * @param {AbortSignal} signal
 */
async function valuesOfKind(solver, values, signal) {
  const samples = await generate(solver, 2, { count: 6 }, signal);
  const held = (solver.parameters ?? []).filter(({ name, defaultValue, choices }) => {
    const usual = solver.example?.[name] ?? defaultValue;
    const isVaried = samples.length === 0 ||
      samples.some((level) => (level.arguments?.[name] ?? defaultValue) !== usual);
    return Object.hasOwn(values, name) && (choices !== undefined || !isVaried);
  });
  return Object.fromEntries(held.map(({ name }) => [name, values[name]]));
}

/**
 * @param {Solver} solver
 * @param {Arguments} values Of the present level.
 * @param {Arguments} kept By the player's wish.
 * @param {number} least One of DIFFICULTIES.
 * @param {AbortSignal} signal
 * @returns {Promise<Level | undefined>}
 */
export async function findLevel(solver, values, kept, least, signal) {
  const held = { ...await valuesOfKind(solver, values, signal), ...kept };
  for (const min of LEAST_STEPS.filter((steps) => steps <= least)) {
    const [level] = await generate(solver, min, { arguments: held }, signal);
    if (level) return level;
  }
  return undefined;
}
