import { linkSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { inspect } from '../../src/batch/packages.js';
import { exportPackages } from '../../src/export/export-packages.js';
import { decodePng } from '../../src/formats/png.js';
import { Poser } from '../../src/model/poser.js';
import { MODES } from '../../src/viewer/page/address.js';
import { writeFiles } from '../batch/support.js';
import { temporaryFolder } from '../support/bake.js';
import { bakeOnThisThread, meshkilnHere } from '../support/command.js';
import { modelIn } from '../support/packages.js';
import { HIP, puppetGlb } from '../support/puppet.js';
import { blendGaps } from './blend.js';
import {
  changed,
  launchChromium,
  meanGap,
  openPage,
  pictureOf,
  startInstalledViewer,
  visit as visitIn,
} from './browser.js';
import { edgeOnCpu, edgeOnGpu, edgeWidthOf, middleOf } from './crisp.js';
import { checkInFirefox } from './firefox.js';
import { levelTests } from './levels.js';
import { useTests } from './viewer-use.js';
import { compareExports } from './web.js';
import { checkWebScene } from './web-scene.js';

const home = temporaryFolder();
bakeOnThisThread();
const FOLDER = '<b>out & more';
const out = join(home, FOLDER);
const MARKUP = '<img src=x> <b>too long</b>';

const LAMP = `import { defineArchetype } from 'meshkiln';
import { glass, paintedSteel } from 'meshkiln/surfaces';
export default defineArchetype({
  name: 'lamp', description: '', class: 'prop', surface: 'hard',
  parameters: { length: { description: '', default: 0.3, min: 0.2, max: 0.9 } },
  plan: ({ length }) => ({ length, sockets: { foot: { position: [0, -0.1, 0], type: 'bolt' } }, facts: { label: '${MARKUP}' } }),
  surfaces: () => ({ casing: paintedSteel(), lens: glass }),
  emit({ length }, kit) {
    if (length > 0.8) throw new Error('${MARKUP}');
    kit.part('body', kit.box(length, 0.2, 0.15));
    kit.part('lens', kit.box(0.14, 0.12, 0.1).move(0, 0, 0.1).surface('lens'));
  },
});`;

const RECIPE = `
defaults: { quality: 0, textures: shared, atlas: 512, proof: false }
assets:
  - { archetype: crate, id: crate_baked, textures: baked, proof: true }
  - { archetype: crate, id: crate_shared, masks: color0 }
  - { archetype: fish, id: fish_skin, set: { form: reef } }
  - { archetype: fish, id: fish_vat, set: { form: reef, animation: vat } }
  - { archetype: branching-coral, id: coral }
  - { archetype: fan-coral, id: fan }
  - { archetype: lamp.ts, textures: baked, atlas: 128 }
  - { mesh: puppet.glb, masks: color0 }`;

const bake = async (...args) => (await meshkilnHere(['bake', ...args, '--out', FOLDER], { cwd: home })).status;
const bakeLamp = (length) => bake('lamp.ts', '--set', `length=${length}`, '--atlas', '128', '--no-proof');
const manifestOf = (id) => inspect(join(out, `GEN_${id}`));

const complaints = [];
let browser;
let viewer;
let page;

const press = (name) => page.getByRole('button', { name, exact: true }).click();
const textOf = (selector) => page.locator(selector).textContent();

const visit = (query) => visitIn(page, query);

async function shot(query) {
  await visit(`paused=0&${query}`);
  return pictureOf(page);
}

beforeAll(async () => {
  writeFiles(home, { 'lamp.ts': LAMP, 'recipe.yaml': RECIPE, 'puppet.glb': await puppetGlb() });
  expect(await bake('recipe.yaml')).toBe(0);
  viewer = await startInstalledViewer(home, FOLDER);
  browser = await launchChromium();
  page = await openPage(browser, viewer.url, complaints);
  await page.goto(`${viewer.url}?search=crate_baked`);
}, 400_000);

afterEach(() => expect(complaints.splice(0)).toEqual([]));

afterAll(async () => {
  await browser?.close();
  viewer?.child.kill();
});

describe('meshkiln/three', () => {
  test("gives the manifest's levels, sockets and colliders, and switches with hysteresis", async () => {
    const manifest = manifestOf('lamp_1');
    const found = await page.evaluate(`(async () => {
      const { AssetLoader } = await import('/code/src/three/index.js');
      const { PerspectiveCamera, Raycaster, Vector3 } = await import('three');
      const asset = await new AssetLoader().loadAsync('/files/GEN_lamp_1/GEN_lamp_1.glb');
      const triangles = asset.levels.map(({ object }) => {
        let count = 0;
        object.traverse(({ geometry }) => (count += geometry ? geometry.index.count / 3 : 0));
        return count;
      });
      const hits = new Raycaster(new Vector3(0.01, 1, 0.02), new Vector3(0, -1, 0)).intersectObject(asset);
      const camera = new PerspectiveCamera(${manifest.lodFieldOfView});
      const levels = [0, 0.49, 0.51, -0.49, -0.51, 1e5].map((past) => {
        asset.bounds.getCenter(camera.position).z += ${manifest.levels[0].distance} + past * ${manifest.levels[0].hysteresis};
        camera.updateMatrixWorld();
        asset.update(camera);
        return asset.getCurrentLevel();
      });
      const { position, userData } = asset.sockets.get('foot');
      const colliders = asset.colliders.map(({ node, shape, layer }) => [node.name, shape.type, layer]);
      return { triangles, levels, colliders, socket: [position.y, userData.type], hits: hits.map(({ point }) => point.y) };
    })()`);
    expect(found).toEqual({
      triangles: [...manifest.levels.map(({ triangles }) => triangles), 0],
      levels: [0, 0, 1, 1, 0, 4],
      colliders: manifest.colliders.map(({ name, shape, layer }) => [name, shape, layer]),
      socket: [expect.closeTo(-0.1), 'bolt'],
      hits: [expect.closeTo(0.1)],
    });
  });

  // Between them: layers with a thickness, a painter's marks, growth and glow.
  test.each([
    ['crate_shared', true],
    ['fish_skin', true],
    ['coral', false],
  ])('blends the layers of %s as the kernel does; with surface coordinates: %s', async (id, charted) => {
    const manifest = manifestOf(id);
    const mapOf = (name) => decodePng(readFileSync(join(out, 'textures', `${name}.png`)));
    for (const slot of manifest.slots) {
      const gaps = await blendGaps(page, manifest, slot, charted, mapOf);
      // The kernel decodes sRGB by the byte, after filtering.
      for (const [result, gap] of Object.entries(gaps))
        expect(gap, `${slot.name}: ${result}`).toBeLessThan(['color', 'emission'].includes(result) ? 0.004 : 0.0005);
    }
  });

  test("draws a magnified page's edges together as the kernel does, but leaves an import's alone", async () => {
    const [gpu, cpu, imported] = [await edgeOnGpu(page), edgeOnCpu(true), edgeOnCpu(false)];
    expect(edgeWidthOf(imported)).toBeGreaterThan(6);
    for (const crisp of [gpu, cpu]) expect(edgeWidthOf(crisp)).toBeLessThan(3);
    const [drawn, probed] = [gpu, cpu].map(middleOf);
    expect(drawn.reduce((sum, green, at) => sum + Math.abs(green - probed[at]), 0) / drawn.length).toBeLessThan(0.005);
  });

  test('poses every level of a skin as the baker does, and a clone plays alone', async () => {
    const read = (path) => readFileSync(join(out, 'GEN_fish_skin', path));
    const model = await modelIn(read, 'fish_skin');
    const [clip] = model.clips;
    const [still, playing] = await page.evaluate(`(async () => {
      const { AssetLoader } = await import('/code/src/three/index.js');
      const { Vector3 } = await import('three');
      const first = await new AssetLoader().setPath('/files/').loadAsync('GEN_fish_skin');
      return [first, first.clone().play('${clip.name}').advance(${clip.times[3]})].map((asset) => {
        asset.updateMatrixWorld(true);
        return asset.levels.slice(0, 3).map(({ object }) => {
          const points = [];
          object.traverse((mesh) => {
            for (let at = 0; at < mesh.geometry?.attributes.position.count; at++)
              points.push(...mesh.localToWorld(mesh.getVertexPosition(at, new Vector3())));
          });
          return points;
        });
      });
    })()`);
    const apart = (ours, theirs) => ours.reduce((most, value, at) => Math.max(most, Math.abs(value - theirs[at])), 0);
    for (const level of [0, 1, 2]) {
      const poser = new Poser(model, level);
      expect(apart(poser.read('positions', { clip, key: 3 }), playing[level])).toBeLessThan(1e-5);
      expect(apart(poser.rest.positions, still[level])).toBeLessThan(1e-5);
      expect(apart(still[level], playing[level])).toBeGreaterThan(0.005);
    }
  });

  test("plays a kept asset's clip on every level of a clone, and keeps its colours, markers and colliders", async () => {
    const model = await modelIn((path) => readFileSync(join(out, 'GEN_puppet_1', path)), 'puppet_1');
    const [clip] = model.clips;
    const found = await page.evaluate(`(async () => {
      const { AssetLoader } = await import('/code/src/three/index.js');
      const { Vector3 } = await import('three');
      const asset = (await new AssetLoader().loadAsync('/files/GEN_puppet_1')).clone();
      asset.play('${clip.name}').advance(${clip.times[7]}).updateMatrixWorld(true);
      const tinted = [];
      const levels = asset.levels.slice(0, 4).map(({ object }) => {
        const points = [];
        object.traverse((mesh) => {
          if (mesh.isMesh) tinted.push(mesh.material.vertexColors && mesh.geometry.hasAttribute('color'));
          for (let at = 0; at < mesh.geometry?.attributes.position.count; at++)
            points.push(...mesh.localToWorld(mesh.getVertexPosition(at, new Vector3())));
        });
        return points;
      });
      const colliders = asset.colliders.map(({ node }) => node.name);
      return { levels, tinted, colliders, isBone: asset.markers.get('${HIP}').isBone, type: asset.sockets.get('hand.L').userData.type };
    })()`);
    expect(found).toMatchObject({ isBone: true, type: 'grip', colliders: model.colliders.map(({ name }) => name) });
    expect(found.tinted).toEqual(Array(4).fill([true, true, false, false]).flat());
    for (const [level, points] of found.levels.entries()) {
      const wanted = new Poser(model, level).read('positions', { clip, key: 7 });
      expect(points).toEqual(Array.from(wanted, (value) => expect.closeTo(value, 4)));
    }
  });

  test('shows a shared-route asset close to its baked twin', async () => {
    const [baked, clay] = [await shot('asset=crate_baked'), await shot('asset=crate_baked&mode=clay')];
    const shared = await shot('asset=crate_shared');
    expect(meanGap(shared, baked, clay)).toBeLessThan(meanGap(clay, baked, clay) / 2);
  });

  test('moves a vertex animation as it moves the skin, and sways a plant', async () => {
    const fish = (id, rest) => shot(`mode=materials&camera=10,70,1&asset=fish_${id}&${rest}`);
    const [skin, rest, vat] = [
      await fish('skin', 'paused=0.3'),
      await fish('skin', 'clip=-'),
      await fish('vat', 'paused=0.3'),
    ];
    expect(changed(skin, rest)).toBeGreaterThan(300);
    expect(changed(skin, vat)).toBeLessThan(changed(skin, rest) / 10);
    const upright = await shot('asset=coral&mode=materials');
    await press('Play');
    await page.waitForFunction(() => document.querySelector('[type=range]').value > 1);
    await press('Pause');
    await page.getByRole('slider').fill('1');
    expect(changed(upright, await pictureOf(page))).toBeGreaterThan(50);
  });
});

describe('levels and instances', () => levelTests(out, () => page));

test('a web export looks like its package in our loader, and stock three.js shows its LOD0', async () => {
  // The package that release 0.1.0 made has small maps, which keeps KTX2 quick.
  const gauge = fileURLToPath(new URL('../fixtures/0.1.0/baked/GEN_gauge_1', import.meta.url));
  const masters = [join(out, 'GEN_fish_vat'), gauge];
  const exported = [];
  for (const [at, master] of masters.entries())
    exported.push(...(await exportPackages([master], { target: 'web', out: join(home, 'web'), ktx2: at === 1 })));
  const pairs = masters.map((master, at) => [master, exported[at].path]);
  const found = await compareExports(browser, viewer.url, pairs, complaints);
  expect(found).toEqual(
    masters.map((master, at) => ({
      gap: expect.toSatisfy((gap) => gap < 6),
      stock: inspect(master).levels[0].triangles,
      isCompressed: at === 1,
      refusal: at === 1 ? expect.stringMatching(/setKTX2Loader/) : '',
    })),
  );
});

test("a scene's web build opens from plain files, draws what is in reach, and keeps its user's script", () =>
  checkWebScene(browser, viewer.url, out, join(home, 'site'), 'lamp_1', complaints));

describe('meshkiln view', () => {
  test('every mode, level and light gives a picture of its own', async () => {
    const pictures = new Map([['Final', await shot('asset=crate_baked')]]);
    const modes = Object.values(MODES).filter((name) => !['Final', 'No glass'].includes(name));
    for (const name of [...modes, 'Final', 'Underwater', 'LOD1', 'LOD2', 'HLOD']) {
      await press(name);
      const picture = await pictureOf(page);
      const same = [...pictures].filter(([, other]) => changed(picture, other) < 50).map(([earlier]) => earlier);
      expect([name, same]).toEqual([name, name === 'Final' ? ['Final'] : []]);
      pictures.set(name, picture);
    }
    expect(await textOf('.budget >> nth=0')).toBe(
      `LOD0 triangles${manifestOf('crate_baked').levels[0].triangles.toLocaleString('en')} / 6,000`,
    );
    const { distance, hysteresis } = manifestOf('crate_baked').levels[0];
    for (const [past, level] of [
      [0, 'LOD0'],
      [0.51, 'LOD1'],
      [0, 'LOD1'],
      [-0.51, 'LOD0'],
    ]) {
      await shot(`asset=crate_baked&mode=materials&level=auto&distance=${distance + past * hysteresis}`);
      const [, shown, metres] = /^(\w+) at ([\d.]+) m/.exec(await textOf('div.legend'));
      expect([shown, Number(metres)]).toEqual([level, expect.closeTo(distance + past * hysteresis, 0)]);
    }

    const glazed = await shot('asset=lamp_1');
    await press('No glass');
    expect(changed(glazed, await pictureOf(page))).toBeGreaterThan(50);
    await press('Colliders');
    await page.getByText('SOCKET_foot').first().waitFor();
  });

  test("a kept asset shows its author's coordinates, and the rules that it breaks", async () => {
    const [final, checked] = [await shot('asset=puppet_1'), await shot('asset=puppet_1&mode=uv')];
    expect(changed(final, checked)).toBeGreaterThan(500);
    expect(await textOf('div.legend')).toContain("The author's coordinates");
    expect(await textOf('aside')).toMatch(/as-authored.*Rules that the author's work breaks.*creases/s);
  });

  test('the address holds the view', async () => {
    const before = await shot('asset=lamp_1&mode=uv');
    await page.mouse.move(200, 250);
    await page.mouse.down();
    await page.mouse.move(260, 270);
    await page.mouse.up();
    await page.waitForURL(/camera=/);
    const turned = await pictureOf(page);
    expect(changed(before, turned)).toBeGreaterThan(500);
    const address = new URL(page.url()).search.slice(1);
    expect(changed(before, await shot('asset=lamp_1&mode=uv'))).toBe(0);
    await visit(address);
    expect(changed(turned, await pictureOf(page))).toBeLessThan(50);
  });

  test('it follows a rebake, a failure and its mending, and shows their words as text', async () => {
    await shot('asset=lamp_1&mode=uv');
    expect(await textOf('aside')).toContain(MARKUP);
    expect(await bakeLamp(0.9)).toBe(1);
    await press('Show the failure');
    expect(await textOf('.timeline .invalid')).toMatch(/^emit.*first invalid: exception$/);
    expect(await textOf('.failure')).toContain(MARKUP);
    expect(await textOf('.failure code')).toBe(`meshkiln replay '${FOLDER}/dumps/Dump_lamp_1.bin'`);
    expect(await page.locator('b, img[src=x]').count()).toBe(0);

    const short = await shot('asset=lamp_1&mode=uv');
    expect(await bakeLamp(0.6)).toBe(0);
    await page.getByRole('row', { name: 'length 0.6' }).waitFor();
    expect(changed(short, await pictureOf(page))).toBeGreaterThan(500);
    expect(await page.locator('.banner').isVisible()).toBe(false);
  });

  test('the gallery draws a package that has no proof, and stars go into the recipe', async () => {
    await visit('search=lamp');
    await page.waitForFunction(() => document.querySelector('.card img[src^=blob]')?.naturalWidth > 0);
    await press('Star');
    await page.locator('.card .star[aria-pressed=true]').waitFor();
    expect(readFileSync(join(out, 'starred.yaml'), 'utf8')).toMatch(
      /id: lamp_1, archetype: \.\.\/lamp\.ts.*length: 0\.6/,
    );
    await press('Starred');
    await page.getByRole('searchbox').fill('');
    expect(await page.locator('.card strong').allTextContents()).toEqual(['lamp_1']);
    await page.locator('.card a').click();
    await page.waitForURL(/asset=lamp_1/);
    await page.goBack();
    expect(await textOf('.hint code')).toBe(`meshkiln bake '${FOLDER}/starred.yaml' --out picks`);
  });

  test("Debian's Firefox draws both routes, motion, the diagrams and a split view", () => {
    const crate = ['', 'mode=wireframe', 'mode=uv', 'light=underwater', 'level=HLOD', 'beside=LOD2'];
    const others = ['asset=fish_vat', 'asset=puppet_1&beside=source'];
    return checkInFirefox(viewer.url, [...crate.map((view) => `asset=crate_baked&${view}`), ...others], complaints);
  });

  describe('in use', () => useTests(home, out, () => ({ browser, viewer, page, complaints }), bake));

  test('of 10,000 packages, only the cards in sight are made or fetched', async () => {
    await visit('asset=none');
    const source = join(out, 'GEN_crate_baked');
    for (let seed = 1; seed <= 10_000; seed++) {
      const folder = join(out, `GEN_many_${seed}`);
      mkdirSync(folder);
      linkSync(join(source, 'GEN_crate_baked.manifest'), join(folder, `GEN_many_${seed}.manifest`));
      symlinkSync('../GEN_crate_baked/proof', join(folder, 'proof'));
    }
    await visit('search=many');
    const fetched = new Set();
    page.on('request', (request) => request.url().includes('/files/') && fetched.add(request.url()));
    await page.getByText('10,000 of 10,008 assets', { exact: true }).waitFor();
    await page.locator('.scroller').evaluate((list) => list.scrollTo(0, list.scrollHeight));
    await page.getByText('many_10000').waitFor();
    expect(await page.locator('.card').count()).toBeLessThan(30);
    await page.getByRole('searchbox').fill('prop MANY_777');
    expect(await page.locator('.card strong >> nth=1').textContent()).toBe('many_7770');
    expect(await textOf('output.faint')).toBe('11 of 10,008 assets');
    expect(fetched.size).toBeLessThan(100);
  });
});
