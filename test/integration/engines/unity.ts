// Unity cannot run here. Its package is compiled against stubs, and the part that needs no engine is run.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { NodeIO, VertexLayout } from '@gltf-transform/core';
import { mat4, vec3 } from 'gl-matrix';
import { DataUtils } from 'three';
import { beforeAll, describe, expect, test } from 'vitest';
import { Poser } from '../../../src/model/poser.js';
import { drawsOf } from '../../../src/model/walk.js';
import { matrixOfPlacement } from '../../../src/scene/poses.js';
import { expectClose, fittingMatrices, IDS, KEPT, keptMatrices, run } from './batch.js';
import { SCENE } from './scene.js';
import { shaderTests } from './unity-shader.js';

const own = (name) => fileURLToPath(new URL(`unity/${name}`, import.meta.url));
const MIRROR = mat4.fromScaling([], [-1, 1, 1]);
const mirrored = (matrix) => mat4.multiply([], MIRROR, mat4.multiply([], matrix, MIRROR));
const READERS = {
  Float32: [(buffer, at) => buffer.readFloatLE(at), 4],
  Float16: [(buffer, at) => DataUtils.fromHalfFloat(buffer.readUInt16LE(at)), 2],
  UInt32: [(buffer, at) => buffer.readUInt32LE(at), 4],
  UNorm8: [(buffer, at) => buffer[at], 1],
};
/** That of the URP template, for which Report.cs corrects. */
const PROJECT_BIAS = 2;

/** Reads a mesh's buffers by its layout, as Unity would. */
function unpack({ Layout, Streams, VertexCount, Indices, HasWideIndices }) {
  const buffers = Streams.map((text) => Buffer.from(text, 'base64'));
  const offsets = buffers.map(() => 0);
  const corners = new Uint8Array(Buffer.from(Indices, 'base64')).buffer;
  const mesh = { indices: new (HasWideIndices ? Uint32Array : Uint16Array)(corners) };
  for (const { Usage, Format, Width, Stream } of Layout) {
    const [read, bytes] = READERS[Format];
    const stride = buffers[Stream].length / VertexCount;
    const start = (vertex) => vertex * stride + offsets[Stream];
    mesh[Usage] = Array.from({ length: VertexCount }, (_, vertex) =>
      Array.from({ length: Width }, (_, k) => read(buffers[Stream], start(vertex) + k * bytes)),
    );
    offsets[Stream] += Width * bytes;
  }
  return mesh;
}

/** What the shader has after mkJoinHalves, in a build that has rounded every UV channel to 16 bits. */
function compressedStreams(mesh) {
  const half = (value) => DataUtils.fromHalfFloat(DataUtils.toHalfFloat(value));
  const [uv, motion, broadRest, pattern, broad, rest] = [0, 3, 4, 5, 6, 7].map((set) =>
    mesh[`TexCoord${set}`]?.map((values) => values.map(half)),
  );
  const joined = (most, more) => most?.map((values, at) => [...vec3.add([], values, more[at]), values[3]]);
  return {
    uvs: broad && uv.flatMap(([u, v, moreU, moreV]) => [u + moreU, 1 - v - moreV]),
    streams: [
      motion?.map(([sway, texel, ...facing], at) => [sway, texel + 2048 * rest[at][3], ...facing]),
      joined(pattern, rest),
      joined(broad, broadRest),
    ].filter(Boolean),
  };
}

/** Each node's and collider's matrix in the prefab, by name: at rest, or in a clip, at a key or as a function reads each curve. */
function matricesOf({ Nodes, Colliders }, clip?, key?) {
  const matrices = new Map([['', mat4.identity([])]]);
  const readCurve = (curve) => curve && (typeof key === 'function' ? key(curve) : curve.Values[key]);
  for (const { Name, Parent, Path, Position, Rotation, Scale } of [...Nodes, ...Colliders]) {
    const curves = clip?.Curves.filter((curve) => curve.Path === Path) ?? [];
    const keyed = (property, rest) =>
      rest.map(
        (value, k) => readCurve(curves.find(({ Property }) => Property === `${property}.${'xyzw'[k]}`)) ?? value,
      );
    const pose = [keyed('m_LocalRotation', Rotation), keyed('m_LocalPosition', Position), keyed('m_LocalScale', Scale)];
    matrices.set(Name, mat4.multiply([], matrices.get(Parent), mat4.fromRotationTranslationScale([], ...pose)));
  }
  return matrices;
}

