// `puzzle export`, and its solver.js in Node. PUZZLED_EXPORT_ALL=1 compares every bundled puzzle
// with the daemon, which takes several minutes.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { exportGame, loadSolver, tutorialsFirstPlugin } from './exported.js';
import { callGateway, run, serve, SOLVERS, temporaryFolder } from './harness.js';

const FIFTEEN = '14,1,9,6,4,8,12,5,7,2,3,0,10,11,13,15';
const HARD_FIFTEEN = '15,14,13,12,11,10,9,8,7,6,5,4,3,1,2,0';

const withoutWork = (answer) => JSON.parse(JSON.stringify(answer, (key, value) => (['build', 'statistics'].includes(key) ? undefined : value)));

function writeRules(t, change) {
  const rules = join(temporaryFolder(t), 'plugin.cc');
  writeFileSync(rules, change(tutorialsFirstPlugin()));
  return rules;
}

for (const name of process.env.PUZZLED_EXPORT_ALL ? SOLVERS : ['rush-hour']) {
  test(`${name} answers as the daemon does`, async (t) => {
    const solver = await loadSolver(t, await exportGame(t, name));
    const gateway = await serve(t, ['web']);
    const { example } = (await solver.call('DescribeSolver')).solver;
    const moves = (await solver.call('Solve', { arguments: example })).flatMap(({ path = [] }) => path).slice(1).map(({ move }) => move);
    assert.ok(moves.length > 0);
    const calls = [
      ['Hint', { arguments: example, includePicture: true }],
      ['Hint', { arguments: example, moves: moves.slice(0, -1) }],
      ['Verify', { arguments: example, moves }],
    ];
    for (const [method, request] of calls) {
      const expected = await callGateway(gateway, method, { solver: name, ...request });
      assert.equal(expected.code, undefined, expected.message);
      assert.deepEqual(withoutWork(await solver.call(method, request)), withoutWork(expected));
    }
    await assert.rejects(solver.call('Hint', { arguments: { unknown: '1' } }), { code: 'invalid_argument' });
  });
}

test('tables are built, a search can be stopped, and running out is a limit', async (t) => {
  const folder = await exportGame(t, 'sliding-tiles');
  const solver = await loadSolver(t, folder);
  const stopper = new AbortController();
  const hard = { arguments: { board: HARD_FIFTEEN } };
  await assert.rejects(solver.call('Solve', hard, { signal: stopper.signal, onMessage: () => stopper.abort() }), { name: 'AbortError' });

  const request = { arguments: { board: FIFTEEN }, bestOnly: true };
  const expected = await callGateway(await serve(t, ['web']), 'Hint', { solver: 'sliding-tiles', ...request });
  assert.equal((await solver.call('Hint', request)).remaining.steps, expected.remaining.steps);

  await assert.rejects(loadSolver(t, folder, { maxMemory: -1 }), RangeError);
  const small = await loadSolver(t, folder, { maxMemory: 8 << 20 });
  const { result } = (await small.call('Solve', { ...hard, strategy: 'hashed-bfs' })).at(-1);
  assert.equal(result.limit, 'LIMIT_MEMORY');
});

test('Node ends if the solver is closed while it builds a table', () => {
  const worker = `
    const { parentPort } = process.getBuiltinModule('node:worker_threads');
    parentPort.on('message', () => parentPort.postMessage({ isBuilding: true, response: '{}' }));`;
  const program = `
    import { Engine } from ${JSON.stringify(new URL('../../client/export/engine.js', import.meta.url))};
    const engine = new Engine({ worker: ${JSON.stringify(worker)}, streams: [] }, null, {});
    await engine.call('Solve', {}, { onMessage: () => engine.close() }).catch((error) => console.log(error.name));`;
  const { status, stdout, stderr } = spawnSync(process.execPath, ['--input-type=module', '--eval', program], { encoding: 'utf8', timeout: 30_000 });
  assert.deepEqual([status, stdout], [0, 'AbortError\n'], stderr);
});

test('rules that crash, spin or hoard end only their own call', async (t) => {
  const mischief = `
    if (target == 7) std::abort();
    for (volatile bool spin = target == 8; spin;) continue;
    static std::vector<std::string> hoard;
    while (target == 9) hoard.emplace_back(1 << 24, 'x');
    const auto [x, y]`;
  const solver = await loadSolver(t, await exportGame(t, writeRules(t, (text) => text.replace('const auto [x, y]', mischief))));
  const solve = async (target) => {
    const messages = await solver.call('Solve', { arguments: { a: '3', b: '5', target }, limits: { timeout: target === '8' ? '0.1s' : '30s' } });
    return messages.at(-1).result;
  };
  await assert.rejects(solve('7'), { code: 'internal', message: /crashed/ });
  assert.equal((await solve('8')).limit, 'LIMIT_TIME');
  assert.equal((await solve('9')).limit, 'LIMIT_MEMORY');
  assert.equal((await solve('4')).steps, '6');
});

test("a mistake in the rules is shown with the author's line, and nothing is written", async (t) => {
  const rules = writeRules(t, (text) => text.replace('int b = 5;', 'int b = five;'));
  const folder = join(temporaryFolder(t), 'site');
  const { status, err } = await run(t, ['export', rules, '--out', folder]);
  assert.equal(status, 2);
  assert.ok(err.includes(`${rules}:10:`), err);
  assert.equal(existsSync(folder), false);
});

test('a pack with a level that cannot be played is refused', async (t) => {
  const levels = join(temporaryFolder(t), 'pack.txt');
  writeFileSync(levels, 'LooIHHLooIEoJoAAEKJBBDoKCCGDFFooGooo\nLooIHH\n');
  const folder = join(temporaryFolder(t), 'site');
  const { status, err } = await run(t, ['export', 'rush-hour', '--levels', levels, '--out', folder]);
  assert.equal(status, 2);
  assert.match(err, /line 2: board: it must have 36 characters, not 6/);
  assert.equal(existsSync(folder), false);
});

test('the types accept a right call, and refuse a wrong one', async (t) => {
  const folder = await exportGame(t, 'rush-hour');
  const check = (request) => {
    const file = join(folder, 'game.ts');
    writeFileSync(file, `import { load } from './solver.js';\n(await (await load()).call('Hint', ${request})).remaining?.steps;\n`);
    const tsc = join(import.meta.dirname, 'node_modules/.bin/tsc');
    return spawnSync(tsc, ['--noEmit', '--strict', '--target', 'es2022', '--module', 'nodenext', file], { cwd: folder, encoding: 'utf8' }).stdout;
  };
  assert.equal(check("{ moves: ['A+1'] }"), '');
  assert.match(check("{ moves: 'A+1' }"), /not assignable/);
});
