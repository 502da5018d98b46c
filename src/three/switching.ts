// Which level each placement of an asset shows to one camera, and how far it has faded to it.
import { type Camera, type LOD, MathUtils, type Matrix4, OrthographicCamera, Sphere, Vector3 } from 'three';
import type { Ambience } from './ambience.js';

/** A distance that changes by this factor between two frames is a cut, and a cut does not fade. */
const CUT = 1.5;

const placed = new Sphere();

export interface Subject {
  readonly levels: LOD['levels'];
  /** Round the asset's bounds, in its own space. */
  readonly sphere: Sphere;
  /** Degrees, at which the levels' distances hold. */
  readonly fieldOfView: number;
  readonly ambience: Ambience;
}

export class Switching {
  private readonly levels: Uint8Array;
  /** A level, plus the share of the pixels that the next one draws. */
  private readonly blends: Float32Array;
  /** As last seen; 0 before that. */
  private readonly distances: Float32Array;
  private readonly eye = new Vector3();
  private isOrthographic = false;
  private magnification = 1;
  private time = Number.NaN;
  /** The share of a fade that this frame takes. */
  private step = 0;

  constructor(
    private readonly subject: Subject,
    capacity: number,
  ) {
    this.levels = new Uint8Array(capacity);
    this.blends = new Float32Array(capacity);
    this.distances = new Float32Array(capacity);
  }

  beginFrame(camera: Camera, bias: number): void {
    const { fieldOfView, ambience } = this.subject;
    this.eye.setFromMatrixPosition(camera.matrixWorld);
    this.isOrthographic = camera instanceof OrthographicCamera;
    const lens = Math.abs(camera.projectionMatrix.elements[5]) * Math.tan(MathUtils.degToRad(fieldOfView / 2));
    this.magnification = lens * bias * ambience.lodBias;
    this.step = Math.abs(ambience.time - this.time) / ambience.fadeSeconds || 0;
    this.time = ambience.time;
  }

  /** Moves one placement on by a frame, and gives its blend. */
  advance(index: number, matrix: Matrix4): number {
    const { levels, sphere } = this.subject;
    const world = placed.copy(sphere).applyMatrix4(matrix);
    // Where the unscaled asset would look as large, at the manifest's field of view.
    const metres = this.isOrthographic ? 1 : this.eye.distanceTo(world.center);
    const distance = (metres * sphere.radius) / (world.radius * this.magnification);
    const was = this.levels[index];
    const last = this.distances[index];
    let level = 0;
    while (level + 1 < levels.length) {
      const next = levels[level + 1];
      if (distance < next.distance * (level < was ? 1 - next.hysteresis : 1)) break;
      level++;
    }
    const isCut = !(distance < last * CUT && last < distance * CUT);
    // With a clock that stands still, a fade would never end.
    const isAtOnce = isCut || (level !== was && this.step === 0);
    const blend = this.blends[index];
    this.levels[index] = level;
    this.distances[index] = distance;
    this.blends[index] = isAtOnce ? level : MathUtils.clamp(level, blend - this.step, blend + this.step);
    return this.blends[index];
  }

  /** It is not drawn in this frame, so it will come back with no fade. */
  forget(index: number): void {
    this.distances[index] = 0;
  }

  /** The level that it shows, or is fading to. */
  levelOf(index: number): number {
    return this.levels[index];
  }
}

/** Cameras keep levels of their own, so that a mirror or a map disturbs nobody's hysteresis. */
export function switchingByCamera(subject: Subject, capacity: number): (camera: Camera) => Switching {
  const known = new WeakMap<Camera, Switching>();
  return (camera) => {
    const switching = known.get(camera) ?? new Switching(subject, capacity);
    known.set(camera, switching);
    return switching;
  };
}
