import { expect, test } from 'vitest';
import { boxOf, mergeDraws } from '../../src/model/merged-mesh.js';
import { drawsOf } from '../../src/model/walk.js';
import { findEdges } from '../../src/standard/gates/measure/edges.js';
import { countFloatingPieces } from '../../src/standard/gates/measure/floating.js';
import { bakeHere } from '../support/bake.js';
import { assumeLikeness } from '../support/likeness.js';

const bakePlant = (name, set) =>
  bakeHere({ source: { kind: 'archetype', name }, seed: 3, set, textures: 'shared', atlas: undefined });

test.each(['kelp', 'kelp-cluster', 'branching-coral', 'plate-coral', 'massive-coral', 'fan-coral', 'roots'])(
  "%s keeps the family's rules at every level",
  async (name) => {
    const { model, manifest, files } = await bakePlant(name, { biome: 'abyss' });
    const surfaces = model.levels.map((level) => mergeDraws(drawsOf(level)));

    // The common gate lets two-sided sheets be open. A near blade may not be.
    expect(findEdges(surfaces[0]).balances.filter(Boolean).length).toBe(0);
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
    const shared = [...files.keys()].filter((path) => path.startsWith('../textures/'));
    expect(shared.length).toBeGreaterThan(2);
    expect(shared.filter((path) => !/abyss/i.test(path))).toEqual([]);
  },
);

test('the padding repeats the edge of a card that is full of holes', async () => {
  const set = { biome: 'abyss', age: 0.46, damage: 0.57, current: 0.41, hue: 'rose' };
  const source = { kind: 'archetype', name: 'fan-coral' };
  const { manifest } = await bakeHere({ source, seed: 3073, set, textures: 'shared', atlas: undefined });
  expect(manifest.gates.find(({ code, subject }) => code === 'bleed' && subject === 'LOD2').figure).toBeLessThan(2);
});

test('the largest fan keeps its relief at the lowest quality, and twigs that nearly overlap leave no sliver', async () => {
  const source = { kind: 'archetype', name: 'fan-coral' };
  const figureOf = ({ manifest }, gate) => manifest.gates.find(({ code }) => code === gate).figure;
  expect(figureOf(await bakeHere({ source, set: { size: 2.5 }, atlas: undefined }), 'normal-too-flat')).toBeGreaterThan(
    3,
  );
  const set = { size: 1.37, damage: 0.78 };
  expect(
    figureOf(await bakeHere({ source, seed: 5010, set, textures: 'shared', atlas: undefined }), 'degenerate'),
  ).toBe(0);
});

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
