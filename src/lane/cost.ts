// What one finished asset costs a GPU.
import { posix } from 'node:path';
import { TILE_SIZE } from '../formats/detail.js';
import type { Manifest } from '../formats/manifest.js';
import { stacksOf } from '../formats/tile-stacks.js';
import { sheetsOf } from '../model/impostor.js';
import type { Image, Level, Material, Model, Primitive } from '../model/model.js';
import { pbrOf } from '../model/pbr.js';
import { type Draw, drawsOf, isGlass, isOnPage, mapsOf, materialsOf, triangleCountOfLevel } from '../model/walk.js';
import { sum } from './statistics.js';

export interface LevelCost {
  /** As drawn: a repeated part counts each time. */
  readonly triangles: number;
  /** One for each primitive of each node. */
  readonly draws: number;
  /** Those of glass, or that blend. */
  readonly transparentDraws: number;
  /** Draws more, for the backs of what is both transparent and two-sided. */
  readonly backDraws: number;
  /** It has glass, which three.js shows by drawing all that is opaque once more. */
  readonly refracts: boolean;
  /** Equal where an engine keeps one material for several assets. */
  readonly materials: readonly string[];
  /** By a skin, morph targets or vertex animation textures. */
  readonly deformed: 'skin' | 'morph' | 'vat' | null;
}

export interface Download {
  /** Its GLB, its manifest and its vertex animations, as saved. */
  readonly downloadBytes: number;
  /** The bytes of each shared map's file, by name. */
  readonly sharedDownloads: Readonly<Record<string, number>>;
}

export interface AssetCost extends Download {
  /** LOD0, LOD1, LOD2 and the HLOD. */
  readonly levels: readonly LevelCost[];
  /** Different ones, over all its levels. */
  readonly materials: number;
  /** The triangles of its largest primitive. */
  readonly meshTriangles: number;
  /** Vertex and index buffers of every level, as the GLB lays them out. */
  readonly geometryBytes: number;
  /** Its own maps, compressed, with mips. */
  readonly textureBytes: number;
  /** Its vertex animation textures, which are neither compressed nor mipped. */
  readonly vatBytes: number;
  /** Compressed bytes for each map or array of tiles that it shares, by name. */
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

/** three.js draws a blended back before its front, and glass's back into what its front refracts. */
function backDrawsOf({ primitive: { material } }: Draw): number {
  const { doubleSided, alphaMode } = pbrOf(material);
  return doubleSided ? Number(alphaMode === 'BLEND') + Number(isGlass(material)) : 0;
}

export const isSharedFile = (path: string): boolean => path.startsWith('../');

/** `paths` are all of a package's files, from its folder. A game has no use for the proof pictures. */
export function downloadOf(paths: readonly string[], sizeOf: (path: string) => number): Download {
  const own = paths.filter((path) => !isSharedFile(path) && !path.startsWith('proof/'));
  const shared = paths.filter(isSharedFile).map((path) => [posix.parse(path).name, sizeOf(path)]);
  return { downloadBytes: sum(own.map(sizeOf)), sharedDownloads: Object.fromEntries(shared) };
}

function deformationOf(level: Level): LevelCost['deformed'] {
  const has = (stream: 'joints' | 'targets'): boolean => drawsOf(level).some(({ primitive }) => primitive[stream]);
  return level.vat ? 'vat' : has('joints') ? 'skin' : has('targets') ? 'morph' : null;
}

type MapSize = Omit<Image, 'pixels' | 'channels'>;

/** What a manifest names, which is more than the GLB's materials use. */
export interface Shared {
  readonly maps: Iterable<MapSize>;
  readonly slots: readonly Pick<Manifest['slots'][number], 'layers'>[];
}

/** A layer's maps cost nothing by themselves. They are packed into each array that has the layer. */
function sharedBytes(maps: readonly MapSize[], slots: Shared['slots']): AssetCost['sharedMaps'] {
  const tiled = slots.filter(({ layers }) => layers[0]?.orm);
  const packed = new Set(
    tiled.flatMap(({ layers }) =>
      layers.flatMap(({ baseColor, normal, orm, emission }) => [baseColor, normal, orm, emission]),
    ),
  );
  const slice = compressedBytes({ width: TILE_SIZE, height: TILE_SIZE });
  const stacks = tiled.flatMap((slot) => Object.values(stacksOf(slot)));
  return Object.fromEntries([
    ...maps.filter(({ name }) => !packed.has(name)).map((map) => [map.name, compressedBytes(map)]),
    ...stacks.map(({ name, slices }) => [name, slices.length * slice]),
  ]);
}

export function costOf({ id, levels, colliders }: Model, shared: Shared, download: Download): AssetCost {
  const primitives = levels.flatMap(drawsOf).map(({ primitive }) => primitive);
  const materials = [
    ...new Set(primitives.flatMap((own) => [own, ...(own.variants ?? [])].map(({ material }) => material))),
  ];
  const sheets = levels.flatMap(({ impostor }) => (impostor ? sheetsOf(impostor) : []));
  const maps = [...new Set([...materials.flatMap(mapsOf), ...sheets, ...shared.maps])];
  // Two authors' materials are never one, whatever they are called.
  const keyOf = (material: Material): string =>
    `${material.name} ${isOnPage(material) ? material.baseColor.name : `${id} ${materials.indexOf(material)}`}`;
  const vatMaps = levels.flatMap(({ vat }) => (vat ? [vat.high, vat.low, vat.normal] : []));
  return {
    levels: levels.map((level) => ({
      triangles: triangleCountOfLevel(level),
      draws: drawsOf(level).length,
      transparentDraws: drawsOf(level).filter(isTransparent).length,
      backDraws: sum(drawsOf(level).map(backDrawsOf)),
      refracts: materialsOf(level).some(isGlass),
      materials: materialsOf(level).map(keyOf),
      deformed: deformationOf(level),
    })),
    materials: new Set(levels.flatMap(materialsOf).map(keyOf)).size,
    meshTriangles: Math.max(...primitives.map(({ indices }) => indices.length / 3)),
    geometryBytes: geometryBytesOf(primitives),
    textureBytes: sum(
      [...maps.filter(({ uri }) => !uri), ...levels.flatMap(({ causes }) => causes ?? [])].map(compressedBytes),
    ),
    vatBytes: sum(vatMaps.map(({ width, height }) => width * height * PLAIN_TEXEL_BYTES)),
    sharedMaps: sharedBytes(
      maps.filter(({ uri }) => uri),
      shared.slots,
    ),
    colliders: colliders.length,
    ...download,
  };
}
