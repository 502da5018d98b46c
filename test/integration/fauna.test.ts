import { describe, expect, test } from 'vitest';
import { crab } from '../../archetypes/fauna/crab/crab.js';
import { fish } from '../../archetypes/fauna/fish/fish.js';
import { momentsOf, Poser } from '../../src/model/poser.js';
import { bakeHere, bakeWithoutGates } from '../support/bake.js';
import { modelIn } from '../support/packages.js';

const SHARED = { textures: 'shared', atlas: undefined };

async function bakeCreature(archetype, set) {
  const { manifest, model, files } = await bakeHere({ archetype, set, ...SHARED });
  return {
    manifest,
    colliders: structuredClone(model.colliders),
    model: await modelIn((path) => files.get(path), 'test_1'),
  };
}

test("a deep-sea fish's nicked fins keep their shape at LOD1, whose rows are few", async () => {
  const { manifest } = await bakeHere({ archetype: fish, seed: 200039, quality: 1, ...SHARED });
  const kept = manifest.gates.find(({ code, subject }) => code === 'frame-collapse' && subject === 'LOD1');
  expect(kept.figure).toBeGreaterThan(0.3);
});

describe.each([
  [fish, 'deep-sea', ['swim', 'idle'], 24],
  [crab, 'spider', ['walk', 'idle'], 48],
])('creature %#', (archetype, form, clips, mostBones) => {
  test('has its clips, hitboxes on bones, and bounds and a vertex animation that hold every frame', async () => {
    const { manifest, colliders, model } = await bakeCreature(archetype, { form });
    expect(manifest.clips.map(({ name }) => name)).toEqual(clips);
    expect(manifest.facts.filter(({ name }) => name.startsWith('animation fallback'))).toHaveLength(4);
    expect(manifest.bones.length).toBeLessThanOrEqual(mostBones);
    expect(manifest.colliders.every(({ parent, shape }) => manifest.bones.includes(parent) && shape !== 'convex')).toBe(
      true,
    );
    const swarm = await bakeWithoutGates({ archetype, set: { form, animation: 'vat' }, ...SHARED });
    expect(swarm.model.colliders).toEqual(colliders);
    const decodedMoments = momentsOf(swarm.model);
    for (const level of [0, 1, 2]) {
      const [skinned, decoded] = [new Poser(model, level), new Poser(swarm.model, level)];
      // A swarming crab has no bristles, so its vertices are found among the other's by where they rest.
      const [resting, swarming] = [skinned, decoded].map(({ rest: { positions } }) =>
        Array.from({ length: positions.length / 3 }, (_, at) => positions.subarray(at * 3, at * 3 + 3).join()),
      );
      const vertexAt = new Map(resting.map((place, vertex) => [place, vertex]));
      const twins = swarming.map((place) => vertexAt.get(place));
      let [apart, outside, travel] = [0, 0, 0];
      for (const [at, moment] of momentsOf(model).entries()) {
        const posed = skinned.read('positions', moment);
        decoded.read('positions', decodedMoments[at]).forEach((value, k) => {
          apart = Math.max(apart, Math.abs(value - posed[twins[Math.floor(k / 3)] * 3 + (k % 3)]));
        });
        posed.forEach((value, k) => {
          outside = Math.max(outside, value - manifest.boundsMax[k % 3], manifest.boundsMin[k % 3] - value);
          travel = Math.max(travel, Math.abs(value - skinned.rest.positions[k]));
        });
      }
      expect(apart).toBeLessThan(0.001);
      expect(outside).toBeLessThan(1e-6);
      expect(travel).toBeGreaterThan(0.04);
    }
  });

  test('may not have one bone too many', () => {
    const [{ measure, limit }] = archetype.gates;
    const markers = [{ role: 'anchor' }, ...Array(mostBones + 1).fill({ role: 'bone' })];
    expect(measure({ markers })).toBe(limit + 1);
  });
});

test("a grouper's gulp leaves every triangle of its lips most of its area, and turns none over", async () => {
  const { manifest } = await bakeHere({ archetype: fish, seed: 5, ...SHARED });
  const figures = (wanted) => manifest.gates.filter(({ code }) => code === wanted).map(({ figure }) => figure);
  expect(figures('frame-flips')).toEqual([0, 0, 0]);
  expect(Math.min(...figures('frame-collapse'))).toBeGreaterThan(0.6);
});

test.each([
  ["a grouper's LOD2", 250061, 0.35],
  ["an anglerfish's spiked fins", 11, 1],
])('no triangle of %s turns over', async (_, seed, quality) => {
  const { manifest } = await bakeHere({ archetype: fish, seed, quality, ...SHARED });
  expect(manifest.gates.filter(({ code }) => code === 'frame-flips').map(({ figure }) => figure)).toEqual([0, 0, 0]);
});
