// Lays a source's tree out as a package holds it: joints, sockets and colliders once, and the rest under each level.
import { mat4 } from 'gl-matrix';
import { LEVEL_NAMES } from '../model/kinds.js';
import { type Clip, type Marker, NO_ROTATION, ORIGIN, type PartNode, type Primitive } from '../model/model.js';
import { UniqueNames } from '../model/names.js';
import { jointMatrices, type Rig } from '../model/poser.js';
import { vertexCountOf } from '../model/vertices.js';
import { identity, mapNodes, poseOfMatrix, poseWithin } from '../model/walk.js';
import { markerName } from '../standard/rules.js';
import { type AuthoredColliders, collidersOf } from './colliders.js';
import { isOnlyCollider, markerRoleOf, ownLevels } from './conventions.js';
import { type Place, placesOf } from './places.js';
import type { Source } from './source.js';

export interface Arranged extends AuthoredColliders {
  readonly markers: readonly Marker[];
  readonly clips?: readonly Clip[];
  /** By level, where the author made it. Each hangs from a top node that stands for the level's own. */
  readonly trees: readonly [PartNode, ...(PartNode | undefined)[]];
  /** For each node of the trees that a clip moves: the marker that moves with it. */
  readonly carriers: ReadonlyMap<string, string>;
  /** The markers that only follow a node of the trees. */
  readonly copiedPivots: ReadonlySet<string>;
}

export const rigOf = ({ markers, clips, trees }: Arranged, node = trees[0]): Rig => ({
  markers,
  clips,
  levels: [{ node }],
});

/** Every vertex follows the one joint. */
function rigidlySkinned(primitive: Primitive): Primitive {
  const length = vertexCountOf(primitive) * 4;
  return {
    ...primitive,
    joints: new Uint8Array(length),
    weights: new Float32Array(length).map((_, at) => Number(at % 4 === 0)),
  };
}

class Arranger {
  private readonly places: Map<string, Place>;
  private readonly names: UniqueNames;
  private readonly worlds: Map<string | undefined, mat4>;
  /** For a node that stands among the markers, and also in the trees: the name of its copy there. */
  readonly markerNames = new Map<string, string>();
  /** For a node that has another name in the trees. */
  private readonly drawnNames = new Map<string, string>();
  readonly markers: Marker[] = [];

  constructor(
    private readonly source: Source,
    private readonly warnings: Set<string>,
  ) {
    this.places = placesOf(source);
    this.names = new UniqueNames(this.places.keys());
    this.worlds = new Map([...this.places].map(([name, { world }]) => [name, world]));
  }

  /** Whether a level has no need of it: neither it nor anything under it is drawn there, or is an empty of its own. */
  private isOnlyMarker(node: PartNode): boolean {
    const { inSkeleton } = this.places.get(node.name) as Place;
    if (inSkeleton || isOnlyCollider(node)) return true;
    if (node.primitives.length) return false;
    const isHoisted = markerRoleOf(node) !== undefined || this.source.shapes?.some((shape) => shape.node === node.name);
    const holdsJoints = node.children.some((child) => this.places.get(child.name)?.leadsToJoint);
    return Boolean(isHoisted || holdsJoints) && node.children.every((child) => this.isOnlyMarker(child));
  }

  /** The name of the node's marker. It is added if need be, after those above it. */
  readonly markerOf = (place: Place): string => {
    const { node, parent, isJoint, inSkeleton } = place;
    const known = this.markerNames.get(node.name);
    if (known) return known;
    const above = parent && this.markerOf(parent);
    const keepsName = this.isOnlyMarker(node) && !isOnlyCollider(node) && (inSkeleton || !markerRoleOf(node));
    const name = keepsName ? node.name : this.names.take(markerName('pivot', node.name));
    const { translation, rotation, scale, extras } = node;
    const role = isJoint ? 'bone' : (inSkeleton && markerRoleOf(node)) || 'pivot';
    this.markers.push({ name, role, parent: above, translation, rotation, scale, ...(keepsName && { extras }) });
    this.markerNames.set(node.name, name);
    return name;
  };

  private addSocket({ node, world, mover }: Place, role: Marker['role']): void {
    const { name } = node;
    // A game finds a socket by its name, so it is the node in the trees that takes another.
    if (!this.isOnlyMarker(node)) this.drawnNames.set(name, this.names.take(name));
    const { translation, rotation } = poseOfMatrix(world);
    const pose = poseWithin({ translation, rotation }, mover?.world);
    this.markers.push({ name, role, parent: mover && this.markerOf(mover), ...pose, extras: node.extras });
  }