/** A level's vertices, posed and skinned in Unity's space, and then mirrored back. */
function posedLevel(asset, level, matrices, weightOf = () => 0) {
  return asset.Levels[level].Nodes.flatMap((name) => {
    const node = asset.Nodes.find(({ Name }) => Name === name);
    const source = asset.Meshes[node.Mesh];
    const { Position, BlendWeight, BlendIndices } = unpack(source);
    const bound = (bone, at) => mat4.multiply([], matrices.get(bone), source.BindPoses.slice(at * 16, at * 16 + 16));
    const bones = source.BindPoses ? node.Bones.map(bound) : [matrices.get(name)];
    return Position.flatMap((point, vertex) => {
      for (const shape of source.BlendShapes)
        vec3.scaleAndAdd(point, point, shape.Positions.slice(vertex * 3, vertex * 3 + 3), weightOf(node, shape) / 100);
      const posed = [0, 0, 0];
      for (const [k, weight] of (BlendWeight?.[vertex] ?? [1]).entries())
        vec3.scaleAndAdd(posed, posed, vec3.transformMat4([], point, bones[BlendIndices?.[vertex][k] ?? 0]), weight);
      return vec3.transformMat4(posed, posed, MIRROR);
    });
  });
}

/** The share of triangles whose front follows their normal, and whose bitangent follows v, by Unity's conventions. */
function agreement({ indices, Position, Normal, Tangent, TexCoord0 }) {
  let [fronts, bitangents] = [0, 0];
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = indices.subarray(at, at + 3);
    const [ab, ac] = [b, c].map((corner) => vec3.subtract([], Position[corner], Position[a]));
    const [[u1, v1], [u2, v2]] = [b, c].map((corner) => TexCoord0[corner].map((value, k) => value - TexCoord0[a][k]));
    const alongV = vec3.scaleAndAdd([], vec3.scale([], ac, u1), ab, -u2);
    fronts += vec3.dot(vec3.cross([], ab, ac), Normal[a]) > 0;
    bitangents += vec3.dot(vec3.cross([], Normal[a], Tangent[a]), alongV) * Tangent[a][3] * (u1 * v2 - u2 * v1) > 0;
  }
  return Math.min(fronts, bitangents) / (indices.length / 3);
}

