import { beforeAll, describe, expect, test } from 'vitest';
import { ASSET_CLASSES } from '../../../src/standard/standard.js';
import { temporaryFolder } from '../../support/bake.js';
import { bakeBatch, exportBatch } from './batch.js';
import { godotTests } from './godot.js';
import { unityTests } from './unity.js';

const folder = temporaryFolder();
const packages = {};

beforeAll(async () => {
  Object.assign(packages, await bakeBatch(folder));
  await exportBatch(folder, ['godot', 'unity']);
}, 900_000);

test('the batch has every class, every kind of collider and every kind of motion', () => {
  const manifests = Object.values(packages).map(({ manifest }) => manifest);
  const kinds = (of) => new Set(manifests.flatMap(of));
  expect(kinds(({ assetClass }) => assetClass)).toEqual(new Set(ASSET_CLASSES));
  expect(kinds(({ colliders }) => colliders.map(({ shape }) => shape)).size).toBe(4);
  expect(kinds(({ colliders }) => colliders.map(({ trigger }) => trigger)).size).toBe(2);
  expect(kinds(({ animation }) => animation)).toEqual(new Set(['', 'rigid', 'skin', 'vat']));
});

describe('Godot', () => godotTests(folder, packages));
describe('Unity', () => unityTests(folder, packages));
