// The solver of an exported game, behind the gateway's JSON.

import { Thread } from './thread.js';

/**
 * What engine.js of an exported folder holds. It is a plain script, since a page that was opened
 * from a file can load nothing else.
 * @typedef {object} Payload
 * @property {string} wasm Gzipped, and in base 64.
 * @property {string} worker
 * @property {string} build
 * @property {string} solver Its name.
 * @property {string[]} streams The methods that stream their responses.
 *
 * @typedef {{maxMemory?: number, maxTableMemory?: number}} Options In bytes.
 * @typedef {{signal?: AbortSignal, onMessage?: (message: any) => void}} CallOptions
 */

const MIB = 1 << 20;
const QUICK_MEMORY = 128 * MIB;
const MAX_MEMORY = 1024 * MIB;
const MAX_CALL_SECONDS = 60; // As on a daemon.

/**
 * @param {string} method
 * @param {any} request
 */
function makesNoSearch(method, request) {
  return ['ListSolvers', 'DescribeSolver', 'ListCases'].includes(method) || (method === 'Hint' && request.preview);
}

/** @param {string} packed */
async function compile(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; ++index) bytes[index] = text.charCodeAt(index);
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

/** Searches take turns on one thread. Other calls have a second, so that no move waits for a search. */
export class Engine {
  #streams;
  #quick;
  #searching;
  #open = new AbortController();

  /**
   * @param {Payload} payload
   * @param {Options} options
   */
  static async load(payload, options = {}) {
    return new Engine(payload, await compile(payload.wasm), options);
  }

  /**
   * @param {Payload} payload
   * @param {WebAssembly.Module} module
   * @param {Options} options
   */
  constructor({ worker, build, streams }, module, { maxMemory = 256 * MIB, maxTableMemory = 128 * MIB }) {
    if (![maxMemory, maxTableMemory].every((bytes) => Number.isInteger(bytes) && bytes >= 0 && bytes <= MAX_MEMORY)) {
      throw new RangeError(`maxMemory and maxTableMemory are whole numbers of bytes, up to ${MAX_MEMORY}`);
    }
    this.#streams = streams;
    this.#quick = new Thread(worker, { module, build, maxMemory: QUICK_MEMORY, maxTableMemory: 0 });
    this.#searching = new Thread(worker, { module, build, maxMemory, maxTableMemory });
  }

  /**
   * A method that streams gives an array of its messages.
   * @param {string} method
   * @param {any} request
   * @param {CallOptions} options
   */
  async call(method, request = {}, { signal, onMessage } = {}) {
    /** @type {any[]} */
    const messages = [];
    await this.send(method, request, (message) => {
      messages.push(message);
      onMessage?.(message);
    }, signal);
    return this.#streams.includes(method) ? messages : messages[0];
  }

  /**
   * As `call`, but it keeps no message.
   * @param {string} method
   * @param {any} request
   * @param {(message: any) => void} onMessage
   * @param {AbortSignal} [signal]
   */
  send(method, request, onMessage, signal) {
    const asked = parseFloat((request.limits ?? request.start?.limits)?.timeout);
    return (makesNoSearch(method, request) ? this.#quick : this.#searching).run({
      method,
      json: JSON.stringify(request),
      seconds: Math.min(asked || MAX_CALL_SECONDS, MAX_CALL_SECONDS),
      signal: signal ? AbortSignal.any([signal, this.#open.signal]) : this.#open.signal,
      onMessage,
    });
  }

  /** Aborts every call, and frees the memory. */
  close() {
    this.#open.abort(new DOMException('the solver is closed', 'AbortError'));
    this.#quick.stop();
    this.#searching.stop();
  }
}