  addMarkers(): void {
    for (const place of this.places.values()) {
      const { node, inSkeleton, mover } = place;
      const role = markerRoleOf(node);
      if (role && node.title) this.warnings.add(`two nodes are named ${node.title}; one is now ${node.name}`);
      if ((inSkeleton && !isOnlyCollider(node)) || mover === place) this.markerOf(place);
      if (role && !inSkeleton) this.addSocket(place, role);
    }
  }

  /** Viewers ignore a skinned mesh's node. Tools that do not, place it rightly where the node agrees with the skin. */
  private matrixOfSkinned({ node, world }: Place): mat4 | undefined {
    const { skin, primitives } = node;
    if (!skin || node.children.length) return undefined;
    const joint = primitives[0].joints?.[0] ?? 0;
    const bound = Array.from(jointMatrices(skin, this.worlds).subarray(joint * 16, joint * 16 + 16));
    const size = Math.max(...bound.map(Math.abs));
    return bound.some((value, at) => Math.abs(value - world[at]) > 1e-3 * size) ? bound : undefined;
  }

  /** Meshes that hung from a joint stand at the top of a level, and are skinned to their own marker. */
  private hungMeshes(): PartNode[] {
    const hung = [...this.places.values()].filter(
      ({ node, inSkeleton, inCollider }) => inSkeleton && !inCollider && node.primitives.length,
    );
    return hung.map((place) => {
      const { node, world } = place;
      const name = this.names.take(node.name);
      this.drawnNames.set(node.name, name);
      const own = { ...node, name, title: node.title ?? node.name, children: [] };
      if (node.skin) return { ...own, ...poseOfMatrix(this.matrixOfSkinned(place) ?? world) };
      const skin = { joints: [node.name], inverseBinds: Float32Array.from(identity()) };
      return { ...own, ...poseOfMatrix(world), skin, primitives: node.primitives.map(rigidlySkinned) };
    });
  }

  tree(): PartNode {
    const prune = (nodes: readonly PartNode[]): PartNode[] =>
      nodes.filter((node) => !this.isOnlyMarker(node)).map((node) => ({ ...node, children: prune(node.children) }));
    const top = {
      name: '',
      translation: ORIGIN,
      rotation: NO_ROTATION,
      primitives: [],
      children: prune(this.source.nodes),
    };
    const placed = mapNodes(top, (own) => {
      const place = this.places.get(own.name);
      const node = { ...own, name: this.drawnNames.get(own.name) ?? own.name };
      const matrix = place && this.matrixOfSkinned(place);
      const back = matrix && mat4.invert([], place.parent?.world ?? identity());
      return back ? { ...node, ...poseOfMatrix(mat4.multiply([], back, matrix)) } : node;
    });
    return { ...placed, children: [...placed.children, ...this.hungMeshes()] };
  }

  /** A track drives its node's marker, and its node in the trees. Morph weights drive only what is drawn. */
  clips(): Clip[] {
    return (this.source.clips ?? []).map((clip) => ({
      ...clip,
      tracks: clip.tracks.flatMap((track) => {
        const place = this.places.get(track.node);
        if (!place) return [];
        const renamed = this.drawnNames.get(track.node);
        const drawn = this.isOnlyMarker(place.node) ? undefined : (renamed ?? track.node);
        const nodes = track.path === 'weights' ? [drawn ?? renamed] : [this.markerNames.get(track.node), drawn];
        return nodes.filter((node) => node !== undefined).map((node) => ({ ...track, node }));
      }),
    }));
  }

  arranged(): Arranged {
    this.addMarkers();
    const colliders = collidersOf(this.source, this.places, this.markerOf);
    const [finest, ...coarser] = ownLevels(this.tree(), LEVEL_NAMES.length);
    const clips = this.clips().filter(({ tracks }) => tracks.length);
    const moving = [...this.places].flatMap(([name, { mover }]) =>
      mover ? [[this.drawnNames.get(name) ?? name, this.markerOf(mover)] as const] : [],
    );
    return {
      ...colliders,
      markers: this.markers,
      ...(clips.length > 0 && { clips }),
      trees: [finest as PartNode, ...coarser],
      carriers: new Map(moving),
      copiedPivots: new Set([...this.markerNames].flatMap(([name, marker]) => (marker === name ? [] : marker))),
    };
  }
}

export const arrange = (source: Source, warnings = new Set<string>()): Arranged =>
  new Arranger(source, warnings).arranged();
