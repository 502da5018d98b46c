// Placements of an asset with a skin, which cannot be instanced. Only those that may show are in the tree.
import { type Camera, LOD, type Matrix4, Sphere, type Vector3 } from 'three';
import type { Asset } from '../asset.js';
import { PHASE_STEP } from '../dither.js';
import { Sight } from '../sight.js';

const sight = new Sight();

export class Clones extends LOD {
  reach = Number.POSITIVE_INFINITY;
  shadowFall?: Vector3;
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
    sight.aim(camera, this.matrixWorld, this.reach);
    for (const [index, sphere] of this.spheres.entries()) {
      if (!sight.takesIn(sphere, this.shadowFall)) {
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
    super.dispose?.();
    for (const { clone } of this.made.values()) clone.dispose();
  }
}
