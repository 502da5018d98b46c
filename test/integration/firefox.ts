// Debian's Firefox. Without a screen it gives no WebGL, so it has a virtual one; and Playwright cannot drive it.
import { once } from 'node:events';
import { expect, onTestFinished } from 'vitest';
import { decodePng } from '../../src/formats/png.js';
import { start } from '../batch/support.js';
import { changed, programAt, samplePlainly, visit } from './browser.js';

async function launchFirefox() {
  const { child: screen } = start('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '900x700x24']);
  const [display] = await once(screen.stdout, 'data');
  const { launch } = await import('puppeteer-core');
  const browser = await launch({
    ...{ browser: 'firefox', headless: false, executablePath: programAt('firefox-esr', 'MESHKILN_FIREFOX') },
    ...{ defaultViewport: { width: 860, height: 560 }, timeout: 150_000 },
    env: { ...process.env, DISPLAY: `:${parseInt(display, 10)}` },
  });
  onTestFinished(() => browser.close());
  return browser;
}

/** A canvas can be read only in the frame that draws it. */
function drawAgain() {
  dispatchEvent(new PopStateEvent('popstate'));
  const read = () => document.querySelector('.stage canvas').toDataURL().split(',')[1];
  return new Promise((resolve) => requestAnimationFrame(() => resolve(read())));
}

/** Each view must give a picture of its own, and a drag must orbit. */
export async function checkInFirefox(url, views, complaints) {
  const page = await (await launchFirefox()).newPage();
  await page.evaluateOnNewDocument(samplePlainly);
  page.setDefaultTimeout(150_000);
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => complaints.push(message.text()));
  await page.goto(`${url}?asset=none`);
  const pictures = new Map();
  async function checkIsNew(name) {
    await page.waitForSelector('.stage[aria-busy=false]');
    const picture = decodePng(Buffer.from(await page.evaluate(drawAgain), 'base64'));
    const same = [...pictures].filter(([, other]) => changed(picture, other) < 50).map(([earlier]) => earlier);
    expect([name, same]).toEqual([name, []]);
    pictures.set(name, picture);
  }
  for (const view of views) {
    await visit(page, `paused=0.3&${view}`);
    await checkIsNew(view);
  }
  await page.mouse.move(200, 220);
  await page.mouse.down();
  await page.mouse.move(250, 230);
  await page.mouse.up();
  await page.waitForFunction(() => location.search.includes('camera='));
  await checkIsNew('a drag');
}
