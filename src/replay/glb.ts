import { type Accessor, Document, type GLTF, type Material, type TypedArray } from '@gltf-transform/core';
import { PackageIO } from '../formats/glb/io.js';
import type { Piece } from './pieces.js';

const COLOURS: Readonly<Record<Piece['kind'], [number, number, number, number]>> = {
  sound: [0.55, 0.57, 0.6, 1],
  bad: [1, 0.02, 0.02, 1],
  collider: [0.1, 0.8, 0.25, 0.25],
  'bad collider': [1, 0.02, 0.02, 0.5],
};

/** A node for each piece. Back faces are drawn, so that a part that is inside out still shows. */
export function writePieces(name: string, pieces: readonly Piece[]): Promise<Uint8Array> {
  const document = new Document();
  const buffer = pieces.length ? document.createBuffer() : null;
  const root = document.createNode(name);
  document.getRoot().getAsset().generator = 'meshkiln';
  document.getRoot().setDefaultScene(document.createScene(name).addChild(root));
  const accessor = (type: GLTF.AccessorType, values: Float32Array | Uint8Array | undefined): Accessor | null =>
    values
      ? document
          .createAccessor('', buffer)
          .setType(type)
          .setArray(values as TypedArray)
      : null;
  const materials = new Map<Piece['kind'], Material>();
  for (const { name, kind, positions, normals, uv1, masks } of pieces) {
    const material = materials.get(kind) ?? document.createMaterial(kind).setBaseColorFactor(COLOURS[kind]);
    material.setMetallicFactor(0).setDoubleSided(true);
    material.setAlphaMode(COLOURS[kind][3] < 1 ? 'BLEND' : 'OPAQUE');
    materials.set(kind, material);
    const primitive = document
      .createPrimitive()
      .setMaterial(material)
      .setAttribute('POSITION', accessor('VEC3', positions))
      .setAttribute('NORMAL', accessor('VEC3', normals))
      .setAttribute('TEXCOORD_0', accessor('VEC2', uv1))
      .setAttribute('_MASK', accessor('VEC4', masks)?.setNormalized(true) ?? null);
    const label = kind.startsWith('bad') ? `BAD_${name}` : name;
    root.addChild(document.createNode(label).setMesh(document.createMesh(label).addPrimitive(primitive)));
  }
  return new PackageIO().writeBinary(document);
}
