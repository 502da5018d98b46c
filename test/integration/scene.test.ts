// One small scene, baked once and laid out at several seeds.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { decodePng } from '../../src/formats/png.js';
import { inspectScene, lock, profile, scene, validate } from '../../src/index.js';
import { placedPoint } from '../../src/scene/poses.js';
import { PlacedSolid } from '../../src/scene/solid.js';
import { readStock } from '../../src/scene/stock.js';
import { colliderTriangles } from '../../src/standard/gates/measure/collider-mesh.js';
import { HeightField } from '../../src/standard/gates/measure/height-field.js';
import { temporaryFolder } from '../support/bake.js';
import { bakeOnThisThread, meshkilnHere } from '../support/command.js';

const useRealThreads = bakeOnThisThread();
const folder = temporaryFolder();
const out = join(folder, 'out');
const SEEDS = [1, 2, 3];

const textOf = (weed = 1) => `size: 32
defaults: { quality: 0 }
clear: [{ at: [10, 10], radius: 4 }]
place:
  - { archetype: stool.mjs, along: 0.5, aside: 3, lamp: { at: [1, 2, 0], color: [3, 2, 1], reach: 5 } }
grow:
  - { name: seat, archetype: stool.mjs, density: 0.05, scale: [1, 2] }
  - { archetype: rock, set: { size: 0.9 }, density: 0.3, slope: [12, 90], scale: [1, 2] }
  - { archetype: fish, set: { form: reef }, density: 0.01, school: 6 }
  - { name: early, archetype: massive-coral, set: { size: 0.4 }, density: 0.6, slope: 90, perch: true, beside: 1 }
  - { name: weed, archetype: kelp, set: { size: ${weed} }, density: 0.5 }
  - { name: late, archetype: kelp, seeds: 2, set: { size: 1 }, density: 0.5 }
  - { name: turf, archetype: ground-cover, density: 1, slope: 90 }
`;

function make(options, text = textOf()) {
  writeFileSync(join(folder, 'cove.yaml'), text);
  return scene(join(folder, 'cove.yaml'), { out, workers: 1, proof: false, ...options });
}

const named = ({ placements }, name) => placements.filter(({ asset }) => asset.startsWith(`cove_${name}`));
const keysOf = (placements) => placements.map((placement) => JSON.stringify(placement));
const scenes = [];

beforeAll(async () => {
  cpSync(new URL('../support/stool.mjs', import.meta.url), join(folder, 'stool.mjs'));
  for (const seed of SEEDS) {
    const { path, assets } = await make({ seed });
    const manifest = inspectScene(path);
    const stock = await readStock(
      out,
      manifest.assets.map(({ id }) => id),
    );
    // The one tile lies at the origin, so its saved collider is the whole ground.
    const { model } = stock.get(`cove_ground_0_0_${seed}`);
    const ground = new HeightField(colliderTriangles(model, model.colliders));
    const solids = manifest.placements
      .filter(({ asset }) => manifest.assets.find(({ id }) => id === asset).role === 'solid')
      .map((placement) => new PlacedSolid(placement, stock.get(placement.asset).solid));
    const clearanceAt = (point) => Math.min(...solids.map((solid) => solid.clearanceAt(point, 9)));
    const heightOver = ([x, y, z]) => y - ground.heightAt(x, z);
    scenes.push({ path, assets, manifest, stock, clearanceAt, heightOver });
  }
});

test('a second seed bakes only its ground, and moves everything', () => {
  expect(scenes[1].assets.filter(({ status }) => status === 'baked').map(({ id }) => id)).toEqual([
    'cove_ground_0_0_2',
  ]);
  const first = new Set(keysOf(scenes[0].manifest.placements));
  expect(keysOf(scenes[1].manifest.placements).filter((key) => first.has(key))).toEqual([]);
});

