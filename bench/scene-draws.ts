// A scene's profile beside what three.js reports at the same cameras, in Chromium: scene-draws.js SCN_FOLDER
import { basename, resolve } from 'node:path';
import { chromium } from 'playwright-core';
import { COMPACT } from '../src/lane/compact.js';
import { median, most } from '../src/lane/statistics.js';
import { profileRoute } from '../src/profile/route.js';
import { startViewer } from '../src/viewer/server.js';

const TOLERANCE = 0.1;
const FIGURES = ['triangles', 'draws'] as const;
type Counts = Readonly<Record<(typeof FIGURES)[number], number>>;

/**
 * It runs in the page. Each camera is new, as the profile takes it to be; the flight is one camera at 30 frames a second, so it has
 * hysteresis and fades. three counts a draw as it sends it, so the driver is spared them.
 */
const COUNT = `async (name, cameras, lodBias) => {
  const { PerspectiveCamera, Scene, WebGLRenderer } = await import('three');
  const { AssetLoader } = await import('meshkiln/three');
  for (const draw of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced'])
    WebGL2RenderingContext.prototype[draw] = () => {};
  const renderer = new WebGLRenderer();
  const seascape = await new AssetLoader().loadScene('/files/' + name);
  const scene = new Scene().add(seascape);
  const { fieldOfView, reach } = seascape.manifest;
  const newCamera = () => new PerspectiveCamera(fieldOfView, 16 / 9, 0.1, reach);
  const count = (camera) => {
    renderer.render(scene, camera);
    return { triangles: renderer.info.render.triangles, draws: renderer.info.render.calls };
  };
  const still = ({ position, target }) => {
    const camera = newCamera();
    camera.position.fromArray(position);
    camera.lookAt(...target);
    return count(camera);
  };
  seascape.ambience.lodBias = lodBias;
  const seen = cameras.map(still);
  const flier = newCamera();
  const flown = Array.from({ length: Math.ceil(10 * seascape.routeMetres) }, (_, frame) => {
    seascape.ambience.time = frame / 30;
    seascape.followRoute(flier, frame / 10);
    return count(flier);
  });
  renderer.shadowMap.enabled = true;
  return { seen, flown, shadowed: cameras.map(still) };
}`;

const folder = resolve(process.argv[2]);
const { frames } = (await profileRoute(folder, COMPACT)).profile;
const viewer = await startViewer(folder, { port: 0 });
const browser = await chromium.launch({
  executablePath: process.env.MESHKILN_CHROMIUM ?? '/usr/bin/chromium',
  args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
});
try {
  const page = await browser.newPage();
  await page.goto(new URL('/?only=failed', viewer.url).href);
  const given = JSON.stringify([basename(folder), frames, COMPACT.runtime.lodBias]);
  const { seen, flown, shadowed } = await page.evaluate<Record<string, Counts[]>>(`(${COUNT})(...${given})`);
  const rows = FIGURES.map((figure) => {
    const gaps = frames.map((frame, at) => Math.abs(seen[at][figure] / frame[figure] - 1));
    const peakOf = (counts: readonly Counts[]): number => most(counts.map((frame) => frame[figure]));
    if (most(gaps) > TOLERANCE) process.exitCode = 1;
    return {
      [`of ${frames.length} cameras`]: figure,
      'median gap, %': Number((100 * median(gaps)).toFixed(2)),
      'worst gap, %': Number((100 * most(gaps)).toFixed(2)),
      "the profile's peak": peakOf(frames),
      "three's": peakOf(seen),
      'in flight': peakOf(flown),
      'with shadows': peakOf(shadowed),
    };
  });
  console.table(rows);
} finally {
  await browser.close();
  await viewer.close();
}
