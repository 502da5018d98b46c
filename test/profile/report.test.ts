import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/io/errors.js';
import { COMPACT } from '../../src/lane/compact.js';
import { allowance, parseLane } from '../../src/lane/lane.js';
import { REFERENCE_MS } from '../../src/profile/calibrate.js';
import { pageOf } from '../../src/profile/html.js';
import { costOf, MB, reportOn, sampleOf, stageOf } from './support.js';

const laneOf = (text) => parseLane(text, 'studio.yaml');

describe('stages', () => {
  test('figures are of the warm bakes, and name the worst asset', () => {
    const warm = [10, 20, 30, 40, 140].map((unwrap, at) => sampleOf(`rock_${at}`, { unwrap }));
    const { overall } = reportOn([sampleOf('rock_0', { unwrap: 9000 }, { warmUp: true }), ...warm]);
    expect(overall).toMatchObject({
      assets: 5,
      bakes: 5,
      slowestStage: 'unwrap',
      bake: { medianMs: 43, worstAsset: 'rock_4' },
    });
    expect(stageOf(overall, 'unwrap')).toMatchObject({
      medianMs: 30,
      p95Ms: expect.closeTo(120),
      worstMs: 140,
      warmUpMs: 9000,
      share: 240 / 305,
      arenaPeakBytes: MB,
      heapBytesPerVertex: 2,
    });
  });

  test('a budget grows with the work and on a slower machine, and is not cut on a faster one', () => {
    const lane = laneOf('stages: { unwrap: { time: { fixed: 10, perKilotriangle: 2 } } }');
    const samples = [sampleOf('rock_1', { unwrap: 50 })];
    const at = (slowness) => reportOn(samples, { lane, calibrationMs: REFERENCE_MS * slowness });
    expect([0.5, 1, 3].map((slowness) => stageOf(at(slowness).overall, 'unwrap').budgetMs)).toEqual([20, 20, 60]);
    expect([at(1).passed, at(3).passed]).toEqual([false, true]);
  });

  test('time lost to other processes counts against a cap in ms, but not against a budget for work', () => {
    const sample = sampleOf('rock_1', { unwrap: 5000 });
    const starved = [{ ...sample, spans: sample.spans.map((span) => ({ ...span, cpuMs: 1 })) }];
    expect(reportOn(starved).passed).toBe(true);
    expect(reportOn(starved, { lane: laneOf('stages: { unwrap: { ms: 20 } }') }).overruns).toMatchObject([
      {
        subject: 'rock',
        stage: 'unwrap',
        figure: 'ms',
        value: 5000,
        limit: 20,
        advice: expect.stringContaining('copies'),
      },
    ]);
  });

  test('one archetype cannot hide among others, and memory has budgets too', () => {
    const samples = [1, 2, 3].map((seed) => sampleOf(`rock_${seed}`)).concat(sampleOf('kelp_1', { pack: 9000 }));
    expect(reportOn(samples).overruns).toMatchObject([{ subject: 'kelp', stage: 'pack' }]);
    const lane = laneOf('stages: { fit: { arenaMB: 0.25 }, mask: { heapBytesPerVertex: 1 } }');
    expect(reportOn(samples.slice(0, 1), { lane }).overruns).toMatchObject([
      { stage: 'fit', figure: 'arenaMB', value: 1 },
      { stage: 'mask', figure: 'heapBytesPerVertex', value: 2 },
    ]);
  });
});

describe('runtime', () => {
  const samples = ['rock_1', 'rock_2', 'rock_3'].map((id) => sampleOf(id));
  const instances = { rock_1: [10, 100], rock_2: [0, 0, 1000] };

  test('a scene adds up the assets that have instances, and counts what they share once', () => {
    const { scene, memory, passed } = reportOn(samples, { instances });
    expect(scene).toEqual({
      triangles: 40_000 + 100_000 + 250_000,
      meshTriangles: 3000,
      draws: 3 + 3 + 1,
      drawsWithoutInstancing: 30 + 300 + 1000,
      transparentDraws: 1,
      materials: 1,
      geometryMB: 1,
      textureMB: 4 + 4 + 20,
      gpuMB: 29,
      vatMB: 0,
      vatInstances: 0,
      colliders: 2220,
      downloadMB: 3 + 3 + 7,
      refractionDraws: 0,
    });
    expect(memory).toEqual({ geometryBytes: 1.5 * MB, textureBytes: 12 * MB, sharedTextureBytes: 20 * MB });
    expect(passed).toBe(true);
  });

  test('an overrun names the largest part, and a total that just meets its limit passes', () => {
    const against = (runtime) => reportOn(samples, { instances, lane: laneOf(`runtime: { ${runtime} }`) }).overruns;
    expect(against('triangles: 390000')).toEqual([]);
    expect(against('triangles: 389999')).toMatchObject([
      { subject: 'scene', message: expect.stringMatching(/rock_2.*LOD2/) },
    ]);
    expect(against('instancing: false')).toMatchObject([{ figure: 'draws', value: 1330, limit: 800 }]);
  });

  test('each skinned copy is drawn on its own, and a swarm has limits of its own', () => {
    const sceneOf = (deformed, vatBytes) => {
      const cost = costOf({ levels: costOf().levels.map((level) => ({ ...level, deformed })), vatBytes });
      return reportOn([sampleOf('fish_1', {}, { cost })], { instances: { fish_1: [0, 0, 2500] } });
    };
    expect(sceneOf('skin', 0).overruns).toMatchObject([{ figure: 'draws', value: 2500 }]);
    expect(sceneOf('vat', 40 * MB)).toMatchObject({
      scene: { draws: 1, textureMB: 4 + 20 + 40 },
      overruns: [{ figure: 'vatMB' }, { figure: 'vatInstances', value: 2500 }],
    });
  });

  test('glass has all that is opaque drawn again, and a two-sided blend is drawn twice', () => {
    const levels = costOf().levels.map((level, at) => (at ? level : { ...level, refracts: true, backDraws: 1 }));
    const glazed = [sampleOf('rock_1', {}, { cost: costOf({ levels }) }), sampleOf('rock_2')];
    expect(reportOn(glazed, { instances }).scene).toMatchObject({
      draws: 4 + 3 + 1 + 6,
      refractionDraws: 2 + 3 + 1,
      transparentDraws: 2,
    });
    expect(reportOn(glazed, { instances: { rock_1: [0, 1] } }).scene).toMatchObject({ draws: 3, refractionDraws: 0 });
  });

  test('an asset with no instances is judged alone', () => {
    const { scene, overruns } = reportOn([sampleOf('rock_1', {}, { cost: costOf({ meshTriangles: 80_001 }) })]);
    expect(scene).toBeNull();
    expect(overruns).toMatchObject([{ subject: 'rock_1', figure: 'meshTriangles' }]);
  });

  test('how many fit is set by the first limit that is met', () => {
    const assetIn = (text) => reportOn(samples, { lane: laneOf(text) }).assets[0];
    expect(assetIn('{}').fits.map(({ count }) => count)).toEqual([187, 750, 3000, 75_000]);
    expect(assetIn('{}').variants).toEqual({ count: (900 - 20) / 4, limitedBy: 'textureMB' });
    expect(assetIn('runtime: { instancing: false }').fits.slice(0, 2)).toEqual([
      { count: 35, limitedBy: 'transparentDraws' },
      { count: 266, limitedBy: 'draws' },
    ]);
    expect(assetIn('runtime: { textureMB: 23 }').fits[0]).toEqual({ count: 0, limitedBy: 'textureMB' });
  });
});

