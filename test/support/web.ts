// A web export, read by a library that shares no code with its writer.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Logger, NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import { validateBytes } from 'gltf-validator';
import { MeshoptDecoder } from 'meshoptimizer';
import { expect } from 'vitest';

export function jsonOfGlb(path) {
  const bytes = readFileSync(path);
  return JSON.parse(bytes.toString('utf8', 20, 20 + bytes.readUInt32LE(12)));
}

const io = new NodeIO()
  .setLogger(new Logger(Logger.Verbosity.SILENT))
  .registerExtensions(ALL_EXTENSIONS)
  .registerDependencies({ 'meshopt.decoder': MeshoptDecoder });

export async function documentOf(path) {
  await MeshoptDecoder.ready;
  return io.read(path);
}

const valuesOf = (accessor) =>
  Array.from({ length: accessor.getCount() }, (_, at) => accessor.getElement(at, [])).flat();

/** The codec may start a triangle at any of its corners. */
const trianglesOf = (accessor) =>
  Array.from({ length: accessor.getCount() / 3 }, (_, triangle) => {
    const corners = [0, 1, 2].map((corner) => accessor.getScalar(triangle * 3 + corner));
    return [0, 1, 2].map((first) => `${[...corners.slice(first), ...corners.slice(0, first)]}`).sort()[0];
  });

/** How far a value may move, on an asset of about a metre. What is not here must be exact. */
const TOLERANCES = { POSITION: 4e-5, NORMAL: 0.004, TANGENT: 0.02, TEXCOORD: 4e-5, WEIGHTS: 1e-4 };

/** All but the storage of accessors and images is the same JSON, and each accessor has the same values. */
export async function expectSameAsset(master, exported) {
  const [before, after] = [master, exported].map(jsonOfGlb);
  for (const key of ['scenes', 'nodes', 'meshes', 'materials', 'samplers', 'skins', 'animations', 'extensions'])
    expect(after[key], key).toEqual(before[key]);
  const [originals, copies] = await Promise.all(
    [master, exported].map(async (path) => (await documentOf(path)).getRoot().listAccessors()),
  );
  const drawn = before.nodes.flatMap(({ mesh }) => before.meshes[mesh]?.primitives ?? []);
  const streams = drawn.flatMap(({ attributes, targets = [] }) => [attributes, ...targets].flatMap(Object.entries));
  const indices = before.meshes.flatMap(({ primitives }) => primitives.map((primitive) => primitive.indices));
  for (const [at, original] of originals.entries()) {
    if (indices.includes(at)) {
      expect(trianglesOf(copies[at])).toEqual(trianglesOf(original));
      continue;
    }
    const [semantic = 'a clip, a skin or a hull'] = streams.find(([, index]) => index === at) ?? [];
    const [wanted, found] = [original, copies[at]].map(valuesOf);
    const gap = wanted.reduce((most, value, index) => Math.max(most, Math.abs(value - found[index])), 0);
    expect(gap, semantic).toBeLessThanOrEqual(TOLERANCES[semantic.split('_')[0]] ?? 0);
  }
}

/** Khronos' validator cannot see into compressed views or KTX2, so it is also given the geometry unpacked. */
export async function validatorErrors(path) {
  const externalResourceFunction = async (uri) => readFileSync(join(dirname(path), uri));
  const document = await documentOf(path);
  document.disposeExtension('EXT_meshopt_compression');
  const files = [readFileSync(path), await io.writeBinary(document)];
  const reports = await Promise.all(files.map((file) => validateBytes(file, { externalResourceFunction })));
  return reports.flatMap(({ issues }) => issues.messages.filter(({ severity }) => severity === 0));
}
