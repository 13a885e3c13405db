// A game as the fragment of a URL: SOLVER/NAME=VALUE&NAME=VALUE/MOVE,MOVE, with each part
// percent-encoded. A long value is written NAME:DATA, deflated and in base 64. With no arguments at
// all, it is the solver's example. The fragment "!" is the instance that `puzzle play` was given.

/** @import {Arguments} from './messages.js' */

/** @typedef {{solver: string, values: Arguments | null, moves: string[]}} Link */

const MAX_PLAIN_LENGTH = 1000;
const MAX_VALUE_BYTES = 32 << 20;

/** @param {string} text */
async function deflated(text) {
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join('')).replaceAll('/', '_');
}

/** @param {string} data */
async function inflated(data) {
  const bytes = Uint8Array.from(atob(data.replaceAll('_', '/')), (letter) => letter.charCodeAt(0));
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate')).getReader();
  const chunks = [];
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > MAX_VALUE_BYTES) throw new RangeError('a value is too large');
    chunks.push(part.value);
  }
  return new Blob(chunks).text();
}

/**
 * The fragment before any move.
 * @param {string} solver
 * @param {Arguments} values
 */
export async function writeInstance(solver, values) {
  const pairs = [];
  for (const name of Object.keys(values).sort()) {
    const value = values[name];
    const isLong = value.length > MAX_PLAIN_LENGTH;
    const written = isLong ? `:${await deflated(value)}` : `=${encodeURIComponent(value)}`;
    pairs.push(encodeURIComponent(name) + written);
  }
  return `#${encodeURIComponent(solver)}/${pairs.join('&')}`;
}

/**
 * @param {string} instance From writeInstance.
 * @param {string[]} moves
 */
export function withMoves(instance, moves) {
  return moves.length === 0 ? instance : `${instance}/${moves.map(encodeURIComponent).join(',')}`;
}

/**
 * Puts a fragment in the address bar, if the browser will take it.
 * @param {string} fragment
 * @param {boolean} replaces
 */
export function writeHistory(fragment, replaces) {
  // In a frame, each entry would come between the player and the page before.
  const isFramed = self !== top;
  try {
    history[replaces || isFramed ? 'replaceState' : 'pushState'](null, '', fragment);
  } catch {
    // Some browsers allow only so many changes in a short time.
  }
}

/**
 * Throws if it is malformed.
 * @param {string} fragment With its #.
 * @returns {Promise<Link>}
 */
export async function readLink(fragment) {
  const text = fragment === '#!' ? await (await fetch('instance.txt')).text() : fragment.slice(1);
  const [solver, pairs, moves = ''] = text.split('/');
  const entries = [];
  for (const pair of (pairs ?? '').split('&').filter(Boolean)) {
    const [, name, mark, value] = /^([^=:]*)([=:]?)(.*)$/s.exec(pair) ?? [];
    const read = mark === ':' ? await inflated(value) : decodeURIComponent(value);
    entries.push([decodeURIComponent(name), read]);
  }
  return {
    solver: decodeURIComponent(solver),
    values: pairs === undefined ? null : Object.fromEntries(entries),
    moves: moves.split(',').filter(Boolean).map(decodeURIComponent),
  };
}
