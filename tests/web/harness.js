// Real programs and a real browser, for the tests. PUZZLED_BUILD names the build folder, and
// PUZZLED_SCREENSHOTS may name one to save pictures in.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';

export const build = process.env.PUZZLED_BUILD ?? join(import.meta.dirname, '../../build');
export const bundledPlugins = join(build, 'lib/puzzled/plugins');

export const DESKTOP = { viewport: { width: 1280, height: 800 }, colorScheme: 'light' };
export const PHONE = {
  viewport: { width: 375, height: 740 }, deviceScaleFactor: 2, colorScheme: 'dark', hasTouch: true, isMobile: true,
};

export function temporaryFolder(test) {
  const folder = mkdtempSync(join(tmpdir(), 'puzzled-test-'));
  test.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

function start(test, program, args, stdio) {
  const env = { ...process.env, XDG_CACHE_HOME: join(build, 'tests/cache'), BROWSER: 'true' };
  const child = spawn(join(build, 'bin', program), args, { stdio, env });
  const ended = once(child, 'exit');
  const stop = () => {
    child.kill('SIGKILL');
    return ended;
  };
  test.after(stop);
  return { child, stop };
}

/** Resolves to the URL that `puzzle` prints. */
export async function serve(test, args) {
  const { child } = start(test, 'puzzle', [...args, '--listen', '127.0.0.1:0'], ['ignore', 'pipe', 'inherit']);
  for await (const line of createInterface(child.stdout)) return line;
  throw new Error('puzzle printed no URL');
}

export async function startDaemon(test, address) {
  const { child, stop } = start(test, 'puzzled', ['--listen', address], ['ignore', 'ignore', 'pipe']);
  const log = createInterface(child.stderr);
  await new Promise((resolve) => log.on('line', (line) => line.includes('listening') && resolve()));
  return { stop };
}

export function launchBrowser() {
  const executablePath = process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium')).find(existsSync);
  return chromium.launch({ executablePath, args: ['--disable-quic'] });
}

/** The test fails if the page throws, breaks its security policy or calls on another host. */
export async function openPage(test, browser, url, device = DESKTOP) {
  const context = await browser.newContext(device);
  const page = await context.newPage();
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on('console', (message) => /Content.Security.Policy|Trusted/i.test(message.text()) && faults.push(message.text()));
  page.on('request', (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin) faults.push(request.url());
  });
  test.after(async () => {
    await context.close();
    if (faults.length > 0) throw new Error(faults.join('\n'));
  });
  page.setDefaultTimeout(60_000);
  await page.goto(url);
  return page;
}

export async function screenshot(page, name) {
  const folder = process.env.PUZZLED_SCREENSHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`), animations: 'disabled' });
}

export function button(page, name) {
  return page.getByRole('button', { name, exact: true });
}

export function awaitMessage(page, text) {
  return page.locator('#message', { hasText: text }).waitFor();
}

/** Waits until the page has settled after just these moves. */
export async function awaitMoves(page, moves) {
  const ending = moves.length === 0 ? /^#[^/]*\/[^/]*$/ : `/${moves.map(encodeURIComponent).join(',')}`;
  await page.waitForURL((url) => (moves.length === 0 ? ending.test(url.hash) : url.hash.endsWith(ending)));
  await page.waitForFunction((last) => document.getElementById('spoken').textContent.startsWith(`${last}: `),
    moves.at(-1) ?? 'Start');
}

/** Goes to a game, and waits until it can be played. */
export async function visit(page, solver, values) {
  await page.goto(new URL('#', page.url()).href);
  await page.locator('#gallery').waitFor();
  const pairs = Object.entries(values ?? {}).map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
  await page.goto(new URL(values ? `#${solver}/${pairs.join('&')}` : `#${solver}`, page.url()).href);
  await page.locator('#name', { hasText: solver }).waitFor();
  await page.locator('#solve[aria-disabled=false]').waitFor();
}

/** Where a point of the picture is on the screen, once nothing is gliding. */
export async function pixelAt(page, x, y) {
  await page.evaluate(() => Promise.allSettled(document.getAnimations().map(({ finished }) => finished)));
  return page.locator('#board .camera').evaluate((camera, point) => {
    const pixel = new DOMPoint(100 * point.x, 100 * point.y).matrixTransform(camera.getScreenCTM());
    return [pixel.x, pixel.y];
  }, { x, y });
}