test('plants stand within 10 cm of the ground, outside every solid and the clear area', () => {
  for (const { manifest, heightOver, clearanceAt } of scenes) {
    const plants = [...named(manifest, 'weed'), ...named(manifest, 'late')].map(({ position }) => position);
    expect(plants.length).toBeGreaterThan(100);
    expect(Math.max(...plants.map((foot) => Math.abs(heightOver(foot))))).toBeLessThan(0.1);
    expect(Math.min(...plants.map(clearanceAt))).toBeGreaterThan(0);
    expect(Math.min(...plants.map(([x, , z]) => Math.hypot(x - 10, z - 10)))).toBeGreaterThan(4);
  }
});

test('every root of a patch of cover is within 10 cm of the ground, or under it', () => {
  for (const { manifest, stock, heightOver } of scenes) {
    const { spread } = stock.get('cove_turf_1');
    const rims = named(manifest, 'turf').flatMap((patch) =>
      Array.from({ length: 8 }, (_, at) =>
        placedPoint(patch, [spread * Math.cos((at * Math.PI) / 4), 0, spread * Math.sin((at * Math.PI) / 4)]),
      ),
    );
    expect(rims.length).toBeGreaterThan(800);
    expect(Math.max(...rims.map(heightOver))).toBeLessThan(0.1);
  }
});

test('rocks keep to the slopes and show, and what may perch is on one or beside one', () => {
  for (const { manifest, stock, heightOver, clearanceAt } of scenes) {
    const tops = named(manifest, 'rock').map((rock) => [rock, stock.get(rock.asset).solid.box.max[1]]);
    expect(Math.min(...tops.map(([rock, top]) => heightOver(placedPoint(rock, [0, top, 0]))))).toBeGreaterThan(0);
    const riseAt = ({ position: [x, y, z] }) =>
      Math.hypot(
        heightOver([x + 0.6, y, z]) - heightOver([x - 0.6, y, z]),
        heightOver([x, y, z + 0.6]) - heightOver([x, y, z - 0.6]),
      ) / 1.2;
    const inner = named(manifest, 'rock').filter(({ position: [x, , z] }) => Math.max(x * x, z * z) < 225);
    expect(Math.min(...inner.map(riseAt))).toBeGreaterThan(Math.tan((8.9 * Math.PI) / 180));
    const feet = named(manifest, 'early').map(({ position }) => position);
    const perched = feet.filter((foot) => heightOver(foot) > 0.1);
    expect(perched.length).toBeGreaterThan(3);
    expect(Math.max(...perched.map((foot) => Math.abs(clearanceAt(foot))))).toBeLessThan(0.1);
    expect(Math.max(...feet.map(clearanceAt))).toBeLessThan(1.05);
  }
});

test('fish swim in open water, and so does a diver, all along the route', () => {
  for (const { manifest, heightOver, clearanceAt } of scenes) {
    const fish = named(manifest, 'fish').map(({ position }) => position);
    const way = manifest.route
      .slice(1)
      .flatMap(({ position }, at) =>
        Array.from({ length: 12 }, (_, step) =>
          position.map((end, axis) => end + ((manifest.route[at].position[axis] - end) * step) / 12),
        ),
      );
    const roomAt = (point) => Math.min(heightOver(point), clearanceAt(point));
    expect(fish.length).toBeGreaterThan(5);
    expect(Math.min(...fish.map(roomAt))).toBeGreaterThan(0.1);
    expect(Math.min(...way.map(roomAt))).toBeGreaterThan(0.4);
  }
});

test('what is placed by hand is photographed from open water near it, with nothing solid between', () => {
  for (const { manifest, heightOver, clearanceAt } of scenes) {
    const { position: eye } = manifest.views.find(({ name }) => name.endsWith('stool'));
    const middle = placedPoint(named(manifest, 'stool')[0], [0, 0.3, 0]);
    const roomAt = (point) => Math.min(heightOver(point), clearanceAt(point));
    expect(roomAt(eye)).toBeGreaterThan(1);
    expect(Math.hypot(...eye.map((value, axis) => value - middle[axis]))).toBeLessThan(5);
    for (const share of [0.2, 0.4, 0.6, 0.8])
      expect(roomAt(eye.map((value, axis) => value + share * (middle[axis] - value)))).toBeGreaterThan(0);
  }
});

