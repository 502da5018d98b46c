import { vec3 } from 'gl-matrix';
import { mix, smoothstep } from '../geometry/scalar.js';
import { borrowing } from '../kernels/memory.js';
import { type Box, boxOf, type MergedMesh } from '../model/merged-mesh.js';
import type { Model } from '../model/model.js';
import { meshAtRest } from '../model/poser.js';
import { MIN_AMBIENT } from '../shader/constants.js';
import { groundHeight } from '../standard/gates/measure/floating.js';
import { direction, type Lens } from './camera.js';
import { Canvas } from './canvas.js';
import { captureFrame, type Frame, SAMPLES } from './frame.js';
import { type Layering, LayerShader } from './layers.js';
import { type Maps, mapReader } from './maps.js';
import { SurfacePoint } from './point.js';
import { coneOfRays, FloorShadow } from './shadow.js';
import { type Rig, Studio, THREE_POINT, toDisplay } from './studio.js';

/** The floor's radiance from the key and from the room, at the middle of the picture. */
const FLOOR_BY_KEY = [0.04, 0.04, 0.04];
const FLOOR_BY_ROOM = [0.046, 0.053, 0.064];
const VIGNETTE = 2.6;
const KEY_RAYS = 16;
const SKY_RAYS = 32;
const PIXELS_PER_FLOOR_CELL = 4;

/** Writes a display colour, from 0 to 1. For glass, `shown` comes in as what lies behind. */
export type Shader = (point: SurfacePoint, shown: Float64Array) => void;

/** Shades a frame over a copy of its backdrop. */
export function paint(frame: Frame, backdrop: Canvas, shader: Shader): Canvas {
  const canvas = backdrop.copy();
  const { pixels } = canvas;
  const point = new SurfacePoint(frame);
  const shown = new Float64Array(3);
  const change = new Float64Array(3);
  for (const fragments of [frame.solid, frame.glass]) {
    for (let fragment = 0; fragment < fragments.count; fragment++) {
      point.moveTo(fragments, fragment);
      const at = point.pixel * 3;
      for (let k = 0; k < 3; k++) shown[k] = pixels[at + k] * (1 / 255);
      shader(point, shown);
      if (fragments.coverages[fragment] === SAMPLES) {
        for (let k = 0; k < 3; k++) pixels[at + k] = shown[k] * 255 + 0.5;
        continue;
      }
      const share = fragments.coverages[fragment] / SAMPLES;
      const isLast = fragment + 1 === fragments.count || fragments.pixels[fragment + 1] !== point.pixel;
      for (let k = 0; k < 3; k++) {
        // Squares are near enough to linear light, in which coverage must be blended for an edge to look smooth.
        const behind = pixels[at + k] * pixels[at + k];
        change[k] += (shown[k] * shown[k] * 65025 - behind) * share;
        if (!isLast) continue;
        pixels[at + k] = Math.sqrt(Math.max(0, behind + change[k])) + 0.5;
        change[k] = 0;
      }
    }
  }
  return canvas;
}

/** As `paint`, for a shader that uses a rig's lights and shadows. */
export const paintLit = (
  frame: Frame,
  backdrop: Canvas,
  rig: Rig,
  shader: (point: SurfacePoint, shown: Float64Array, studio: Studio) => void,
): Canvas =>
  borrowing((scratch) => {
    const studio = new Studio(frame.mesh, rig, frame.lens.azimuth, frame.lens.height, scratch);
    return paint(frame, backdrop, (point, shown) => shader(point, shown, studio));
  });

/** The floor, darkening toward the corners. Each array holds the share of its light along row y. */
function paintFloorRow({ width, height, pixels }: Canvas, y: number, key: Float32Array, room: Float32Array): void {
  const down = (y + 0.5) / height - 0.58;
  for (let x = 0, at = y * width * 3; x < width; x++) {
    const across = (x + 0.5) / width - 0.5;
    const pool = 1 / (1 + VIGNETTE * (across * across + down * down));
    // Shadows die away at the sides, so that pictures set side by side show no seam.
    const edge = smoothstep(0.5, 0.36, Math.abs(across));
    const byKey = mix(1, key[x], edge) * pool;
    const byRoom = mix(1, room[x] * room[x], edge) * pool;
    for (let k = 0; k < 3; k++)
      pixels[at++] = 255 * toDisplay(FLOOR_BY_KEY[k] * byKey + FLOOR_BY_ROOM[k] * byRoom) + 0.5;
  }
}

/** For a model that is drawn as a plain viewer would. */
const NO_LAYERING: Layering = {
  ...{ slots: [], levels: [], surface: 'hard', textureRoute: 'baked', alphaIsThickness: false },
  mapOf(name) {
    throw new Error(`no slot names ${name}`);
  },
};

