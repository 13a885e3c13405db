// A gesture plays a move only if that move does what the gesture showed.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { drag, press, tap } from './hand.js';
import {
  awaitMessage, awaitMoves, button, DESKTOP, gameOn, launchBrowser, openPage, PHONE, rpc, screenshot, serve, SOLVERS, visit,
} from './harness.js';

let browser;
before(async () => { browser = await launchBrowser(); });
after(() => browser.close());

async function assertMoves(page, moves) {
  assert.deepEqual((await gameOn(page)).moves, moves);
}

function offered(page) {
  return page.locator('#offer button').evaluateAll((buttons) => buttons.map(({ dataset }) => dataset.move));
}

function seededRandom(seed) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

/** The cells of a game's picture, with their defaults and in numbers. */
async function cellsOf(page, game) {
  const { picture } = await rpc(page, 'Hint', { ...game, preview: true, includePicture: true });
  return picture.cells.map(({ x = 0, y = 0, width, height, kind = 'PIECE', ...look }) =>
    ({ x: Number(x), y: Number(y), width: Number(width), height: Number(height), kind: kind.replace('CELL_KIND_', ''), ...look }));
}

const isPiece = ({ kind }) => kind === 'PIECE' || kind === 'TOKEN';
const covers = (a, b) => a.x <= b.x && b.x < a.x + a.width && a.y <= b.y && b.y < a.y + a.height;

/** A piece as it is in a picture. Water is one thing with the rest of its tube. */
function thingAt(cells, piece, before) {
  const vessel = before.find((cell) => cell.kind === 'SPACE' && cell.id && covers(cell, piece));
  return cells.filter((cell) => isPiece(cell) && (vessel ? covers(vessel, cell) : cell.x === piece.x && cell.y === piece.y));
}

// On a solved cube, a sticker that moves gives way to another colour.
const STARTS = {
  twisty: [{ scramble: '' }],
  'pocket-cube': [{ scramble: '' }],
  hanoi: [{ discs: '4' }, ['AB', 'AC', 'BC', 'AB']],
  'rush-hour': [{ board: 'BBBDooCooDooCAADooooooooooooooEEEooo' }],
  sokoban: [{ level: '#######|#.____#|#_$$#_#|#.#_@_#|#_____#|#######' }, ['l']],
  'water-jugs': [{}, ['FILL(2)', 'POUR(2,1)']],
};

