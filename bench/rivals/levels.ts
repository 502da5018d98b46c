// The chain of levels against gltfpack, from one mesh down to the same counts of triangles.
import { Document, NodeIO } from '@gltf-transform/core';
import { pack } from 'gltfpack';
import { allocateMesh, type Mesh, meshWith, triangleCountOf } from '../../src/geometry/mesh.js';
import { collapse } from '../../src/geometry/reduce/collapse.js';
import { unlikeness } from '../../src/geometry/reduce/unlikeness.js';
import { heapScratch, type Scratch } from '../../src/kernels/scratch.js';
import { timed } from '../harness.js';

export interface ChainFigures {
  readonly ms: number;
  /** Of the last level. */
  readonly triangles: number;
  readonly unlikeness: number;
}

const io = new NodeIO();

const figuresOf = (ms: number, source: Mesh, last: Mesh): ChainFigures => ({
  ms,
  triangles: triangleCountOf(last),
  unlikeness: unlikeness(source, last),
});

export async function ourChain(source: Mesh, counts: readonly number[], scratch: Scratch): Promise<ChainFigures> {
  const { ms, result } = await timed(() =>
    counts.reduce(
      (mesh, budget, at) => collapse(mesh, { budget, copies: [1], lockBorders: at === 0 }, scratch),
      source,
    ),
  );
  return figuresOf(ms, source, result);
}

function toGlb({ positions, indices }: Mesh): Promise<Uint8Array> {
  const document = new Document();
  const buffer = document.createBuffer();
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', document.createAccessor('', buffer).setType('VEC3').setArray(positions.slice()))
    .setIndices(document.createAccessor('', buffer).setArray(indices.slice()));
  document.createScene().addChild(document.createNode().setMesh(document.createMesh().addPrimitive(primitive)));
  return io.writeBinary(document);
}

async function fromGlb(bytes: Uint8Array): Promise<Mesh> {
  const [primitive] = (await io.readBinary(bytes)).getRoot().listMeshes()[0].listPrimitives();
  const positions = Float32Array.from(primitive.getAttribute('POSITION')?.getArray() ?? []);
  const indices = Uint32Array.from(primitive.getIndices()?.getArray() ?? []);
  return meshWith(allocateMesh(0, indices.length / 3, [], heapScratch), { positions, indices });
}

/** It gets bare positions, so that no seam holds it back, and no limit on its error, so that it reaches the counts. */
export async function gltfpack(source: Mesh, counts: readonly number[]): Promise<ChainFigures> {
  const glb = await toGlb(source);
  let last = glb;
  const write = (_: string, data: Uint8Array): void => {
    last = data.slice();
  };
  const { ms } = await timed(async () => {
    for (const count of counts) {
      const share = `${count / triangleCountOf(source)}`;
      await pack(['-i', 'in.glb', '-o', 'out.glb', '-noq', '-si', share, '-se', '1'], { read: () => glb, write });
    }
  });
  return figuresOf(ms, source, await fromGlb(last));
}
