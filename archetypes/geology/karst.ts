// Limestone that the sea has worn, as one field: hard beds stand out as ledges of jointed blocks, and soft ones are honeycombed.
import { clamp, mix, noise, smoothstep, times, type Vec3 } from '../../src/authoring/index.js';
import { smoothMax, smoothMin } from '../fields.js';
import type { Bedding, Mass } from './beds.js';
import { fractured, type Stone, strewn } from './sculpt.js';

/** The profile's steps in a unit of height, and the height at which it starts. */
const STEPS = 500;
const LOWEST = -0.4;
/** From this far out, no ledge or pocket matters. */
const CLEAR = 0.06;

/** At each height: how far the rock stands out, from 0 to 1. A ledge is undercut, and slopes back on top. */
function profileOf({ beds }: Bedding): number[] {
  const sharp = times(1.6 * STEPS, (step) => {
    const height = LOWEST + step / STEPS;
    const { floor, roof, hardness } = beds.find((bed) => bed.roof > height) ?? beds[0];
    const share = clamp((height - floor) / (roof - floor));
    return hardness * (1 - 0.3 * share) * mix(0.85, 1, smoothstep(0, 0.25, share));
  });
  return sharp.map((_, step) => sharp.slice(Math.max(0, step - 2), step + 3).reduce((sum, own) => sum + own) / 5);
}

function toMasses(masses: readonly Mass[], x: number, y: number, z: number): number {
  let nearest = 1;
  for (let mass = 0; mass < masses.length; mass++) {
    const { planes } = masses[mass];
    let own = -1;
    for (let at = 0; at < planes.length && own < nearest + 0.05; at++) {
      const { normal, offset } = planes[at];
      own = smoothMax(own, x * normal[0] + y * normal[1] + z * normal[2] - offset, 0.015);
    }
    nearest = smoothMin(nearest, own, 0.035);
  }
  return nearest;
}

/** Alpha is the bed's hardness, green the depth of a pocket, and red a ridge. `passage` is the size of what stays clear. */
export function karstOf(masses: readonly Mass[], bedding: Bedding, passage: Vec3, seed: number): Stone {
  const profile = profileOf(bedding);
  const [nx, ny, nz] = bedding.normal;
  const [block, chip] = times(2, () => ({ setback: 0, joint: 0 }));
  return (point) => {
    const { x, y, z } = point;
    const mass = toMasses(masses, x, y, z);
    if (mass > CLEAR || mass < -2 * CLEAR) return mass;
    const swell = noise(x * 5, y * 4, z * 5, seed);
    const rag = noise(x * 14, y * 12, z * 14, seed + 1);
    const fault = smoothstep(-0.1, 0.1, noise(x * 5.5, y * 1.3, z * 5.5, seed + 2) + 0.12 * rag);
    const height = x * nx + y * ny + z * nz + 0.012 * swell + 0.002 * rag + 0.025 * fault;
    const place = clamp((height - LOWEST) * STEPS, 0, profile.length - 2);
    const hardness = mix(profile[Math.floor(place)], profile[Math.floor(place) + 1], place % 1);
    fractured(x * 6.5 + z * 3.5 + 1.5 * y, height * 6, z * 6.5 - x * 3.5 + 0.1 * swell, seed, 0.19, block);
    fractured(x * 15 - z * 6, height * 30, z * 15 + x * 6, seed + 5, 0.4, chip);
    const honeycombed = smoothstep(-0.1, 0.4, 0.25 - 0.7 * hardness - swell + 0.4 * rag);
    const pocket =
      honeycombed && honeycombed * smoothstep(0.3, 0.04, strewn(x * 31 + z * 9, height * 38, z * 31 - x * 9, seed + 3));
    // Joints gape only in places, or it would look built.
    const gape = block.joint * smoothstep(-0.45, 0.3, 0.6 * rag - swell);
    point.alpha = clamp(1.1 * hardness + 0.2 * swell - 0.5 * block.setback);
    point.green = Math.max(pocket, gape, 0.7 * smoothstep(0.4, 0, hardness));
    point.red = smoothstep(0.1, -0.4, chip.setback) * 0.6 * (1 - point.green);
    const ledge = (0.62 - hardness) * 0.03 * smoothstep(-0.9, 0.2, swell + 0.5 * rag);
    const broken = 0.056 * block.setback + 0.018 * gape + 0.009 * chip.setback;
    const stone = mass - 0.01 * swell + 0.008 * (fault - 0.5) + ledge + broken + 0.009 * pocket;
    const open = Math.max(Math.abs(x) - passage[0] / 2, y - passage[1]) - 0.018 - 0.006 * rag;
    return 0.75 * smoothMax(stone, -open, 0.01);
  };
}
