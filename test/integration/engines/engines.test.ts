import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { ASSET_CLASSES } from '../../../src/model/kinds.js';
import { khronosErrors } from '../../archetypes/judges.js';
import { temporaryFolder } from '../../support/bake.js';
import { bakeOnThisThread } from '../../support/command.js';
import { saveScene } from '../../support/scene.js';
import { bakeBatch, exportBatch, SHARED_IDS } from './batch.js';
import { godotTests } from './godot.js';
import { SCENE } from './scene.js';
import { unityTests } from './unity.js';

const folder = temporaryFolder();
bakeOnThisThread();
const packages = {};

beforeAll(async () => {
  Object.assign(packages, await bakeBatch(folder));
  saveScene(join(folder, 'out'), SCENE);
  await exportBatch(folder, ['godot', 'unity']);
}, 900_000);

test('the batch has every class, every kind of collider and every kind of motion', () => {
  const manifests = Object.values(packages).map(({ manifest }) => manifest);
  const kinds = (of) => new Set(manifests.flatMap(of));
  expect(kinds(({ assetClass }) => assetClass)).toEqual(new Set(ASSET_CLASSES));
  expect(kinds(({ colliders }) => colliders.map(({ shape }) => shape)).size).toBe(5);
  expect(kinds(({ colliders }) => colliders.map(({ trigger }) => trigger)).size).toBe(2);
  expect(kinds(({ animation }) => animation)).toEqual(new Set(['', 'rigid', 'skin', 'vat']));
});

test.each(SHARED_IDS)('%s, on the shared route, passes the Khronos validator', async (id) => {
  const { read, model } = packages[id];
  expect(await khronosErrors({ get: read }, id)).toEqual([]);
  expect(model.levels[0].node.primitives[0].material.baseColor.uri).toMatch(
    /^\.\.\/textures\/TX_\w+_[0-9a-f]{12}\.png$/,
  );
});

describe('Godot', () => godotTests(folder, packages));
describe('Unity', () => unityTests(folder, packages));
