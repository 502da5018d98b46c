import { validateBytes } from 'gltf-validator';
import { AnimationMixer, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { describe, expect, test } from 'vitest';
import { skin } from '../../archetypes/surfaces/library.js';
import { decodeManifest } from '../../src/formats/manifest.js';
import { decodePng } from '../../src/formats/png.js';
import { circle, smoothstep, TAU } from '../../src/index.js';
import { momentsOf, moved, Poser } from '../../src/model/poser.js';
import { matrixOf } from '../../src/model/walk.js';
import { judge } from '../../src/standard/gates/judge.js';
import { DEFAULT_STANDARD } from '../../src/standard/standard.js';
import { archetypeOf, bakeHere, bakeWithoutGates } from '../support/bake.js';
import { modelIn } from '../support/packages.js';

const load = (files) => modelIn((path) => files.get(path), 'test_1');
const rounded = (values) => [...values].map((value) => Math.round(value * 1000) / 1000 + 0);

async function khronosErrors(files) {
  const { issues } = await validateBytes(files.get('GEN_test_1.glb'), {
    externalResourceFunction: async (uri) => files.get(uri),
  });
  return issues.messages.filter(({ severity }) => severity === 0);
}

/** A post with a bar that spins about +Z on its top. */
const mill = (posture, frames = 8, pivot = 'bar') =>
  archetypeOf(
    (_, kit) => {
      kit.part(
        'post',
        kit
          .extrude(circle(0.1, kit.count(8, 12)), { depth: 1 })
          .turn('x', 90)
          .move(0, 0.5, 0),
      );
      kit.part('bar', kit.box(1.2, 0.12, 0.12).move(0, 0.9, 0.14), { pivot });
    },
    {
      plan: () => ({
        pivots: { [pivot]: { position: [0, 0.9, 0], axis: [0, 0, 1] } },
        anchors: { Top: { position: [0, 1, 0] } },
      }),
      clips: () => ({ run: { seconds: 2, frames, posture } }),
    },
  );

const spin = (phase) => ({
  pivots: { bar: { turn: 360 * phase } },
  whole: { shift: [0, 0.25 * Math.sin(TAU * phase), 0] },
});

const BONES = {
  head: { position: [0, 0, 0.5] },
  tail: { position: [0, 0, 0], parent: 'head', soft: true },
  horn: { position: [0, 0.1, 0.4], parent: 'head', axis: [1, 0, 0] },
};

/** A tube that bends in its middle, with a rigid horn. */
const worm = (plan = {}, options = {}) =>
  archetypeOf(
    (_, kit) => {
      const tail = kit.weight('tail');
      const rings = kit.count(8, 16);
      const path = Array.from({ length: rings + 1 }, (_, ring) => [0, 0, ring / rings - 0.5]);
      const body = kit.sweep(path, { radius: 0.1, sides: kit.count(8, 14), ends: 'round' }).each((vertex) => {
        vertex.red = smoothstep(0.2, -0.2, vertex.z);
        vertex.weights[tail] = vertex.red;
      });
      kit.part('body', body);
      const horn = kit.lathe(
        [
          [0, 0],
          [0.05, 0.05],
          [0, 0.25],
        ],
        { sides: 6 },
      );
      kit.part('horn', horn.move(0, 0, 0.4), { bone: 'horn', ...options });
    },
    {
      class: 'fauna',
      surface: 'organic',
      surfaces: () => ({ skin }),
      plan: () => ({
        bones: BONES,
        anchors: { Tip: { position: [0, 0, -0.6], bone: 'tail' } },
        collision: {
          fit: 'none',
          shapes: [
            ['head', 0.28],
            ['tail', -0.28],
          ].map(([bone, z]) => ({
            bone,
            shape: { type: 'box', size: [0.18, 0.18, 0.56] },
            translation: [0, 0, z],
            rotation: [0, 0, 0, 1],
          })),
        },
        ...plan,
      }),
      clips: () => ({
        wag: { seconds: 1, frames: 8, posture: (phase) => ({ bones: { tail: { turn: 30 * Math.sin(TAU * phase) } } }) },
        nod: {
          seconds: 2,
          frames: 4,
          posture: (phase) => ({
            bones: { horn: { turn: 20 * Math.sin(TAU * phase) } },
            whole: { shift: [0, 0.1 * Math.sin(TAU * phase), 0] },
          }),
        },
      }),
    },
  );

const shared = { textures: 'shared' };

describe('a rigid clip', () => {
  test("turns a pivot and floats the whole, in every level's copy, and the bounds hold every frame", async () => {
    const { manifest, files } = await bakeHere({ archetype: mill(spin), ...shared });
    expect(await khronosErrors(files)).toEqual([]);
    expect(decodeManifest(files.get('GEN_test_1.manifest'), '')).toMatchObject({
      animation: 'rigid',
      clips: [{ name: 'run', seconds: 2, frames: 8, moves: ['PIVOT_whole', 'PIVOT_bar'] }],
    });
    // A quarter of the way through, the bar is upright and the whole is at its highest.
    expect(manifest.boundsMax[1]).toBeCloseTo(0.9 + 0.6 + 0.25, 2);
    expect(manifest.boundsMin[1]).toBeCloseTo(-0.25, 2);
    const model = await load(files);
    const quarter = { clip: model.clips[0], key: 2 };
    for (const level of [0, 1, 2]) {
      const heights = new Poser(model, level).read('positions', quarter).filter((_, at) => at % 3 === 1);
      expect(Math.max(...heights)).toBeCloseTo(1.75, 2);
    }
    expect(model.clips[0].tracks.map(({ node }) => node)).toContain('VIS_test_1_HLOD');
    const markers = model.markers.map((marker) => moved(marker, quarter));
    expect(
      rounded(
        matrixOf(
          { markers },
          markers.find(({ name }) => name === 'ANCHOR_Top'),
        ).slice(12, 15),
      ),
    ).toEqual([0, 1.25, 0]);
    expect(new Set(model.colliders.map(({ parent, layer }) => `${parent} ${layer}`))).toEqual(
      new Set(['PIVOT_whole Prop', 'PIVOT_bar Moving']),
    );
  });

  test.each([
    [mill(() => ({ pivots: { door: { turn: 1 } } })), /"door", which is not in the plan's pivots/],
    [mill(spin, 2), /by 180 degrees in one frame/],
    [mill(spin, 2.5), /whole number of frames/],
    [mill(() => ({})), /moves nothing/],
    [mill(() => ({ whole: { turn: 0 } }), 8, 'whole'), /no pivot may be named "whole"/],
    [mill((phase) => ({ pivots: { bar: { turn: 90 * phase } } })), /\[loop-ends\]/],
    [mill(() => ({ whole: { shift: [0, Number.NaN, 0] } })), /\[corrupt-motion\]/],
  ])('that is wrong stops the bake (%#)', async (archetype, message) => {
    await expect(bakeHere({ archetype, ...shared })).rejects.toThrow(message);
  });
});

describe('a skin', () => {
  test('is read back as written, and three.js poses it as we do', async () => {
    const { model: written, manifest, files } = await bakeHere({ archetype: worm(), ...shared });
    expect(await khronosErrors(files)).toEqual([]);
    expect(manifest).toMatchObject({ animation: 'skin', bones: ['BONE_head', 'BONE_tail', 'BONE_horn'] });
    expect(manifest.colliders).toMatchObject([
      { parent: 'BONE_head', layer: 'Creature' },
      { parent: 'BONE_tail', layer: 'Creature' },
    ]);
    expect(manifest.levels[3]).toMatchObject({ method: 'shell', draws: 1 });
    const model = await load(files);
    expect([model.skin, model.clips]).toEqual([written.skin, written.clips]);

    const loader = new GLTFLoader().register(() => ({ name: 'no-maps', loadTexture: async () => null }));
    const { scene, animations } = await loader.parseAsync(new Uint8Array(files.get('GEN_test_1.glb')).buffer, '');
    const mesh = scene.getObjectByName('VIS_test_1_LOD0');
    const poser = new Poser(model, 0);
    for (const [index, clip] of model.clips.entries()) {
      const mixer = new AnimationMixer(scene);
      mixer.clipAction(animations[index]).play();
      mixer.setTime(clip.times[1]);
      scene.updateMatrixWorld(true);
      const ours = poser.read('positions', { clip, key: 1 });
      const apart = (positions) => (vertex) =>
        mesh
          .localToWorld(mesh.getVertexPosition(vertex, new Vector3()))
          .distanceTo(new Vector3().fromArray(positions, vertex * 3));
      const vertices = [...Array(ours.length / 3).keys()];
      expect(Math.max(...vertices.map(apart(ours)))).toBeLessThan(1e-5);
      expect(Math.max(...vertices.map(apart(poser.rest.positions)))).toBeGreaterThan(0.1);
      mixer.stopAllAction();
    }
  });

  test('keeps its weights through a collapse', async () => {
    const { model } = await bakeWithoutGates({ archetype: worm({ budgets: [2000, 1000, 120, 6] }), ...shared });
    const [{ positions, joints, weights, indices }] = model.levels[2].node.primitives;
    expect(indices.length / 3).toBeLessThanOrEqual(120);
    for (let vertex = 0; vertex < positions.length / 3; vertex++) {
      const tail = [0, 1, 2, 3].reduce(
        (sum, k) => sum + (joints[vertex * 4 + k] === 1 ? weights[vertex * 4 + k] : 0),
        0,
      );
      expect(Math.abs(tail - smoothstep(0.2, -0.2, positions[vertex * 3 + 2]))).toBeLessThan(0.15);
    }
  });

  test.each([
    [worm({ bones: { ...BONES, fin: { position: [0, 0, 0] } } }), /"fin" needs a parent/],
    [worm({ bones: { ...BONES, horn: { position: [0, 0, 0], parent: 'horn' } } }), /not an earlier bone/],
    [worm({ bones: { head: BONES.head }, anchors: {} }), /no soft bone named "tail"/],
    [worm({}, { bone: 'claw' }), /part "horn" is carried by "claw"/],
    [worm({}, { shareMesh: true }), /share no mesh/],
  ])('that is wrong stops the bake (%#)', async (archetype, message) => {
    await expect(bakeHere({ archetype, ...shared })).rejects.toThrow(message);
  });
});

test('a vertex animation, decoded as the manifest says, is within 1 mm of the skin in every frame', async () => {
  const skinned = await load((await bakeHere({ archetype: worm(), ...shared })).files);
  const { manifest, files } = await bakeHere({ archetype: worm({ animation: 'vat' }), ...shared });
  expect(await khronosErrors(files)).toEqual([]);
  const model = await load(files);
  expect(model.skin).toBeUndefined();
  // A saved package on the shared route lacks the painted LOD0 that its far levels were drawn beside, and its tiles' sizes.
  const needsBake = ({ code, subject }) =>
    code === 'texel-density' || (code.startsWith('likeness') && subject !== 'LOD1');
  expect(judge(model, DEFAULT_STANDARD, { bevelled: true })).toEqual(manifest.gates.filter((gate) => !needsBake(gate)));
  expect(manifest.vats).toHaveLength(3);
  for (const [level, vat] of manifest.vats.entries()) {
    const [high, low, normal] = [vat.high, vat.low, vat.normal].map((path) => decodePng(files.get(path)).pixels);
    const [{ positions, vatUvs }] = model.levels[level].node.primitives;
    const poser = new Poser(skinned, level);
    let [worst, worstNormal] = [0, 0];
    for (const moment of momentsOf(skinned)) {
      const frame = manifest.clips.find(({ name }) => name === moment.clip.name).firstFrame + moment.key;
      const [wanted, normals] = [poser.read('positions', moment), poser.read('normals', moment)];
      positions.forEach((rest, at) => {
        const [vertex, k] = [Math.floor(at / 3), at % 3];
        const row = Math.floor(vatUvs[vertex * 2 + 1] * vat.height) + frame * vat.rowsPerFrame;
        const byte = (row * vat.width + Math.floor(vatUvs[vertex * 2] * vat.width)) * 3 + k;
        const share = (256 * high[byte] + low[byte]) / 65535;
        const decoded = rest + vat.offsetMin[k] + (vat.offsetMax[k] - vat.offsetMin[k]) * share;
        worst = Math.max(worst, Math.abs(decoded - wanted[at]));
        worstNormal = Math.max(worstNormal, Math.abs((2 * normal[byte]) / 255 - 1 - normals[at]));
      });
    }
    expect(worst).toBeLessThan(1e-5);
    expect(worstNormal).toBeLessThan(0.05);
  }
});