for (const [name, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`no gesture on one piece moves another, in any puzzle on a ${name}`, async (t) => {
    const page = await openPage(t, browser, await serve(t, ['web']), { ...device, reducedMotion: 'reduce' });
    const random = seededRandom(device.viewport.width);
    let played = 0;
    for (const solver of SOLVERS) {
      await visit(page, solver, ...STARTS[solver] ?? []);
      const start = await gameOn(page);
      const cells = await cellsOf(page, start);
      const pieces = cells.filter(isPiece);
      for (let trial = 0; trial < 16; ++trial) {
        const piece = pieces[pieces.length > 16 ? Math.floor(random() * pieces.length) : trial % pieces.length];
        const from = [piece.x + piece.width * (0.25 + random() / 2), piece.y + piece.height * (0.25 + random() / 2)];
        const angle = (Math.floor(4 * random()) + (random() - 0.5) / 2) * Math.PI / 2;
        const length = (0.7 + 2 * random()) * Math.min(piece.width, 3);
        const to = [from[0] + length * Math.cos(angle), from[1] + length * Math.sin(angle)];
        await drag(page, trial % 5 === 4 ? [from] : [from, to]);
        const game = await gameOn(page);
        await press(page, 'Escape');
        if (game.moves.join() === start.moves.join()) continue;
        ++played;
        assert.notDeepEqual(thingAt(await cellsOf(page, game), piece, cells), thingAt(cells, piece, cells),
          `${solver}: from ${from} to ${to} played ${game.moves}`);
        await page.evaluate(() => history.back());
        await awaitMoves(page, start.moves);
      }
    }
    assert.ok(played > 30, `only ${played} gestures played a move`);
  });

  test(`cars slide as far as they are dragged, and stuck ones go back, on a ${name}`, async (t) => {
    const page = await openPage(t, browser, await serve(t, ['web']), device);
    await visit(page, 'rush-hour', ...STARTS['rush-hour']);
    await drag(page, [[1.5, 2.5], [3.4, 2.6]]);
    await drag(page, [[3.5, 1.5], [5.2, 1.7]]);
    await assertMoves(page, []);
    await awaitMessage(page, 'No move does that.');
    await drag(page, [[1.5, 5.5], [3.5, 5.5], [1.8, 5.4]]);
    await drag(page, [[1.5, 5.5], [3.5, 5.5]], () => press(page, 'Escape'));
    await assertMoves(page, []);
    await drag(page, [[3.3, 1.5], [3.7, 3.7]]);
    await assertMoves(page, ['D+2']);
    await drag(page, [[0.5, 5.5], [5.9, 5.2]]);
    await assertMoves(page, ['D+2', 'E+3']);
    await tap(page, [0.5, 0.5], [4.5, 0.5]);
    await assertMoves(page, ['D+2', 'E+3', 'B+2']);

    await visit(page, 'sliding-tiles', { board: '1,2,3,4,5,6,7,0,8' });
    await drag(page, [[0.5, 0.5], [1.5, 0.5]]);
    await drag(page, [[2.5, 2.5], [2.5, 1.4]]);
    await assertMoves(page, []);
    await tap(page, [2.9, 2.1]);
    await awaitMessage(page, 'Solved in 1 move');

    await visit(page, 'klotski');
    await drag(page, [[1.5, 3.5], [1.6, 4.4], [2.6, 4.4]]);
    await assertMoves(page, ['F:DR']);
  });

  test(`a disc goes to the column that it is dropped in, or nowhere, on a ${name}`, async (t) => {
    const page = await openPage(t, browser, await serve(t, ['web']), device);
    await visit(page, 'hanoi', { discs: '4' }, ['AB']);
    await drag(page, [[4.5, 2.5], [14.5, 4.5]]);
    await drag(page, [[4.5, 4.5], [24.5, 4.5]]);
    await assertMoves(page, ['AB']);
    await tap(page, [4.5, 4.5], [24.5, 1.5]);
    await assertMoves(page, ['AB']);
    assert.deepEqual(await offered(page), ['AC']);
    await tap(page, [4.5, 2.5], [14.5, 4.5], [24.5, 1.5]);
    await assertMoves(page, ['AB']);
    await drag(page, [[8.2, 0.6], [21, -0.3]]);
    await assertMoves(page, ['AB', 'AC']);

    const moves = ['AB', 'AC', 'BC', 'AB', 'AD', 'BD', 'CA'];
    await visit(page, 'hanoi', { discs: '4' }, moves);
    await tap(page, [24.5, 4.5], [34.5, 3.5]);
    await assertMoves(page, [...moves, 'CD']);
  });

  test(`a token goes to the square that is meant, on a ${name}`, async (t) => {
    const page = await openPage(t, browser, await serve(t, ['web']), device);
    await visit(page, 'knight-moves');
    await drag(page, [[0.5, 7.5], [0.5, 6.5]]);
    await drag(page, [[4.5, 6.5], [4.8, 3.5]]);
    await tap(page, [7.5, 0.5]);
    await press(page, 'ArrowUp');
    await assertMoves(page, []);
    await drag(page, [[0.9, 7.1], [1.1, 5.9]]);
    await assertMoves(page, ['b3']);

    await visit(page, 'sokoban', { level: '#######|#@$__.#|#_____#|#######' });
    await tap(page, [3.5, 1.5]);
    await assertMoves(page, ['d', 'r', 'r', 'u']);
    await button(page, 'Undo').click();
    await assertMoves(page, []);
    await tap(page, [3.5, 1.5]);
    await drag(page, [[5.5, 1.3], [5.3, 2.9]]);
    await assertMoves(page, ['d', 'r', 'r', 'u', 'd']);

    await visit(page, 'graph');
    await page.locator('#board .cell', { hasText: 'town' }).click();
    await page.locator('#board .cell', { hasText: 'ford' }).click();
    await assertMoves(page, ['ford']);

    await visit(page, 'knight-moves', { from: '500000000000,500000000000', to: '500000000004,500000000002', width: '1000000000000', height: '1000000000000' });
    await tap(page, device === PHONE ? [8.5, 5.5] : [11.5, 8.5]);
    await assertMoves(page, ['500000000002,500000000001']);
  });

  test(`water is poured from one vessel to another, on a ${name}`, async (t) => {
    const page = await openPage(t, browser, await serve(t, ['web']), device);
    await visit(page, 'water-jugs', {}, ['FILL(2)']);
    await tap(page, [4, 4], [4, 4]);
    await assertMoves(page, ['FILL(2)']);
    await tap(page, [7, 3], [4, 4]);
    await drag(page, [[4, 4], [8.96, 4.5]]);
    await assertMoves(page, ['FILL(2)', 'POUR(2,1)', 'DROP(1)']);

    await visit(page, 'water-sort');
    await drag(page, [[1, 7], [4, 2]]);
    await tap(page, [1, 8.5], [13, 2]);
    await assertMoves(page, ['1-5']);
  });

  test(`a row of a cube turns the way that it is dragged, on a ${name}`, async (t) => {
    const page = await openPage(t, browser, await serve(t, ['web']), device);
    const turns = [
      ['twisty', [6.5, 5.5], [6.7, 3.9], 'R'],
      ['twisty', [5.5, 4.5], [7.3, 4.7], "U'"],
      ['twisty', [13.5, 6.5], [11.8, 6.3], "D'"],
      ['twisty', [5.5, 0.5], [4, 0.5], 'B'],
      ['twisty', [1.5, 6.5], [9.5, 6.5], 'D2'],
      ['twisty', [5.5, 5.5], [7.5, 5.5]],
      ['twisty', [4.5, 4.5], [6.5, 6.5]],
      ['pocket-cube', [3.5, 3.5], [3.6, 4.9], 'L'],
      ['pocket-cube', [9.5, 4.5], [10.8, 4.5], 'D'],
    ];
    for (const [solver, from, to, ...moves] of turns) {
      await visit(page, solver, { scramble: 'F' });
      await drag(page, [from, to]);
      await assertMoves(page, moves);
    }

    await visit(page, 'pocket-cube', { scramble: 'U' });
    await drag(page, [[3.5, 3.5], [3.5, 5]]);
    await drag(page, [[3.5, 3.5], [3.5, 5]]);
    await assertMoves(page, ['L2']);
    const rightFace = async (moves) => (await cellsOf(page, { ...await gameOn(page), moves })).filter(({ x }) => x === 6 || x === 7);
    assert.deepEqual(await rightFace(['L']), await rightFace([]));
  });
}