describe('a lane file', () => {
  test('overrides only what it names', () => {
    expect(laneOf('stages:\n  unwrap: { ms: 20 }\n  pack:\nruntime: { triangles: 500000 }')).toEqual({
      name: 'studio',
      stages: { ...COMPACT.stages, unwrap: { ...COMPACT.stages.unwrap, ms: 20 } },
      runtime: { ...COMPACT.runtime, triangles: 500_000 },
    });
  });

  test.each([
    ['stages:\n  unwarp: { ms: 20 }', /studio.yaml:2.*did you mean "unwrap"/],
    ['stages: { unwrap: { ms: 20ms } }', /stages.unwrap.ms: expected a number, found "20ms"/],
    ['stages: { unwrap: { ms: -1 } }', /at least 0/],
    ['runtime: { triangles: 500,000 }', /comma/],
    ['runtime: { draws: 1.5 }', /whole number/],
    ['', /found nothing/],
    ['version: 2', /the only format/],
  ])('%j is refused', (text, message) => {
    expect(() => laneOf(text)).toThrow(message);
    expect(() => laneOf(text)).toThrow(InputError);
  });
});

test('bake time and runtime cost are judged apart, and the page marks every asset', () => {
  const heavy = { cost: costOf({ meshTriangles: 80_001 }) };
  const light = Array.from({ length: 6 }, (_, seed) => sampleOf(`rock_${seed}`));
  const [slow, large] = [
    reportOn([sampleOf('rock_1', { pack: 9000 })]),
    reportOn([...light, sampleOf('rock_9', {}, heavy)]),
  ];
  expect(slow).toMatchObject({
    passed: false,
    verdicts: { runtime: { passed: true }, bake: { passed: false, overruns: 1 } },
  });
  expect(large).toMatchObject({
    passed: false,
    verdicts: { runtime: { passed: false, overruns: 1 }, bake: { passed: true } },
  });
  expect(pageOf(slow)).toMatch(/"good">Runtime cost: within.*"bad">Bake time: 1 overrun/s);
  expect(Array.from(pageOf(large).matchAll(/<td>rock_\d<\/td><td class="\w+">([^<]+)/g), ([, mark]) => mark)).toEqual([
    ...Array(6).fill('fits'),
    'meshTriangles OVER',
  ]);
});

test("the compact lane's stages give a large asset ten seconds, and as long again for refining and for proofs", () => {
  const work = { triangles: 20_000, sourceTriangles: 100_000, texels: 5e6 };
  const { refine, proof, ...rest } = COMPACT.stages;
  const total = (...stages) => stages.reduce((sum, { time }) => sum + allowance(time, work), 0);
  expect([total(...Object.values(rest)), total(refine), total(proof)]).toEqual(Array(3).fill(expect.closeTo(10_000)));
});

test('the page keeps names as text, and fetches nothing', () => {
  const name = '<img src=x>"&';
  const page = pageOf(
    reportOn([sampleOf('rock_1', { pack: 9000 }, { archetype: name })], {
      lane: { ...COMPACT, name },
      instances: { rock_1: [1] },
      failed: [{ id: 'rock_2', code: 'exception', message: name }],
    }),
  );
  expect(page).toContain('&#60;img src=x&#62;&#34;&#38;');
  expect(page).not.toMatch(/<img|<script|<link|https?:|url\(|NaN|undefined/);
  expect(page).toContain('<title>pack: 99.9%</title>');
});
