// Help, levels, and a page that follows its daemon and its plugins.

import assert from 'node:assert/strict';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import {
  awaitMessage, awaitMoves, build, button, DESKTOP, launchBrowser, openPage, PHONE, screenshot, serve, startDaemon,
  temporaryFolder, visit,
} from './harness.js';

let browser;
before(async () => { browser = await launchBrowser(); });
after(() => browser.close());

const testPlugin = (name) => join(build, 'tests/plugins', `${name}.so`);

test('it warns of a dead end, and finds where par was lost', async (t) => {
  const page = await openPage(t, browser, await serve(t, ['play', 'sokoban', '######|#_.$@#|#____#|######']));
  await awaitMoves(page, []);
  for (const key of ['Down', 'Up', 'Left', 'Left']) await page.keyboard.press(`Arrow${key}`);
  await awaitMessage(page, 'Dead end');
  await screenshot(page, 'dead-end');
  await button(page, 'Where did I go wrong?').click();
  await awaitMessage(page, 'Par was lost at move 1, d.');
  await button(page, 'Go back there').click();
  await awaitMoves(page, []);
});

test('the solution plays back, pauses, and follows the slider', async (t) => {
  const page = await openPage(t, browser, await serve(t, ['play', 'water-jugs']));
  await awaitMoves(page, []);
  await button(page, 'Solution').click();
  await awaitMessage(page, 'A best solution: 6 moves.');
  await page.locator('#step', { hasText: /^[1-6]\/6/ }).waitFor();
  await page.getByRole('slider').fill('2');
  await button(page, 'Play').waitFor();
  await page.getByRole('img', { name: 'The board: 3/2' }).waitFor();
  await page.keyboard.press('Control+z');
  await screenshot(page, 'playback');
  await button(page, 'Play on from here').click();
  await awaitMoves(page, ['FILL(2)', 'POUR(2,1)']);
});

test('a long search shows progress, holds up no move, and gives its best effort when stopped', async (t) => {
  const board = '17,1,20,9,16,2,22,19,14,5,15,21,0,3,24,23,18,13,12,7,10,8,6,4,11';
  const goal = Array.from({ length: 25 }, (_, tile) => tile).join();
  const page = await openPage(t, browser, await serve(t, ['play', 'sliding-tiles', board, goal]));
  await awaitMoves(page, []);
  await button(page, 'Solution').click();
  await page.locator('#search', { hasText: /at least \d+ moves; the best so far is/ }).waitFor();
  await screenshot(page, 'searching');
  await button(page, 'U').click();
  await awaitMoves(page, ['U']);
  await button(page, 'Stop').click();
  await awaitMessage(page, /^Best effort: \d+ moves. There may be a better solution/);
});

test('levels come by difficulty, from the form and from a file', async (t) => {
  const page = await openPage(t, browser, await serve(t, ['web']));
  await visit(page, 'twisty', { definition: 'pyraminx', scramble: 'R' });
  await button(page, 'Easy').click();
  await page.locator('#par', { hasText: /^[3-5]$/ }).waitFor();
  assert.match(page.url(), /definition=pyraminx/);
  await screenshot(page, 'pyraminx');
  await page.getByText('Set up your own').click();
  await page.getByRole('textbox', { name: 'definition' }).fill('skewb');
  await page.getByLabel('Hold definition').check();
  await button(page, 'Easy').click();
  await page.waitForURL(/definition=skewb/);
  await screenshot(page, 'skewb');

  await visit(page, 'prime-path');
  await page.getByText('Set up your own').click();
  const to = page.getByRole('textbox', { name: 'to', exact: true });
  await to.fill('1034');
  await to.press('Enter');
  await page.locator('.field', { has: to }).getByText('1034 is not prime').waitFor();
  await to.fill('1733');
  await button(page, 'Play this').click();
  await page.locator('#par', { hasText: /^1$/ }).waitFor();
  await page.getByText('Facts about this level').click();
  await page.locator('#analysis', { hasText: 'Reachable states1,061' }).waitFor();
  await page.locator('#histogram table').waitFor();
  const layers = await page.locator('#histogram tr').evaluateAll((rows) => rows.map((row) => Number(row.cells[1].textContent)));
  assert.deepEqual(layers.slice(0, 2), [1, 8]);
  assert.equal(layers.reduce((sum, count) => sum + count), 1061);
  await screenshot(page, 'facts');

  await visit(page, 'grid');
  await page.getByText('Set up your own').click();
  const buffer = Buffer.from('\uFEFFS#E\r\n...\r\n', 'utf16le');
  await page.locator('input[type=file]').first().setInputFiles({ name: 'map.txt', mimeType: 'text/plain', buffer });
  await page.waitForFunction(() => document.getElementById('field-0').value.startsWith('S#E'));
  await button(page, 'Play this').click();
  await page.locator('#par', { hasText: /^4$/ }).waitFor();
});

