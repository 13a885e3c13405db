// One worker with the engine in it, which makes one call at a time. If it crashes or gets stuck, the
// next call has a new one.

import { RpcError } from '../web/page/api.js';

/** @import {Job, Report, Start} from './worker.js' */

/**
 * @typedef {object} Call
 * @property {string} method
 * @property {string} json
 * @property {number} seconds Its time limit.
 * @property {AbortSignal} signal
 * @property {(message: any) => void} onMessage
 */

const TIME_LIMIT = 1; // As puzzled.v1.Limit.

// Silence is counted in ticks, since a page in the background is paused together with its worker.
const TICK = 100; // In milliseconds.
const TICKS_TO_STOP = 20;
const TICKS_TO_STOP_WITHOUT_TABLES = 2; // After an abort, since a new worker is quick to start.

const nodeThreads = /** @type {any} */ (globalThis).process?.getBuiltinModule?.('node:worker_threads');

/**
 * @param {string} source
 * @param {(report: Report) => void} onReport
 * @returns {{postMessage: (message: Start | Job) => void, terminate: () => unknown}}
 */
function startWorker(source, onReport) {
  const crash = { error: { code: 'internal', message: 'the engine cannot run in a worker' }, hasCrashed: true };
  if (nodeThreads) {
    const worker = new nodeThreads.Worker(source, { eval: true, execArgv: [], resourceLimits: { stackSizeMb: 16 } });
    worker.on('message', onReport).on('error', () => onReport(crash)).unref();
    return worker;
  }
  // A page that was opened from a file can start a worker only from a blob.
  const worker = new Worker(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })));
  worker.onmessage = ({ data }) => onReport(data);
  worker.onerror = () => onReport(crash);
  return worker;
}

/** @returns {{wanted: Job['wanted'], cancel: () => void}} */
function makeCanceller() {
  if (typeof SharedArrayBuffer === 'undefined') {
    const url = URL.createObjectURL(new Blob([], { type: 'text/javascript' }));
    return { wanted: url, cancel: () => URL.revokeObjectURL(url) };
  }
  const flag = new Int32Array(new SharedArrayBuffer(4));
  return { wanted: flag, cancel: () => Atomics.store(flag, 0, 1) };
}

export class Thread {
  #source;
  #start;
  #hasTables = false;
  #control = makeCanceller().wanted;

  /** @type {ReturnType<typeof startWorker> | null} */
  #worker = null;

  /** @type {(report: Report) => void} */
  #onReport = () => {};

  /** @type {Promise<unknown>} Settles when the worker is free. */
  #queue = Promise.resolve();

  /**
   * @param {string} source Of worker.js.
   * @param {Start} start
   */
  constructor(source, start) {
    this.#source = source;
    this.#start = start;
  }

  /**
   * It rejects as soon as the call is aborted, though the worker may take a moment more.
   * @param {Call} call
   * @returns {Promise<void>}
   */
  run(call) {
    const { signal } = call;
    return new Promise((resolve, reject) => {
      const abort = () => reject(signal.reason);
      if (signal.aborted) abort();
      signal.addEventListener('abort', abort);
      this.#queue = this.#queue
        .then(async () => {
          if (signal.aborted) return;
          const wasStuck = await this.#attempt(call, 0);
          if (wasStuck && !signal.aborted) await this.#attempt(call, TIME_LIMIT);
        })
        .then(resolve, reject)
        .finally(() => signal.removeEventListener('abort', abort));
    });
  }

  /** Frees its memory, with its tables. */
  stop() {
    this.#worker?.terminate();
    this.#worker = null;
    this.#hasTables = false;
  }

  /**
   * Resolves to whether the worker got stuck, and was stopped.
   * @param {Call} call
   * @param {number} limit
   * @returns {Promise<boolean>}
   */
  async #attempt({ method, json, seconds, signal, onMessage }, limit) {
    const { wanted, cancel } = makeCanceller();
    signal.addEventListener('abort', cancel);
    let watchdog;
    try {
      return await new Promise((resolve, reject) => {
        let silentTicks = 0;
        let ticksSinceAbort = 0;
        let isBuilding = false;
        /** @type {Report['error']} */
        let error;
        this.#onReport = (report) => {
          silentTicks = 0;
          isBuilding = report.isBuilding ?? isBuilding;
          this.#hasTables ||= isBuilding;
          error ??= report.error;
          if (report.response && !signal.aborted) onMessage(JSON.parse(report.response));
          if (report.hasCrashed) this.stop();
          if (!report.hasEnded && !report.hasCrashed) return;
          if (error) reject(new RpcError(error));
          resolve(false);
        };
        watchdog = setInterval(() => {
          if (isBuilding && this.#worker) return; // One that was stopped never finishes its table.
          ++silentTicks;
          if (signal.aborted) ++ticksSinceAbort;
          const patience = this.#hasTables ? TICKS_TO_STOP : TICKS_TO_STOP_WITHOUT_TABLES;
          if (silentTicks < (1000 * seconds) / TICK + TICKS_TO_STOP && ticksSinceAbort < patience) return;
          this.stop();
          resolve(true);
        }, TICK);
        this.#started().postMessage({ method, json, limit, wanted, control: this.#control });
      });
    } finally {
      clearInterval(watchdog);
      signal.removeEventListener('abort', cancel);
      cancel();
    }
  }

  #started() {
    if (this.#worker) return this.#worker;
    const worker = startWorker(this.#source, (report) => worker === this.#worker && this.#onReport(report));
    this.#worker = worker;
    worker.postMessage(this.#start);
    return worker;
  }
}
