// What `analyze` and `explore` say of a level.

import { call, isAbort, messageOf, retryInOutage, stream } from './api.js';
import { byId, html } from './dom.js';
import { inBackground } from './turns.js';
import { counted, describePar, formatted } from './words.js';

/** @import {Game} from './game.js' */
/** @import {Knowledge} from './knowledge.js' */
/** @import {Analysis, Distance} from './messages.js' */

const SECONDS = 4;
const MAX_BARS = 40;
const UP_TO_SYMMETRY = ', up to symmetry';

/** @param {Distance | undefined} distance */
function describeDistance(distance) {
  if (distance?.deadEnd) return 'no solution';
  if (distance?.steps === undefined) return undefined;
  const moves = counted(distance.steps, 'move');
  return distance.cost === undefined ? moves : `${moves}, cost ${formatted(distance.cost)}`;
}

/**
 * @param {Analysis} analysis
 * @param {Distance | null} par The best that any search has found.
 */
function listFacts(analysis, par) {
  const { solutions, firstMoves, bestFirstMoves, states, statesSeen, deadEnds, farthest } = analysis;
  const counting = analysis.upToSymmetry ? UP_TO_SYMMETRY : '';
  const facts = [
    ['Par', par?.limit ? describePar(par) : describeDistance(par ?? undefined)],
    ['Best solutions', par?.deadEnd ? '0' : solutions && formatted(solutions)],
    ['First moves that keep par', bestFirstMoves && `${bestFirstMoves} of ${firstMoves}`],
    [`Reachable states${counting}`, states ? formatted(states) : statesSeen && `at least ${formatted(statesSeen)}`],
    [`Dead ends${counting}`, deadEnds && formatted(deadEnds)],
    ['Farthest solvable state', par?.deadEnd ? 'none' : describeDistance(farthest?.remaining)],
  ];
  const rows = facts.flatMap(([name = '', value]) => [html('dt', {}, name), html('dd', {}, value ?? 'not known')]);
  return html('dl', {}, ...rows);
}

/**
 * @param {number[]} layers
 * @param {string} caption
 */
function drawHistogram(layers, caption) {
  const span = Math.ceil(layers.length / MAX_BARS);
  const bars = [];
  for (let first = 0; first < layers.length; first += span) {
    const part = layers.slice(first, first + span);
    const name = part.length > 1 ? `${first}–${first + part.length - 1}` : String(first);
    bars.push({ name, count: part.reduce((sum, count) => sum + count) });
  }
  const most = Math.max(...bars.map(({ count }) => count));
  const rows = bars.map(({ name, count }) => {
    const bar = html('div', { class: 'bar' });
    bar.style.width = `${(100 * count) / most}%`;
    return html('tr', {}, html('th', { scope: 'row' }, name), html('td', {}, formatted(count)), html('td', {}, bar));
  });
  return html('table', {}, html('caption', {}, caption), ...rows);
}

/**
 * @param {string} id
 * @param {(signal: AbortSignal) => Promise<Node>} make
 * @param {AbortSignal} signal
 */
async function fill(id, make, signal) {
  byId(id).replaceChildren(html('p', { class: 'note' }, 'Working it out…'));
  try {
    byId(id).replaceChildren(await inBackground((turn) => retryInOutage(() => make(turn), turn), signal));
  } catch (error) {
    if (!isAbort(error)) byId(id).replaceChildren(html('p', { class: 'error' }, messageOf(error)));
  }
}

/**
 * @param {Game} game
 * @param {AbortSignal} signal
 */
async function fetchHistogram(game, signal) {
  const counts = [];
  let isWhole = false;
  let counting = '';
  for await (const { layers = [], result } of stream('Explore', game.request(SECONDS), signal)) {
    for (const layer of layers) counts.push(Number(layer));
    isWhole = result !== undefined && !result.limit;
    if (result?.upToSymmetry) counting = UP_TO_SYMMETRY;
  }
  const extent = isWhole ? '' : ', as far as there was time for';
  return drawHistogram(counts, `Moves from the start, and the states there${counting}${extent}`);
}

/**
 * @param {Game} game
 * @param {Knowledge} knowledge
 * @param {AbortSignal} signal
 */
async function fetchFacts(game, knowledge, signal) {
  const analysis = await call('Analyze', game.request(SECONDS), signal);
  if (analysis.par) knowledge.learnPar(analysis.par);
  const list = () => listFacts(analysis, knowledge.par);
  knowledge.addEventListener('par', () => byId('analysis').replaceChildren(list()), { signal: game.signal });
  return list();
}

/**
 * @param {Game} game
 * @param {Knowledge} knowledge
 */
export function showFacts(game, knowledge) {
  fill('analysis', (signal) => fetchFacts(game, knowledge, signal), game.signal);
  fill('histogram', (signal) => fetchHistogram(game, signal), game.signal);
}
