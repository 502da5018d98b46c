import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { beforeAll, describe, expect, test } from 'vitest';
import { createRandom } from '../../src/authoring/random.js';
import { decodeDump, encodeDump } from '../../src/formats/dump.js';
import { decodeManifest } from '../../src/formats/manifest.js';
import { InputError, replay } from '../../src/index.js';
import { temporaryFolder } from '../support/bake.js';
import { meshkilnHere } from '../support/command.js';
import { bakeToDump, stoolRecipe } from '../support/dumps.js';

const folder = temporaryFolder();
const files = {};
const stream = createRandom(1)('damage');
const below = (limit) => Math.floor(stream.between(0, limit));

beforeAll(async () => {
  files.dump = readFileSync((await bakeToDump(folder, stoolRecipe(), 'smooth:nan')).dump);
  files.manifest = readFileSync(
    join((await bakeToDump(folder, stoolRecipe())).out, 'GEN_stool_1/GEN_stool_1.manifest'),
  );
});

function flipped(bytes, length = bytes.length) {
  const copy = Buffer.from(bytes);
  copy[below(length)] ^= 1 << below(8);
  return copy;
}

function saved(bytes, name = 'damaged.bin') {
  writeFileSync(join(folder, name), bytes);
  return join(folder, name);
}

describe.each([
  ['dump', decodeDump, 'replay'],
  ['manifest', decodeManifest, 'inspect'],
])('a %s', async (name, decode, command) => {
  const isRefused = (bytes) => {
    try {
      return !decode(bytes, 'file');
    } catch (error) {
      return error instanceof InputError && /^file: .*(cut off|damaged)/.test(error.message);
    }
  };

  test('is refused at every truncation', () => {
    expect(isRefused(files[name])).toBe(false);
    expect([...files[name].keys()].filter((length) => !isRefused(files[name].subarray(0, length)))).toEqual([]);
  });

  test('is refused after each of a thousand bit flips', () => {
    expect(Array.from({ length: 1000 }, () => isRefused(flipped(files[name])))).not.toContain(false);
  });

  test('that is damaged makes the command exit 2 with one line', async () => {
    for (const bytes of [files[name].subarray(0, 999), flipped(files[name])]) {
      const { status, stderr } = await meshkilnHere([command, saved(bytes, `GEN_a.${name}`)]);
      expect([status, stderr]).toEqual([2, expect.stringMatching(/^error: .*damaged.*\n$/)]);
    }
  });
});

test('damage under a correct checksum is explained or refused, and never crashes the reader', async () => {
  const small = readFileSync((await bakeToDump(folder, stoolRecipe('nan'))).dump);
  const outcomes = new Set();
  for (let round = 0; round < 600; round++) {
    const bytes = flipped(flipped(small, small.length - 8), 400);
    bytes.writeUInt32LE(crc32(bytes.subarray(0, -8)), bytes.length - 4);
    outcomes.add(
      await replay(saved(bytes), { bake: false }).then(
        () => 'explained',
        (error) => (error instanceof InputError ? 'refused' : error),
      ),
    );
  }
  expect(outcomes).toEqual(new Set(['explained', 'refused']));
});

test.each([
  ['an id that is a path', (dump) => ({ recipe: dump.recipe.replace('"stool_1"', '"../stool"') }), 'recipe.id'],
  ['a recipe that is not JSON', () => ({ recipe: '{' }), 'recipe'],
  ['an unknown stage', () => ({ stage: 'melt' }), 'stage'],
  ['a newer format', () => ({ formatVersion: 2 }), 'upgrade'],
])('a dump with %s is refused', async (_, change, complaint) => {
  const dump = decodeDump(files.dump, 'file');
  await expect(replay(saved(encodeDump({ ...dump, ...change(dump) })))).rejects.toThrow(complaint);
});

test("a dump's text cannot drive the terminal", async () => {
  const path = saved(encodeDump({ ...decodeDump(files.dump, 'file'), message: 'a\x1b[2Jb' }));
  expect((await meshkilnHere(['replay', path, '--no-bake'])).stdout).toContain('a?[2Jb');
});

test('a missing file, a folder and a manifest are each named for what they are', async () => {
  await expect(replay(join(folder, 'none.bin'))).rejects.toThrow('no such file');
  await expect(replay(folder)).rejects.toThrow('not a file');
  await expect(replay(saved(files.manifest))).rejects.toThrow('not a meshkiln dump');
});
