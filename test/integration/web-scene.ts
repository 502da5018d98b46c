// A scene's web build, opened from a server that only hands out files, under a path of its own.
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { inspect } from '../../src/batch/packages.js';
import { exportPackages } from '../../src/export/export-packages.js';
import { placed, saveScene, sceneOf } from '../support/scene.js';
import { openPage } from './browser.js';

/** It draws the route's first frame again, and then the page's own loop is left with nothing to draw. */
const OWN_SCRIPT = `import { Vector3 } from 'three';
import 'meshkiln/three';
export default ({ seascape, renderer, scene, camera }) => {
  const gl = renderer.getContext();
  const draw = () => {
    renderer.render(scene, camera);
    const pixel = new Uint8Array(4);
    gl.readPixels(gl.drawingBufferWidth / 2, gl.drawingBufferHeight / 2, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    return [...pixel];
  };
  renderer.shadowMap.enabled = false;
  seascape.followRoute(camera, 0);
  const clear = draw();
  const { calls, triangles } = renderer.info.render;
  seascape.position.z = -60;
  const far = draw();
  const colliders = seascape.colliders.map(({ placement, matrix }) => [placement, new Vector3().setFromMatrixPosition(matrix).z]);
  scene.clear();
  globalThis.found = { calls, triangles, clear, far, callsFromAfar: renderer.info.render.calls, colliders };
};`;

/** `id` is a package with one mesh of glass and one without, about 0.3 m long. */
export async function checkWebScene(browser, url, out, site, id, complaints) {
  const places = [
    [0, 0, -1],
    [0.5, 0, -1.5],
    [0, 0, 5],
    [0, 0, -60],
  ];
  const folder = saveScene(out, sceneOf(places.map((place, at) => placed(id, place, at < 3 ? 1 : 50))));
  const exportIt = () => exportPackages([folder], { target: 'web', out: site });
  const [, { path }] = await exportIt();
  writeFileSync(join(path, 'my-scene.js'), OWN_SCRIPT);
  writeFileSync(join(path, 'notes.txt'), 'mine');
  expect((await exportIt()).map(({ status }) => status)).toEqual(['exported', 'exported']);
  expect(readFileSync(join(path, 'notes.txt'), 'utf8')).toBe('mine');

  const root = `${url}some/where/`;
  const page = await openPage(browser, root, complaints, { viewport: { width: 160, height: 90 } });
  await page.route('**', (route) =>
    route.fulfill({ path: join(site, route.request().url().slice(root.length).replace(/\/$/, '/index.html')) }),
  );
  await page.goto(`${root}SCN_pool_1/`);
  const found = await (await page.waitForFunction('globalThis.found')).jsonValue();
  await page.close();
  rmSync(folder, { recursive: true });

  const { levels, colliders } = inspect(join(out, `GEN_${id}`));
  // Two are in view, and the backdrop is a draw of one triangle. With transmission, what is opaque would be drawn twice.
  expect(found).toMatchObject({ calls: 3, triangles: 2 * levels[0].triangles + 1, callsFromAfar: 1 });
  expect(found.colliders).toHaveLength(4 * colliders.length);
  expect(found.colliders.find(([placement]) => placement === 2)[1]).toBeCloseTo(5, 0);
  const [red, green, blue] = found.far;
  expect([red < 60, green > 90, blue > green]).toEqual([true, true, true]);
  expect(found.clear[0]).toBeGreaterThan(red + 20);
}
