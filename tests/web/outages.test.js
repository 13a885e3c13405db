// A page that follows its daemon and its plugins, and is wary of what comes between.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import {
  awaitMessage, awaitMoves, button, DESKTOP, follow, isFirefox, launchBrowser, openPage, PHONE, screenshot, serve,
  startDaemon, temporaryFolder, testPlugin, visit,
} from './harness.js';

let browser;
before(async () => { browser = await launchBrowser(); });
after(() => browser.close());

const outage = (page) => page.getByRole('alert').filter({ hasText: 'The solver is not answering' });

/** Resolves to the URL of a proxy, which has `refuse` answer the requests of over 2,000 bytes. */
async function startProxy(t, site, refuse) {
  const { host } = new URL(site);
  const proxy = createServer((incoming, outgoing) => {
    if (Number(incoming.headers['content-length']) > 2000) return refuse(outgoing);
    const headers = { ...incoming.headers, host, origin: `http://${host}` };
    return incoming.pipe(request(new URL(incoming.url, site), { method: incoming.method, headers }, (answer) => {
      outgoing.writeHead(answer.statusCode, answer.headers);
      answer.pipe(outgoing);
    }).on('error', () => outgoing.destroy()));
  });
  t.after(() => proxy.close().closeAllConnections());
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${proxy.address().port}/`;
}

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

test('a saved edit of rules in Python reaches the open page', async (t) => {
  const file = join(temporaryFolder(t), 'water.py');
  const rules = readFileSync(join(import.meta.dirname, '../python/puzzles/water.py'), 'utf8');
  writeFileSync(file, rules);
  const page = await openPage(t, browser, await serve(t, ['play', file, 'AAA,A']));
  await button(page, 'Pour 2>1').waitFor();
  writeFileSync(file, rules.replace('Pour', 'Tip'));
  await button(page, 'Tip 2>1').click();
  await awaitMessage(page, 'Solved in 1 move');
});

test('what was asked in an outage is answered when the daemon is back', async (t) => {
  const address = `unix:${join(temporaryFolder(t), 'socket')}`;
  let daemon = await startDaemon(t, address);
  const page = await openPage(t, browser, await serve(t, ['--server', address, 'play', 'catch-that-cow', '5', '17']), PHONE);
  await awaitMoves(page, []);
  const duringOutage = async (act) => {
    await daemon.stop();
    await outage(page).waitFor();
    await act();
    await page.getByRole('link', { name: 'puzzled' }).click({ trial: true });
    daemon = await startDaemon(t, address);
    await page.locator('#outage:empty').waitFor({ state: 'attached' });
  };
  await duringOutage(async () => {
    await page.locator('[data-move="+1"]').click();
    await button(page, 'Hint').click();
    await screenshot(page, 'outage');
  });
  await awaitMessage(page, 'The goal is 4 moves away.');
  await duringOutage(async () => {
    await button(page, 'Where did I go wrong?').click();
    await page.getByText('Facts about this level').click();
  });
  await awaitMessage(page, 'Par was lost at move 1');
  await page.locator('#analysis', { hasText: 'Par4 moves' }).waitFor();
  await duringOutage(() => button(page, 'Easy').click());
  await awaitMoves(page, []);
  assert.equal(await page.locator('#message').textContent(), '');
});

test('a plugin that leaves and comes back is played on', async (t) => {
  const plugin = join(temporaryFolder(t), 'toll.so');
  copyFileSync(testPlugin('toll'), plugin);
  const page = await openPage(t, browser, await serve(t, ['--plugin-dir', join(plugin, '..'), 'web']));
  await visit(page, 'toll');
  rmSync(plugin);
  await outage(page).waitFor();
  await page.locator('[data-move=one]').click();
  copyFileSync(testPlugin('toll'), plugin);
  await awaitMoves(page, ['one']);
  await page.locator('#outage:empty').waitFor({ state: 'attached' });
  assert.equal(await page.locator('#message').textContent(), '');
  await page.locator('[data-move=two]').click();
  await awaitMoves(page, ['one', 'two']);
});

for (const [how, refuse] of Object.entries({
  'with 413': (outgoing) => outgoing.writeHead(413, { 'Content-Type': 'text/html' }).end('<h1>Too large</h1>'),
  'by hanging up': (outgoing) => outgoing.destroy(),
})) {
  test(`a request that a proxy refuses ${how} is an error`, async (t) => {
    const page = await openPage(t, browser, await startProxy(t, await serve(t, ['web']), refuse));
    await visit(page, 'grid');
    await page.getByText('Set up your own').click();
    await page.getByRole('textbox', { name: 'map' }).fill(`S${'.'.repeat(3000)}E`);
    await button(page, 'Play this').click();
    await page.locator('#form-error', { hasText: 'too large' }).waitFor();
    await page.locator('[data-move=R]').click();
    await awaitMoves(page, ['R']);
  });
}

test('markup in a level or a link stays text', async (t) => {
  const markup = '<img/src=x/onerror=alert(1)>';
  const page = await openPage(t, browser, await serve(t, ['web']));
  await visit(page, 'graph', { edges: `a ${markup}`, from: 'a', to: markup });
  await button(page, markup).click();
  await awaitMessage(page, 'Solved in 1 move');
  await follow(page, encodeURIComponent(markup));
  await page.locator('#outage', { hasText: 'no solver is called' }).waitFor();
  assert.equal(await page.locator('#name').textContent(), markup);
  assert.equal(await page.locator('main img').count(), 0);
});

test('the page of another site can call only if its origin is listed', { skip: isFirefox && 'its driver cannot lift a security policy' }, async (t) => {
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
