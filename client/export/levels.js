// Reads a game's pack, and works out beforehand what a phone would be slow to find.

import { readFileSync } from 'node:fs';
import { parse } from 'node:path';
import { RpcError } from '../web/page/api.js';

/** @import {Engine} from './engine.js' */
/** @import {Arguments, Solver} from '../web/page/messages.js' */
/** @import {Pack, PackedLevel} from '../web/page/pack.js' */

/** @typedef {{path: string, format: string, held: Arguments, seconds: number}} PackRequest */

// A solution that took longer than this to find is kept too.
const QUICK_SEARCH = 100; // In milliseconds.
const MAX_KEPT_STEPS = 10_000;

/**
 * @param {Engine} engine
 * @param {Arguments} values
 * @param {number} seconds
 * @returns {Promise<Pick<PackedLevel, 'par' | 'solution'>>}
 */
async function workOut(engine, values, seconds) {
  const begin = performance.now();
  const request = { arguments: values, limits: { timeout: `${seconds}s` }, maxPathSteps: MAX_KEPT_STEPS, bestEffort: true };
  const messages = await engine.call('Solve', request);
  const { outcome, steps, cost, limit, lowerBound, best } = messages.at(-1).result;
  if (outcome === 'OUTCOME_UNSOLVABLE') return { par: { deadEnd: true } };
  const par = limit ? { limit, lowerBound } : { steps, cost };
  const found = limit ? best : { steps, cost, path: messages.flatMap((/** @type {any} */ { path = [] }) => path) };
  if (!found?.path.length || performance.now() - begin < QUICK_SEARCH) return { par };
  const path = found.path.map((/** @type {any} */ step) => ({ move: step.move, cost: step.cost }));
  return { par, solution: { steps: found.steps, cost: found.cost, path } };
}

/**
 * @param {Engine} engine
 * @param {Solver} solver
 * @param {PackRequest} request
 * @param {(text: string) => void} say
 * @returns {Promise<Pack>}
 */
export async function makePack(engine, solver, { path, format, held, seconds }, say) {
  const input = readFileSync(path).toString('base64');
  const listing = await engine.call('ListCases', { input, format, arguments: held }).catch((error) => {
    const advice = error.message.startsWith('format: the file') ? ' with --format' : '';
    throw Object.assign(error, { message: `${path}: ${error.message}${advice}` });
  });
  if (listing.at(-1).result.limit) throw new Error(`${path}: it is too large to read within a game's limits`);
  const cases = listing.flatMap((/** @type {any} */ { cases: some = [] }) => some);
  const bad = cases.filter((/** @type {any} */ { error }) => error);
  for (const { line, error } of bad) say(`${path}: line ${line}: ${error}`);
  if (bad.length > 0) throw new RpcError({ code: 'invalid_argument', message: 'nothing was written, since a level cannot be played' });
  const levels = [];
  for (const { line, title, arguments: own } of cases) {
    if (process.stderr.isTTY) process.stderr.write(`par of level ${levels.length + 1} of ${cases.length}\r`);
    const known = await workOut(engine, { ...held, ...own }, seconds);
    if (process.stderr.isTTY) process.stderr.clearLine(0);
    const place = `${path}: line ${line}: level ${levels.length + 1}`;
    if (known.par?.deadEnd) say(`${place} has no solution`);
    if (known.par?.limit) say(`${place} has no proved par${known.solution ? ', but has a solution' : ''}; a longer --timeout may help`);
    levels.push({ title, arguments: own, ...known });
  }
  return { solver: solver.name, name: parse(path).name, held, levels };
}
