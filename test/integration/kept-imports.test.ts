// What a saved package has of its author's work, read from its GLB by a library that knows nothing of packages.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { NodeIO } from '@gltf-transform/core';
import { validateBytes } from 'gltf-validator';
import { beforeAll, describe, expect, test } from 'vitest';
import { decodeManifest } from '../../src/formats/manifest.js';
import { cubeWith, glbOf, streamList, texturesOf } from '../import/gltf-files.js';
import { BALL, BALL_STREAMS, CURVE, MATERIALS, PICTURE, puppet, SAMPLER, SWELL } from '../import/puppet.js';
import { closeTo, folder, save } from '../import/support.js';
import { bakeOnThisThread, meshkilnHere } from '../support/command.js';
import { box } from '../support/meshes.js';

bakeOnThisThread();

async function run(...args) {
  const { status, stdout, stderr } = await meshkilnHere(args, { cwd: folder });
  expect(status, stdout + stderr).toBe(0);
  return stdout + stderr;
}

async function bake(source, id, ...options) {
  const printed = await run('bake', source, '--out', id, '--no-proof', '--workers', '1', ...options);
  const stem = `GEN_${source.replace(/\..*/, '')}_1`;
  const read = (ending) => new Uint8Array(readFileSync(join(folder, id, stem, `${stem}.${ending}`)));
  const [glb, io] = [read('glb'), new NodeIO().setLogger({ warn() {}, debug() {} })];
  const [{ json }, root] = [await io.binaryToJSON(glb), (await io.readBinary(glb)).getRoot()];
  const levels = ['LOD0', 'LOD1', 'LOD2', 'HLOD'].map((level) => {
    const nodes = {};
    const top = root.listNodes().find((node) => node.getName() === stem.replace('GEN', 'VIS').concat(`_${level}`));
    top.traverse((node) => Object.assign(nodes, { [node.getName()]: node }));
    return nodes;
  });
  return { printed, glb, json, root, levels, manifest: decodeManifest(read('manifest'), stem) };
}

const primitiveOf = (node) => node.getMesh().listPrimitives()[0];
const jointsOf = (node) =>
  node
    .getSkin()
    .listJoints()
    .map((joint) => joint.getName());