/** A model on the studio floor. It keeps what its pictures share: flattened levels, mips and contact shadows. */
export class ProofScene {
  readonly box: Box;
  readonly ground: number;
  private readonly meshes: MergedMesh[] = [];
  private readonly readMaps = mapReader();
  private readonly contactShadows = new Map<MergedMesh, FloorShadow>();

  constructor(
    readonly model: Model,
    readonly layering = NO_LAYERING,
  ) {
    this.box = boxOf(this.mesh(0));
    this.ground = model.imported ? this.box.min[1] : groundHeight(this.box);
  }

  mesh(level: number): MergedMesh {
    this.meshes[level] ??= meshAtRest(this.model, level);
    return this.meshes[level];
  }

  /** For each material of the surface. */
  maps({ materials }: MergedMesh): Maps[] {
    return materials.map(this.readMaps);
  }

  /** For each material of the surface whose maps tile. */
  private layerShaders({ mesh, lens }: Frame): (LayerShader | undefined)[] {
    const { layering, model, meshes } = this;
    // Any other mesh is LOD0 in a pose, or a part of it.
    const { causes } = model.levels[Math.max(0, meshes.indexOf(mesh))];
    return mesh.materials.map((material) =>
      material.page === 'tiles' && layering.slots[material.slot ?? -1]
        ? new LayerShader(material, layering, causes, lens.focalLength / lens.distance)
        : undefined,
    );
  }

  capture(level: number, lens: Lens): Frame {
    // Just under the ground, so that a sheet which lies on it still shows.
    return captureFrame(this.mesh(level), lens, this.ground - 1e-4 * this.box.diagonal);
  }

  /** The floor with the frame's shadows on it. */
  backdrop({ mesh, lens }: Frame, [key]: Rig = THREE_POINT): Canvas {
    const { width, height, focalLength } = lens;
    // Shadows this soft show no difference between LOD0 and LOD1.
    const caster = mesh === this.mesh(0) && this.model.levels.length > 1 ? this.mesh(1) : mesh;
    const cast = (rays: vec3[], blur: number): FloorShadow =>
      new FloorShadow(caster, this.box, this.ground, { rays, blur }, Math.ceil(height / PIXELS_PER_FLOOR_CELL) + 16);
    const contact = this.contactShadows.get(caster) ?? cast(coneOfRays([0, 1, 0], 0.97, SKY_RAYS), 3);
    this.contactShadows.set(caster, contact);
    const shadows = [
      cast(coneOfRays(direction(lens.azimuth + key.azimuth, key.elevation), key.radius, KEY_RAYS), 1),
      contact,
    ];
    const lights = shadows.map(() => new Float32Array(width));
    const canvas = new Canvas(width, height);
    for (let y = 0; y < height; y++) {
      const depth = 1 / lens.nearnessOfPlane(this.ground, y + 0.5);
      const step = vec3.scale([0, 0, 0], lens.right, depth / focalLength);
      const start = vec3.scaleAndAdd([0, 0, 0], lens.camera.position, lens.back, -depth);
      vec3.scaleAndAdd(start, start, lens.up, ((height / 2 - y - 0.5) * depth) / focalLength);
      vec3.scaleAndAdd(start, start, step, 0.5 - width / 2);
      for (const [at, shadow] of shadows.entries()) {
        if (depth > 0) shadow.lightAlong(start, step, lights[at]);
        else lights[at].fill(1);
      }
      paintFloorRow(canvas, y, lights[0], lights[1]);
    }
    return canvas;
  }

  /** The frame with its own materials, under the three-point lights. */
  finished(frame: Frame, backdrop = this.backdrop(frame)): Canvas {
    const { mesh } = frame;
    const maps = this.maps(mesh);
    const tiled = mesh.materials[0].page === 'tiles';
    const transmissions = Float64Array.from(mesh.materials, ({ transmission }) => transmission ?? 0);
    const clearcoats = Float64Array.from(maps, ({ pbr }) => pbr.clearcoat);
    return borrowing(() => {
      const shaders = this.layerShaders(frame);
      return paintLit(frame, backdrop, THREE_POINT, (point, shown, studio) => {
        point.readShape();
        const layers = shaders[point.slot];
        if (layers) layers.read(point);
        else point.readMaps(maps[point.slot]);
        // A tile knows nothing of the shape's hollows; the occlusion mask does.
        if (tiled && !layers) point.orm[0] *= mix(MIN_AMBIENT, 1, point.openness);
        studio.shade(point, shown, transmissions[point.slot], clearcoats[point.slot]);
      });
    });
  }
}