test("a lamp in the file is its asset's glow", () => {
  const stool = scenes[0].manifest.assets.find(({ id }) => id.startsWith('cove_stool'));
  expect(stool).toMatchObject({ glowPosition: [1, 2, 0], glowColor: [3, 2, 1], glowReach: 5 });
});

test('two entries that light one asset differently each keep their own lamp', async () => {
  const lit = (x, reach) =>
    `  - { archetype: stool.mjs, at: [${x}, 14], lamp: { at: [0, 1, 0], color: [1, 1, 1], reach: ${reach} } }\n`;
  const text = `size: 32\ndefaults: { quality: 0 }\nplace:\n${lit(-14, 2)}${lit(0, 3)}${lit(14, 2)}`;
  const { manifest } = await make({}, text);
  const reachOf = ({ asset }) => manifest.assets.find(({ id }) => id === asset).glowReach;
  expect(named(manifest, 'stool').map(reachOf)).toEqual([2, 3, 2]);
});

const hostedText = (keys) => `size: 32
defaults: { quality: 0 }
place:
  - { archetype: rock, set: { size: 0.9 }, at: [0, 0], scale: 4, ${keys} }
route: [[-14, -14], [14, -14]]
grow:
  - { name: seat, archetype: stool.mjs, density: 0.001, lamp: { at: [0, 1, 0], color: [1, 2, 3], reach: 2 } }
  - { name: early, archetype: massive-coral, set: { size: 0.4 }, density: 0.001 }
  - { name: turf, archetype: ground-cover, density: 0.001, slope: 90 }
`;

test('a placed thing is tilted, and gathers kinds on it and round it; what collides stays at any quality', async () => {
  const text = hostedText('tilt: [20, 0], amid: { turf: 120 }, overgrown: { early: 40, seat: 4 }');
  const { manifest } = await make({}, text);
  const [[host], { heightOver, stock }] = [named(manifest, 'rock'), scenes[0]];
  const solid = new PlacedSolid(host, stock.get(host.asset).solid);
  const feetOf = (name, within) =>
    named(manifest, name)
      .map(({ position }) => position)
      .filter((foot) => solid.clearanceAt(foot, 9) < within);
  const [upright] = named((await make({}, hostedText('turn: 0'))).manifest, 'rock');
  const riseOf = (rock) => placedPoint(rock, [0, 0, 1])[1] - rock.position[1];
  expect(riseOf(host) - riseOf(upright)).toBeGreaterThan(1);
  expect(feetOf('early', 0.2).filter((foot) => heightOver(foot) > 0.3).length).toBeGreaterThan(8);
  expect(feetOf('seat', 0).length).toBeGreaterThan(0);
  expect(feetOf('turf', 4).length).toBeGreaterThan(8);
  expect(manifest.assets.find(({ id }) => id === 'cove_seat_1')).toMatchObject({ glowColor: [1, 2, 3] });
  const finer = await make({ quality: 0.5, out: join(folder, 'finer') }, text);
  expect(named(finer.manifest, 'seat')).toEqual(named(manifest, 'seat'));
});

test('a thing with a front is photographed from that side', async () => {
  for (const front of [90, -90]) {
    const { manifest } = await make({}, hostedText(`front: ${front}`));
    const [x, , z] = manifest.views.find(({ name }) => name.endsWith('rock')).position;
    expect(Math.sign(front) * x).toBeGreaterThan(Math.abs(z));
  }
});

