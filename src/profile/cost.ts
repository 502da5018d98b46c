// What one finished asset costs a GPU.
import type { Image, Level, Material, Model, Primitive } from '../model/model.js';
import { pbrOf } from '../model/pbr.js';
import { type Draw, drawsOf, isGlass, isOnPage, mapsOf, materialsOf, triangleCountOfLevel } from '../model/walk.js';
import { sum } from './statistics.js';

export interface LevelCost {
  /** As drawn: a repeated part counts each time. */
  readonly triangles: number;
  readonly draws: number;
  readonly transparentDraws: number;
  /** Equal where an engine keeps one material for several assets. */
  readonly materials: readonly string[];
  /** By a skin, morph targets or vertex animation textures. */
  readonly deformed: 'skin' | 'morph' | 'vat' | null;
}

export interface AssetCost {
  /** LOD0, LOD1, LOD2 and the HLOD. */
  readonly levels: readonly LevelCost[];
  /** The triangles of its largest primitive. */
  readonly meshTriangles: number;
  /** Vertex and index buffers of every level, as the GLB lays them out. */
  readonly geometryBytes: number;
  /** Its own maps, compressed, with mips. */
  readonly textureBytes: number;
  /** Its vertex animation textures, which are neither compressed nor mipped. */
  readonly vatBytes: number;
  /** Compressed bytes for each map that it shares, by name. */
  readonly sharedMaps: Readonly<Record<string, number>>;
  readonly colliders: number;
}

/** BC7 and BC5 both hold 4 x 4 texels in 16 bytes. */
const BLOCK_SIDE = 4;
const BLOCK_BYTES = 16;
/** A GPU has no format of three bytes. */
const PLAIN_TEXEL_BYTES = 4;
const MAX_SHORT_INDEXED = 65535;

export function compressedBytes({ width, height }: Pick<Image, 'width' | 'height'>): number {
  const bytes = Math.ceil(width / BLOCK_SIDE) * Math.ceil(height / BLOCK_SIDE) * BLOCK_BYTES;
  if (width <= 1 && height <= 1) return bytes;
  return bytes + compressedBytes({ width: Math.max(1, width >> 1), height: Math.max(1, height >> 1) });
}

function geometryBytesOf(primitives: readonly Primitive[]): number {
  const sizes = new Map<ArrayBufferView, number>();
  for (const primitive of primitives) {
    const { positions, normals, tangents, uv0, uv1, masks, joints, weights, vatUvs, indices } = primitive;
    const authored = [primitive.attributes ?? [], ...(primitive.targets ?? [])].flat().map(({ values }) => values);
    for (const stream of [positions, normals, tangents, uv0, uv1, masks, joints, weights, vatUvs, ...authored])
      if (stream) sizes.set(stream, stream.byteLength);
    sizes.set(indices, indices.length * (positions.length / 3 > MAX_SHORT_INDEXED ? 4 : 2));
  }
  return sum(sizes.values());
}

const isTransparent = ({ primitive: { material } }: Draw): boolean =>
  isGlass(material) || pbrOf(material).alphaMode === 'BLEND';

function deformationOf(level: Level): LevelCost['deformed'] {
  const has = (stream: 'joints' | 'targets'): boolean => drawsOf(level).some(({ primitive }) => primitive[stream]);
  return level.vat ? 'vat' : has('joints') ? 'skin' : has('targets') ? 'morph' : null;
}

/** `sharedMaps` are those that the manifest names, which are more than the GLB's materials use. */
export function costOf(
  { id, levels, colliders }: Model,
  sharedMaps: Iterable<Omit<Image, 'pixels' | 'channels'>>,
): AssetCost {
  const primitives = levels.flatMap(drawsOf).map(({ primitive }) => primitive);
  const materials = [
    ...new Set(primitives.flatMap((own) => [own, ...(own.variants ?? [])].map(({ material }) => material))),
  ];
  const maps = [...new Set([...materials.flatMap(mapsOf), ...sharedMaps])];
  // Two authors' materials are never one, whatever they are called.
  const keyOf = (material: Material): string =>
    `${material.name} ${isOnPage(material) ? material.baseColor.name : `${id} ${materials.indexOf(material)}`}`;
  const vatMaps = levels.flatMap(({ vat }) => (vat ? [vat.high, vat.low, vat.normal] : []));
  return {
    levels: levels.map((level) => ({
      triangles: triangleCountOfLevel(level),
      draws: drawsOf(level).length,
      transparentDraws: drawsOf(level).filter(isTransparent).length,
      materials: materialsOf(level).map(keyOf),
      deformed: deformationOf(level),
    })),
    meshTriangles: Math.max(...primitives.map(({ indices }) => indices.length / 3)),
    geometryBytes: geometryBytesOf(primitives),
    textureBytes: sum(maps.filter(({ uri }) => !uri).map(compressedBytes)),
    vatBytes: sum(vatMaps.map(({ width, height }) => width * height * PLAIN_TEXEL_BYTES)),
    sharedMaps: Object.fromEntries(maps.filter(({ uri }) => uri).map((map) => [map.name, compressedBytes(map)])),
    colliders: colliders.length,
  };
}