test('a large file from the command line is played, and its link holds it', async (t) => {
  const map = join(temporaryFolder(t), 'map.txt');
  const rows = Array.from({ length: 1000 }, (_, row) => (row % 2 ? '.#..' : '....').repeat(250));
  writeFileSync(map, `S${rows.join('\n').slice(1, -1)}E\n`);
  const page = await openPage(t, browser, await serve(t, ['play', 'grid', '--file', `map=${map}`]));
  await awaitMoves(page, []);
  await page.keyboard.press('ArrowRight');
  await awaitMoves(page, ['R']);
  const other = await openPage(t, browser, new URL(new URL(page.url()).hash, await serve(t, ['web'])).href);
  await other.locator('.score', { hasText: /Moves 1\s+Par 1,998/ }).waitFor();
  await screenshot(other, 'maze');
});

for (const [name, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`a plugin that is added and rebuilt while the page is open is played on a ${name}`, async (t) => {
    const folder = temporaryFolder(t);
    const page = await openPage(t, browser, await serve(t, ['--plugin-dir', folder, 'web']), device);
    copyFileSync(testPlugin('toll'), join(folder, 'toll.so'));
    await page.getByRole('link', { name: /^toll Count down/ }).click();
    await page.locator('[data-move=one]').click();
    await page.locator('#board pre', { hasText: '8' }).waitFor();

    const rebuilt = readFileSync(testPlugin('toll'), 'latin1').replace('Count down', 'Climb down');
    writeFileSync(join(folder, 'toll.so'), rebuilt, 'latin1');
    await page.locator('#summary', { hasText: 'Climb down' }).waitFor();
    await awaitMessage(page, 'The plugin was rebuilt');
    await screenshot(page, `${name}-rebuilt`);
    for (const left of ['6', '4', '2', '0']) {
      await page.locator('[data-move=two]').click();
      await page.locator('#board pre', { hasText: left }).waitFor();
    }
    await awaitMessage(page, 'Solved in 5 moves at a cost of 14, which is par!');
  });
}

test('play resumes when a stopped daemon is back', async (t) => {
  const address = `unix:${join(temporaryFolder(t), 'socket')}`;
  const daemon = await startDaemon(t, address);
  const page = await openPage(t, browser, await serve(t, ['--server', address, 'play', 'catch-that-cow', '5', '10']));
  await awaitMoves(page, []);
  await daemon.stop();
  await page.getByRole('alert').filter({ hasText: 'The solver is not answering' }).waitFor();
  await page.locator('[data-move="*2"]').click();
  await screenshot(page, 'outage');
  await startDaemon(t, address);
  await awaitMessage(page, 'Solved in 1 move');
  await page.locator('#outage:empty').waitFor({ state: 'attached' });
});

test('markup in a level or a link stays text', async (t) => {
  const markup = '<img/src=x/onerror=alert(1)>';
  const page = await openPage(t, browser, await serve(t, ['web']));
  await visit(page, 'graph', { edges: `a ${markup}`, from: 'a', to: markup });
  await button(page, markup).click();
  await awaitMessage(page, 'Solved in 1 move');
  await page.goto(new URL(`#${encodeURIComponent(markup)}`, page.url()).href);
  await page.locator('#outage', { hasText: 'no solver is called' }).waitFor();
  assert.equal(await page.locator('#name').textContent(), markup);
  assert.equal(await page.locator('main img').count(), 0);
});

test('the page of another site can call only if its origin is listed', async (t) => {
  const site = await serve(t, ['web']);
  const context = await browser.newContext({ bypassCSP: true });
  t.after(() => context.close());
  const page = await context.newPage();
  await page.goto(site);
  const callFrom = (url) => page.evaluate((gateway) => fetch(`${gateway}puzzled.v1.SolverService/ListSolvers`, {
    method: 'POST', headers: { 'Content-Type': 'application/json', 'Connect-Protocol-Version': '1' }, body: '{}',
  }).then(({ status }) => status, () => 'blocked'), url);
  assert.equal(await callFrom(await serve(t, ['web'])), 'blocked');
  assert.equal(await callFrom(await serve(t, ['web', '--allow-origin', site])), 200);
});
