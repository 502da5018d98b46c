// What a glTF file's JSON says that it will take. The library takes all of it, on trust.
import { Accessor, type GLTF, type JSONDocument } from '@gltf-transform/core';

const MAX_OBJECTS = 200_000;
const MAX_DEPTH = 256;
/** Beyond the bytes that the file holds. */
const MAX_UNPACKED_BYTES = 1e9;

export const elementBytes = ({ type, componentType }: GLTF.IAccessor): number =>
  Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);

const sum = <Item>(items: readonly Item[] | undefined, amountOf: (item: Item) => number): number =>
  (items ?? []).reduce((total, item) => total + Math.max(0, amountOf(item)), 0);

export function checkLimits(document: JSONDocument): void {
  const { nodes = [], meshes, accessors, materials, images, skins, animations } = document.json;
  const objects =
    sum([nodes, meshes, accessors, materials, images, skins], (list) => list?.length ?? 0) +
    sum(meshes, ({ primitives }) => sum(primitives, ({ targets }) => 1 + (targets?.length ?? 0))) +
    sum(animations, ({ channels, samplers }) => (channels?.length ?? 0) + (samplers?.length ?? 0));
  if (objects > MAX_OBJECTS)
    throw new Error(`it has more than ${MAX_OBJECTS / 1000},000 nodes, meshes and other objects, which is the limit`);
  checkUnpackedBytes(document);
  checkTree(nodes);
}

/** An accessor may have no data, or share it with others, and a compressed view may state any size. */
function checkUnpackedBytes({ json, resources }: JSONDocument): void {
  const unpacked =
    sum(json.accessors, (accessor) => (accessor.count + (accessor.sparse?.count ?? 0)) * elementBytes(accessor)) +
    sum(json.images, ({ bufferView }) => json.bufferViews?.[bufferView ?? -1]?.byteLength ?? 0) +
    sum(json.bufferViews, ({ extensions }) => {
      const packed = extensions?.EXT_meshopt_compression as { count: number; byteStride: number } | undefined;
      return packed ? packed.count * packed.byteStride : 0;
    });
  if (Number.isNaN(unpacked)) throw new Error('it is not valid glTF 2: a count or a length in it is no number');
  if (unpacked > MAX_UNPACKED_BYTES + sum(Object.values(resources), (bytes) => bytes.length))
    throw new Error(
      `its data would grow by more than ${MAX_UNPACKED_BYTES / 1e9} GB when unpacked, which is the limit`,
    );
}

/** Shared children would double at every step down, and the library would keep just one of them. */
function checkTree(nodes: readonly GLTF.INode[]): void {
  const parents = new Map<number, number>();
  nodes.forEach(({ children = [] }, parent) => {
    for (const child of children) {
      if ((parents.get(child) ?? parent) !== parent)
        throw new Error(`it is not valid glTF 2: node ${child} has two parents; export it again`);
      parents.set(child, parent);
    }
  });
  for (const node of parents.keys()) {
    for (let above = parents.get(node), depth = 1; above !== undefined; above = parents.get(above), depth++) {
      if (above === node) throw new Error(`it is not valid glTF 2: node ${node} lies inside itself`);
      if (depth > MAX_DEPTH) throw new Error(`its nodes are nested more than ${MAX_DEPTH} deep, which is the limit`);
    }
  }
}
