import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { meshkiln, temporaryFolder } from '../support/bake.js';
import { QUICK, STAGE_PAIRS, STOOL } from '../support/dumps.js';

const folder = temporaryFolder();
/** Seconds. A sound bake takes about one. */
const HANG_TIMEOUT = '5';

function bakeAndReplay(fault, ...replayOptions) {
  const out = join(folder, `${fault.replace(':', '-')}-${replayOptions.length}`);
  const env = { ...process.env, MESHKILN_FAULT: fault };
  const timeout = fault.endsWith('hang') ? ['--timeout', HANG_TIMEOUT] : [];
  const baked = meshkiln(['bake', STOOL, ...QUICK, '--out', out, '--json', ...timeout], { env });
  expect(baked.status).toBe(1);
  expect(existsSync(join(out, 'GEN_stool_1'))).toBe(false);
  return JSON.parse(meshkiln(['replay', JSON.parse(baked.stdout).dump, '--json', ...replayOptions], { env }).stdout);
}

describe.each([
  ['nan', 'non-finite'],
  ['index', 'index-out-of-range'],
  ['hang', 'timeout'],
  ['crash', 'worker-died'],
])('%s', (kind, failure) => {
  test.each(STAGE_PAIRS)('at %s exits 1, saves no package, and is traced to that stage', (stage, lastAccepted) => {
    expect(bakeAndReplay(`${stage}:${kind}`, '--no-bake')).toMatchObject({
      firstInvalid: stage,
      lastAccepted,
      failure,
    });
  });
});

test.each(['validate', 'write', 'proof'])('damage as late as %s saves no package either', (stage) => {
  expect(bakeAndReplay(`${stage}:nan`, '--no-bake').firstInvalid).toBe(stage);
});

test('a hang comes back without the whole timeout being waited out', () => {
  expect(bakeAndReplay('smooth:hang')).toMatchObject({
    reproduced: true,
    rebake: { message: expect.stringContaining('no progress') },
  });
});
