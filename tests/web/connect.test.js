// The gateway, as Connect's own client sees it.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { createFileRegistry, fromBinary } from '@bufbuild/protobuf';
import { FileDescriptorSetSchema } from '@bufbuild/protobuf/wkt';
import { Code, createClient } from '@connectrpc/connect';
import { createConnectTransport } from '@connectrpc/connect-node';
import { serve, temporaryFolder } from './harness.js';

function loadProtos(t) {
  const file = join(temporaryFolder(t), 'descriptors');
  execFileSync('protoc', ['-Iproto', '-Idaemon/rpc/standard', '--include_imports', `-o${file}`,
    'puzzled/v1/solver.proto', 'puzzled/v1/plugin.proto', 'google/rpc/error_details.proto'],
  { cwd: join(import.meta.dirname, '../..') });
  return createFileRegistry(fromBinary(FileDescriptorSetSchema, readFileSync(file)));
}

async function all(stream) {
  const messages = [];
  for await (const message of stream) messages.push(message);
  return messages;
}

for (const useBinaryFormat of [false, true]) {
  test(`unary and streaming calls in ${useBinaryFormat ? 'binary' : 'JSON'}`, async (t) => {
    const protos = loadProtos(t);
    const transport = createConnectTransport({ baseUrl: await serve(t, ['web']), httpVersion: '1.1', useBinaryFormat });
    const client = createClient(protos.getService('puzzled.v1.SolverService'), transport);
    const primes = { solver: 'prime-path', arguments: { from: '1033', to: '8179' } };

    assert.equal((await client.hint({ ...primes, moves: ['1733'] })).remaining.known.value, 5n);
    const solved = await all(client.solve(primes));
    assert.equal(solved.flatMap(({ path }) => path).length, 7);
    assert.equal(solved.at(-1).result.steps, 6n);
    const levels = await all(client.generate({ solver: 'knight-moves', count: 2000, arguments: { width: '99', height: '99' } }));
    assert.equal(levels.flatMap((part) => part.levels).length, 2000);

    const bad = { ...primes, arguments: { from: '1034', to: '8179' } };
    for (const failing of [() => client.hint(bad), () => all(client.solve(bad))]) {
      await assert.rejects(failing, (error) => {
        assert.equal(error.code, Code.InvalidArgument);
        assert.equal(error.rawMessage, 'from: 1034 is not prime');
        assert.equal(error.findDetails(protos.getMessage('google.rpc.ErrorInfo'))[0].metadata.parameter, 'from');
        return true;
      });
    }
    const endless = { solver: 'hanoi', arguments: { discs: '20' } };
    await assert.rejects(all(client.solve(endless, { timeoutMs: 300 })), { code: Code.DeadlineExceeded });
    const plugins = createClient(protos.getService('puzzled.v1.PluginService'), transport);
    await assert.rejects(plugins.listPlugins({}), { code: Code.Unimplemented });
  });
}
