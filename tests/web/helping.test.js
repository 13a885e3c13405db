// Hints, solutions, dead ends and facts.

import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { press } from './hand.js';
import {
  awaitMessage, awaitMoves, button, gameOn, launchBrowser, openPage, rpc, screenshot, serve, visit,
} from './harness.js';

let browser;
before(async () => { browser = await launchBrowser(); });
after(() => browser.close());

// Its par is out of reach.
const HARD_BOARD = {
  board: '17,1,20,9,16,2,22,19,14,5,15,21,0,3,24,23,18,13,12,7,10,8,6,4,11',
  goal: Array.from({ length: 25 }, (_, tile) => tile).join(),
};

test('it finds where par was lost', async (t) => {
  const page = await openPage(t, browser, await serve(t, ['play', 'sokoban', '######|#_.$@#|#____#|######']));
  await awaitMoves(page, []);
  await press(page, 'ArrowDown', 'ArrowUp');
  await awaitMoves(page, ['d', 'u']);
  await button(page, 'Where did I go wrong?').click();
  await awaitMessage(page, 'Par was lost at move 1, d.');
  await button(page, 'Go back there').click();
  await awaitMoves(page, []);
});

test('from a dead end, Undo and the review go to the fatal move, though par is not known', async (t) => {
  const floor = `#${'_'.repeat(22)}#`;
  const boxes = `#__${'$_'.repeat(9)}__#`;
  const goals = `#__${'.'.repeat(18)}__#`;
  const level = ['#'.repeat(24), floor, boxes, `#@${'_'.repeat(21)}#`, boxes, floor, boxes, floor, boxes, floor, goals, goals, floor, '#'.repeat(24)];
  const page = await openPage(t, browser, await serve(t, ['web']));
  const moves = ['r', 'r', 'U', 'd', 'l', 'r', 'l'];
  await visit(page, 'sokoban', { level: level.join('|') }, moves);
  await awaitMessage(page, 'Dead end: it has had no solution since move 3.');
  assert.doesNotMatch(await page.locator('#par').textContent(), /^\d+$/);
  await screenshot(page, 'dead-end');
  await button(page, 'Where did I go wrong?').click();
  await awaitMessage(page, 'The game was lost at move 3, U.');
  await page.locator('#undo').click();
  await awaitMoves(page, ['r', 'r']);
});

test('the solution is written out, and waits for the player', async (t) => {
  const page = await openPage(t, browser, await serve(t, ['play', 'water-jugs']));
  await awaitMoves(page, []);
  await button(page, 'Solution').click();
  await awaitMessage(page, 'A best solution: 6 moves.');
  const text = await page.locator('#solution').textContent();
  assert.equal((await rpc(page, 'Verify', { solver: 'water-jugs', moves: text.split(' ') })).verdict, 'VERDICT_SOLVED');
  await button(page, 'Copy').click();
  assert.equal(await page.evaluate(() => getSelection().toString()), text);
  assert.equal(await page.locator('#pause').textContent(), 'Play');
  assert.equal(await page.locator('#step').textContent(), '0/6');
  for (const name of ['Next', 'Next', 'Next', 'Previous']) await button(page, name).click();
  await page.getByRole('img', { name: 'The board: 3/2' }).waitFor();
  assert.equal(await page.locator('#solution [aria-current]').textContent(), 'POUR(2,1)');
  assert.match(await page.locator('#coming').textContent(), /^Next: Empty /);
  await screenshot(page, 'playback');
  await button(page, 'Play').click();
  await page.locator('#step', { hasText: '6/6' }).waitFor();
  await page.getByRole('slider').fill('2');
  await press(page, 'Control+z');
  await button(page, 'Play on from here').click();
  await awaitMoves(page, ['FILL(2)', 'POUR(2,1)']);
});

test('a hard level has its first answer while the search goes on, and no hint lengthens the way', async (t) => {
  const page = await openPage(t, browser, await serve(t, ['web']));
  await visit(page, 'sliding-tiles', HARD_BOARD);
  await button(page, 'Solution').click();
  await awaitMessage(page, /^Best effort: \d+ moves. There may be a better solution/);
  await page.locator('#search', { hasText: /at least \d+ moves; the best so far is/ }).waitFor();
  await screenshot(page, 'searching');
  let left = await page.locator('#solution span').count();
  await button(page, 'Back to my game').click();

  // With no more searches to be had, the hints can only come from what is known.
  await page.route('**/StreamHint', () => {});
  for (let played = 0; played < 5; ++played) {
    await gameOn(page);
    await button(page, 'Hint').click();
    await awaitMessage(page, 'Best effort: a way of');
    const way = Number(/\d+/.exec(await page.locator('#message span').textContent()));
    assert.ok(way <= left, `${way} after ${left}`);
    left = way - 1;
    await page.locator('#message button').click();
  }
  assert.equal((await gameOn(page)).moves.length, 5);
  await button(page, 'Hint').click();
  await page.locator('#moves .advised').waitFor();
  await page.locator('#moves button:not(.advised)').first().click();
  await gameOn(page);
  await button(page, 'Hint').click();
  await awaitMessage(page, `Best effort: a way of ${left + 1} moves`);
});

test('the facts have what the header has', async (t) => {
  const page = await openPage(t, browser, await serve(t, ['web']));
  await visit(page, 'prime-path');
  await page.getByText('Facts about this level').click();
  await page.locator('#analysis', { hasText: 'Reachable states1,061' }).waitFor();
  await page.locator('#histogram table').waitFor();
  const layers = await page.locator('#histogram tr').evaluateAll((rows) => rows.map((row) => Number(row.cells[1].textContent)));
  assert.deepEqual(layers.slice(0, 2), [1, 8]);
  assert.equal(layers.reduce((sum, count) => sum + count), 1061);
  await screenshot(page, 'facts');

  await visit(page, 'klotski');
  await page.getByText('Facts about this level').click();
  await page.locator('#analysis', { hasText: 'Reachable states, up to symmetry25,955' }).waitFor();
  await page.locator('#histogram caption', { hasText: 'up to symmetry' }).waitFor();

  await visit(page, 'sliding-tiles', HARD_BOARD);
  await page.getByText('Facts about this level').click();
  await page.waitForFunction(() => {
    const par = document.getElementById('par').textContent;
    return par.startsWith('at least') && document.querySelector('#analysis dd')?.textContent === par;
  });
});
