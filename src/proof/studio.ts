// The lights, and the room that metal reflects. All of it turns with the camera.
import { kernels } from '../kernels/kernels.js';
import { word, writeRecord } from '../kernels/memory.js';
import type { Vec3 } from '../model/model.js';
import { direction } from './camera.js';
import type { Canvas } from './canvas.js';
import { type Frame, paint } from './frame.js';
import { parallelView, sphereAcross } from './views.js';

export interface LightPlan {
  /** In degrees; the azimuth is from the camera's. */
  readonly azimuth: number;
  readonly elevation: number;
  /** The radiance of a white matte face that is turned to it. */
  readonly colour: Vec3;
  /** Its angular radius, in radians. */
  readonly radius: number;
  /** Samples of its shadow map to a pixel of the picture. Without one, baked occlusion dims it. */
  readonly shadowDetail?: number;
}

/** The first is the key, which also casts the shadow on the floor. */
export type Rig = readonly LightPlan[];

export const THREE_POINT: Rig = [
  { azimuth: -50, elevation: 42, colour: [1.04, 0.96, 0.85], radius: 0.1, shadowDetail: 1 },
  { azimuth: 55, elevation: 5, colour: [0.15, 0.165, 0.185], radius: 0.25 },
  { azimuth: 140, elevation: 20, colour: [0.54, 0.62, 0.74], radius: 0.1, shadowDetail: 0.5 },
];

export const GRAZING: Rig = [
  { azimuth: -105, elevation: 20, colour: [1.7, 1.62, 1.5], radius: 0.06, shadowDetail: 1 },
  { azimuth: 115, elevation: 8, colour: [0.22, 0.26, 0.32], radius: 0.2 },
];

/** As the kernels' Softboxes. */
const SOFTBOXES = [
  { azimuth: 175, elevation: 55, radiance: 0.9, width: 0.09 },
  { azimuth: -85, elevation: 5, radiance: 0.8, width: 0.08 },
  { azimuth: 80, elevation: -8, radiance: 0.45, width: 0.1 },
];
/** Cells of a shadow map that keep its filter inside it. */
const MARGIN = 3;

function uploadLight({ mesh, lens, thing }: Frame, plan: LightPlan): bigint {
  const toLight = direction(lens.azimuth + plan.azimuth, plan.elevation);
  let shadow = 0;
  if (plan.shadowDetail) {
    const side = Math.max(32, Math.round((plan.shadowDetail * lens.height) / 2));
    const { centre, radius, depth } = sphereAcross(mesh, toLight);
    shadow = parallelView(toLight, { centre, radius: (radius * side) / (side - 2 * MARGIN) }, depth + 1, side);
    kernels().drawThing(shadow, thing, 0);
  }
  return word(writeRecord([...toLight, 0, ...plan.colour, 0, plan.radius / 2, word(shadow)]));
}

function uploadSoftboxes(azimuth: number): bigint {
  const boxes = SOFTBOXES.map((box) => [...direction(azimuth + box.azimuth, box.elevation), box.radiance, box.width]);
  const dark = [0, 0, 0, 0, 1];
  return word(writeRecord(dark.flatMap((spare, field) => [...boxes.map((box) => box[field]), spare])));
}

/** With its own materials, or as clay. */
export const paintLit = (frame: Frame, backdrop: Canvas, rig: Rig, isClay = false): Canvas =>
  paint(frame, backdrop, () => {
    const lights = writeRecord([...rig.map((plan) => uploadLight(frame, plan)), word(0)]);
    return writeRecord([word(0), word(lights), uploadSoftboxes(frame.lens.azimuth), word(isClay)]);
  });