describe.each([
  ['kept', []],
  ['conformed', ['--conform']],
])('a %s puppet', (way, options) => {
  let baked;
  beforeAll(async () => {
    save('puppet.glb', puppet());
    baked = await bake('puppet.glb', way, ...options);
  });

  test("passes the Khronos validator, and meshkiln's own", async () => {
    const { issues } = await validateBytes(baked.glb, { maxIssues: 0 });
    expect(issues.messages.filter(({ severity }) => severity === 0)).toEqual([]);
    await run('validate', way);
  });

  test('has its tree, names, pivots, empties and extras at every level', () => {
    for (const level of baked.levels) {
      const names = level.Props.listChildren().map((node) => node.getName());
      expect(names).toEqual(['Left jar', 'Right jar', 'Veil', 'Muzzle', 'Eye', 'Lamp']);
      expect([level.Props.getExtras(), level.Muzzle.getExtras()]).toEqual([{ shelf: 3 }, { smoke: true }]);
      expect([...level.Muzzle.getTranslation(), ...level['Left jar'].getTranslation()]).toEqual(
        closeTo([0, 0, 0.5, 0.7, 0, 0]),
      );
    }
  });

  test('has its skin and morph at every level, and its hat follows the neck', () => {
    for (const { Body, Hat } of baked.levels) {
      expect(jointsOf(Body)).toEqual(['Hip', 'Neck']);
      expect([primitiveOf(Body).listTargets().length, Body.getMesh().getExtras()]).toEqual([
        1,
        { targetNames: ['Swell'] },
      ]);
      const [joint] = Hat.getSkin().listJoints();
      expect([joint.getParentNode().getName(), joint.getTranslation()]).toEqual(['Neck', closeTo([0, 0.35, 0])]);
    }
  });

  test('has its clip, with the keys as they were, at every level', () => {
    const [clip, ...others] = baked.root.listAnimations();
    const keysOf = (node) => {
      const sampler = clip
        .listChannels()
        .find((channel) => channel.getTargetNode() === node)
        .getSampler();
      return [sampler.getInterpolation(), [...sampler.getOutput().getArray()]];
    };
    expect([clip.getName(), others]).toEqual(['Nod', []]);
    for (const level of baked.levels) {
      expect(keysOf(level.Body.getSkin().listJoints()[1])).toEqual(['CUBICSPLINE', closeTo(CURVE)]);
      expect(keysOf(level['Left jar'])).toEqual(['STEP', closeTo([0.7, 0, 0, 0.7, 0.25, 0])]);
      expect(keysOf(level.Body)).toEqual(['LINEAR', [0, 1]]);
    }
  });

  test('has its cut-out, its blending and its glass', () => {
    const { json, root, levels } = baked;
    // A lower level may become cards, which belong to no one node.
    for (const level of levels.slice(0, 2)) {
      const [body, veil, jar] = ['Body', 'Veil', 'Left jar'].map(
        (name) => json.materials[root.listMaterials().indexOf(primitiveOf(level[name]).getMaterial())],
      );
      expect([body.alphaMode, body.doubleSided, veil.alphaMode]).toEqual(['MASK', true, 'BLEND']);
      expect(jar.extensions.KHR_materials_transmission.transmissionFactor).toBe(1);
    }
  });

  test('names what is left out, and tells two sockets of one name apart', () => {
    const { manifest, printed } = baked;
    for (const name of ['cameras', 'lights', 'points and lines']) {
      expect(manifest.leftOut).toContain(name);
      expect(printed).toContain(name);
    }
    expect(manifest.markers.filter(({ role }) => role === 'socket').map(({ name }) => name)).toEqual([
      'SOCKET_a',
      'SOCKET_a_2',
    ]);
    expect(manifest.warnings).toContain('two nodes are named SOCKET_a; one is now SOCKET_a_2');
    expect(manifest.sockets).toMatchObject([{ name: 'SOCKET_a', type: 'peg', mates: ['hole'] }]);
  });

  if (way !== 'kept') return;

  test('has every stream of its vertices', () => {
    const body = primitiveOf(baked.levels[0].Body);
    const valuesOf = (semantic, owner = body) => [...owner.getAttribute(semantic).getArray()];
    expect([valuesOf('POSITION'), [...body.getIndices().getArray()]]).toEqual([[...BALL.positions], [...BALL.indices]]);
    for (const [semantic, [, values]] of Object.entries(BALL_STREAMS)) expect(valuesOf(semantic)).toEqual([...values]);
    expect(valuesOf('POSITION', body.listTargets()[0])).toEqual([...SWELL]);
    const coarse = primitiveOf(baked.levels[2].Body);
    expect(coarse.getIndices().getCount()).toBeLessThan(BALL.indices.length);
    expect(coarse.listSemantics().sort()).toEqual(body.listSemantics().sort());
  });

  test("has its materials, variants, samplers and pictures' own bytes", () => {
    const { json, root } = baked;
    const named = (name) => json.materials.find((material) => material.name === name);
    const { index } = named('Skin').pbrMetallicRoughness.baseColorTexture;
    expect(MATERIALS.map(({ name }) => named(name))).toEqual(MATERIALS);
    expect(json.samplers[json.textures[index].sampler]).toEqual(SAMPLER);
    expect(Buffer.from(root.listTextures()[json.textures[index].source].getImage())).toEqual(PICTURE);
    expect(json.extensions.KHR_materials_variants).toEqual({ variants: [{ name: 'Evening' }] });
    const [hat] = json.meshes[root.listMeshes().indexOf(baked.levels[0].Hat.getMesh())].primitives;
    expect(hat.extensions.KHR_materials_variants.mappings).toEqual([
      { material: json.materials.indexOf(named('Veil')), variants: [0] },
    ]);
  });

  test('shares a mesh between nodes, and between levels that have room for it', () => {
    const [lod0, lod1] = baked.levels;
    expect(lod0['Left jar'].getMesh()).toBe(lod0['Right jar'].getMesh());
    expect(primitiveOf(lod1.Body).getAttribute('POSITION')).toBe(primitiveOf(lod0.Body).getAttribute('POSITION'));
  });
});

