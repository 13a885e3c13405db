// The page as `puzzle web` serves it. Its calls go through the gateway.

import { CutOff, isAbort, RpcError } from './api.js';
import { startPage } from './router.js';

// What a proxy answers for a server that is away.
const GATEWAY_STATUSES = [502, 503, 504];
const TOO_LARGE = 413;

/**
 * Takes a failure of the network for what it is to a player: a solver that is not there.
 * @template T
 * @param {Promise<T>} transfer
 */
async function orOutage(transfer) {
  try {
    return await transfer;
  } catch (error) {
    if (isAbort(error)) throw error;
    throw new CutOff();
  }
}

/** @param {Response} response One that is no success. It may be a proxy's own. */
async function errorIn(response) {
  const { status } = response;
  const body = await response.json().catch(() => null);
  if (status === TOO_LARGE) {
    return new RpcError({ code: 'resource_exhausted', message: 'This is too large for the server to take.' });
  }
  if (GATEWAY_STATUSES.includes(status)) return new RpcError({ code: 'unavailable' });
  if (typeof body?.code === 'string') return new RpcError(body);
  return new RpcError({ code: 'unknown', message: `The server refused this, with the status ${status}.` });
}

/**
 * @param {string} method
 * @param {object} request
 * @param {AbortSignal} signal
 */
async function post(method, request, signal) {
  const response = await orOutage(fetch(`puzzled.v1.SolverService/${method}`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify(request),
    signal,
  }));
  if (!response.ok) throw await errorIn(response);
  return response;
}

/**
 * @param {string} method
 * @param {object} request
 * @param {AbortSignal} signal
 */
async function call(method, request, signal) {
  const response = await post(method, request, signal);
  const message = await orOutage(response.json());
  signal.throwIfAborted();
  return message;
}

/**
 * @param {string} method
 * @param {object} request
 * @param {AbortSignal} signal
 */
async function* stream(method, request, signal) {
  const response = await post(method, request, signal);
  if (!response.body) return;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  for (;;) {
    const { done, value } = await orOutage(reader.read());
    if (done) throw new CutOff();
    const lines = (unfinished + value).split('\n');
    unfinished = lines.pop() ?? '';
    for (const line of lines) {
      signal.throwIfAborted();
      const message = JSON.parse(line);
      if (message.code) throw new RpcError(message);
      yield message;
      if (message.result) return;
    }
  }
}

/** @param {AbortSignal} signal */
function pack(signal) {
  return fetch('pack.json', { signal }).then((response) => response.json()).catch(() => null);
}

startPage({ call, stream, pack });
