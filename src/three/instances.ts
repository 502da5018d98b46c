// Many placements of one asset, in one draw for each mesh of each level in use.
import { type Camera, type Intersection, LOD, Matrix4, type Raycaster, SkinnedMesh, Sphere, type Vector3 } from 'three';
import { InputError } from '../io/errors.js';
import { type Asset, meshesOf } from './asset.js';
import { LevelBatch } from './level-batch.js';
import { Sight } from './sight.js';
import { type Switching, switchingByCamera } from './switching.js';

const sight = new Sight();
const matrix = new Matrix4();
const sphere = new Sphere();

/** What a placement is to a camera. */
const [UNSEEN, CASTER, IN_VIEW] = [0, 1, 2];

/** It is a `LOD` so that the renderer calls `update` with each camera. Its own `levels` are empty. */
export class AssetInstances extends LOD {
  /** Multiplies the distances at which its levels switch, on top of the ambience's. */
  lodBias = 1;
  /** In its own space: what lies wholly further ahead of the camera is not drawn. */
  reach = Number.POSITIVE_INFINITY;
  /** From a placement to the end of its shadow, in its own space. With it, one out of view is drawn only if that is in view. */
  shadowFall?: Vector3;
  private readonly matrices: Float32Array;
  /** The centre and the radius of each. */
  private readonly spheres: Float32Array;
  private readonly blends: Float32Array;
  private readonly standings: Uint8Array;
  private readonly batches: readonly LevelBatch[];
  private readonly switchingFor: (camera: Camera) => Switching;
  private used: number;

  /** They take the asset's materials, and its pose in a clip. The asset itself need not be in the scene. */
  constructor(
    readonly asset: Asset,
    readonly capacity: number,
  ) {
    super();
    if (!Number.isInteger(capacity) || capacity < 0)
      throw new InputError(`${asset.name}: the capacity must be a whole number, not ${capacity}`);
    if (meshesOf(asset).some((mesh) => mesh instanceof SkinnedMesh))
      throw new InputError(
        `${asset.name} has a skin, which cannot be instanced. Use clone(), or bake a creature with --set animation=vat.`,
      );
    this.name = asset.name;
    this.castShadow = true;
    this.used = capacity;
    this.matrices = new Float32Array(capacity * 16);
    this.blends = new Float32Array(capacity);
    this.spheres = new Float32Array(capacity * 4);
    this.standings = new Uint8Array(capacity);
    matrix.identity();
    for (let index = 0; index < capacity; index++) this.setMatrixAt(index, matrix);
    this.switchingFor = switchingByCamera(asset.subject, capacity);
    this.batches = asset.manifest.levels.map((_, level) => new LevelBatch(asset, level, capacity));
    this.add(...this.batches);
  }

  /** How many of the placements are drawn, from the first. */
  get size(): number {
    return this.used;
  }

  set size(size: number) {
    this.check('size', size, this.capacity);
    this.used = size;
  }

  private check(what: string, value: number, most: number): void {
    if (!Number.isInteger(value) || value < 0 || value > most)
      throw new InputError(`${this.name}: the ${what} ${value} is outside its capacity of ${this.capacity}`);
  }

  /** In this object's space. It may change in any frame. */
  setMatrixAt(index: number, placement: Matrix4): this {
    this.check('index', index, this.capacity - 1);
    if (placement.determinant() < 0)
      throw new InputError(`${this.name}: placement ${index} is mirrored, so it would be drawn inside out`);
    placement.toArray(this.matrices, index * 16);
    sphere
      .copy(this.asset.subject.sphere)
      .applyMatrix4(placement)
      .center.toArray(this.spheres, index * 4);
    this.spheres[index * 4 + 3] = sphere.radius;
    return this;
  }

  getMatrixAt(index: number, target: Matrix4): Matrix4 {
    this.check('index', index, this.capacity - 1);
    return target.fromArray(this.matrices, index * 16);
  }

  override update(camera: Camera): void {
    const { matrices, blends, standings, batches, used } = this;
    const switching = this.switchingFor(camera);
    switching.beginFrame(camera, this.lodBias);
    this.cull(camera);
    for (let index = 0; index < used; index++) {
      if (standings[index] === UNSEEN) switching.forget(index);
      else
        blends[index] = switching.advance(index, matrix.fromArray(matrices, index * 16).premultiply(this.matrixWorld));
    }
    for (const batch of batches) batch.begin();
    this.gather(IN_VIEW);
    for (const batch of batches) batch.closeView();
    this.gather(CASTER);
    for (const batch of batches) batch.upload(matrices, this.castShadow);
  }

  private cull(camera: Camera): void {
    const { spheres, standings, used, shadowFall, castShadow, frustumCulled } = this;
    sight.aim(camera, this.matrixWorld, this.reach);
    for (let index = 0; index < used; index++) {
      sphere.center.fromArray(spheres, index * 4);
      sphere.radius = spheres[index * 4 + 3];
      if (!frustumCulled || sight.takesIn(sphere)) standings[index] = IN_VIEW;
      else standings[index] = castShadow && (!shadowFall || sight.takesIn(sphere, shadowFall)) ? CASTER : UNSEEN;
    }
  }

  private gather(standing: number): void {
    const { blends, standings, batches } = this;
    for (let index = 0; index < this.used; index++) {
      if (standings[index] !== standing) continue;
      const level = Math.floor(blends[index]);
      const share = blends[index] - level;
      batches[level]?.push(index, share, 1);
      if (share > 0) batches[level + 1]?.push(index, 0, share);
    }
  }

  /** Hits what was last drawn. A hit's `instanceId` is the placement's index. */
  override raycast(raycaster: Raycaster, hits: Intersection[]): boolean {
    for (const batch of this.batches) hits.push(...batch.hitsOf(raycaster));
    return false;
  }

  override clone(): this {
    const twin = new AssetInstances(this.asset, this.capacity);
    const { used, lodBias, reach, shadowFall, castShadow, frustumCulled } = this;
    twin.matrices.set(this.matrices);
    twin.spheres.set(this.spheres);
    twin.position.copy(this.position);
    twin.quaternion.copy(this.quaternion);
    twin.scale.copy(this.scale);
    return Object.assign(twin, { used, lodBias, reach, shadowFall, castShadow, frustumCulled }) as this;
  }

  /** Frees the placements' GPU memory. Geometry and maps are the asset's. */
  override dispose(): void {
    super.dispose?.();
    for (const batch of this.batches) batch.dispose();
  }
}
