import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { coralTissue, sandstone } from '../../archetypes/surfaces/library.js';
import { dumpOf } from '../../src/batch/dump.js';
import { parseStandard } from '../../src/batch/standard-file.js';
import { decodeDump, encodeDump } from '../../src/formats/dump.js';
import { decodeManifest } from '../../src/formats/manifest.js';
import { drawsOf } from '../../src/model/walk.js';
import { runStages } from '../../systems/schedule.js';
import { archetypeOf, bakeHere, startBake } from '../support/bake.js';

const table = (_, kit) => {
  kit.part('top', kit.box(1, 0.1, 1).move(0, 0.5, 0));
  kit.part('legs', kit.box(0.2, 0.5, 0.2).move(0.3, 0.25, 0.3), { mirror: ['x', 'z'] });
};

const vertexRows = (level) =>
  drawsOf(level).flatMap(({ primitive: { positions, masks } }) =>
    Array.from({ length: masks.length / 4 }, (_, at) => ({
      position: [...positions.subarray(at * 3, at * 3 + 3)],
      mask: [...masks.subarray(at * 4, at * 4 + 4)],
    })),
  );

test('the ring holds each stage of each level, in order', async () => {
  const { bake, manifest, files } = await bakeHere({ archetype: archetypeOf(table) });
  const steps = bake.world.arena.ring.steps().map(({ stage, level }) => `${stage}${level < 0 ? '' : level}`);
  expect(steps.join(' ')).toMatch(
    /^emit0 emit4 bevel0 bevel4 smooth0 unwrap0 pack0 decimate1 decimate2 decimate3 bevel2 .* mask3 paint0 refine2 refine3 fit assemble assemble validate write proof write$/,
  );
  expect(decodeManifest(files.get('GEN_test_1.manifest'), 'test')).toEqual(manifest);
  expect(manifest.levels[0].parts).toEqual([
    { name: 'top', count: 44 },
    { name: 'legs', count: 176 },
  ]);
  expect(manifest.levels[0]).toMatchObject({ triangles: 220, uniqueTriangles: 88, storedTriangles: 220, draws: 1 });
});

test('a part that shares its mesh is one mesh under several nodes, carried by its pivot', async () => {
  const emit = (_, kit) => {
    table(_, kit);
    kit.part('hub', kit.box(0.3, 0.1, 0.3).move(0.2, 0.58, 0), { pivot: 'spin' });
    const copies = [0, 120, 240].map((turn) => ({ position: [0.2, 0.6, 0], turn }));
    kit.part('blades', kit.box(0.3, 0.04, 0.08).move(0.2, 0, 0), { parent: 'hub', copies, shareMesh: true });
  };
  const plan = () => ({ pivots: { spin: { position: [0.2, 0.6, 0], axis: [0, 1, 0] } } });
  const { model } = await bakeHere({ archetype: archetypeOf(emit, { plan }) });
  const [hub, ...merged] = model.levels.slice(0, 3).map(({ node }) => node.children[0]);
  expect(hub.translation).toEqual([0.2, 0.6, 0]);
  expect(hub.children).toHaveLength(3);
  expect(new Set(hub.children.map(({ primitives }) => primitives)).size).toBe(1);
  expect(merged).toMatchObject(Array(2).fill({ translation: [0.2, 0.6, 0], children: [] }));
  expect(model.colliders.some(({ parent }) => parent === 'PIVOT_spin')).toBe(true);
});

test('hard masks: wear is on the bevels, and occlusion is where the legs meet the top', async () => {
  const rows = vertexRows((await bakeHere({ archetype: archetypeOf(table) })).model.levels[0]);
  const onTop = rows.filter(({ position }) => position[1] > 0.549);
  // The flat top ends at a 45 degree crease, whose convexity by the standard is (45 - 35) / 120.
  expect(new Set(onTop.map(({ mask }) => mask[0]))).toEqual(new Set([21, 255]));
  expect(onTop.every(({ mask }) => mask[2] === 255)).toBe(true);
  const sunk = rows.filter(({ position: [x, y] }) => Math.abs(x) < 0.41 && y > 0.48 && y < 0.51);
  expect(sunk.reduce((sum, { mask }) => sum + mask[2], 0) / sunk.length).toBeLessThan(128);
});

