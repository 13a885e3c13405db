// A player's hand: a finger where the page has a touch screen, and otherwise a mouse. Places are
// [x, y] in the units of the picture.

/** Where places are on the screen, once nothing is gliding. */
function pixelsAt(page, places) {
  return page.locator('#board .camera').evaluate(async (camera, points) => {
    await Promise.allSettled(document.getElementById('board').getAnimations({ subtree: true }).map(({ finished }) => finished));
    const across = camera.getScreenCTM();
    const stretch = Number(camera.ownerSVGElement.dataset.stretch);
    return points.map(([x, y]) => {
      const pixel = new DOMPoint(100 * x, 100 * stretch * y).matrixTransform(across);
      return [Math.min(Math.max(pixel.x, 1), innerWidth - 2), Math.min(Math.max(pixel.y, 1), innerHeight - 2)].map(Math.round);
    });
  }, places);
}

/** `beforeRelease` runs while the hand is at the last place. */
export async function drag(page, places, beforeRelease = () => {}) {
  const [first, ...rest] = await pixelsAt(page, places);
  if (page.hasTouch) {
    page.session ??= await page.context().newCDPSession(page);
    const touch = (type, ...points) => page.session.send('Input.dispatchTouchEvent', { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
    await touch('touchStart', first);
    for (const pixel of rest) await touch('touchMove', pixel);
    await beforeRelease();
    await touch('touchEnd');
    return;
  }
  await page.mouse.move(...first);
  await page.mouse.down();
  for (const pixel of rest) await page.mouse.move(...pixel, { steps: 2 });
  await beforeRelease();
  await page.mouse.up();
}

export async function tap(page, ...places) {
  for (const place of places) await drag(page, [place]);
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}
