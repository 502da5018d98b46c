// Orthographic cameras that frame a box's bounding sphere.
import { vec3 } from 'gl-matrix';
import type { Box } from '../model/merged-mesh.js';

export interface View {
  readonly name: string;
  /** An azimuth from the front and an elevation, in degrees. */
  readonly from: readonly [number, number];
}

/** The first five vectors of a PictureJob. */
export function cameraOf({ centre, diagonal }: Box, { from }: Pick<View, 'from'>, size: number): number[] {
  const [azimuth, elevation] = from.map((degrees) => (degrees * Math.PI) / 180);
  const toEye = [Math.cos(elevation) * Math.sin(azimuth), Math.sin(elevation), Math.cos(elevation) * Math.cos(azimuth)];
  const right = [Math.cos(azimuth), 0, -Math.sin(azimuth)];
  const axes = [right, vec3.cross([], right, toEye), toEye].map((axis) => vec3.scale([], axis, (2 * size) / diagonal));
  const columns = [0, 1, 2].flatMap((k) => [...axes.map((axis) => axis[k]), 0]);
  return [...columns, ...axes.map((axis) => size - vec3.dot(axis, centre)), 0, ...toEye, 0];
}