test('a click that does not show a whole move asks', async (t) => {
  const page = await openPage(t, browser, await serve(t, ['web']));
  await visit(page, 'prime-path');
  await tap(page, [1.5, 0.5]);
  await assertMoves(page, []);
  assert.deepEqual(await offered(page), ['1433', '1733', '1933']);
  await screenshot(page, 'offer');
  await press(page, 'Enter');
  await assertMoves(page, ['1433']);

  await visit(page, 'rush-hour', { board: 'ooooooooooooAAoooooooooooooooooooooo' });
  await tap(page, [5.5, 2.5]);
  await assertMoves(page, []);
  assert.deepEqual(await offered(page), ['A+4']);
});

test('a board that tilts takes swipes and keys', async (t) => {
  const rules = join(import.meta.dirname, '../python/puzzles/tilt.py');
  const page = await openPage(t, browser, await serve(t, ['play', rules]));
  await visit(page, 'tilt');
  await drag(page, [[0.5, 1.5], [2.5, 1.5]]);
  await press(page, 'ArrowRight', 'ArrowDown');
  await assertMoves(page, ['R', 'D']);
  await awaitMessage(page, 'Solved in 2 moves');
});

test('keys move the chosen car alone, count as par does, and leave a win alone', async (t) => {
  const page = await openPage(t, browser, await serve(t, ['web']));
  await visit(page, 'rush-hour', { board: 'CCooooooooooAAoBoooooBoooooooooooooo' });
  await tap(page, [0.5, 2.5]);
  await press(page, 'ArrowRight', 'ArrowRight', 'ArrowDown');
  await assertMoves(page, ['A+1']);
  await tap(page, [3.5, 2.5]);
  await press(page, 'ArrowDown', 'ArrowDown');
  await assertMoves(page, ['A+1', 'B+2']);
  assert.equal(await page.locator('#count').textContent(), '2');
  await tap(page, [1.5, 2.5]);
  await press(page, 'ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowLeft', 'ArrowUp');
  await assertMoves(page, ['A+1', 'B+2', 'A+3']);
  await awaitMessage(page, 'Solved in 3 moves');

  for (const [solver, stuck] of [['rush-hour', [1.5, 2.5]], ['klotski', [1.5, 0.5]], ['sliding-tiles', [0.5, 0.5]]]) {
    await visit(page, solver, ...STARTS[solver] ?? []);
    await tap(page, stuck);
    await press(page, 'ArrowRight');
    await assertMoves(page, []);
  }

  await visit(page, 'catch-that-cow', { from: '2', to: '5' });
  await press(page, 'ArrowRight', 'ArrowRight');
  await assertMoves(page, ['+1', '+1']);
  await button(page, '+ 1').focus();
  await press(page, 'Enter');
  await awaitMessage(page, 'Solved in 3 moves');
  await press(page, 'Enter', 'Space');
  await assertMoves(page, ['+1', '+1', '+1']);
});
