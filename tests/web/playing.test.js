// Playing, by every kind of input, on a desktop and on a phone.

import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { after, before, test } from 'node:test';
import {
  awaitMessage, awaitMoves, bundledPlugins, button, DESKTOP, launchBrowser, openPage, PHONE, pixelAt, screenshot,
  serve, visit,
} from './harness.js';

let browser;
before(async () => { browser = await launchBrowser(); });
after(() => browser.close());

const SOLVERS = readdirSync(bundledPlugins).map((file) => file.replace('.so', ''));

async function drag(page, from, to) {
  await page.mouse.move(...await pixelAt(page, ...from));
  await page.mouse.down();
  await page.mouse.move(...await pixelAt(page, ...to), { steps: 4 });
  await page.mouse.up();
}

async function click(page, x, y) {
  await page.mouse.click(...await pixelAt(page, x, y));
}

for (const [name, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`every bundled puzzle is played to a win on a ${name}`, async (t) => {
    const page = await openPage(t, browser, await serve(t, ['web']), device);
    await page.waitForFunction((count) => document.querySelectorAll('#cards svg .camera').length === count, SOLVERS.length);
    await screenshot(page, `${name}-gallery`);
    for (const solver of SOLVERS) {
      await page.getByRole('link', { name: new RegExp(`^${solver} `) }).click();
      const par = Number(await page.locator('#par', { hasText: /^\d+$/ }).textContent());
      const moves = [];
      while (moves.length < par) {
        await awaitMoves(page, moves);
        await button(page, 'Hint').click();
        const advised = page.locator('#moves .advised');
        moves.push(await advised.getAttribute('data-move'));
        if (moves.length === 2) await screenshot(page, `${name}-${solver}`);
        await (device.hasTouch ? advised.tap() : advised.click());
      }
      await awaitMessage(page, `Solved in ${par} moves, which is par!`);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), solver);
      await page.getByRole('link', { name: 'puzzled' }).click();
    }
  });
}

test('a hint is marked on the board and among the moves', async (t) => {
  const page = await openPage(t, browser, await serve(t, ['play', 'rush-hour', 'LooIHHLooIEoJoAAEKJBBDoKCCGDFFooGooo']));
  await awaitMoves(page, []);
  await button(page, 'Hint').click();
  await awaitMessage(page, 'The goal is 7 moves away.');
  assert.equal(await page.locator('#board .ghost').count(), 1);
  assert.equal(await page.getByRole('button', { name: /^advised/ }).count(), 1);
  await screenshot(page, 'readme');
});

test('clicks and drags mean the moves that they look like', async (t) => {
  const page = await openPage(t, browser, await serve(t, ['web']));
  await visit(page, 'rush-hour', { board: 'ooooooooooooAAoBoooooBoooooooooooooo' });
  await drag(page, [3.5, 2.5], [3.5, 4.4]);
  await awaitMoves(page, ['B+2']);
  await click(page, 0.5, 2.5);
  await click(page, 5.3, 2.5);
  await awaitMessage(page, 'Solved in 2 moves');

  await visit(page, 'knight-moves');
  await click(page, 1.5, 5.5);
  await awaitMoves(page, ['b3']);

  await visit(page, 'sliding-tiles', { board: '1,2,3,4,5,6,7,0,8' });
  const tile = await page.locator('#board .cell', { hasText: '8' }).elementHandle();
  await click(page, 2.5, 2.5);
  await awaitMessage(page, 'Solved in 1 move');
  assert.equal(await tile.evaluate((glided) => glided.isConnected && glided.style.transform), 'translate(100px, 200px)');

  await visit(page, 'prime-path');
  await click(page, 1.5, 0.5);
  await screenshot(page, 'offer');
  assert.deepEqual(await page.locator('#offer button').allTextContents(), ['1433', '1733', '1933']);
  await page.keyboard.press('Enter');
  await awaitMoves(page, ['1433']);

  await visit(page, 'graph');
  await page.locator('#board .cell', { hasText: 'ford' }).click();
  await awaitMoves(page, ['ford']);

  await visit(page, 'hanoi', { discs: 1, pegs: 3 });
  await drag(page, [1.5, 1.5], [9.5, 0.5]);
  await awaitMessage(page, 'Solved in 1 move');

  // The top right sticker of the front face goes to the top face.
  await visit(page, 'twisty', { scramble: '' });
  await drag(page, [6.5, 4.5], [6.5, 0.5]);
  await awaitMoves(page, ['R']);

  // Where colours repeat, a chance match must not hide the move that was meant.
  await visit(page, 'twisty', { scramble: "R U F' D2 L B" });
  await drag(page, [4.5, 4.5], [6.5, 4.5]);
  await page.locator('#offer [data-move=F]').waitFor();
});

