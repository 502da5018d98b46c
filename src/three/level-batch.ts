// The placements that show one level in this frame, as an instanced twin of each of the level's meshes.
import {
  DataTexture,
  DynamicDrawUsage,
  FloatType,
  InstancedMesh,
  type Intersection,
  Matrix4,
  type Mesh,
  Object3D,
  type Raycaster,
  RGBAFormat,
  Sphere,
  Vector3,
} from 'three';
import { type Asset, meshesOf } from './asset.js';
import { type Dither, ditherBy, INSTANCES_PER_ROW, PHASE_STEP, WHOLE } from './dither.js';

/** Placements are culled one by one, so three has no need to measure them. */
const EVERYWHERE = new Sphere(new Vector3(), Number.POSITIVE_INFINITY);

const pose = new Matrix4();
const matrix = new Matrix4();

/** From a part to its asset, as a clip has it now. */
function poseOf(part: Object3D, asset: Asset): Matrix4 {
  pose.identity();
  for (let node = part; node !== asset; node = node.parent as Object3D) {
    if (node.matrixAutoUpdate) node.updateMatrix();
    pose.premultiply(node.matrix);
  }
  return pose;
}

export class LevelBatch extends Object3D {
  /** Each instance's placement. Those in view come first. */
  private readonly placements: Uint32Array;
  private readonly texels: Float32Array;
  private readonly texture: DataTexture;
  private readonly twins: readonly (readonly [source: Mesh, twin: InstancedMesh])[];
  private readonly level: Object3D;
  private inView = 0;
  private total = 0;

  constructor(
    private readonly asset: Asset,
    level: number,
    capacity: number,
  ) {
    super();
    const { object } = asset.levels[level];
    const rows = Math.max(1, Math.ceil(capacity / INSTANCES_PER_ROW));
    this.level = object;
    this.name = object.name;
    this.placements = new Uint32Array(capacity);
    this.texels = new Float32Array(rows * INSTANCES_PER_ROW * 4);
    this.texture = new DataTexture(this.texels, INSTANCES_PER_ROW, rows, RGBAFormat, FloatType);
    const dither: Dither = { ...WHOLE, instances: this.texture };
    this.twins = meshesOf(object).map((source) => [source, this.twinOf(source, capacity, dither)]);
  }

  private twinOf(source: Mesh, capacity: number, dither: Dither): InstancedMesh {
    const { name, geometry, material, morphTargetInfluences } = source;
    const twin = new InstancedMesh(geometry, material, capacity);
    Object.assign(twin, { name, morphTargetInfluences, count: 0, frustumCulled: false, boundingSphere: EVERYWHERE });
    twin.instanceMatrix.setUsage(DynamicDrawUsage);
    // three turns faces round for a mirrored object, but not for a mirrored instance.
    if (poseOf(source, this.asset).determinant() < 0) twin.scale.x = -1;
    twin.updateMatrix();
    twin.onBeforeShadow = () => {
      twin.count = this.total;
    };
    twin.onAfterShadow = () => {
      twin.count = this.inView;
    };
    ditherBy(twin, () => dither);
    this.add(twin);
    return twin;
  }

  begin(): void {
    this.total = 0;
  }

  /** It draws the ranks of the dither from `least` to `most`. */
  push(placement: number, least: number, most: number): void {
    const at = this.total++;
    this.placements[at] = placement;
    this.texels[at * 4] = least;
    this.texels[at * 4 + 1] = most;
    this.texels[at * 4 + 2] = (placement * PHASE_STEP) % 1;
  }

  /** Those that are pushed after this draw only their shadows. */
  closeView(): void {
    this.inView = this.total;
  }

  /** `matrices` has one for each placement. */
  upload(matrices: Float32Array, castsShadow: boolean): void {
    this.visible = this.total > 0;
    if (!this.visible) return;
    this.texture.needsUpdate = true;
    for (const [source, twin] of this.twins) {
      const { material, customDepthMaterial, customDistanceMaterial, receiveShadow, renderOrder } = source;
      Object.assign(twin, { material, customDepthMaterial, customDistanceMaterial, receiveShadow, renderOrder });
      twin.layers.mask = this.parent?.layers.mask ?? twin.layers.mask;
      twin.castShadow = castsShadow && source.castShadow;
      twin.count = this.inView;
      const count = twin.castShadow ? this.total : this.inView;
      // A level of one mesh is that mesh, which the asset hides for reasons of its own.
      twin.visible = count > 0 && (source.visible || source === this.level);
      if (twin.visible) this.place(twin, poseOf(source, this.asset), matrices, count);
    }
  }

  private place(twin: InstancedMesh, part: Matrix4, matrices: Float32Array, count: number): void {
    const { instanceMatrix } = twin;
    for (let at = 0; at < count; at++) {
      matrix.fromArray(matrices, this.placements[at] * 16).multiply(part);
      if (twin.scale.x < 0) matrix.premultiply(twin.matrix);
      matrix.toArray(instanceMatrix.array, at * 16);
    }
    instanceMatrix.clearUpdateRanges();
    instanceMatrix.addUpdateRange(0, count * 16);
    instanceMatrix.needsUpdate = true;
  }

  hitsOf(raycaster: Raycaster): Intersection[] {
    const drawn = this.visible ? this.children.filter(({ visible }) => visible) : [];
    return raycaster
      .intersectObjects(drawn, false)
      .map((hit) => ({ ...hit, instanceId: this.placements[hit.instanceId as number] }));
  }

  override dispose(): void {
    super.dispose?.();
    this.texture.dispose();
    for (const [, twin] of this.twins) twin.dispose();
  }
}
