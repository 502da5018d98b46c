// A finished asset as plain data: what the gates judge, the GLB holds and the proof pictures draw.
// Metres, +Y up, +Z forward, and glTF's conventions throughout (V grows downward, green is up).
import type { Attribute, AuthoredMaterial, Extras, MeshFacts, MorphTarget, VariantMapping } from './authored.js';
import type { AssetClass, SurfaceKind } from './kinds.js';

export type Vec3 = readonly [number, number, number];
/** A unit quaternion: x, y, z, w. */
export type Quat = readonly [number, number, number, number];

export interface Image {
  /** `TX_*`, with no extension. */
  readonly name: string;
  readonly width: number;
  readonly height: number;
  readonly channels: 3 | 4;
  /** Rows from the top, `channels` bytes a pixel. */
  readonly pixels: Uint8Array;
  /** Set on a map that lies outside the GLB: a shared tile, a page of causes or a vertex animation. */
  readonly uri?: string;
}

/** `painted` maps are laid out on the level's atlas. `tiles` repeat, and a batch shares them. `authored` came with an import. */
export const PAGE_SOURCES = ['painted', 'tiles', 'authored'] as const;
export type PageSource = (typeof PAGE_SOURCES)[number];

/** A set of maps. Any number of materials may read one. */
export interface Page {
  readonly page: Exclude<PageSource, 'authored'>;
  readonly baseColor: Image;
  readonly normal: Image;
  /** R occlusion, G roughness, B metal. */
  readonly orm: Image;
  readonly emission?: Image;
  /** Of an import (KHR_materials_anisotropy). */
  readonly anisotropy?: Image;
  /** Tiles per unit of TEXCOORD_0, where the maps tile (KHR_texture_transform). */
  readonly uvScale?: number;
}

export interface MaterialFactors {
  /** Multiplies the emission (KHR_materials_emissive_strength). */
  readonly emissionStrength?: number;
  readonly doubleSided: boolean;
  /** Set where the base colour's alpha clips. */
  readonly alphaCutoff?: number;
  /** The base colour is read with no mips, in which a fine net would fade below the cutoff. */
  readonly noMips?: boolean;
  /** Set where it blends instead, as only an import's may. */
  readonly blended?: boolean;
  /** KHR_materials_unlit. */
  readonly unlit?: boolean;
  /** Of an import: those of its author's extensions that we never read, without their maps. */
  readonly extensions?: Extras;
  /** Above 0 on glass (KHR_materials_transmission). */
  readonly transmission?: number;
  /** KHR_materials_clearcoat. */
  readonly clearcoat?: number;
  /** Of glass (KHR_materials_ior and KHR_materials_volume). */
  readonly refraction?: Refraction;
}

export type Material = PageMaterial | AuthoredMaterial;

export interface PageMaterial extends Page, MaterialFactors {
  /** `MAT_*`. */
  readonly name: string;
  /** Its place in the manifest's slots. Unset where one material serves them all. */
  readonly slot?: number;
}

/** How the wall of a closed glass solid bends and tints light. */
export interface Refraction {
  readonly ior: number;
  /** Metres. */
  readonly thickness: number;
  /** White light has this linear colour after `attenuationDistance` metres. */
  readonly attenuationColor: Vec3;
  readonly attenuationDistance: number;
}

/** An author's has empty tangents and coordinates where the file gave none. */
export interface Primitive {
  readonly material: Material;
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  /** 4 a vertex; w is the handedness. They follow `uv0`. */
  readonly tangents: Float32Array;
  /** The same array as `uv1` on the baked route. */
  readonly uv0: Float32Array;
  /** The packed atlas. */
  readonly uv1: Float32Array;
  /** 4 a vertex. */
  readonly masks: Uint8Array;
  /** 1 a vertex. Only on the shared route, where a layer covers by it. */
  readonly growth?: Float32Array;
  readonly indices: Uint32Array;
  /** 4 a vertex, on a skinned level: places in the skin's joints, and their weights. */
  readonly joints?: Uint8Array | Uint16Array;
  readonly weights?: Float32Array;
  /** Where the level has a vertex animation: the centre of each vertex's texel in its first frame. */
  readonly vatUvs?: Float32Array;
  /** An author's other streams. */
  readonly attributes?: readonly Attribute[];
  readonly targets?: readonly MorphTarget[];
  readonly variants?: readonly VariantMapping[];
  readonly extras?: Extras;
  /** During a bake: the parts that it holds, in the order of its triangles. */
  readonly parts?: PartRuns;
}

export type PartRuns = readonly { readonly name: string; readonly slot?: string; readonly triangles: number }[];

/** A node's pose relative to its parent. */
export interface Pose {
  readonly translation: Vec3;
  readonly rotation: Quat;
  readonly scale?: Vec3;
}

export interface PartNode extends Pose {
  /** No other node of the model has it. */
  readonly name: string;
  /** What its author called it, where that differs. It is the name in the file. */
  readonly title?: string;
  /** One for each slot in use, in slot order; may be empty. Nodes that share a mesh hold the same array. */
  readonly primitives: readonly Primitive[];
  readonly children: readonly PartNode[];
  readonly mesh?: MeshFacts;
  /** Of its morph targets at rest, in place of the mesh's. */
  readonly weights?: readonly number[];
  /** An import may have several skins, so each of its nodes names its own. */
  readonly skin?: Skin;
  readonly extras?: Extras;
}