test('changing one plant bakes only it, and moves nothing but later plants that it overlaps', async () => {
  for (const [at, seed] of SEEDS.entries()) {
    const { assets, path } = await make({ seed }, textOf(2));
    const [before, after] = [scenes[at].manifest, inspectScene(path)];
    expect(assets.filter(({ status }) => status === 'baked').map(({ id }) => id)).toEqual(at ? [] : ['cove_weed_1']);
    for (const name of ['ground', 'stool', 'seat', 'fish', 'early'])
      expect(named(after, name)).toEqual(named(before, name));
    const [old, now] = [before, after].map((manifest) => new Set(keysOf(named(manifest, 'late'))));
    const changed = [...old, ...now]
      .filter((key) => old.has(key) !== now.has(key))
      .map((key) => JSON.parse(key).position);
    expect(changed.length).toBeLessThan(old.size / 4);
    const weeds = [...named(before, 'weed'), ...named(after, 'weed')].map(({ position }) => position);
    for (const [x, , z] of changed)
      expect(Math.min(...weeds.map((weed) => Math.hypot(weed[0] - x, weed[2] - z)))).toBeLessThan(1);
  }
});

test('a tight lane thins the dressing alone, says so, and then passes the profile that the whole scene fails', async () => {
  const lane = join(folder, 'tight.yaml');
  const whole = await make({});
  const [{ peak }] = (await profile([whole.path])).routes;
  writeFileSync(lane, `runtime: { triangles: ${peak.triangles - 1} }`);
  expect((await profile([whole.path], { lane })).overruns.map(({ advice }) => advice)).toEqual([
    expect.stringMatching(/^Lay it out again/),
  ]);
  const [before, thinned] = [inspectScene(whole.path), inspectScene((await make({ lane })).path)];
  expect(thinned.thinned).toBe(before.placements.length - thinned.placements.length);
  expect(thinned.warnings.join()).toMatch(/thinned out/);
  for (const name of ['ground', 'stool', 'seat', 'fish']) expect(named(thinned, name)).toEqual(named(before, name));
  expect((await profile([whole.path], { lane })).verdicts.runtime.passed).toBe(true);
});

test('a lane that no thinning can meet gives exit code 1, and advice in the terms of a scene', async () => {
  writeFileSync(join(folder, 'mean.yaml'), 'runtime: { triangles: 100, textureMB: 1 }');
  const args = ['scene', 'cove.yaml', '--no-proof', '--workers', '1', '--lane', 'mean.yaml', '--json'];
  const { status, stdout } = await meshkilnHere(args, { cwd: folder });
  expect([status, JSON.parse(stdout).over]).toEqual([1, ['triangles', 'textureMB']]);
  const { overruns } = await profile([scenes[0].path], { lane: join(folder, 'mean.yaml') });
  expect(overruns.map(({ advice }) => advice)).toEqual([
    expect.stringMatching(/^No thinning can mend it.*visibility/),
    expect.stringMatching(/^No thinning can mend it.*shared maps/),
  ]);
  expect(overruns[1].message).toMatch(/The largest part is cove_\w+, with \d/);
});

test('validate finds a scene whose asset has been baked again', async () => {
  const [{ path }, stale] = [await make({}), scenes[1].path];
  expect(await validate([path, stale])).toMatchObject([
    { id: 'cove_1', kind: 'scene', valid: true },
    { id: 'cove_2', valid: false, problems: [{ code: 'stale', message: expect.stringContaining('GEN_cove_weed_1') }] },
  ]);
});

test('what blocks the route is refused with its line, and the saved scene stays', async () => {
  const before = inspectScene((await make({})).path);
  await expect(make({}, textOf().replace('aside: 3', 'scale: 4'))).rejects.toThrow(/cove\.yaml:5.*blocks the route/);
  expect(inspectScene(scenes[0].path)).toEqual(before);
});

test('what stands aside stands further off where the route needs that', async () => {
  const { manifest } = await make({ seed: 3 }, textOf().replace('aside: 3', 'aside: 0.1, scale: 4'));
  expect(named(manifest, 'stool')).toMatchObject([{ scale: 4 }]);
});

