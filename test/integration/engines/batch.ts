// One asset of each class, baked once for both engines.

import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { engineNames } from '../../../src/export/rig.js';
import { inspect } from '../../../src/index.js';
import { moved } from '../../../src/model/poser.js';
import { drawsOf, mapNodes, matrixOf } from '../../../src/model/walk.js';
import { meshkilnHere } from '../../support/command.js';
import { modelIn } from '../../support/packages.js';
import { puppetGlb } from '../../support/puppet.js';

const ASSETS = {
  crate: { archetype: 'crate' },
  door: { archetype: 'pressure-door' },
  wreck: { archetype: 'wreck' },
  coral: { archetype: 'fan-coral' },
  kelp: { archetype: 'kelp-cluster' },
  rock: { archetype: 'rock' },
  ground: { archetype: 'seabed' },
  baked_rock: { archetype: 'rock', textures: 'baked', atlas: 512, masks: 'color0' },
  baked_fish: { archetype: 'fish', textures: 'baked', atlas: 512 },
  swarm_fish: { archetype: 'fish', set: { animation: 'vat' } },
  submarine: { archetype: 'submarine' },
};
export const IDS = Object.keys(ASSETS);
/** An author's own asset. */
export const KEPT = 'puppet';
export const SHARED_IDS = IDS.filter((id) => !ASSETS[id].textures);

/** Gives what the program printed, once it has ended well. */
export function run(program, args, options = {}) {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    encoding: 'utf8',
    maxBuffer: 1 << 28,
    timeout: 900_000,
    ...options,
  });
  expect(error, `${program} must be installed; .ci/install-engines shows how`).toBeUndefined();
  expect(status, stdout.slice(-2000) + stderr.slice(-4000)).toBe(0);
  return stdout + stderr;
}

async function succeed(cwd, ...args) {
  const { status, stderr } = await meshkilnHere(args, { cwd });
  expect(status, stderr).toBe(0);
}

/** Each package's manifest and model, by id. */
export async function bakeBatch(folder) {
  const assets = Object.entries(ASSETS).map(([id, entry]) => ({ id, seeds: 11, ...entry }));
  writeFileSync(join(folder, 'puppet.glb'), await puppetGlb());
  assets.push({ id: KEPT, mesh: 'puppet.glb' });
  const defaults = { quality: 0, textures: 'shared', proof: false };
  writeFileSync(join(folder, 'recipe.json'), JSON.stringify({ defaults, assets }));
  await succeed(folder, 'bake', 'recipe.json', '--workers', '1');
  const packages = {};
  for (const id of [...IDS, KEPT]) {
    const read = (path) => readFileSync(join(folder, 'out', `GEN_${id}`, path));
    const manifest = inspect(join(folder, 'out', `GEN_${id}`));
    packages[id] = { manifest, read, model: await modelIn(read, id) };
  }
  return packages;
}

/** Each goes to the folder of its name. */
export async function exportBatch(folder, targets) {
  for (const target of targets) await succeed(folder, 'export', 'out', '--target', target, '--out', target);
}

/** The matrix of each marker and collider, by name: at rest, or at a key of a clip. */
export function fittingMatrices({ markers, colliders }, moment?) {
  const posed = markers.map((marker) => moved(marker, moment));
  return new Map([...posed, ...colliders].map((item) => [item.name, matrixOf({ markers: posed }, item)]));
}

/** As `fittingMatrices`, with every level's rigid meshes too, by their names in an engine. */
export function keptMatrices(model, moment?) {
  const names = engineNames(model);
  const rigid = model.levels
    .flatMap(({ node }) => drawsOf({ node: mapNodes(node, (own) => moved(own, moment)) }))
    .filter(({ node }) => !node.skin)
    .map(({ node, matrix }) => [node.name, matrix]);
  return [...fittingMatrices(model, moment), ...rigid].map(([name, matrix]) => [names.get(name) ?? name, matrix]);
}

export function expectClose(actual, wanted, tolerance, what) {
  expect(actual.length, what).toBe(wanted.length);
  let worst = 0;
  for (let at = 0; at < wanted.length; at++) worst = Math.max(worst, Math.abs(actual[at] - wanted[at]));
  expect(worst, what).toBeLessThanOrEqual(tolerance);
}
