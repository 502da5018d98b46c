// The add-on and the shader, in Godot itself.
import { appendFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { decodePng } from '../../../src/formats/png.js';
import { drawsOf } from '../../../src/model/walk.js';
import { meanGap } from '../browser.js';
import { expectClose, fittingMatrices, IDS, KEPT, keptMatrices, run } from './batch.js';
import { diveTests, prepareDive } from './godot-scene.js';

const GODOT = process.env.MESHKILN_GODOT ?? 'godot';
const SHAPES = {
  box: 'BoxShape3D',
  sphere: 'SphereShape3D',
  capsule: 'CapsuleShape3D',
  convex: 'ConvexPolygonShape3D',
  trimesh: 'ConcavePolygonShape3D',
};
// Mesa's software renderer takes minutes over one anisotropic frame. A pre-pass would count each draw twice.
const SETTINGS = `
[layer_names]
3d_physics/layer_3="Creature"
[rendering]
renderer/rendering_method="gl_compatibility"
textures/default_filters/anisotropic_filtering_level=0
driver/depth_prepass/enable=false
anti_aliasing/quality/msaa_3d=0
`;

const withoutLastRow = (matrix) => [...matrix].filter((_, at) => at % 4 < 3);
const sum = (values) => values.reduce((total, value) => total + value, 0);

const maskSums = ({ masks, indices }) =>
  [0, 1, 2, 3].map((channel) => sum([...indices].map((at) => masks[at * 4 + channel])));

function sizeOf(shape) {
  if (shape.type === 'capsule') return [shape.radius, shape.height + 2 * shape.radius];
  if (shape.type === 'trimesh')
    return [...shape.indices].reverse().flatMap((at) => [...shape.positions.subarray(3 * at, 3 * at + 3)]);
  return shape.size ?? shape.positions ?? [shape.radius];
}

export function godotTests(folder, packages) {
  const project = join(folder, 'godot');
  let report;
  const read = (name) => readFileSync(join(project, name));

  /** Godot exits with 0 after an error in a script or a shader, so what it prints is judged too. */
  function godot(args, launcher = []) {
    const home = join(folder, 'home');
    const env = { ...process.env, XDG_CONFIG_HOME: home, XDG_DATA_HOME: home, XDG_CACHE_HOME: home };
    const [program, ...rest] = [...launcher, GODOT, '--path', project, '--audio-driver', 'Dummy', ...args];
    return run(program, rest, { env }).match(/^.*ERROR.*$/gm) ?? [];
  }

  beforeAll(() => {
    appendFileSync(join(project, 'project.godot'), SETTINGS);
    cpSync(new URL('godot', import.meta.url), project, { recursive: true });
    prepareDive(project);
    const framesOf = (id) => Object.fromEntries(packages[id].manifest.clips.map(({ name, frames }) => [name, frames]));
    const frames = Object.fromEntries(IDS.map((id) => [`GEN_${id}`, framesOf(id)]));
    frames[`GEN_${KEPT}`] = { nod__twice: packages[KEPT].manifest.clips[0].frames };
    writeFileSync(join(project, 'frames.json'), JSON.stringify(frames));
    expect(godot(['--headless', '--import'])).toEqual([]);
    expect(godot(['--headless', '--script', 'report.gd'])).toEqual([]);
    report = JSON.parse(read('report.json'));
  }, 900_000);

  test('the add-on says so in a Godot before 4.4', () => {
    expect(report.complaints).toEqual([expect.stringContaining('needs Godot 4.4 or later, and this is 4.3.'), '', '']);
  });

  describe.each(IDS)('%s', (id) => {
    test("has the manifest's levels, with their masks, and each takes over where it should", () => {
      const { manifest, model } = packages[id];
      const { parts } = report[`GEN_${id}`];
      const middle = manifest.boundsMin.map((least, axis) => (least + manifest.boundsMax[axis]) / 2);
      const band = (level) => (level ? [level.distance, level.hysteresis / 2] : [0, 0]);
      for (const [index, level] of manifest.levels.entries()) {
        const draws = drawsOf(model.levels[index]);
        const own = Object.entries(parts).filter(([name]) => name.endsWith(`_${level.name}`));
        expect(sum(own.flatMap(([, { surfaces }]) => surfaces.map(({ triangles }) => triangles)))).toBe(
          level.triangles,
        );
        for (const [name, part] of own) {
          const { node, matrix } = draws.find((draw) => draw.node.name === name);
          expect(part.surfaces).toMatchObject(
            node.primitives.map((each) => ({ masks: maskSums(each), compiled: true })),
          );
          expect(part.skinned).toBe(manifest.animation === 'skin' && index < 3);
          expect(part.coarser.split('_').at(-1)).toBe(manifest.levels[index + 1]?.name ?? '');
          expectClose(part.begin, band(manifest.levels[index - 1]), 1e-3, name);
          expectClose(part.end, band(index === 3 && level), 1e-3, name);
          expectClose(part.middle, middle, 1e-3, name);
          expectClose(report[`GEN_${id}`].poses[name], withoutLastRow(matrix), 1e-4, name);
        }
      }
    });

    test('has its colliders, which physics feels, and its sockets', () => {
      const { manifest, model } = packages[id];
      const { colliders, sockets, poses } = report[`GEN_${id}`];
      expect(Object.keys(colliders).sort()).toEqual(manifest.colliders.map(({ name }) => name).sort());
      for (const { name, shape, trigger, parent, layer } of model.colliders) {
        const body = trigger ? 'Area3D' : parent ? 'AnimatableBody3D' : 'StaticBody3D';
        const bits = layer === 'Creature' ? 4 : 1;
        expect(colliders[name]).toMatchObject({ shape: SHAPES[shape.type], body, layer: bits, felt: true });
        expectClose(colliders[name].size, sizeOf(shape), 1e-5, name);
      }
      for (const { name, type, mates } of manifest.sockets) expect(sockets[name]).toEqual([type, mates]);
      for (const [name, matrix] of fittingMatrices(model)) expectClose(poses[name], withoutLastRow(matrix), 1e-4, name);
    });

    test('has its clips, which loop and carry the colliders', () => {
      const { manifest, model } = packages[id];
      const { clips } = report[`GEN_${id}`];
      expect(Object.keys(clips).sort()).toEqual(manifest.clips.map(({ name }) => name).sort());
      for (const [index, { name, seconds, frames, firstFrame }] of manifest.clips.entries()) {
        expect(clips[name]).toMatchObject({ seconds: expect.closeTo(seconds, 4), loops: true });
        const key = Math.round(frames / 3);
        for (const [item, matrix] of fittingMatrices(model, { clip: model.clips[index], key }))
          expectClose(clips[name].poses[item], withoutLastRow(matrix), 0.02, `${name} ${item}`);
        for (const { level } of manifest.vats)
          expect(clips[name].frames[`VIS_${id}_${level}`]).toBeCloseTo(firstFrame + key, 2);
      }
    });
  });

  describe('a kept asset', () => {
    test("has its author's materials, skins and morph targets at every level", () => {
      const { parts } = report[`GEN_${KEPT}`];
      const near = (...values) => values.map((value) => expect.closeTo(value, 3));
      for (const level of ['', '_LOD1', '_LOD2', '_HLOD']) {
        expect(parts[`node${level}`]).toMatchObject({
          skinned: true,
          shapes: [0.25],
          surfaces: [false, true].map((unlit) => ({ stock: { tinted: true, unlit } })),
        });
        expect(parts[`leaf _1____b_${level}`].surfaces).toMatchObject([
          { stock: { color: near(0.5, 1, 1, 1), clips: true, twoSided: true, nearest: true, maps: [true, true] } },
        ]);
        expect(parts[`hat${level || '_2'}`]).toMatchObject({
          skinned: true,
          surfaces: [{ stock: { color: near(1, 1, 1, 0.1), blends: true, tinted: false } }],
        });
      }
    });

    test('has its bones, socket, colliders and mirrored node in place, at rest and in its clip', () => {
      const { model } = packages[KEPT];
      const { poses, clips, colliders, sockets } = report[`GEN_${KEPT}`];
      for (const [name, matrix] of keptMatrices(model)) expectClose(poses[name], withoutLastRow(matrix), 1e-4, name);
      for (const [name, matrix] of keptMatrices(model, { clip: model.clips[0], key: 4 }))
        expectClose(clips.nod__twice.poses[name], withoutLastRow(matrix), 0.005, name);
      expect([clips.nod__twice.shapes.node, clips.nod__twice.shapes.node_HLOD].flat()).toEqual(
        Array(2).fill(expect.closeTo(2 / 3)),
      );
      expect(sockets.SOCKET_hand_L).toEqual(['grip', ['grip']]);
      expect(model.colliders.some(({ scale }) => scale)).toBe(true);
      for (const { name } of model.colliders)
        expect(colliders[name], name).toMatchObject({ felt: true, bodyScale: Array(3).fill(expect.closeTo(1, 3)) });
    });
  });

  describe('drawn', () => {
    let drawn;
    /** Widths of its hysteresis past the first switch, as the camera goes out and comes back. */
    const WALK = [-0.7, 0.35, 0.65, -0.35, -0.65];
    /** The same, where a fade takes a shot. */
    const FADES = [0.49, 0.51, 0.51, -0.49, -0.51, -0.51];
    const pastFirst = (id, widths) => {
      const [{ distance, hysteresis }] = packages[id].manifest.levels;
      return distance + widths * hysteresis;
    };

    beforeAll(() => {
      const { levels } = packages.baked_rock.manifest;
      const swim = (seconds) => ({ clip: 'swim', seconds });
      const shots = [
        ...['baked_rock', 'submarine', 'kelp'].map((id) => ({ name: id, id })),
        { name: 'swayed', current: 1 },
        { name: 'rock', id: 'rock' },
        { name: 'first_layer', layers: 1 },
        { name: 'lit', id: 'door' },
        { name: 'unlit', glow: 0 },
        { name: 'kept', id: KEPT },
        { name: 'nodding', clip: 'nod__twice', seconds: 0.4 },
        ...['baked_fish', 'swarm_fish'].flatMap((id) => [
          { name: `${id}_early`, id, ...swim(0.1) },
          { name: `${id}_late`, ...swim(0.5) },
        ]),
        ...levels.flatMap(({ distance, hysteresis }, at) => [
          { name: `within_${at}`, id: 'baked_rock', distance },
          { name: `past_${at}`, distance: distance + 0.65 * hysteresis },
        ]),
        ...WALK.map((past, at) => ({ name: `walk_${at}`, distance: pastFirst('baked_rock', past) })),
        ...['rock', KEPT].flatMap((id) =>
          FADES.map((past, at) => ({
            name: `${id}_fade_${at}`,
            as: pastFirst(id, past),
            ...(at === 0 && { id, switches: true }),
          })),
        ),
        { name: 'cut', as: 1e5 },
        { name: 'plant', id: 'kelp', switches: true, as: 1 },
        { name: 'impostor', as: 1.3 * packages.kelp.manifest.levels[2].distance },
        { name: 'gone', as: 1e5 },
      ];
      writeFileSync(join(project, 'shots.json'), JSON.stringify(shots));
      expect(
        godot(
          ['--resolution', '192x160', '--fixed-fps', '30', '--script', 'draw.gd'],
          ['xvfb-run', '--auto-servernum'],
        ),
      ).toEqual([]);
      drawn = JSON.parse(read('drawn.json'));
    }, 900_000);

    describe('a scene', () => diveTests(folder, packages));

    /** The mean difference of 255, over the pixels where either shows more than the backdrop. */
    function difference(one, other) {
      const [a, b] = [one, other].map((name) => decodePng(read(`${name}.png`)));
      let [total, count] = [0, 0];
      for (let at = 0; at < a.pixels.length; at += a.channels) {
        if ([0, 1, 2].every((k) => a.pixels[at + k] === a.pixels[k] && b.pixels[at + k] === a.pixels[k])) continue;
        for (let k = 0; k < 3; k++, count++) total += Math.abs(a.pixels[at + k] - b.pixels[at + k]);
      }
      return total / count;
    }

    test('a shared-route rock is nearer its baked twin with all its layers than with the first alone', () => {
      expect(difference('rock', 'baked_rock')).toBeLessThan(0.85 * difference('first_layer', 'baked_rock'));
    });

    test('a vertex animation with shared layers swims as its baked, skinned twin does', () => {
      const moved = difference('baked_fish_early', 'baked_fish_late');
      for (const time of ['early', 'late'])
        expect(difference(`swarm_fish_${time}`, `baked_fish_${time}`)).toBeLessThan(moved / 2);
    });

    test('an impostor is far nearer to its LOD0 than an empty frame is', () => {
      expect(drawn.impostor).toBe(packages.kelp.manifest.levels[3].triangles);
      const [impostor, plant, gone] = ['impostor', 'plant', 'gone'].map((name) => decodePng(read(`${name}.png`)));
      expect(meanGap(impostor, plant, gone)).toBeLessThan(0.5 * meanGap(gone, plant, gone));
    });

    test('the current sways a plant, and glow lights a lamp', () => {
      expect(difference('kelp', 'swayed')).toBeGreaterThan(3);
      expect(difference('lit', 'unlit')).toBeGreaterThan(0.02);
    });

    test("a kept asset moves, and shows its vertex colours, and its leaf but not what the leaf's map cuts away", () => {
      const { pixels, channels } = decodePng(read('kept.png'));
      const count = (holds) =>
        pixels.filter((_, at) => at % channels === 0 && holds(...pixels.subarray(at, at + 3))).length;
      const [leaf, tinted] = [
        count((red, green) => red > 3 * green + 40),
        count((red, green, blue) => blue > 250 && Math.abs(red - 124) + Math.abs(green - 188) < 6),
      ];
      // The half that is cut away is as red, and would double it.
      expect(leaf).toBeGreaterThan(600);
      expect(leaf).toBeLessThan(1200);
      expect(tinted).toBeGreaterThan(500);
      expect(difference('kept', 'nodding')).toBeGreaterThan(3);
    });

    test.each(['rock', KEPT])('%s fades with hysteresis, and draws two levels only meanwhile', (id) => {
      const [finer, coarser] = packages[id].manifest.levels.map((level) => level.triangles);
      const both = finer + coarser;
      expect(FADES.map((_, at) => drawn[`${id}_fade_${at}`])).toEqual([finer, both, coarser, coarser, both, finer]);
      expect(drawn.cut).toBe(0);
    });

    test('half way through a fade, the two levels take the pixels by turns, and a stock material leaves no hole', () => {
      const framesOf = (id) => [0, 1, 2].map((at) => decodePng(read(`${id}_fade_${at}.png`)));
      const apart = (a, b, holds = (_) => true) =>
        a.pixels.filter((value, at) => holds(Math.floor(at / a.channels)) && Math.abs(value - b.pixels[at]) > 2).length;
      const [before, middle, after] = framesOf('rock');
      const isOdd = (pixel) => (pixel + Math.floor(pixel / middle.width)) % 2 === 1;
      const wrong = [
        [before, after],
        [after, before],
      ].map(([odd, even]) => apart(middle, odd, isOdd) + apart(middle, even, (pixel) => !isOdd(pixel)));
      expect(Math.min(...wrong)).toBe(0);
      expect(Math.max(...wrong)).toBeGreaterThan(500);
      // Its levels are alike, but its glass is drawn twice.
      expect(difference(`${KEPT}_fade_0`, `${KEPT}_fade_1`)).toBeLessThan(2);
    });

    test('without the switcher, one level is drawn at a time, with hysteresis, even when it is first seen inside a band', () => {
      const triangles = [...packages.baked_rock.manifest.levels.map((level) => level.triangles), 0];
      expect(drawn.submarine).toBe(packages.submarine.manifest.levels[0].triangles);
      expect([0, 1, 2].map((at) => drawn[`within_${at}`])).toEqual(triangles.slice(0, 3));
      expect([0, 1, 2, 3].map((at) => drawn[`past_${at}`])).toEqual(triangles.slice(1));
      expect(WALK.map((_, at) => drawn[`walk_${at}`])).toEqual([0, 0, 1, 1, 0].map((level) => triangles[level]));
    });
  });

  test('a file that is cut off, or of a later format, is refused with the cause', () => {
    const whole = read('meshkiln/GEN_kelp/GEN_kelp.meshkiln');
    writeFileSync(join(project, 'cut.meshkiln'), whole.subarray(0, whole.length >> 1));
    writeFileSync(
      join(project, 'later.meshkiln'),
      whole.toString('latin1').replace('"format":1', '"format":3'),
      'latin1',
    );
    writeFileSync(join(project, 'moved.meshkiln'), whole);
    const scene = read('meshkiln/SCN_cove/SCN_cove.meshkilnscene').toString();
    writeFileSync(join(project, 'cut.meshkilnscene'), scene.slice(0, 500));
    writeFileSync(join(project, 'later.meshkilnscene'), scene.replace('"format":1', '"format":2'));
    writeFileSync(join(project, 'meshkiln/moved.meshkilnscene'), scene);
    const errors = godot(['--headless', '--import']).join('\n');
    expect(errors).toMatch(/cut.meshkiln: it is damaged/);
    expect(errors).toMatch(/later.meshkiln: another version/);
    expect(errors).toMatch(/moved.meshkiln: its material \S+ is missing/);
    expect(errors).toMatch(/cut.meshkilnscene: it is damaged/);
    expect(errors).toMatch(/later.meshkilnscene: another version/);
    expect(errors).toMatch(/moved.meshkilnscene: its asset \S+ is missing/);
    expect(errors).not.toMatch(/SCRIPT ERROR/);
  }, 900_000);
}
