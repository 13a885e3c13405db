// Calls puzzled from Node, on a solver's example with any NAME=VALUE changed.
//
//   npm ci
//   node client.js PREFIX/share/puzzled/proto 127.0.0.1:7117 prime-path

import { promisify } from 'node:util';
import grpc from '@grpc/grpc-js';
import loader from '@grpc/proto-loader';

/** @typedef {InstanceType<grpc.ServiceClientConstructor>} Stub */
/** @typedef {{solver: string, arguments: Record<string, string>}} Instance */

/**
 * @param {string} protoFolder
 * @param {string} address
 * @returns {Stub}
 */
function connect(protoFolder, address) {
  const options = { includeDirs: [protoFolder], longs: String, enums: String, defaults: true };
  const definitions = loader.loadSync('puzzled/v1/solver.proto', options);
  const service = /** @type {grpc.ServiceDefinition} */ (definitions['puzzled.v1.SolverService']);
  const Client = grpc.makeClientConstructor(service, 'SolverService');
  return new Client(address, grpc.credentials.createInsecure(), { 'grpc.enable_http_proxy': 0 });
}

/**
 * @param {Stub} stub
 * @param {Instance} instance
 */
async function solve(stub, instance) {
  const states = [];
  const request = { ...instance, limits: { timeout: { seconds: 10 } } };
  for await (const { progress, path, result } of stub.Solve(request)) {
    if (progress) console.log('progress: at least', progress.lowerBound, 'steps');
    for (const step of path) states.push(step.state);
    if (result?.outcome === 'OUTCOME_SOLVED') {
      console.log('solve:', result.steps, 'steps:', states.join(' '));
    } else if (result) {
      console.log('solve:', result.outcome);
    }
  }
}

/**
 * @param {Stub} stub
 * @param {Instance} instance
 */
async function hint(stub, instance) {
  const { moves } = await promisify(stub.Hint).call(stub, { ...instance, moves: [] });
  if (moves.length > 0) console.log('hint:', moves[0].move);
}

/**
 * @param {Stub} stub
 * @param {string} solver
 * @param {Buffer} file
 */
async function replay(stub, solver, file) {
  const call = stub.Replay();
  call.write({ start: { solver, format: 'lines' } });
  call.end({ input: file });
  const responses = await call.toArray();
  const { result, error } = responses.at(-1);
  if (!result.complete || Number(result.inputBytes) !== file.length) {
    throw new Error(`the replay stopped short: ${error?.message}`);
  }
  process.stdout.write('replay: ');
  for (const response of responses) process.stdout.write(response.output);
}

const [protoFolder, address, solver, ...changes] = process.argv.slice(2);
const stub = connect(protoFolder, address);
try {
  const { example } = (await promisify(stub.DescribeSolver).call(stub, { solver })).solver;
  const values = { ...example, ...Object.fromEntries(changes.map((change) => change.split(/=(.*)/s))) };
  await solve(stub, { solver, arguments: values });
  await hint(stub, { solver, arguments: values });
  const line = Object.entries(values).map(([name, value]) => `${name}="${value}"`);
  await replay(stub, solver, Buffer.from(line.join(' ')));
} catch (caught) {
  const error = /** @type {grpc.ServiceError} */ (caught);
  if (error.code === undefined) throw error;
  console.error(`error: ${grpc.status[error.code]}: ${error.details}`);
  process.exitCode = 1;
} finally {
  stub.close();
}
