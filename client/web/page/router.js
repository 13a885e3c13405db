// Shows the view that the URL names, and keeps asking after the daemon and its plugins.

import { isAbort, isOutage, isUnknownSolver, messageOf, pause, transport, useTransport } from './api.js';
import { byId } from './dom.js';
import { GalleryView } from './gallery.js';
import { readLink } from './link.js';
import { PlayView } from './play.js';

/** @import {Transport} from './api.js' */

// In milliseconds.
const REFRESH_INTERVAL = 1000;
const REFRESH_TIMEOUT = 5000;

/** @type {GalleryView | PlayView | null} */
let view = null;
let visit = new AbortController();

/** @param {string} text Empty for none. */
function showOutage(text) {
  if (byId('outage').textContent !== text) byId('outage').textContent = text;
}

/**
 * @param {GalleryView | PlayView} shown
 * @param {AbortSignal} signal
 */
async function keepFresh(shown, signal) {
  let wasThere = false;
  for (let isFirst = true; ; isFirst = false) {
    try {
      if (isFirst || !document.hidden) {
        await shown.refresh(AbortSignal.any([signal, AbortSignal.timeout(REFRESH_TIMEOUT)]));
        wasThere = true;
        showOutage('');
        if (transport.onlySolver) return; // An exported game's solver never changes.
      }
    } catch (error) {
      if (isAbort(error)) return;
      const away = 'The solver is not answering. Play will go on by itself when it is back.';
      showOutage(isOutage(error) || (wasThere && isUnknownSolver(error)) ? away : messageOf(error));
    }
    await pause(REFRESH_INTERVAL, signal).catch(() => {});
    if (signal.aborted) return;
  }
}

async function route() {
  const fragment = location.hash;
  const link = await readLink(fragment).catch(() => null);
  if (fragment !== location.hash) return;
  byId('bad-link').hidden = link !== null;
  const home = { solver: transport.onlySolver ?? '', values: null, moves: [] };
  const wanted = link?.solver ? link : home;
  if (view?.name === wanted.solver) {
    view.follow(wanted);
    return;
  }
  visit.abort();
  visit = new AbortController();
  const isFirst = view === null;
  view = wanted.solver ? new PlayView(wanted, visit.signal) : new GalleryView(visit.signal);
  showOutage('');
  byId('name').textContent = wanted.solver;
  byId('name').hidden = !wanted.solver;
  byId('play').hidden = !wanted.solver;
  byId('gallery').hidden = Boolean(wanted.solver);
  if (!isFirst) {
    scrollTo(0, 0);
    byId(wanted.solver ? 'name' : 'gallery-heading').focus({ preventScroll: true });
  }
  keepFresh(view, visit.signal);
}

/** @param {Transport} chosen */
export function startPage(chosen) {
  useTransport(chosen);
  byId('home').hidden = chosen.onlySolver !== undefined;
  addEventListener('popstate', route);
  route();
}
