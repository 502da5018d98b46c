/**
 * Every component and its columns. A column is a Float64Array in the arena, indexed by entity.
 * One that holds an array, a text or a mesh holds its handle in the arena's store; 0 is none.
 */
const COMPONENTS = {
  /** On everything. The main thread reads these when a worker has died, so the relations are columns too. */
  Entity: ['kind', 'parent', 'name'],

  /** `index` is what a triangle's part tag holds. `pivot` is the node that it turns on, or 0. `joint` is its bone's place. */
  Part: ['index', 'pivot', 'joint'],
  /** A part as one level draws it: a matrix for each copy after the first. */
  Drawn: ['part', 'matrices', 'sharesMesh'],
  Pose: ['x', 'y', 'z', 'qx', 'qy', 'qz', 'qw'],
  /** `role` is a place in `NODE_ROLES`, and `extras` is JSON. */
  Node: ['role', 'extras'],
  /** A box's sides; or a radius in `a` and a height in `b`; or a hull's mesh. `layer` is 0 for the usual one. `carrier` names an import's marker. */
  Collider: ['shape', 'trigger', 'a', 'b', 'c', 'hull', 'layer', 'carrier', 'isAuthors'],
  /** Its rectangle on the page, in pixels. */
  Island: ['index', 'triangles', 'x', 'y', 'width', 'height'],

  /**
   * `index` counts LOD0, LOD1, LOD2, HLOD and the dense source. `method` is a place in `LEVEL_METHODS`. `unrecorded` waits for the ring.
   * One that is `rejected` lost to another of its index. Its solids are cut away past `trim` metres from the source.
   */
  Level: ['index', 'method', 'budget', 'detail', 'unrecorded', 'rejected', 'trim', 'isAuthors'],
  /** On an LOD1 that gets a painted page, though LOD0 reads tiles. */
  Untiled: [],
  /** On a level that reads another's page, through that one's materials. */
  Borrows: ['level'],
  /** On a copy of LOD0 that is painted only so that the far levels have something to look like, where LOD0 reads tiles. */
  StandIn: [],
  /** How far a level's features lie from LOD0's, in pixels of its likeness pictures. */
  Error: ['pixels'],
  /** `mesh` is the latest; `raw` is as it was before the bevel; `previous` is what the last stage started from. */
  Geometry: ['mesh', 'raw', 'previous'],
  /** On the levels that get an atlas: all but the source, and those that are kept. */
  Shipped: [],
  Bevelled: ['edges', 'narrowed', 'skipped', 'segments', 'narrowest', 'widest'],
  Smoothed: ['normals', 'hardEdges', 'slotBorders'],
  Unwrapped: ['uvs', 'islands', 'islandCount', 'hasDecals'],
  /** `uvs` are the atlas. `tiling` is TEXCOORD_0 on the shared route, and 0 on the baked one. */
  Packed: ['uvs', 'tiling', 'tangents', 'pageSize', 'padding', 'texelsPerMetre', 'fill'],
  Masked: ['masks'],
  /** On a level that reads tiles: its page of causes. */
  Causes: ['pixels', 'size'],

  /** On a child of its level. Its factors stay in the worker. */
  Material: ['page', 'slot'],
  /** A page that is painted in this level's layout. */
  Atlas: ['level', 'colorChannels'],
  /** A page of the tiles of this slot's surface. */
  Tiles: ['slot'],
  /** On an atlas: its maps' addresses in the kernels' memory. */
  Painted: ['baseColor', 'normal', 'orm', 'emission', 'anisotropy'],
} as const;

export type ComponentName = keyof typeof COMPONENTS;
export type Row<Name extends ComponentName> = Record<(typeof COMPONENTS)[Name][number], number>;
export type Columns = { readonly [Name in ComponentName]: Readonly<Record<keyof Row<Name>, Float64Array>> };

export const ENTITY_KINDS = [
  'asset',
  'part',
  'level',
  'drawn',
  'island',
  'collider',
  'node',
  'material',
  'page',
] as const;
export type EntityKind = (typeof ENTITY_KINDS)[number];

export const LEVEL_METHODS = ['emit', 'collapse', 'shell', 'cards', 'kept', 'thin'] as const;
export type LevelMethod = (typeof LEVEL_METHODS)[number];

export const COLLIDER_SHAPES = ['box', 'sphere', 'capsule', 'convex', 'trimesh'] as const;

/** The level that textures are baked from. */
export const SOURCE = 4;
export const MAX_ENTITIES = 65536;

const COLUMN_COUNT = Object.values(COMPONENTS).flat().length;
export const COLUMN_BYTES = COLUMN_COUNT * MAX_ENTITIES * 8;

export function layOutColumns(buffer: ArrayBufferLike, start: number): Columns {
  let taken = 0;
  const column = (): Float64Array => new Float64Array(buffer, start + taken++ * MAX_ENTITIES * 8, MAX_ENTITIES);
  const components = Object.entries(COMPONENTS).map(([name, fields]) => [
    name,
    Object.fromEntries(fields.map((field) => [field, column()])),
  ]);
  return Object.fromEntries(components);
}
