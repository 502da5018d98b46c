// The lights, the room that metal reflects, and how a surface answers them. All of it turns with the camera.

import { clamp } from '../geometry/scalar.js';
import type { Scratch } from '../kernels/scratch.js';
import type { MergedMesh } from '../model/merged-mesh.js';
import type { Vec3 } from '../model/model.js';
import { dot } from '../standard/gates/measure/vectors.js';
import { direction } from './camera.js';
import type { SurfacePoint } from './point.js';
import { ShadowMap } from './shadow.js';

export interface LightPlan {
  /** In degrees; the azimuth is from the camera's. */
  readonly azimuth: number;
  readonly elevation: number;
  /** The radiance of a white matte face that is turned to it. */
  readonly colour: Vec3;
  /** Its angular radius, in radians. */
  readonly radius: number;
  /** Texels of its shadow map to a pixel of the picture. Without one, baked occlusion dims it. */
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

/** Panels that only reflections see. A width is 1 - cosine of the angle at which a panel has faded to a quarter. */
const SOFTBOXES = [
  { azimuth: 175, elevation: 55, radiance: 0.9, width: 0.09 },
  { azimuth: -85, elevation: 5, radiance: 0.8, width: 0.08 },
  { azimuth: 80, elevation: -8, radiance: 0.45, width: 0.1 },
];
const SKY = 0.2;
const FLOOR = 0.065;
const ROOM_TINT = [0.95, 1, 1.08];
const DIELECTRIC = 0.04;
const COAT_ROUGHNESS = 0.06;

/** Middle grey shows as half. The curve has the toe and the long shoulder of film, and includes the display's gamma. */
const MIDDLE_GREY = 0.18;
export const toDisplay = (radiance: number): number => radiance / (radiance + MIDDLE_GREY);
const toRadiance = (shown: number): number => (MIDDLE_GREY * shown) / Math.max(1e-3, 1 - shown);

function fifthPower(value: number): number {
  const square = value * value;
  return square * square * value;
}

interface Light {
  readonly toLight: Float64Array;
  readonly colour: Float64Array;
  readonly spread: number;
  readonly shadow: ShadowMap | undefined;
}

export class Studio {
  private readonly lights: Light[];
  /** 5 a panel: its direction, radiance and width. */
  private readonly softboxes: Float64Array;
  /** For the point in hand: the share of each light that reaches it. */
  private readonly reach: Float64Array;
  private readonly diffuse = new Float64Array(3);
  private readonly specular = new Float64Array(3);
  /** The reflecting layer in hand: its colour head on, and its roughness. */
  private readonly layer = new Float64Array(4);

  constructor(mesh: MergedMesh, rig: Rig, azimuth: number, pictureSize: number, scratch: Scratch) {
    this.lights = rig.map((plan) => {
      const toLight = direction(azimuth + plan.azimuth, plan.elevation);
      const shadow = plan.shadowDetail
        ? new ShadowMap(mesh, toLight, Math.max(64, Math.round(plan.shadowDetail * pictureSize)), scratch)
        : undefined;
      return {
        toLight: Float64Array.from(toLight),
        colour: Float64Array.from(plan.colour),
        spread: plan.radius / 2,
        shadow,
      };
    });
    this.softboxes = Float64Array.from(
      SOFTBOXES.flatMap((box) => [...direction(azimuth + box.azimuth, box.elevation), box.radiance, box.width]),
    );
    this.reach = new Float64Array(rig.length);
  }

  /** Sets `reach`, and the light that falls on a matte surface. */
  private illuminate(point: SurfacePoint): void {
    const { lights, reach, diffuse } = this;
    const occlusion = point.orm[0];
    const ambient = (FLOOR + (SKY - FLOOR) * (0.55 + 0.45 * point.normal[1])) * occlusion;
    for (let k = 0; k < 3; k++) diffuse[k] = ambient * ROOM_TINT[k];
    for (let at = 0; at < lights.length; at++) {
      const { toLight, colour, shadow } = lights[at];
      const facing = dot(point.normal, toLight);
      // A bump cannot catch a light that is well below the surface's horizon.
      reach[at] = facing > 0 ? clamp(1 + 6 * dot(point.smoothNormal, toLight)) : 0;
      if (reach[at] === 0) continue;
      reach[at] *= shadow ? shadow.lightAt(point.position, point.faceNormal) : occlusion;
      for (let k = 0; k < 3; k++) diffuse[k] += colour[k] * facing * reach[at];
    }
  }

