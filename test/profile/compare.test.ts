import { pack, unpack } from 'msgpackr';
import { expect, test } from 'vitest';
import { createRandom } from '../../src/authoring/random.js';
import { InputError } from '../../src/io/errors.js';
import { compare } from '../../src/profile/compare.js';
import { decodeSaved, encodeSaved, savedOf } from '../../src/profile/saved.js';
import { costOf, MB, reportOn, sampleOf } from './support.js';

const bakesOf = (times) => times.map((paint) => sampleOf('rock_1', { paint }));
const runOf = (times, calibrationMs = 7) => savedOf(bakesOf(times), calibrationMs);
const verdictOf = (before, after) => compare(before, after).changes.find(({ stage }) => stage === 'paint').verdict;
const STEADY = [98, 99, 100, 101, 102];
const DOUBLED = STEADY.map((ms) => ms * 2);

test.each([
  ['regression', 'steady runs', runOf(STEADY), runOf(DOUBLED)],
  ['improvement', 'steady runs', runOf(DOUBLED), runOf(STEADY)],
  ['same', 'the same medians in noisy runs', runOf([20, 60, 100, 180, 260]), runOf([40, 120, 200, 280, 360])],
  ['same', 'one wild bake', runOf(STEADY), runOf(STEADY.with(4, 9000))],
  ['same', 'a machine half as fast', runOf(STEADY), runOf(DOUBLED, 14)],
  ['regression', 'a faster machine', runOf(STEADY), runOf(DOUBLED, 5)],
  ['too few bakes', 'two bakes', runOf(STEADY), runOf([900, 900])],
])('%s, given %s', (verdict, _, before, after) => {
  expect(verdictOf(before, after)).toBe(verdict);
});

test('noise alone is never a regression in 300 pairs of runs, and twice the time nearly always is', () => {
  const stream = createRandom(1)('noise');
  const noisy = (ms) => runOf(Array.from({ length: 5 }, () => ms * stream.between(0.8, 1.2)));
  const regressions = (ms) =>
    Array.from({ length: 300 }, () => verdictOf(noisy(100), noisy(ms))).filter((verdict) => verdict === 'regression');
  expect(regressions(100)).toEqual([]);
  expect(regressions(200).length).toBeGreaterThan(240);
});

test('assets are compared with themselves, so that unlike seeds neither hide a change nor make one', () => {
  const seeds = (times) =>
    savedOf(
      times.map((paint, seed) => sampleOf(`rock_${seed}`, { paint })),
      7,
    );
  expect(verdictOf(seeds([50, 100, 200, 400, 800]), seeds([250, 300, 400, 600, 1000]))).toBe('regression');
  const [few, more] = [seeds([50, 50, 50]), seeds([50, 50, 50, 900, 900, 900, 900])];
  expect(verdictOf(few, more)).toBe('same');
  expect(compare(few, more).newAssets).toEqual(['rock_3', 'rock_4', 'rock_5', 'rock_6']);
});

test('a baseline with no assemble is compared as it counted: that work in validate', () => {
  const run = (times) =>
    savedOf(
      STEADY.map(() => sampleOf('rock_1', times)),
      7,
    );
  const before = run({ validate: 300 });
  delete before.assets[0].cpuMs.assemble;
  const { changes } = compare(before, run({ assemble: 200, validate: 100 }));
  expect(changes.filter(({ stage }) => stage === 'assemble' || stage === 'validate')).toMatchObject([
    { stage: 'validate', before: 300, after: 300, verdict: 'same' },
  ]);
});

test('a stage that the baseline lacks is not compared', () => {
  const before = runOf(STEADY);
  delete before.assets[0].cpuMs.refine;
  const stages = compare(before, runOf(STEADY)).changes.map(({ stage }) => stage);
  expect([stages.includes('paint'), stages.includes('refine')]).toEqual([true, false]);
});

test('more memory is a regression, and fails the profile', () => {
  const samples = [sampleOf('rock_1', {}, { cost: costOf({ geometryBytes: MB }) })];
  const { passed, comparison } = reportOn(samples, { baseline: runOf(STEADY) });
  expect(passed).toBe(false);
  expect(comparison.changes.filter(({ verdict }) => verdict === 'regression')).toMatchObject([
    { figure: 'geometryMB', before: 0.5, after: 1 },
  ]);
});

test('a saved profile is plain MessagePack, and one that is newer, cut off or foreign is refused', () => {
  const saved = runOf(STEADY);
  const bytes = encodeSaved(saved);
  expect(unpack(bytes)).toEqual(saved);
  expect(decodeSaved(bytes, 'a')).toEqual(saved);
  expect(() => decodeSaved(pack({ format: saved.format, version: 2 }), 'a')).toThrow(/format 2.*up to 1; upgrade/);
  expect(() => decodeSaved(pack({ ...saved, assets: [{}] }), 'a')).toThrow('assets.0.id is not valid');
  expect(() => decodeSaved(Buffer.from('{"passed":true}'), 'a')).toThrow('not a profile from --save');
  for (let length = 0; length < bytes.length; length++)
    expect(() => decodeSaved(bytes.subarray(0, length), 'a')).toThrow(InputError);
});
