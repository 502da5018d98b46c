// Placements of an asset with a skin, which cannot be instanced. Only those that are near enough are in the tree.
import { type Camera, LOD, Matrix4, Sphere, Vector3 } from 'three';
import type { Asset } from '../asset.js';
import { PHASE_STEP } from '../dither.js';

const toView = new Matrix4();
const centre = new Vector3();

export class Clones extends LOD {
  reach = Number.POSITIVE_INFINITY;
  shadowReach = Number.POSITIVE_INFINITY;
  private readonly spheres: readonly Sphere[];
  /** By placement, from when it is first needed: its clone, and the time that its pose is of. */
  private readonly made = new Map<number, { clone: Asset; time: number }>();

  /** `dress` is given each new clone. */
  constructor(
    private readonly asset: Asset,
    private readonly matrices: readonly Matrix4[],
    private readonly clip: string | undefined,
    private readonly dress: (clone: Asset) => void,
  ) {
    super();
    this.name = asset.name;
    this.spheres = matrices.map((matrix) => new Sphere().copy(asset.subject.sphere).applyMatrix4(matrix));
  }

  private make(index: number): { clone: Asset; time: number } {
    const clone = this.asset.clone().play(this.clip);
    const seconds = clone.animations.find(({ name }) => name === this.clip)?.duration ?? 0;
    this.matrices[index].decompose(clone.position, clone.quaternion, clone.scale);
    this.dress(clone.advance(((index * PHASE_STEP) % 1) * seconds));
    const made = { clone, time: 0 };
    this.made.set(index, made);
    return made;
  }

  /** The renderer goes on to give each clone its level, and to cull it by the frustum. */
  override update(camera: Camera): void {
    const { time } = this.asset.subject.ambience;
    toView.multiplyMatrices(camera.matrixWorldInverse, this.matrixWorld);
    for (const [index, { center, radius }] of this.spheres.entries()) {
      const ahead = -centre.copy(center).applyMatrix4(toView).z;
      const isAhead = ahead > -radius && ahead - radius < this.reach;
      if (!isAhead && centre.length() - radius >= this.shadowReach) {
        this.made.get(index)?.clone.removeFromParent();
        continue;
      }
      const made = this.made.get(index) ?? this.make(index);
      if (!made.clone.parent) this.add(made.clone);
      made.clone.advance(time - made.time).updateMatrixWorld(true);
      made.time = time;
    }
  }

  override dispose(): void {
    super.dispose();
    for (const { clone } of this.made.values()) clone.dispose();
  }
}
