// A loaded scene: all its placements, in its own water.
import { type Camera, CatmullRomCurve3, LOD, MathUtils, Matrix4, Quaternion, SkinnedMesh, Vector3 } from 'three';
import type { SceneCamera, SceneManifest } from '../../formats/scene.js';
import type { ColliderShape } from '../../model/model.js';
import type { Ambience } from '../ambience.js';
import { type Asset, meshesOf } from '../asset.js';
import { AssetInstances } from '../instances.js';
import { canopyOf, type Kind } from './canopy.js';
import { Clones } from './clones.js';
import { Heights } from './heights.js';
import { Lamps } from './lamps.js';
import { Water } from './water.js';

/** Metres: no shadow is taken to fall further than this past the bounds of what casts it. */
const LONGEST_SHADOW = 5;

export interface SceneCollider {
  /** Its index among the manifest's placements. */
  readonly placement: number;
  /** From the shape's space to the scene's, at rest. It may turn, move and scale evenly. */
  readonly matrix: Matrix4;
  readonly shape: ColliderShape;
  readonly trigger: boolean;
  readonly layer: string;
}

const clipOf = ({ animations }: Asset, role: string): string | undefined =>
  (role === 'creature' ? ['swim', 'idle'] : ['idle']).find((wanted) => animations.some(({ name }) => name === wanted));

const curveOf = (route: readonly SceneCamera[], field: 'position' | 'target'): CatmullRomCurve3 =>
  new CatmullRomCurve3(route.map((camera) => new Vector3(...camera[field])));

function groundOf({ size, assets, placements }: SceneManifest, colliders: readonly SceneCollider[]): Heights {
  const tiles = new Set(assets.filter(({ role }) => role === 'ground').map(({ id }) => id));
  const ground = new Heights(size, -size);
  for (const { placement, shape, matrix } of colliders)
    if (tiles.has(placements[placement].asset) && 'indices' in shape)
      ground.raise(shape.positions, shape.indices, matrix);
  return ground;
}

/** It is a `LOD` so that the renderer calls `update` with each camera. Its own `levels` are empty. */
export class Seascape extends LOD {
  readonly colliders: readonly SceneCollider[];
  readonly water: Water;
  readonly routeMetres: number;
  private readonly ground: Heights;
  private readonly route: Readonly<Record<'position' | 'target', CatmullRomCurve3>>;
  private readonly crowds: readonly (AssetInstances | Clones)[];
  /** The ambience's time that the assets' poses are of. */
  private posed = 0;

  /** It takes the assets over. They are by id, and at rest at the origin. */
  constructor(
    readonly manifest: SceneManifest,
    readonly assets: ReadonlyMap<string, Asset>,
    readonly ambience: Ambience,
  ) {
    super();
    const { id, placements, route, water, lodBias } = manifest;
    this.name = `SCN_${id}`;
    ambience.lodBias = lodBias;
    ambience.current.fromArray(water.current);
    this.route = { position: curveOf(route, 'position'), target: curveOf(route, 'target') };
    this.routeMetres = this.route.position.getLength();

    const matrices = new Map(manifest.assets.map(({ id }): [string, Matrix4[]] => [id, []]));
    this.colliders = placements.flatMap(({ asset, position, rotation, scale }, placement) => {
      const turn = new Quaternion(...rotation);
      const matrix = new Matrix4().compose(new Vector3(...position), turn, new Vector3().setScalar(scale));
      matrices.get(asset)?.push(matrix);
      const { colliders } = assets.get(asset) as Asset;
      return colliders.map(({ node, ...own }) => ({
        ...own,
        placement,
        matrix: matrix.clone().multiply(node.matrixWorld),
      }));
    });
    const kinds = manifest.assets.map(({ id, role }) => ({
      role,
      asset: assets.get(id) as Asset,
      matrices: matrices.get(id) ?? [],
    }));
    this.ground = groundOf(manifest, this.colliders);
    const standing = kinds.filter(({ role }) => role !== 'ground');
    this.water = new Water(manifest, ambience, new Lamps(manifest, matrices), canopyOf(this.ground, standing));
    this.crowds = kinds.map((kind) => this.crowdOf(kind, clipOf(kind.asset, kind.role)));
    const shadowFall = new Vector3(...water.toSun).setLength(-LONGEST_SHADOW);
    for (const crowd of this.crowds) Object.assign(crowd, { reach: manifest.reach, shadowFall });
    this.add(this.water, ...this.crowds);
  }

  private crowdOf({ asset, matrices }: Kind, clip: string | undefined): AssetInstances | Clones {
    this.water.submerge(asset);
    if (meshesOf(asset).some((mesh) => mesh instanceof SkinnedMesh))
      return new Clones(asset, matrices, clip, (clone) => this.water.submerge(clone));
    const instances = new AssetInstances(asset.play(clip), matrices.length);
    for (const [index, matrix] of matrices.entries()) instances.setMatrixAt(index, matrix);
    return instances;
  }

  /** The height of the ground's colliders, in the scene's space. Past its edge, that of the edge. */
  groundAt(x: number, z: number): number {
    return this.ground.at(x, z);
  }

  /** Puts a camera this far along the route, looking where a diver would. */
  followRoute(camera: Camera, metres: number): void {
    const share = MathUtils.clamp(metres / this.routeMetres || 0, 0, 1);
    camera.position.copy(this.localToWorld(this.route.position.getPoint(share)));
    camera.parent?.worldToLocal(camera.position);
    camera.lookAt(this.localToWorld(this.route.target.getPoint(share)));
  }

  override update(camera: Camera): void {
    const { time } = this.ambience;
    for (const asset of this.assets.values()) asset.advance(time - this.posed);
    this.posed = time;
    this.water.follow(camera);
  }

  /** Frees the GPU memory of all that it draws. */
  override dispose(): void {
    super.dispose?.();
    for (const held of [this.water, ...this.crowds, ...this.assets.values()]) held.dispose();
  }
}
