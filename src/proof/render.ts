import { borrowing } from '../kernels/memory.js';
import { type Box, boxOf, type MergedMesh } from '../model/merged-mesh.js';
import type { Model } from '../model/model.js';
import { meshAtRest } from '../model/poser.js';
import { identity } from '../model/walk.js';
import { groundHeight } from '../standard/gates/measure/floating.js';
import { direction, type Lens } from './camera.js';
import type { Canvas } from './canvas.js';
import { casterOf, type Figure, FigureUploader, figureOf, uploadThing } from './figures.js';
import { castShade, coneOfRays, type FloorShade, paintFloor, type WideLight } from './floor.js';
import { captureFrame, type Frame } from './frame.js';
import type { Layering } from './layers.js';
import { paintLit, type Rig, THREE_POINT } from './studio.js';

const KEY_RAYS = 16;
const SKY: WideLight = { rays: coneOfRays([0, 1, 0], 0.97, 32), blur: 3 };
const PIXELS_PER_FLOOR_CELL = 4;

/** For a model that is drawn as a plain viewer would. */
const NO_LAYERING: Layering = {
  ...{ slots: [], levels: [], surface: 'hard', textureRoute: 'baked', alphaIsThickness: false },
  mapOf(name) {
    throw new Error(`no slot names ${name}`);
  },
};

/** A model on the studio floor. It keeps what its pictures share: flattened levels, mips and shadows on the floor. */
class ProofScene {
  readonly box: Box;
  readonly ground: number;
  private readonly meshes: MergedMesh[] = [];
  private readonly uploader = new FigureUploader();
  private readonly shades = new Map<MergedMesh, Map<string, FloorShade>>();

  constructor(
    readonly model: Model,
    readonly layering: Layering,
  ) {
    this.box = boxOf(this.mesh(0));
    this.ground = model.imported ? this.box.min[1] : groundHeight(this.box);
  }

  mesh(level: number): MergedMesh {
    this.meshes[level] ??= meshAtRest(this.model, level);
    return this.meshes[level];
  }

  /** The mesh, for as long as `work` runs. Its maps stay, so `work` must not ask for another. */
  withFigure<Result>(mesh: MergedMesh, work: (figure: Figure) => Result): Result {
    const { layering, model, meshes, uploader } = this;
    // Any other mesh is LOD0 in a pose, or a part of it.
    const { causes } = model.levels[Math.max(0, meshes.indexOf(mesh))];
    const finishes = uploader.finishesOf(mesh, { layering, causes });
    return borrowing(() => work(figureOf(mesh, finishes)));
  }

  /** Just under the ground, so that a sheet which lies on it still shows. */
  get floor(): number {
    return this.ground - 1e-4 * this.box.diagonal;
  }

  /** The frame lasts for as long as `work` runs. */
  shoot<Result>(mesh: MergedMesh, lens: Lens, floor: number | undefined, work: (frame: Frame) => Result): Result {
    return this.withFigure(mesh, (figure) => work(captureFrame(mesh, figure, lens, floor)));
  }

  private shadeOf(caster: MergedMesh, name: string, light: WideLight, side: number): FloorShade {
    const known = this.shades.get(caster) ?? new Map<string, FloorShade>();
    const shade =
      known.get(name) ??
      borrowing(() => {
        const thing = uploadThing(casterOf(caster), identity());
        return castShade(thing, this.box, this.ground, light, side);
      });
    this.shades.set(caster, known.set(name, shade));
    return shade;
  }

  /** The floor with the shadows of `caster` on it. Shadows this soft show no difference between LOD0 and LOD1. */
  backdrop(frame: Frame, [key]: Rig = THREE_POINT, caster = frame.mesh): Canvas {
    const { lens } = frame;
    const cast = caster === this.mesh(0) && this.model.levels.length > 1 ? this.mesh(1) : caster;
    const side = Math.ceil(lens.height / PIXELS_PER_FLOOR_CELL) + 16;
    const azimuth = Math.round(lens.azimuth + key.azimuth);
    const light = { rays: coneOfRays(direction(azimuth, key.elevation), key.radius, KEY_RAYS), blur: 1 };
    const byKey = this.shadeOf(cast, `${azimuth} ${key.elevation}`, light, side);
    return paintFloor(frame, this.ground, byKey, this.shadeOf(cast, 'sky', SKY, side));
  }

  /** The frame with its own materials, under the three-point lights. */
  finished(frame: Frame, backdrop = this.backdrop(frame)): Canvas {
    return paintLit(frame, backdrop, THREE_POINT);
  }
}

export type { ProofScene };

/** The scene lives in the kernels' memory, for as long as `work` runs. */
export const inStudio = <Result>(model: Model, work: (scene: ProofScene) => Result, layering = NO_LAYERING): Result =>
  borrowing(() => work(new ProofScene(model, layering)));
