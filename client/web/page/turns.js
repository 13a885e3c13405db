// Where searches take turns, those that the player has not asked for give way to those that were.

import { isAbort, transport } from './api.js';

let askedSearches = 0;
let background = new AbortController();
const quiet = new EventTarget();

/**
 * @template T
 * @param {() => Promise<T>} search
 */
export async function inForeground(search) {
  ++askedSearches;
  background.abort();
  background = new AbortController();
  try {
    return await search();
  } finally {
    --askedSearches;
    if (askedSearches === 0) quiet.dispatchEvent(new Event('quiet'));
  }
}

/**
 * If it has to give way, it starts again afterwards.
 * @template T
 * @param {(signal: AbortSignal) => Promise<T>} search
 * @param {AbortSignal} signal
 */
export async function inBackground(search, signal) {
  if (!transport.searchesTakeTurns) return search(signal);
  for (;;) {
    while (askedSearches > 0) await new Promise((resolve) => quiet.addEventListener('quiet', resolve, { once: true }));
    try {
      return await search(AbortSignal.any([signal, background.signal]));
    } catch (error) {
      if (!isAbort(error) || signal.aborted) throw error;
    }
  }
}
