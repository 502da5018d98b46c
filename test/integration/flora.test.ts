import { expect, test } from 'vitest';
import { boxOf, mergeDraws } from '../../src/model/merged-mesh.js';
import { alphaTestOf } from '../../src/model/pbr.js';
import { drawsOf, materialsOf } from '../../src/model/walk.js';
import { findEdges } from '../../src/standard/gates/measure/edges.js';
import { countFloatingPieces } from '../../src/standard/gates/measure/floating.js';
import { runStages } from '../../systems/schedule.js';
import { drawnMeshOf, levelAt } from '../../systems/state/levels.js';
import { bakeHere, scheduleThrough, startBake } from '../support/bake.js';
import { assumeLikeness } from '../support/likeness.js';

const bakePlant = (name, set) =>
  bakeHere({ source: { kind: 'archetype', name }, seed: 3, set, textures: 'shared', atlas: undefined });

test.each(['kelp', 'kelp-cluster', 'branching-coral', 'plate-coral', 'massive-coral', 'fan-coral', 'roots'])(
  "%s keeps the family's rules at every level",
  async (name) => {
    const { model, manifest, files } = await bakePlant(name, { biome: 'abyss' });
    const surfaces = model.levels.map((level) => mergeDraws(drawsOf(level)));

    // The common gate lets two-sided sheets be open. A near blade may not be, but a clipped net is one card.
    const solids = drawsOf(model.levels[0]).filter(({ primitive }) => !primitive.material.alphaCutoff);
    expect(findEdges(mergeDraws(solids)).balances.filter(Boolean).length).toBe(0);
    // With the floor far below, no piece is excused for standing on it.
    const box = boxOf(surfaces[0]);
    const raised = { ...box, min: box.min.with(1, -0.5 * box.diagonal) };
    expect(countFloatingPieces(surfaces[2], findEdges(surfaces[2]), raised, 64).figure).toBe(0);
    expect(manifest.levels.slice(2).map(({ draws }) => draws)).toEqual([1, 1]);

    for (const { masks } of manifest.levels.slice(0, 3)) {
      const [sway, glow, , life] = masks;
      expect([sway.least, glow.least, life.least, life.most]).toEqual([0, 0, 0, 255]);
      expect(glow.most).toBeGreaterThanOrEqual(32);
    }
    const isFarCutOut = ({ materials }, level) => level > 1 && materials[0].alphaCutoff;
    for (const { positions, masks } of surfaces.filter((surface, level) => !isFarCutOut(surface, level))) {
      const outside = positions.filter((value, at) => {
        const travel = (manifest.sway * masks[Math.floor(at / 3) * 4]) / 255 - 1e-5;
        return value + travel > manifest.boundsMax[at % 3] || value - travel < manifest.boundsMin[at % 3];
      });
      expect(outside.length).toBe(0);
    }

    expect(manifest.maskMeanings[3]).toMatch(/harvestable/);
    expect(manifest.colliders.map(({ trigger }) => trigger)).not.toContain(false);
    expect(manifest.collisionNote).toMatch(/do not block movement/);
    expect(manifest.markers.map((marker) => marker.name)).toEqual(
      expect.arrayContaining(['ANCHOR_Root', 'ANCHOR_Harvest']),
    );
    expect(manifest.facts.map((fact) => fact.name)).toEqual(
      expect.arrayContaining(['biome', 'materialFamily', 'growthAlgorithm', 'joints', 'seams']),
    );
    expect([...files.keys()].filter((path) => path.startsWith('../textures/')).length).toBeGreaterThan(2);
    const layers = manifest.slots.flatMap((slot) => slot.layers.map((layer) => layer.name));
    expect(layers.filter((layer) => !/abyss/i.test(layer))).toEqual([]);
  },
);

test('the padding repeats the edge of a card that is full of holes', async () => {
  const set = { biome: 'abyss', age: 0.46, damage: 0.57, current: 0.41, hue: 'rose' };
  const source = { kind: 'archetype', name: 'fan-coral' };
  const { manifest } = await bakeHere({ source, seed: 3073, set, textures: 'shared', atlas: undefined });
  expect(manifest.gates.find(({ code, subject }) => code === 'bleed' && subject === 'LOD2').figure).toBeLessThan(2);
});

test.each(['baked', 'shared'])("the largest fan's net is cut out of a card on the %s route", async (textures) => {
  const source = { kind: 'archetype', name: 'fan-coral' };
  const { model, manifest, files } = await bakeHere({ source, set: { size: 2.5 }, textures, atlas: undefined });
  expect(manifest.gates.find(({ code }) => code === 'normal-too-flat').figure).toBeGreaterThan(3);
  const nets = drawsOf(model.levels[0]).filter(({ primitive }) => primitive.material.alphaCutoff);
  // The net, and then the weed on its rock.
  expect(nets.map(({ primitive }) => primitive.material.doubleSided)).toEqual([true, true]);
  const { material, indices, uv0 } = nets[0].primitive;
  const isCut = alphaTestOf(material);
  const middleOf = (at) =>
    Float64Array.of(
      ...[0, 1].map((k) => [0, 1, 2].reduce((sum, corner) => sum + uv0[indices[at + corner] * 2 + k] / 3, 0)),
    );
  const holes = Array.from({ length: indices.length / 3 }, (_, triangle) => isCut(middleOf(3 * triangle))).filter(
    Boolean,
  );
  expect((3 * holes.length) / indices.length).toBeGreaterThan(0.3);
  expect((3 * holes.length) / indices.length).toBeLessThan(0.75);
  if (textures === 'shared') expect(files.has(material.baseColor.uri)).toBe(true);
  for (const level of model.levels.slice(1))
    expect(materialsOf(level).some(({ alphaCutoff }) => alphaCutoff)).toBe(true);
});

test.each(['branching-coral', 'plate-coral', 'massive-coral', 'fan-coral'])(
  'quality buys %s a tenth more triangles at each step',
  async (name) => {
    const counts = [];
    for (const quality of [0, 0.55, 1]) {
      const bake = await startBake({ source: { kind: 'archetype', name }, quality, textures: 'shared' });
      await runStages(bake, {}, scheduleThrough('emit'));
      counts.push(drawnMeshOf(bake, levelAt(bake, 0)).indices.length);
    }
    expect(Math.min(counts[1] / counts[0], counts[2] / counts[1])).toBeGreaterThan(1.1);
  },
);

test.each([8006, 8009])(
  "a far plate's underside stays below its top, and a coral can ask for hulls: seed %i",
  async (seed) => {
    assumeLikeness();
    const source = { kind: 'archetype', name: 'plate-coral' };
    const { manifest } = await bakeHere({ source, seed, set: { solid: true }, textures: 'shared', atlas: undefined });
    expect(manifest.gates.find(({ code, subject }) => code === 'see-through' && subject === 'LOD2').figure).toBe(0);
    expect(manifest.colliders.filter(({ trigger }) => !trigger).map(({ shape }) => shape)).toContain('convex');
  },
);