test('organic masks are what the archetype gave; rock also weathers', async () => {
  const post = (_, kit) => {
    const shape = kit.lathe(
      [
        [0, 0],
        [0.2, 0],
        [0.2, 0.5],
        [0.1, 0.5],
        [0.1, 1],
        [0, 1],
      ],
      { sides: 12 },
    );
    kit.part(
      'post',
      shape.each((vertex) => Object.assign(vertex, { red: vertex.y * 0.5, alpha: 0.2 })),
    );
  };
  const tipOf = async (overrides) =>
    vertexRows((await bakeHere({ archetype: archetypeOf(post, overrides) })).model.levels[0]).find(
      ({ position: [x, y] }) => y === 1 && x > 0.05,
    ).mask;
  expect(await tipOf({ class: 'flora', surface: 'organic', surfaces: () => ({ tissue: coralTissue() }) })).toEqual([
    128, 0, 255, 51,
  ]);
  expect(
    (await tipOf({ class: 'geology', surface: 'rock', surfaces: () => ({ stone: sandstone }) }))[0],
  ).toBeGreaterThan(200);
});

test('a NaN stops the bake at emit, and the dump holds the mesh', async () => {
  const broken = (_, kit) =>
    kit.part(
      'box',
      kit.box(1, 1, 1).each((vertex) => Object.assign(vertex, { x: vertex.x > 0 ? Number.NaN : vertex.x })),
    );
  const bake = await startBake({ archetype: archetypeOf(broken) });
  const error = await runStages(bake).catch((thrown) => thrown);
  expect(error.code).toBe('non-finite');
  const dump = decodeDump(encodeDump(dumpOf(bake.world.arena, bake.recipe, error)), 'test');
  expect(dump.steps.at(-1)).toMatchObject({ stage: 'emit', level: 0, failure: 'non-finite' });
  expect(dump.meshes[dump.steps.at(-1).mesh].positions.filter(Number.isNaN)).toHaveLength(4);
});

test("a failed gate names the part; a studio's standard can lower it to a warning, and the package is then diagnostic", async () => {
  const archetype = archetypeOf((_, kit) => {
    table(_, kit);
    kit.part('lamp', kit.box(0.1, 0.1, 0.1).move(0, 0.75, 0));
  });
  await expect(bakeHere({ archetype })).rejects.toThrow(/LOD0 \(lamp\).*\[floating/);
  const code = (await bakeHere({ archetype }).catch((error) => error)).code;
  const { manifest } = await bakeHere({ archetype, standard: parseStandard(`warnings: [${code}]`, 'studio.yaml') });
  expect(manifest).toMatchObject({ status: 'diagnostic', customStandard: true });
  expect(manifest.warnings[0]).toContain('lamp');
});

test("an archetype's own gate can refuse it", async () => {
  const gates = [
    {
      code: 'has-markers',
      measures: 'the number of markers',
      comparison: 'at-least',
      limit: 1,
      measure: ({ markers }) => markers.length,
    },
  ];
  await expect(bakeHere({ archetype: archetypeOf(table, { gates }) })).rejects.toThrow(
    'the number of markers is 0, and must be at least 1 [has-markers]',
  );
});

test('the Math functions that shape a package give the same bits here as everywhere else', () => {
  const inputs = Array.from({ length: 5000 }, (_, at) => (at + 0.5) / 5000);
  const names = ['sin', 'cos', 'tan', 'asin', 'acos', 'atan2', 'exp', 'log', 'log2', 'cbrt', 'sqrt'];
  const results = names.flatMap((name) => inputs.map((x) => Math[name](name.startsWith('a') ? x : x * 40, 0.3)));
  expect(createHash('sha256').update(Float64Array.from(results)).digest('hex').slice(0, 16)).toBe('d86f518dd524949f');
});
