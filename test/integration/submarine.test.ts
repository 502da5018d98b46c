import { quat, vec3 } from 'gl-matrix';
import { beforeAll, describe, expect, test } from 'vitest';
import { submarine } from '../../archetypes/submarine/submarine.js';
import { decodeManifest } from '../../src/formats/manifest.js';
import { drawsOf } from '../../src/model/walk.js';
import { drawsOfStudy } from '../../src/proof/studies.js';
import { khronosErrors, sharesOfLod0 } from '../archetypes/judges.js';
import { emitted } from '../archetypes/submarine-support.js';
import { bakeHere } from '../support/bake.js';
import { modelIn } from '../support/packages.js';

describe('the package, at quality 1', () => {
  const parts = emitted(1);
  let model;
  let manifest;
  let runs;
  let files;

  beforeAll(async () => {
    const baked = await bakeHere({
      source: { kind: 'archetype', name: 'submarine' },
      quality: 1,
      textures: 'shared',
      atlas: undefined,
    });
    files = baked.files;
    runs = drawsOf(baked.model.levels[0]).map(({ primitive }) => primitive.parts);
    model = await modelIn((path) => files.get(path), 'test_1');
    manifest = decodeManifest(files.get('GEN_test_1.manifest'), 'test');
  });

  test('keeps to its budgets with the whole hull grid, and counts each part', () => {
    const [{ triangles, uniqueTriangles, draws, parts: counts }] = manifest.levels;
    expect(triangles).toBeLessThanOrEqual(80000);
    expect(draws).toBeLessThanOrEqual(24);
    expect(manifest.slots).toHaveLength(8);
    expect(counts.reduce((sum, { count }) => sum + count, 0)).toBe(triangles);
    expect(uniqueTriangles).toBeLessThan(triangles / 2);
    expect(counts.find(({ name }) => name === 'hull').count).toBe(parts.hull.length);
  });

  test('draws eight blades from one mesh', () => {
    const blades = drawsOf(model.levels[0]).filter(({ node }) => node.name.includes('blades'));
    expect([blades.length, new Set(blades.map(({ primitive }) => primitive)).size]).toEqual([8, 1]);
    const [{ triangles, storedTriangles }] = manifest.levels;
    expect(triangles - storedTriangles).toBe((7 * blades[0].primitive.indices.length) / 3);
  });

  test('shades and winds the mirrored fin as it does the first', () => {
    const [{ primitive }] = drawsOfStudy(model, runs, { parts: ['fins'] });
    const vector = (values, vertex) => values.subarray(vertex * 3, vertex * 3 + 3);
    const sides = [0, 1].map(() => ({ volume: 0, inward: 0 }));
    for (let at = 0; at < primitive.indices.length; at += 3) {
      const corners = [...primitive.indices.subarray(at, at + 3)];
      const [a, b, c] = corners.map((vertex) => vector(primitive.positions, vertex));
      const face = vec3.cross([0, 0, 0], vec3.sub([0, 0, 0], b, a), vec3.sub([0, 0, 0], c, a));
      const side = sides[Number(a[0] > 0)];
      side.volume += (face[1] * (a[1] + b[1] + c[1] - 3 * 0.04)) / 6;
      side.inward += corners.filter((vertex) => vec3.dot(face, vector(primitive.normals, vertex)) <= 0).length;
    }
    expect(sides[1].volume).toBeGreaterThan(0.005);
    expect(sides).toEqual(sides.map(() => ({ volume: expect.closeTo(sides[1].volume, 6), inward: 0 })));
  });

  test('draws all of LOD0, unmoved, in its topology picture, and only what is meant in the others', () => {
    const shown = (name) => drawsOfStudy(model, runs, submarine.proofs[name]);
    const all = drawsOf(model.levels[0]);
    expect(shown('topology').map(({ primitive, matrix }, at) => primitive === all[at].primitive && matrix)).toEqual(
      all.map(({ matrix }) => matrix),
    );
    expect(shown('hull-loft').map(({ primitive }) => primitive.indices.length / 3)).toEqual([parts.hull.length]);
    expect(all.length - shown('no-glass').length).toBe(1);
    expect(shown('no-glass').filter(({ primitive }) => primitive.material.transmission)).toEqual([]);
  });

  test('has glaze, glass and lamps through the standard extensions', () => {
    const materials = drawsOf(model.levels[0]).map(({ primitive }) => primitive.material);
    const named = (word) => materials.find(({ name }) => name.includes(word));
    expect(named('porcelain').clearcoat).toBe(0.9);
    expect(named('clear_glass')).toMatchObject({
      transmission: 1,
      refraction: { ior: 1.52, thickness: 0.05, attenuationDistance: 2.5 },
    });
    expect(named('lamp').emissionStrength).toBeGreaterThan(1);
    expect(materials.filter(({ alphaCutoff, doubleSided }) => alphaCutoff || doubleSided)).toEqual([]);
  });

  test('turns its propeller and its helm, and floats, in one loop', () => {
    expect(model.clips.map(({ name }) => name)).toEqual(['cruise']);
    const trackOf = (name, wanted) => model.clips[0].tracks.find(({ node, path }) => node === name && path === wanted);
    const keys = (values, size) =>
      Array.from({ length: values.length / size }, (_, key) => [...values.subarray(key * size, (key + 1) * size)]);
    const travel = (name) => {
      const turns = keys(trackOf(name, 'rotation').values, 4);
      expect(Math.abs(quat.dot(turns[0], turns.at(-1)))).toBeCloseTo(1, 6);
      return turns.slice(1).reduce((sum, turn, key) => sum + (quat.getAngle(turns[key], turn) * 180) / Math.PI, 0);
    };
    for (const level of ['LOD0', 'LOD1', 'LOD2']) {
      expect(travel(`VIS_test_1_propeller_${level}`)).toBeCloseTo(4 * 360, 0);
      expect(travel(`VIS_test_1_helm_${level}`)).toBeCloseTo(4 * 35, -1);
      const heights = keys(trackOf(`VIS_test_1_${level}`, 'translation').values, 3).map(([, y]) => y);
      expect([Math.min(...heights), Math.max(...heights), heights.at(-1) - heights[0]]).toEqual(
        [-0.05, 0.05, 0].map((y) => expect.closeTo(y, 5)),
      );
    }
  });

  test('passes the Khronos validator', async () => expect(await khronosErrors(files)).toEqual([]));

  test('has the colliders and markers of a baked one at quality 0, whose levels keep their light and coverage', async () => {
    const baked = await bakeHere({ source: { kind: 'archetype', name: 'submarine' }, quality: 0, atlas: 1024 });
    expect([baked.manifest.colliders, baked.manifest.markers]).toEqual([manifest.colliders, manifest.markers]);
    expect(await khronosErrors(baked.files)).toEqual([]);
    for (const share of [1, 2].flatMap((level) => sharesOfLod0(baked.model, baked.manifest, level)))
      expect(Math.abs(share - 1)).toBeLessThan(0.12);
  });
});