  /** Sets `specular` to the room as `layer` mirrors it. Roughness widens each panel and keeps its energy. */
  private reflectRoom({ toEye, orm }: SurfacePoint, normal: Float64Array): void {
    const { softboxes, layer, specular } = this;
    const roughness = layer[3];
    const facing = Math.max(0, dot(normal, toEye));
    const x = 2 * facing * normal[0] - toEye[0];
    const y = 2 * facing * normal[1] - toEye[1];
    const z = 2 * facing * normal[2] - toEye[2];
    const alpha = roughness * roughness;
    let room = FLOOR + (SKY - FLOOR) * clamp(0.5 + y / (0.15 + 3 * alpha));
    for (let at = 0; at < softboxes.length; at += 5) {
      const width = softboxes[at + 4] + 2 * alpha * alpha;
      const off = (1 - x * softboxes[at] - y * softboxes[at + 1] - z * softboxes[at + 2]) / width;
      const fade = 1 / (1 + off * off);
      room += ((softboxes[at + 3] * softboxes[at + 4]) / width) * fade * fade;
    }
    const grazing = fifthPower(1 - facing) * (1 - roughness);
    for (let k = 0; k < 3; k++)
      specular[k] = room * orm[0] * ROOM_TINT[k] * (layer[k] + Math.max(0, 1 - roughness - layer[k]) * grazing);
  }

  /** Adds each light's highlight to `specular`: GGX, widened by the light's size, with Schlick's Fresnel term. */
  private reflectLights({ toEye }: SurfacePoint, normal: Float64Array): void {
    const { lights, reach, layer, specular } = this;
    const toViewer = Math.max(0.02, dot(normal, toEye));
    for (let at = 0; at < lights.length; at++) {
      const { toLight, colour, spread } = lights[at];
      if (reach[at] === 0) continue;
      const toLamp = Math.max(0, dot(normal, toLight));
      const halfway = Math.sqrt(Math.max(1e-6, 2 + 2 * dot(toLight, toEye)));
      const toHalf = Math.min(1, (toLamp + toViewer) / halfway);
      const alpha = layer[3] * layer[3];
      const alphaSquared = alpha * alpha + spread * spread;
      const bell = toHalf * toHalf * (alphaSquared - 1) + 1;
      const masking = 2 * (2 * toLamp * toViewer * (1 - alpha) + (toLamp + toViewer) * alpha);
      const strength = (alphaSquared * toLamp * reach[at]) / (bell * bell * masking + 1e-12);
      const grazing = fifthPower(1 - halfway / 2);
      for (let k = 0; k < 3; k++) specular[k] += colour[k] * strength * (layer[k] + (1 - layer[k]) * grazing);
    }
  }

  /** `shown` is a display colour, from 0 to 1. For glass, it comes in as what lies behind. */
  shade(point: SurfacePoint, shown: Float64Array, transmission: number, clearcoat: number): void {
    const { albedo, orm, emission } = point;
    const { diffuse, specular, layer } = this;
    this.illuminate(point);
    // A pane has two faces, and both reflect.
    const dielectric = DIELECTRIC * (1 + 1.5 * transmission);
    for (let k = 0; k < 3; k++) layer[k] = dielectric + (albedo[k] - dielectric) * orm[2];
    layer[3] = orm[1];
    this.reflectRoom(point, point.normal);
    this.reflectLights(point, point.normal);
    const passed = transmission * (1 - 0.8 * fifthPower(1 - Math.abs(dot(point.normal, point.toEye))));
    for (let k = 0; k < 3; k++) {
      const beneath = diffuse[k] * (1 - transmission) + (passed > 0 ? toRadiance(shown[k]) * passed : 0);
      shown[k] = albedo[k] * (1 - orm[2]) * (1 - dielectric) * beneath + specular[k] + emission[k];
    }
    if (clearcoat > 0) {
      layer.fill(DIELECTRIC)[3] = COAT_ROUGHNESS;
      this.reflectRoom(point, point.smoothNormal);
      this.reflectLights(point, point.smoothNormal);
      for (let k = 0; k < 3; k++) shown[k] += clearcoat * (specular[k] - DIELECTRIC * shown[k]);
    }
    for (let k = 0; k < 3; k++) shown[k] = toDisplay(shown[k]);
  }
}