test("an author's _LOD1 is that level", async () => {
  const { streams, primitive } = streamList();
  const meshes = [box(), box([0.995, 0.995, 0.995])].map((mesh) => ({ primitives: [primitive(mesh, 0)] }));
  const nodes = [0, 1].map((mesh) => ({ name: `Crate_LOD${mesh}`, mesh }));
  save('own.glb', glbOf({ meshes, nodes, scenes: [{ nodes: [0, 1] }], materials: [MATERIALS[3]] }, streams));
  const { levels } = await bake('own.glb', 'own');
  const drawn = levels.map((level) => Object.keys(level).filter((name) => level[name].getMesh()));
  expect(drawn.slice(0, 2)).toEqual([['Crate_LOD0'], ['Crate_LOD1']]);
});

test('a package whose texture is missing is not verified', async () => {
  const materials = [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }];
  save(
    'lost.glb',
    glbOf({ meshes: [cubeWith({ TEXCOORD_0: 2 }, { material: 0 })], materials, ...texturesOf(['lost.png']) }),
  );
  const { manifest, printed } = await bake('lost.glb', 'lost');
  expect(manifest.status).toBe('diagnostic');
  expect(printed).toContain('the texture lost.png is missing');
});

test.each([
  [{ up: 'z', units: 'cm' }, [0.9, 0.2, -0.2, 1.1, 0.8, 0.2], [0, 0, 0]],
  [{ up: 'z', units: 'mm', pivot: 'base', size: 1.2 }, [-0.2, 0, -0.4, 0.2, 1.2, 0.4], [2, 0.4, 0]],
  [{ units: 'in', pivot: 'centre' }, [-0.254, -0.508, -0.762, 0.254, 0.508, 0.762], [2.54, 0, 1.27]],
])('%j places a mesh, as options and as keys of a recipe', async (settings, bounds, origin) => {
  const { streams, primitive } = streamList();
  const meshes = [{ primitives: [primitive(box([20, 40, 60], [100, 0, 50]), 0)] }];
  save('part.glb', glbOf({ meshes, materials: [MATERIALS[3]] }, streams));
  save('part.json', JSON.stringify({ assets: [{ mesh: 'part.glb', ...settings }] }));
  const options = Object.entries(settings).flatMap(([key, value]) => [`--${key}`, `${value}`]);
  const { manifest, glb } = await bake('part.glb', `options-${settings.units}`, ...options);
  expect([...manifest.boundsMin, ...manifest.boundsMax, ...manifest.origin]).toEqual(closeTo([...bounds, ...origin]));
  expect((await bake('part.json', `keys-${settings.units}`)).glb).toEqual(glb);
});

test('a kept mesh that is over its budget says that it was reduced', async () => {
  const [side, lines] = [60, ['mtllib dune.mtl', 'usemtl sand']];
  for (let at = 0; at < side * side; at++)
    lines.push(`v ${(at % side) / side} ${0.1 * Math.sin((at % side) / 9)} ${Math.floor(at / side) / side}`);
  for (let at = 1; at <= side * (side - 1); at++)
    if (at % side) lines.push(`f ${at} ${at + side} ${at + side + 1} ${at + 1}`);
  writeFileSync(join(folder, 'dune.obj'), lines.join('\n'));
  writeFileSync(join(folder, 'dune.mtl'), 'newmtl sand\nKd 0.8 0.7 0.4');
  const { printed, manifest } = await bake('dune.obj', 'dune');
  expect(manifest.kept).toBe(true);
  expect(printed).toContain(`LOD0 has ${manifest.levels[0].triangles} of the source's 6962 triangles`);
});