test('a swipe moves the token, and a huge board shows the part in play', async (t) => {
  const page = await openPage(t, browser, await serve(t, ['web']), PHONE);
  await visit(page, 'grid');
  const session = await page.context().newCDPSession(page);
  for (const [type, at] of [['touchStart', [5, 1]], ['touchMove', [5, 2]], ['touchMove', [5, 4]], ['touchEnd']]) {
    const [x, y] = at ? await pixelAt(page, ...at) : [];
    await session.send('Input.dispatchTouchEvent', { type, touchPoints: at ? [{ x, y }] : [] });
  }
  await awaitMoves(page, ['D']);

  await visit(page, 'knight-moves', { from: '500000000000,500000000000', to: '500000000004,500000000002', width: 1e12, height: 1e12 });
  await screenshot(page, 'huge');
  await page.touchscreen.tap(...await pixelAt(page, 8.5, 5.5));
  await awaitMoves(page, ['500000000002,500000000001']);
});

test('the keyboard alone plays, undoes and redoes', async (t) => {
  const page = await openPage(t, browser, await serve(t, ['web']));
  await visit(page, 'sokoban', { level: '#######|#@_$_.#|#_____#|#######' });
  for (const key of ['Right', 'Right', 'Down']) await page.keyboard.press(`Arrow${key}`);
  await awaitMoves(page, ['r', 'R', 'd']);
  await page.keyboard.press('Control+z');
  await awaitMoves(page, ['r', 'R']);
  await page.keyboard.press('Control+Shift+z');
  await awaitMoves(page, ['r', 'R', 'd']);
  while (await page.evaluate(() => document.activeElement.dataset.move) !== 'u') await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await page.keyboard.press('ArrowRight');
  await awaitMessage(page, 'Solved in 5 moves, which is 2 over par');
  assert.match(await page.getByRole('img', { name: 'The board' }).getAttribute('aria-label'), /@\*#/);
});

test('the URL holds the game through Back, Forward and a reload', async (t) => {
  const page = await openPage(t, browser, await serve(t, ['play', 'catch-that-cow', '5', '17', 'walk=3']));
  await page.locator('[data-move="*2"]').click();
  await awaitMoves(page, ['*2']);
  await page.locator('[data-move="+1"]').click();
  await awaitMoves(page, ['*2', '+1']);
  await page.goBack();
  await awaitMoves(page, ['*2']);
  await page.goForward();
  await awaitMoves(page, ['*2', '+1']);
  await page.reload();
  await awaitMoves(page, ['*2', '+1']);
  await page.locator('.score', { hasText: /Cost 4\s+Par 8/ }).waitFor();
  await button(page, 'Restart').click();
  await awaitMoves(page, []);

  await page.goto(`${page.url()}/-1,sideways,-1`);
  await awaitMessage(page, 'Move 2, sideways, is not legal');
  await awaitMoves(page, ['-1']);
  await page.goto(new URL('#grid/map:damaged', page.url()).href);
  await page.getByText('That link is damaged').waitFor();
});
