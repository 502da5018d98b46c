// Chromium, and `meshkiln view` as an installed package runs it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { decodePng } from '../../src/formats/png.js';

const REPOSITORY = fileURLToPath(new URL('../..', import.meta.url));

export function programAt(name, variable) {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, name));
  const path = process.env[variable] ?? onPath.find(existsSync);
  if (!path) throw new Error(`These tests need ${name} on the PATH, or its path in ${variable}.`);
  return path;
}

export function launchChromium() {
  const executablePath = programAt('chromium', 'MESHKILN_CHROMIUM');
  const args = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-gpu-rasterization'];
  return chromium.launch({ executablePath, args });
}

/** From a copy of only what npm packs. */
export async function startInstalledViewer(home, folder) {
  const installed = join(home, 'node_modules/meshkiln');
  const { files, bin } = JSON.parse(readFileSync(join(REPOSITORY, 'package.json'), 'utf8'));
  for (const name of [...files, 'package.json'])
    cpSync(join(REPOSITORY, name), join(installed, name), { recursive: true });
  symlinkSync(join(REPOSITORY, 'node_modules'), join(installed, 'node_modules'));
  const child = spawn(process.execPath, [join(installed, bin.meshkiln), 'view', folder, '--port', '0', '--json'], {
    cwd: home,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const [line] = await once(child.stdout, 'data');
  return { child, url: JSON.parse(line).url };
}

/** In software, antialiasing and anisotropic filtering cost most of each frame, and the second can stall Firefox. */
export function samplePlainly() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    return getContext.call(this, kind, { ...options, antialias: false });
  };
  const { getExtension } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.getExtension = function (name) {
    return name.includes('anisotropic') ? null : getExtension.call(this, name);
  };
}

/** Adds to `complaints` all that the console says, and every request to another server. */
export async function openPage(browser, url, complaints, options = {}) {
  // Few pixels, since they are shaded in software.
  const page = await browser.newPage({ viewport: { width: 860, height: 560 }, deviceScaleFactor: 0.5, ...options });
  await page.addInitScript(samplePlainly);
  page.setDefaultTimeout(150_000);
  page.on('console', (message) => complaints.push(message.text()));
  page.on('pageerror', (error) => complaints.push(error.stack));
  page.on('request', (request) => {
    if (!/^(blob|data):/.test(request.url()) && !request.url().startsWith(url)) complaints.push(request.url());
  });
  return page;
}

/** As the Forward button would go there, so that what is compiled stays. */
export function visit(page, query) {
  return page.evaluate((address) => {
    history.pushState(null, '', address);
    dispatchEvent(new PopStateEvent('popstate'));
  }, `/?${query}`);
}

/** The 3D view alone, once it has drawn the state: without the legend and the labels, which would differ anyway. */
export async function pictureOf(page) {
  const stage = await page.waitForSelector('.stage[aria-busy=false]:visible');
  const words = page.locator('.legend, .labels');
  const fade = (opacity) => words.evaluateAll((all, to) => all.map(({ style }) => (style.opacity = to)), opacity);
  await fade('0');
  const png = await page.screenshot({ clip: await stage.boundingBox() });
  await fade('');
  return decodePng(png);
}

/** Of a split view, without the line between them. */
export function halvesOf({ width, height, channels, pixels }) {
  const half = Math.floor(width / 2);
  return [2, width - half + 2].map((left) => {
    const rows = Array.from({ length: height }, (_, y) => (y * width + left) * channels);
    const cut = rows.map((start) => pixels.subarray(start, start + (half - 4) * channels));
    return { width: half - 4, height, channels, pixels: Buffer.concat(cut) };
  });
}

/** For each pixel, the largest difference of a colour channel. */
function gaps(a, b) {
  const found = new Uint8Array(a.width * a.height);
  for (let pixel = 0; pixel < found.length; pixel++) {
    for (let k = 0; k < 3; k++) {
      const gap = Math.abs(a.pixels[pixel * a.channels + k] - b.pixels[pixel * b.channels + k]);
      if (gap > found[pixel]) found[pixel] = gap;
    }
  }
  return found;
}

/** How many pixels plainly differ. */
export const changed = (a, b) => gaps(a, b).filter((gap) => gap > 12).length;

const PATCH = 4;

/** The mean colour of each small square, since a page and a tile never agree pixel for pixel. */
function coarse({ width, height, channels, pixels }) {
  const [columns, rows] = [Math.floor(width / PATCH), Math.floor(height / PATCH)];
  const means = new Float32Array(columns * rows * 3);
  for (let y = 0; y < rows * PATCH; y++) {
    for (let x = 0; x < columns * PATCH; x++) {
      const to = (Math.floor(y / PATCH) * columns + Math.floor(x / PATCH)) * 3;
      for (let k = 0; k < 3; k++) means[to + k] += pixels[(y * width + x) * channels + k] / (PATCH * PATCH);
    }
  }
  return { width: columns, height: rows, channels: 3, pixels: means };
}

/** The mean difference of `a` and `b`, of 255, over the asset: that is, where `b` differs from `clay`. */
export function meanGap(...pictures) {
  const [a, b, clay] = pictures.map(coarse);
  const onAsset = gaps(b, clay);
  const counted = gaps(a, b).filter((_, patch) => onAsset[patch] > 0);
  return counted.reduce((sum, gap) => sum + gap, 0) / counted.length;
}
