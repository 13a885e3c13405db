// The player's best win of each level. A level is known by its values, whatever pack it is in.

import { readRecord, writeRecord } from './storage.js';

/** @import {Arguments, Solver} from './messages.js' */

/** @typedef {{steps: number, cost?: string}} Win */

const MAX_UNCACHED_LENGTH = 1000;

/** @type {Map<string, string>} Every level of a pack may have the same long value. */
const hashesOfLongValues = new Map();

/**
 * Two lanes in the manner of FNV-1a, since a page that is not secure has no SHA. Stored keys depend
 * on it.
 * @param {string} text
 */
function hashOf(text) {
  const known = hashesOfLongValues.get(text);
  if (known) return known;
  let low = 0x811c9dc5;
  let high = text.length;
  for (let index = 0; index < text.length; ++index) {
    low = Math.imul(low ^ text.charCodeAt(index), 0x01000193);
    high = Math.imul(high ^ low ^ (high >>> 15), 0x2c1b3c6d);
  }
  const hash = [high, low].map((lane) => (lane >>> 0).toString(16).padStart(8, '0')).join('');
  if (text.length > MAX_UNCACHED_LENGTH) hashesOfLongValues.set(text, hash);
  return hash;
}

/**
 * @param {Solver} solver
 * @param {Arguments} values
 */
export function levelKey(solver, values) {
  const defaults = new Map((solver.parameters ?? []).map(({ name, defaultValue }) => [name, defaultValue]));
  const names = Object.keys(values).filter((name) => values[name] !== defaults.get(name)).sort();
  return `${solver.name}/${hashOf(names.map((name) => `${name}=${hashOf(values[name])}`).join('&'))}`;
}

/**
 * @param {string} key From levelKey.
 * @returns {Win | null}
 */
export function bestWin(key) {
  const win = readRecord(`win/${key}`);
  return Number.isInteger(win?.steps) && /^\d*$/.test(win.cost ?? '') ? win : null;
}

/**
 * @param {Win} win
 * @param {Win} other
 */
function isBetter(win, other) {
  const saving = BigInt(other.cost ?? 0) - BigInt(win.cost ?? 0);
  return saving === 0n ? win.steps < other.steps : saving > 0n;
}

/**
 * @param {string} key
 * @param {Win} win
 */
export function recordWin(key, win) {
  const best = bestWin(key);
  if (!best || isBetter(win, best)) writeRecord(`win/${key}`, win);
}
