// What lies behind the shapes.

import { svg } from './dom.js';
import { scaled } from './figure.js';

/** @import {Scale} from './figure.js' */
/** @import {Box, Scene} from './scene.js' */

const LETTERS = 'abcdefghijklmnopqrstuvwxyz';

/**
 * The empty places within a part of the picture, and a few round it for when the view glides.
 * @param {Scene} scene
 * @param {Box} view
 * @param {Scale} scale
 */
export function drawFloor(scene, view, scale) {
  if (scene.backdrop === 'blank') return [];
  const margin = 3;
  const columns = view.width + 2 * margin;
  let all = '';
  let dark = '';
  // It counts by an index, since adding 1 to a huge coordinate may leave that as it is.
  for (let index = 0; index < columns * (view.height + 2 * margin); ++index) {
    const x = view.x - margin + (index % columns);
    const y = view.y - margin + Math.floor(index / columns);
    if (x < 0 || y < 0 || x >= scene.width || y >= scene.height) continue;
    const corner = scaled({ x, y }, scale);
    const square = `M${corner.x} ${corner.y}h${scale.across}v${scale.down}h${-scale.across}z`;
    all += square;
    if (scene.backdrop === 'chessboard' && (x + scene.height - y) % 2 === 1) dark += square;
  }
  return [svg('path', { class: 'floor', d: all }), svg('path', { class: 'dark', d: dark })];
}

/**
 * A chessboard's letters and numbers, which lie outside it.
 * @param {Scene} scene
 * @param {Scale} scale
 */
export function drawAxes(scene, scale) {
  if (scene.backdrop !== 'chessboard' || Math.max(scene.width, scene.height) > LETTERS.length) return [];
  const axes = [];
  for (let x = 0; x < scene.width; ++x) {
    const place = scaled({ x: x + 0.5, y: scene.height + 0.22 }, scale);
    axes.push(svg('text', { ...place, class: 'axis' }, LETTERS[x]));
  }
  for (let y = 0; y < scene.height; ++y) {
    const place = scaled({ x: -0.22, y: y + 0.5 }, scale);
    axes.push(svg('text', { ...place, class: 'axis' }, String(scene.height - y)));
  }
  return axes;
}