export function unityTests(folder, packages) {
  const built = join(folder, 'built');
  const upm = join(folder, 'unity/Packages/com.meshkiln.importer');
  const pathOf = (id) => join(folder, `unity/Assets/Meshkiln/GEN_${id}/GEN_${id}.meshkiln`);
  const readAll = (paths) =>
    run('mono', [join(built, 'Report.exe'), ...paths])
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  const assets = {};
  let kept;

  /** With only the references that its definition gives it. */
  function compile(part) {
    const name = `Meshkiln.${part}`;
    const { references = [], noEngineReferences } = JSON.parse(readFileSync(join(upm, part, `${name}.asmdef`), 'utf8'));
    const libraries = [
      ...references.filter((each) => /^Meshkiln/.test(each)),
      ...(noEngineReferences ? [] : ['Stubs']),
    ];
    const sources = readdirSync(join(upm, part)).filter((file) => file.endsWith('.cs'));
    const flags = ['-warnaserror', '-target:library', `-out:${name}.dll`, ...libraries.map((each) => `-r:${each}.dll`)];
    return run('mcs', [...flags, ...sources.map((file) => join(upm, part, file))], { cwd: built });
  }

  beforeAll(() => {
    mkdirSync(built);
    run('mcs', ['-target:library', '-out:Stubs.dll', own('UnityEngine.cs'), own('UnityEditor.cs')], { cwd: built });
    compile('Core');
    run('mcs', ['-r:Meshkiln.Core.dll', '-out:Report.exe', own('Report.cs')], { cwd: built });
    for (const asset of readAll(IDS.map(pathOf))) {
      expect(asset.Refused).toBeUndefined();
      assets[asset.Id] = asset;
    }
    [kept] = readAll([pathOf(KEPT)]);
    expect(kept.Refused).toBeUndefined();
  }, 900_000);

  test('the importer and its editor tests compile', () => {
    for (const part of ['Runtime', 'Editor', 'Tests']) expect(compile(part)).toBe('');
  });

  describe.each(IDS)('%s', (id) => {
    test("each level is the package's, mirrored, and faces out", () => {
      const { manifest, model } = packages[id];
      const asset = assets[id];
      const matrices = matricesOf(asset);
      for (const [index, level] of model.levels.entries()) {
        expectClose(posedLevel(asset, index, matrices), new Poser(model, index).read('positions'), 1e-4, `${index}`);
        expect(asset.Levels[index].ScreenHeight).toBeCloseTo(manifest.levels[index].screenCoverage, 6);
        for (const { name, primitives } of new Set(drawsOf(level).map(({ node }) => node))) {
          const source = asset.Meshes[asset.Nodes.find(({ Name }) => Name === name).Mesh];
          const mesh = unpack(source);
          const joined = (stream) => primitives.flatMap((primitive) => [...primitive[stream]]);
          expect(source.SubMeshes.map(({ IndexCount }) => IndexCount)).toEqual(
            primitives.map((each) => each.indices.length),
          );
          expectClose(mesh.Color.flat(), joined('masks'), 0, name);
          expectClose(
            mesh.Normal.flatMap(([x, y, z]) => [-x, y, z]),
            joined('normals'),
            0,
            name,
          );
          expectClose(
            mesh.TexCoord1.flatMap(([u, v]) => [u, 1 - v]),
            joined('uv1'),
            1e-6,
            name,
          );
          const { Min, Max } = source.Bounds;
          const isInside = (point) => point.every((value, k) => value > Min[k] - 1e-5 && value < Max[k] + 1e-5);
          expect(mesh.Position.every(isInside), name).toBe(true);
          expect(agreement(mesh), name).toBeGreaterThan(0.8);
        }
      }
    });

    test("its meshes are unreadable, and a build's compression spoils nothing that the shader reads", async () => {
      const file = await new NodeIO().readBinary(readFileSync(pathOf(id)));
      for (const [index, written] of file.getRoot().listMeshes().entries()) {
        const source = assets[id].Meshes[index];
        const { uvs, streams } = compressedStreams(unpack(source));
        expect(source.MustStayReadable, source.Name).toBe(false);
        for (const [part, primitive] of written.listPrimitives().entries()) {
          const { FirstVertex: first, VertexCount: count } = source.SubMeshes[part];
          const set = (at) => primitive.getAttribute(`TEXCOORD_${at}`)?.getArray();
          if (uvs) expectClose(uvs.slice(2 * first, 2 * (first + count)), set(0), 1e-4, source.Name);
          // Points and texels are whole. The rest are shares and directions, for which 16 bits will do.
          for (const [stream, exact] of [[1], [0, 1, 2], [0, 1, 2]].entries()) {
            for (let k = 0; k < 4 && set(2 + 2 * stream); k++) {
              const wanted = set(2 + 2 * stream + (k >> 1)).filter((_, at) => at % 2 === k % 2);
              const found = streams[stream].slice(first, first + count).map((values) => values[k]);
              expectClose(found, wanted, exact.includes(k) ? 1e-4 : 1e-3, `${source.Name} ${stream}.${k}`);
            }
          }
        }
      }
      expect(assets[id].Colliders.filter(({ Hull }) => Hull && !Hull.MustStayReadable)).toEqual([]);
    });

    test("at the project's LOD bias, each level gives way at the manifest's distance", () => {
      const { levels, lodFieldOfView } = packages[id].manifest;
      const { GroupSize, Levels } = assets[id];
      const metric = (2 * Math.tan((lodFieldOfView * Math.PI) / 360)) / PROJECT_BIAS;
      const metres = Levels.map(({ ScreenHeight }) => GroupSize / ScreenHeight / metric);
      expectClose(
        metres,
        levels.map(({ distance }) => distance),
        0.01,
        id,
      );
    });

    test('each level fades over the width of its hysteresis', () => {
      const { levels } = packages[id].manifest;
      for (const [index, { ScreenHeight, FadeWidth }] of assets[id].Levels.entries()) {
        const start = ScreenHeight + FadeWidth * ((assets[id].Levels[index - 1]?.ScreenHeight ?? 1) - ScreenHeight);
        expect(levels[index].distance * (1 - ScreenHeight / start)).toBeCloseTo(levels[index].hysteresis, 2);
      }
    });

    test('colliders, sockets and skins are mirrored with the mesh, at rest and in each clip', () => {
      const { manifest, model } = packages[id];
      const asset = assets[id];
      expect(asset.Sockets.map(({ Name, Type, Mates }) => [Name, Type, Mates])).toEqual(
        manifest.sockets.map(({ name, type, mates }) => [name, type, mates]),
      );
      for (const [at, { shape, layer, trigger }] of model.colliders.entries()) {
        const { Type, Layer, IsTrigger, Size, Radius, Height, Hull } = asset.Colliders[at];
        expect([Type, Layer, IsTrigger]).toEqual([shape.type, layer, trigger]);
        const points = Hull && unpack(Hull).Position.flatMap(([x, y, z]) => [-x, y, z]);
        const sizes = {
          box: Size,
          sphere: [Radius],
          capsule: [Radius, Height - 2 * Radius],
          convex: points,
          trimesh: points,
        };
        expectClose(sizes[Type], shape.positions ?? manifest.colliders[at].size, 1e-5, Type);
      }
      for (const at of [-1, ...manifest.clips.keys()]) {
        const moment = at < 0 ? undefined : { clip: model.clips[at], key: manifest.clips[at].frames >> 2 };
        const matrices = matricesOf(asset, asset.Clips[at], moment?.key);
        for (const [name, matrix] of fittingMatrices(model, moment))
          expectClose(matrices.get(name), mirrored(matrix), 1e-4, name);
        if (!moment) continue;
        const { firstFrame, frames, seconds } = manifest.clips[at];
        const played = asset.Clips[at].Curves.filter(({ IsOnRenderer }) => IsOnRenderer).map(({ Values }) => Values);
        const rate = expect.closeTo(frames / seconds, 3);
        expect(played).toEqual([
          ...manifest.vats.map(() => [firstFrame, firstFrame + frames]),
          ...manifest.vats.map(() => [rate, rate]),
        ]);
        if (!played.length)
          expectClose(posedLevel(asset, 1, matrices), new Poser(model, 1).read('positions', moment), 1e-4, 'LOD1');
      }
    });

    test('each map of each material is in the project', () => {
      const looks = Object.values(assets[id].Materials);
      const maps = looks.flatMap(({ Ours, Stock }) => [...Object.values(Ours.Maps), ...Object.values(Stock.Maps)]);
      expect(maps.length).toBeGreaterThan(4);
      expect(maps.filter(({ Path }) => !existsSync(join(dirname(pathOf(id)), Path)))).toEqual([]);
    });
  });

  describe('a kept asset', () => {
    test.each([undefined, 4, 7])('is posed as the baker poses it, at frame %s', (key) => {
      const { model } = packages[KEPT];
      const [clip] = model.clips;
      const moment = key && { clip, key };
      const played = ({ Times, Values, IsStepped }) => {
        const at = Times.findLastIndex((time) => time <= clip.times[key]);
        if (IsStepped || at === Times.length - 1) return Values[at];
        return (
          Values[at] + ((Values[at + 1] - Values[at]) * (clip.times[key] - Times[at])) / (Times[at + 1] - Times[at])
        );
      };
      const weightOf = ({ Path, Weights }, { Name }) =>
        key
          ? played(kept.Clips[0].Curves.find((curve) => curve.Path === Path && curve.Property === `blendShape.${Name}`))
          : Weights[0];
      const matrices = matricesOf(kept, key && kept.Clips[0], played);
      for (const [name, matrix] of keptMatrices(model, moment))
        expectClose(matrices.get(name), mirrored(matrix), 0.02, name);
      for (const level of model.levels.keys())
        expectClose(
          posedLevel(kept, level, matrices, weightOf),
          new Poser(model, level).read('positions', moment),
          0.005,
          `${level}`,
        );
    });

    test("has its author's materials, on URP's own shaders", () => {
      const setups = Object.values(kept.Materials).map(({ Ours }) => Ours);
      expect(setups.map(({ Shader }) => Shader.replace('Universal Render Pipeline/', ''))).toEqual([
        'Particles/Lit',
        'Particles/Unlit',
        'Lit',
        'Lit',
      ]);
      expect(setups.slice(2)).toMatchObject([
        {
          Keywords: ['_NORMALMAP', '_ALPHATEST_ON'],
          Floats: { _Cull: 0, _Metallic: 0 },
          Maps: { _BaseMap: { Wrap: ['clamp', 'repeat'], IsNearest: true, IsSrgb: true } },
        },
        { Keywords: ['_SURFACE_TYPE_TRANSPARENT', '_ALPHAPREMULTIPLY_ON'] },
      ]);
      expect(existsSync(join(dirname(pathOf(KEPT)), setups[2].Maps._BaseMap.Path))).toBe(true);
    });
  });

  test('only what sways or has a vertex animation asks for motion vectors while it stands still', () => {
    const moves = (id, setup) => Object.values(assets[id].Materials).some((look) => look[setup].Moves);
    const isMoving = (id) => packages[id].manifest.sway > 0 || packages[id].manifest.vats.length > 0;
    expect(IDS.filter((id) => moves(id, 'Ours'))).toEqual(IDS.filter(isMoving));
    expect(IDS.filter((id) => moves(id, 'Stock'))).toEqual([]);
  });

  test('a far point and a late texel are whole, and coordinates that cannot be halved keep their mesh readable', async () => {
    const io = new NodeIO().setVertexLayout(VertexLayout.SEPARATE);
    const edit = async (id, name, values) => {
      const file = await io.readBinary(readFileSync(pathOf(id)));
      const [primitive] = file.getRoot().listMeshes()[0].listPrimitives();
      for (const [set, pair] of Object.entries(values)) primitive.getAttribute(`TEXCOORD_${set}`).setElement(0, pair);
      writeFileSync(join(built, name), await io.writeBinary(file));
      return join(built, name);
    };
    const [far, tiled] = readAll([
      await edit('coral', 'far.meshkiln', { 0: [100.123, -77.7], 2: [0, 199_999], 4: [-250.321, 2047.9] }),
      await edit('coral', 'tiled.meshkiln', { 1: [2.5, 0] }),
    ]).map(({ Meshes }) => Meshes[0]);
    const { uvs, streams } = compressedStreams(unpack(far));
    const found = [...uvs.slice(0, 2), streams[0][0][1], ...streams[1][0].slice(0, 2)];
    expectClose(found, [100.123, -77.7, 199_999, -250.321, 2047.9], 2e-4, 'the first vertex');
    expect([far.MustStayReadable, tiled.MustStayReadable]).toEqual([false, true]);
  });

  test('no rotation changes sign between keys, since Unity blends each component alone', () => {
    const dots = [...Object.values(assets), kept]
      .flatMap(({ Clips }) => Clips)
      .flatMap(({ Curves }) =>
        Curves.filter(({ Property }) => Property === 'm_LocalRotation.w').flatMap(({ Path, Times }) => {
          const axes = Curves.filter((curve) => curve.Path === Path && curve.Property.startsWith('m_LocalRotation'));
          return Times.slice(1).map((_, key) =>
            axes.reduce((sum, { Values }) => sum + Values[key] * Values[key + 1], 0),
          );
        }),
      );
    expect(dots.length).toBeGreaterThan(0);
    expect(dots.filter((dot) => !(dot > 0))).toEqual([]);
  });

  test('a damaged file is refused with the cause', () => {
    const whole = readFileSync(pathOf('coral'));
    const binary = 28 + whole.readUInt32LE(12);
    const json = JSON.parse(whole.toString('utf8', 20, binary - 8));
    const [{ attributes, indices }] = json.meshes[0].primitives;
    const edited = (from, to) => Buffer.from(whole.toString('latin1').replace(from, to), 'latin1');
    const spoilt = (accessor, spoil) => {
      const { bufferView, byteOffset = 0, count } = json.accessors[accessor];
      const copy = Buffer.from(whole);
      spoil(copy.subarray(binary + (json.bufferViews[bufferView].byteOffset ?? 0) + byteOffset), count);
      return copy;
    };
    const cases = [
      [Buffer.alloc(0), /not a file of/],
      [Buffer.from('version 1 of a pointer to a large file'), /Git LFS/],
      [whole.subarray(0, -4), /cut off/],
      [edited('"format":1', '"format":3'), /another version/],
      [edited('"levels":[', '"levels":]'), /damaged/],
      [edited(/"budget":\d\d/, '"budget": 0'), /LOD0 has \d+ triangles, and its budget/],
      [edited('../materials/', '../../../../a'), /no place for/],
      [spoilt(attributes.POSITION, (bytes) => bytes.writeFloatLE(Number.NaN)), /Position that is not finite/],
      [spoilt(attributes.NORMAL, (bytes) => bytes.fill(0, 0, 12)), /normal that is not of unit length/],
      [spoilt(attributes.TANGENT, (bytes) => bytes.writeFloatLE(0, 12)), /unsound tangent/],
      [spoilt(indices, (bytes) => bytes.writeUInt32LE(1e6)), /index out of range/],
      [spoilt(indices, (bytes) => bytes.fill(0, 0, 12)), /no area/],
      [
        spoilt(indices, (bytes, count) =>
          bytes
            .subarray(0, count * 4)
            .swap32()
            .reverse(),
        ),
        /wound against/,
      ],
    ];
    for (const [at, [bytes]] of cases.entries()) writeFileSync(join(built, `${at}.meshkiln`), bytes);
    const results = readAll(cases.map((_, at) => join(built, `${at}.meshkiln`)));
    expect(results.map(({ Refused }) => Refused)).toEqual(cases.map(([, cause]) => expect.stringMatching(cause)));
  });

  describe('a scene', () => {
    const path = join(folder, 'unity/Assets/Meshkiln/SCN_cove/SCN_cove.meshkilnscene');
    const flipped = ([x, ...rest]) => [-x, ...rest];

    test('has every placement in its cell, and its route and water, all mirrored alike', () => {
      const [{ Kinds, Cells, Route, Vectors, Current, BiasWhilePlaying }] = readAll([path]);
      const read = Cells.flatMap(({ Name, Placements }) => Placements.map((own) => ({ ...own, cell: Name })));
      expect(read.length).toBe(SCENE.placements.length);
      for (const placement of SCENE.placements) {
        const [x, , z] = placement.position;
        const own = read.find(({ Position }) => vec3.distance(Position, flipped(placement.position)) < 1e-3);
        expect([Kinds[own.Kind].Id, own.cell]).toEqual([placement.asset, `Cell_${(x + 64) >> 4}_${(z + 64) >> 4}`]);
        const matrix = matrixOfPlacement({ position: own.Position, rotation: own.Rotation, scale: own.Scale });
        expectClose(matrix, mirrored(matrixOfPlacement(placement)), 1e-4, placement.asset);
      }
      expect(Kinds.filter(({ Plays }) => Plays).map(({ Id }) => Id)).toEqual(['baked_fish']);
      const { route, water, lodBias } = SCENE;
      expectClose(
        [Route[1].Position, Route[1].Target, Current, Vectors._WaterToSun, BiasWhilePlaying / PROJECT_BIAS].flat(),
        [
          ...[route[1].position, route[1].target, water.current, water.toSun].flatMap(flipped),
          water.visibility,
          lodBias,
        ],
        1e-4,
        'the setting',
      );
    });

    test('that is damaged, or of a later format, is refused with the cause', () => {
      const whole = readFileSync(path, 'utf8');
      const cases = [
        [whole.slice(0, 500), /damaged/],
        [whole.replace('"format":1', '"format":2'), /another version/],
        [whole.replace('"poses":[', '"poses":[0,'), /does not hold \d+ numbers/],
        [whole.replace('"placed":[', '"placed":[9'), /no item/],
      ];
      for (const [at, [text]] of cases.entries()) writeFileSync(join(built, `${at}.meshkilnscene`), text);
      const results = readAll(cases.map((_, at) => join(built, `${at}.meshkilnscene`)));
      expect(results.map(({ Refused }) => Refused)).toEqual(cases.map(([, cause]) => expect.stringMatching(cause)));
    });
  });

  describe('the shader', () => shaderTests(join(upm, 'Shaders'), built, own('urp.hlsl'), assets));
}