/** Every key of every clip, as three maps of one size with a texel for each vertex. `VAT_LAYOUT` says how to read them. */
export interface VertexAnimation {
  readonly high: Image;
  readonly low: Image;
  readonly normal: Image;
  readonly rowsPerFrame: number;
  /** The range of the offsets from rest. */
  readonly min: Vec3;
  readonly max: Vec3;
}

/** Views of LOD0 from every side, which our shaders draw on one quad. `IMPOSTOR_LAYOUT` says how to read them. */
export interface Impostor {
  /** Along each side of the sheet. It is odd. */
  readonly views: number;
  /** Texels. */
  readonly viewSize: number;
  /** The sphere that each view spans. */
  readonly centre: Vec3;
  readonly radius: number;
  /** Half the sides of LOD0's box, about the same centre. */
  readonly extents: Vec3;
  /** For each of the first four mips, the alpha that keeps its coverage. */
  readonly cutoffs: readonly number[];
  /** The vertex masks of the quad's lower and upper corners, by which it sways and pulses. */
  readonly footMask: readonly number[];
  readonly topMask: readonly number[];
  readonly emissionStrength: number;
  readonly baseColor: Image;
  readonly normal: Image;
  readonly orm: Image;
  readonly emission?: Image;
}

export interface Level {
  /** `VIS_<id>_LOD0` and so on, with no transform. */
  readonly node: PartNode;
  /** 0 on a level with its author's materials. */
  readonly atlasSize: number;
  /** With tiles, where vertices are too far apart to say: openness, wear and grime, laid out on the atlas. */
  readonly causes?: Image;
  readonly vat?: VertexAnimation;
  readonly impostor?: Impostor;
  /** A lower level that an import's author made. */
  readonly authored?: boolean;
}

export type ColliderShape =
  | { readonly type: 'box'; readonly size: Vec3 }
  | { readonly type: 'sphere'; readonly radius: number }
  /** Along Y. `height` is the distance between the cap centres. */
  | { readonly type: 'capsule'; readonly radius: number; readonly height: number }
  | { readonly type: 'convex'; readonly positions: Float32Array; readonly indices: Uint32Array }
  /** Only on a ground tile. */
  | { readonly type: 'trimesh'; readonly positions: Float32Array; readonly indices: Uint32Array };

/** A box's sides; a sphere's radius; a capsule's radius and height. */
export function sizeOf(shape: ColliderShape): number[] {
  if (shape.type === 'box') return [...shape.size];
  if (shape.type === 'capsule') return [shape.radius, shape.height];
  return shape.type === 'sphere' ? [shape.radius] : [];
}

export interface PosedShape extends Pose {
  readonly shape: ColliderShape;
}

export interface Collider extends PosedShape {
  /** `COL_<id>_NN`. */
  readonly name: string;
  readonly trigger: boolean;
  /** The physics layer's name. */
  readonly layer?: string;
  /** An import's author made it. */
  readonly authored?: boolean;
  /** The pivot or bone that carries it. Its pose is relative to that, and undoes any scale, so sizes are metres. */
  readonly parent?: string;
}

export const MARKER_ROLES = ['pivot', 'bone', 'socket', 'anchor'] as const;
export const NODE_ROLES = [...MARKER_ROLES, 'collider'] as const;
export type NodeRole = (typeof NODE_ROLES)[number];

/** A node that draws nothing, and stands once for all levels. Parents come before their children. */
export interface Marker extends Pose {
  readonly name: string;
  readonly role: (typeof MARKER_ROLES)[number];
  readonly parent?: string;
  readonly extras?: Extras;
}

export interface Skin {
  readonly name?: string;
  /** The names of markers. */
  readonly joints: readonly string[];
  /** 16 a joint: from the mesh's space to the joint's. */
  readonly inverseBinds: Float32Array;
}

/** The keys of one property of a marker, or of a level's node. */
export interface Track {
  readonly node: string;
  readonly path: 'translation' | 'rotation' | 'scale' | 'weights';
  /** Seconds, rising. */
  readonly times: Float32Array;
  readonly values: Float32Array;
  readonly interpolation: 'LINEAR' | 'STEP' | 'CUBICSPLINE';
}

export interface Clip {
  readonly name: string;
  /** Its frames, in seconds from 0. An archetype's tracks all have these keys, and the last repeats the first. */
  readonly times: Float32Array;
  readonly tracks: readonly Track[];
  readonly extras?: Extras;
}

export interface Model {
  readonly id: string;
  readonly assetClass: AssetClass;
  readonly surface: SurfaceKind;
  readonly imported: boolean;
  /** An import that has its author's vertices and materials, where they fit. */
  readonly kept?: boolean;
  /** An open sheet that meets others at its border. */
  readonly ground?: boolean;
  /** Metres that a vertex whose R is 255 may move. */
  readonly sway?: number;
  readonly maskAttribute: '_MASK' | 'COLOR_0';
  /** LOD0, LOD1, LOD2 and the HLOD. */
  readonly levels: readonly Level[];
  /** Four falling numbers: the share of the screen's height below which each level gives way. */
  readonly screenCoverage: readonly number[];
  readonly colliders: readonly Collider[];
  readonly markers: readonly Marker[];
  /** An archetype's, for LOD0 to LOD2. Its first joint carries the rest. */
  readonly skin?: Skin;
  /** The names of an import's material variants. */
  readonly variants?: readonly string[];
  /** An import's notice of its rights. */
  readonly copyright?: string;
  /** Absent, and never empty, on an asset that stands still. */
  readonly clips?: readonly Clip[];
}

export const ORIGIN: Vec3 = [0, 0, 0];
export const NO_SCALE: Vec3 = [1, 1, 1];
export const NO_ROTATION: Quat = [0, 0, 0, 1];