test('a locked scene and its packages stay, and the result says what has since changed', async () => {
  const { path, manifest } = await make({});
  lock([path]);
  for (const held of [path, join(out, 'GEN_cove_weed_1/GEN_cove_weed_1.glb')])
    expect((await meshkilnHere(['inspect', held])).stdout).toMatch(/locked +until `meshkiln lock --undo .*SCN_cove_1`/);
  const changesOf = async (...args) => {
    const { status, assets, changes } = await make(...args);
    expect([status, assets]).toEqual(['locked', []]);
    return changes;
  };
  expect(await changesOf({ force: true, replace: true, proof: true }, `# A note.\n${textOf()}`)).toEqual([]);
  expect(await changesOf({}, textOf(3))).toEqual([
    'its file or its lane has changed',
    'the recipe or the source of cove_weed_1 has changed',
  ]);
  expect(await changesOf({ quality: 0.5 })).toContain('quality was 0, and is 0.5');
  const { status, assets } = await make({ seed: 2 }, textOf(3));
  expect([status, assets.find(({ id }) => id === 'cove_weed_1').changes]).toEqual(['made', ['size was 1, and is 3']]);
  expect(inspectScene(path)).toEqual(manifest);
  lock([path], { undo: true });
});

test('the command draws eight pictures, and two workers give the same bytes as one', async () => {
  writeFileSync(join(folder, 'bare.yaml'), 'size: 32\ngrow: [{ archetype: stool.mjs, density: 0.05 }]');
  const run = (...args) => meshkilnHere(['scene', 'bare.yaml', ...args], { cwd: folder });
  const manifestIn = (own) => readFileSync(join(folder, own, 'SCN_bare_1/SCN_bare_1.manifest'));
  expect(await run('--out', 'one', '--workers', '1', '--no-proof')).toMatchObject({ status: 0 });
  useRealThreads();
  expect(await run('--out', 'two', '--workers', '2', '--no-proof')).toMatchObject({ status: 0 });
  // It holds the hash of each asset's manifest, which holds those of its files.
  expect(manifestIn('two').equals(manifestIn('one'))).toBe(true);
  await run('--out', 'one', '--workers', '1');
  // The fewest that draw on two threads.
  await run('--out', 'two', '--workers', '3');
  expect(manifestIn('two').equals(manifestIn('one'))).toBe(true);
  const route = join(folder, 'one/SCN_bare_1/route');
  const pictures = readdirSync(route).map((name) => readFileSync(join(route, name)));
  expect(new Set(pictures.map(String)).size).toBe(8);
  expect(decodePng(pictures[0])).toMatchObject({ width: 1280, height: 720 });
});

test('--no-proof keeps the pictures while they show the layout, and says when they go', async () => {
  const run = () =>
    meshkilnHere(['scene', 'bare.yaml', '--out', 'one', '--workers', '1', '--no-proof'], { cwd: folder });
  const path = join(folder, 'one/SCN_bare_1');
  expect((await run()).stdout).toMatch(/and 8 pictures/);
  const [edited, other] = readdirSync(join(path, 'route')).map((name) => join(path, 'route', name));
  cpSync(other, edited);
  expect(await run()).toMatchObject({
    stdout: expect.stringMatching(/and 7 pictures/),
    stderr: expect.not.stringMatching(/removed/),
  });
  expect(readdirSync(join(path, 'route'))).toHaveLength(8);
  rmSync(edited);
  writeFileSync(join(folder, 'bare.yaml'), 'size: 32\ngrow: [{ archetype: stool.mjs, density: 0.02 }]');
  expect((await run()).stderr).toMatch(/pictures showed the layout before this one, and were removed/);
  expect(readdirSync(path)).toEqual(['SCN_bare_1.manifest']);
});
