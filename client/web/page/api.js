// Calls SolverService through the gateway.

/** @import {Responses} from './messages.js' */

export class RpcError extends Error {
  /** @param {{code: string, message?: string}} error As Connect writes one. */
  constructor({ code, message }) {
    super(message ?? code);
    this.code = code;
  }
}

/** @param {unknown} error */
export function isOutage(error) {
  return error instanceof RpcError && error.code === 'unavailable';
}

/** @param {unknown} error */
export function isAbort(error) {
  return error instanceof DOMException && error.name === 'AbortError';
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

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
    throw new RpcError({ code: 'unavailable', message: 'The server cannot be reached.' });
  }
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
  if (!response.ok) throw new RpcError(await orOutage(response.json()));
  return response;
}

/**
 * @template {keyof Responses} Method
 * @param {Method} method
 * @param {object} request
 * @param {AbortSignal} signal
 * @returns {Promise<Responses[Method]>}
 */
export async function call(method, request, signal) {
  const response = await post(method, request, signal);
  const message = await orOutage(response.json());
  signal.throwIfAborted();
  return message;
}

/**
 * @template {keyof Responses} Method
 * @param {Method} method
 * @param {object} request
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Responses[Method]>}
 */
export async function* stream(method, request, signal) {
  const response = await post(method, request, signal);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = '';
  while (reader) {
    const { done, value } = await orOutage(reader.read());
    if (done) return;
    const lines = (unfinished + value).split('\n');
    unfinished = lines.pop() ?? '';
    for (const line of lines) {
      signal.throwIfAborted();
      const message = JSON.parse(line);
      if (message.code) throw new RpcError(message);
      yield message;
    }
  }
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}

/**
 * Tries again for as long as the daemon is away.
 * @template T
 * @param {() => Promise<T>} attempt
 * @param {AbortSignal} signal
 */
export async function retryInOutage(attempt, signal) {
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!isOutage(error)) throw error;
    }
    await pause(500, signal);
  }
}
