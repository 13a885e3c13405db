// Real programs and a real browser, for the tests. PUZZLED_BUILD names the build folder,
// PUZZLED_BROWSER may be "firefox", and PUZZLED_SCREENSHOTS may name a folder to save pictures in.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { text as readText } from 'node:stream/consumers';
import { chromium, firefox } from 'playwright-core';
import { readLink, withMoves, writeInstance } from '../../client/web/page/link.js';

export const build = process.env.PUZZLED_BUILD ?? join(import.meta.dirname, '../../build');
const bundledPlugins = join(build, 'lib/puzzled/plugins');
export const SOLVERS = readdirSync(bundledPlugins).map((file) => file.replace('.so', ''));
export const testPlugin = (name) => join(build, 'tests/plugins', `${name}.so`);

export const isFirefox = process.env.PUZZLED_BROWSER === 'firefox';

// Firefox is driven by WebDriver BiDi, which cannot yet pretend to be a phone. It gets the size alone.
const UNEMULATED = { colorScheme: null, reducedMotion: null, forcedColors: null, contrast: null };

export const DESKTOP = { viewport: { width: 1280, height: 800 }, colorScheme: 'light' };
export const PHONE = {
  viewport: { width: 375, height: 667 }, deviceScaleFactor: 2, colorScheme: 'dark', hasTouch: true, isMobile: true,
};
export const SIDEWAYS = { ...PHONE, viewport: { width: 667, height: 375 } };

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

/** Resolves to how `puzzle` ended, and what it printed. */
export async function run(test, args) {
  const { child } = start(test, 'puzzle', args, ['ignore', 'pipe', 'pipe']);
  const [out, err, [status]] = await Promise.all([readText(child.stdout), readText(child.stderr), once(child, 'exit')]);
  return { status, out, err };
}

export async function startDaemon(test, address) {
  const { child, stop } = start(test, 'puzzled', ['--listen', address], ['ignore', 'ignore', 'pipe']);
  const log = createInterface(child.stderr);
  await new Promise((resolve) => log.on('line', (line) => line.includes('listening') && resolve()));
  return { stop };
}

function onPath(program) {
  return process.env.PATH.split(delimiter).map((folder) => join(folder, program)).find(existsSync);
}

export function launchBrowser() {
  if (isFirefox) return firefox.launch({ channel: 'moz-firefox', executablePath: onPath('firefox-esr') ?? onPath('firefox') });
  return chromium.launch({ executablePath: onPath('chromium'), args: ['--disable-quic'] });
}

function newContext(browser, options) {
  return browser.newContext(isFirefox ? { ...UNEMULATED, viewport: options.viewport } : options);
}

/** The test fails if the page throws, breaks its security policy or calls on another host. */
export async function openPage(test, browser, url, device = DESKTOP) {
  const context = await newContext(browser, device);
  const page = await context.newPage();
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.stack));
  page.on('console', (message) => /Content.Security.Policy|Trusted/i.test(message.text()) && faults.push(message.text()));
  page.on('request', (request) => {
    if (!request.url().startsWith('blob:') && new URL(request.url()).origin !== new URL(url).origin) faults.push(request.url());
  });
  test.after(async () => {
    await context.close();
    if (faults.length > 0) throw new Error(faults.join('\n'));
  });
  page.setDefaultTimeout(60_000);
  page.hasTouch = Boolean(device.hasTouch) && !isFirefox;
  await page.goto(url);
  return page;
}

export async function callGateway(gateway, method, request) {
  const url = new URL(`puzzled.v1.SolverService/${method}`, gateway);
  const headers = { 'Content-Type': 'application/json' };
  return (await fetch(url, { method: 'POST', headers, body: JSON.stringify(request) })).json();
}

/** Calls the server that a page is from. */
export function rpc(page, method, request) {
  return callGateway(page.url(), method, request);
}

export async function screenshot(page, name) {
  const folder = process.env.PUZZLED_SCREENSHOTS;
  // Firefox's driver would add a style that the page's policy forbids.
  if (folder && !isFirefox) await page.screenshot({ path: join(folder, `${name}.png`), animations: 'disabled' });
}

export function button(page, name) {
  return page.getByRole('button', { name, exact: true });
}

export function awaitMessage(page, text) {
  return page.locator('#message', { hasText: text }).waitFor();
}

/** The game in the address bar, once the page has dealt with every gesture so far. */
export async function gameOn(page) {
  await page.locator('#board[aria-busy=false]').waitFor();
  const { solver, values, moves } = await readLink(await page.evaluate(() => location.hash));
  return { solver, arguments: values, moves };
}

/** Waits until the page has settled after just these moves. */
export async function awaitMoves(page, moves) {
  await page.waitForFunction(([written, last]) => {
    const [, values, played = ''] = location.hash.split('/');
    const isSettled = document.getElementById('spoken').textContent.startsWith(`${last}: `);
    return values !== undefined && played === written && isSettled && document.getElementById('board').ariaBusy === 'false';
  }, [moves.map(encodeURIComponent).join(','), moves.at(-1) ?? 'Start']);
}

export async function follow(page, fragment) {
  await page.evaluate((hash) => { location.hash = hash; }, fragment);
}

/** Goes to a game, and waits until it can be played. */
export async function visit(page, solver, values, moves = []) {
  await follow(page, '');
  await page.locator('#gallery').waitFor();
  await follow(page, values ? withMoves(await writeInstance(solver, values), moves) : solver);
  await page.locator('#name', { hasText: solver }).waitFor();
  await page.locator('#solve[aria-disabled=false]').waitFor();
}

export function openFile(page, within, name, bytes) {
  return page.locator(`${within} input[type=file]`).first().setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(bytes) });
}
