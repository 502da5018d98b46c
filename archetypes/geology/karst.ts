// Limestone that the sea has dissolved, as one field: hard beds stand out as rounded ledges, and soft ones are honeycombed.
import { clamp, mix, noise, smoothstep, times, type Vec3 } from '../../src/authoring/index.js';
import { smoothMax, smoothMin } from '../fields.js';
import type { Bedding, Mass } from './beds.js';
import { type Stone, strewn } from './sculpt.js';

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
    return hardness * (1 - 0.55 * share * share) * mix(0.6, 1, smoothstep(0, 0.25, share));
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
      own = smoothMax(own, x * normal[0] + y * normal[1] + z * normal[2] - offset, 0.035);
    }
    nearest = smoothMin(nearest, own, 0.05);
  }
  return nearest;
}

/** Alpha is the bed's hardness, green the depth of a pocket, and red a ridge. `passage` is the size of what stays clear. */
export function karstOf(masses: readonly Mass[], bedding: Bedding, passage: Vec3, seed: number): Stone {
  const profile = profileOf(bedding);
  const [nx, ny, nz] = bedding.normal;
  return (point) => {
    const { x, y, z } = point;
    const mass = toMasses(masses, x, y, z);
    if (mass > CLEAR || mass < -2 * CLEAR) return mass;
    const swell = noise(x * 5, y * 4, z * 5, seed);
    const rag = noise(x * 14, y * 12, z * 14, seed + 1);
    const fault = smoothstep(-0.1, 0.1, noise(x * 5.5, y * 1.3, z * 5.5, seed + 2) + 0.12 * rag);
    const height = x * nx + y * ny + z * nz + 0.022 * swell + 0.005 * rag + 0.035 * fault;
    const place = clamp((height - LOWEST) * STEPS, 0, profile.length - 2);
    const hardness = mix(profile[Math.floor(place)], profile[Math.floor(place) + 1], place % 1);
    const buttress = strewn(x * 7 + 0.2 * rag, y * 4 + x, z * 7 + 0.3 * swell, seed);
    const scallop = strewn(x * 15 - z * 5, height * 21, z * 15 + x * 5, seed + 5);
    const pit = strewn(x * 31 + z * 9 + 0.4 * rag, height * 38, z * 31 - x * 9, seed + 3);
    const honeycombed = smoothstep(-0.1, 0.4, 0.35 - 0.5 * hardness - swell + 0.4 * rag);
    const pocket = honeycombed * smoothstep(0.3, 0.04, pit);
    const joint = 4 * fault * (1 - fault);
    point.alpha = clamp(1.2 * hardness + 0.2 * swell);
    point.green = Math.max(pocket, joint, 0.8 * smoothstep(0.35, 0.65, buttress));
    point.red = 0.6 * smoothstep(0.25, 0.55, scallop) * (1 - point.green);
    const ledge = (0.6 - hardness) * 0.032 * smoothstep(-0.7, 0.35, swell + 0.5 * rag);
    const lumps = 0.07 * (buttress - 0.3) - 0.016 * (scallop - 0.3) + 0.012 * (1 - honeycombed) * (pit - 0.25);
    const stone = mass + 0.002 - 0.012 * swell + 0.012 * (fault + joint - 0.5) + ledge + lumps + 0.011 * pocket;
    const open = Math.max(Math.abs(x) - passage[0] / 2, y - passage[1]) - 0.018 - 0.006 * rag;
    return 0.75 * smoothMax(stone, -open, 0.01);
  };
}
