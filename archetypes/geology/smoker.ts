// A vent's crust as one field: a mound, its chimneys and their flanges, budded with nodules and split by hot fissures.
import { clamp, mix, noise, smoothstep, type Vertex } from '../../src/authoring/index.js';
import { smoothMax, smoothMin } from '../fields.js';
import { type Chimney, type Node, topOf } from './chimneys.js';
import { type Stone, strewn } from './sculpt.js';

export const MOUND = { radius: 0.42, height: 0.2 };
const THROAT_DEPTH = 0.13;
/** From this far out, no nodule or fissure matters. */
const CLEAR = 0.05;

export interface Smoker {
  readonly chimneys: readonly Chimney[];
  readonly flanges: readonly Node[];
  /** How far below a mouth its wall is still hot. */
  readonly spread: number;
  readonly seed: number;
}

function toChimney({ nodes }: Chimney, { x, y, z }: Vertex): number {
  const last = nodes.length - 1;
  const foot = nodes[0].at[1];
  const top = nodes[last].at[1];
  const place = last * clamp((y - foot) / (top - foot));
  const step = Math.min(last - 1, Math.floor(place));
  const below = nodes[step];
  const above = nodes[step + 1];
  const dx = x - mix(below.at[0], above.at[0], place - step);
  const dz = z - mix(below.at[2], above.at[2], place - step);
  const aside = Math.sqrt(dx * dx + dz * dz) - mix(below.radius, above.radius, place - step);
  return Math.max(aside + Math.max(0, foot - y), y - top);
}

/** 0 at a flange's middle and 1 at its rim, which `lobing` scallops. */
function outOn({ at, radius }: Node, { x, z }: Vertex, lobing: number): number {
  return Math.sqrt((x - at[0]) * (x - at[0]) + (z - at[2]) * (z - at[2])) / radius + lobing;
}

/** It rises toward the wall in terraces, one for each old rim, over a nearly flat underside. */
function toFlange({ at, radius }: Node, y: number, out: number): number {
  const rise = radius * Math.max(0, 1 - out + 0.045 * Math.sin(21 * out));
  const over = y - at[1] + 0.012 * out * out;
  return smoothMax(Math.max(over - 0.42 * rise, -0.2 * rise - over) - 0.0085, (out - 1) * radius, 0.008);
}

/** Alpha is heat, green rust, growth the pale mats, and red the crown of a nodule. */
export function smokerOf({ chimneys, flanges, spread, seed }: Smoker): Stone {
  // The circle that holds each, so that most are passed over at a glance.
  const bounds = chimneys.map(({ nodes }) => {
    const [x, , z] = nodes[nodes.length >> 2].at;
    const reach = Math.max(...nodes.map(({ at, radius }) => Math.abs(at[0] - x) + Math.abs(at[2] - z) + radius));
    return { x, z, reach: reach + CLEAR, low: nodes[0].at[1] - 2 * CLEAR, high: nodes[nodes.length - 1].at[1] + CLEAR };
  });
  const mouths = chimneys.filter(({ bore }) => bore > 0).map((chimney) => ({ ...topOf(chimney), bore: chimney.bore }));
  return (point) => {
    const { x, y, z } = point;
    const slope = Math.max(0, 1 - Math.sqrt(x * x + z * z) / MOUND.radius);
    const heap = 0.8 * (y + 0.03 - MOUND.height * slope * (1.6 + 0.9 * noise(x * 5, 0, z * 5, seed)));
    let stack = CLEAR + 0.02;
    let toTop = 1;
    for (let at = 0; at < bounds.length; at++) {
      const { x: cx, z: cz, reach, low, high } = bounds[at];
      if (y < low || y > high || (x - cx) * (x - cx) + (z - cz) * (z - cz) > reach * reach) continue;
      const own = toChimney(chimneys[at], point);
      if (own < stack) toTop = chimneys[at].bore ? 1 : high - CLEAR - y;
      stack = smoothMin(stack, own, 0.014);
    }
    const body = smoothMin(stack, heap + (slope ? 0 : 0.01), 0.03);
    const lobing = 0.3 * noise(x * 21, y * 6, z * 21, seed + 1);
    let shelf = 1;
    let overRim = 0;
    let toRim = 0;
    for (let at = 0; at < flanges.length; at++) {
      const over = y - flanges[at].at[1];
      if (Math.abs(over) > 0.08) continue;
      const out = outOn(flanges[at], point, lobing);
      const own = out < 2 ? toFlange(flanges[at], y, out) : 1;
      if (own > shelf) continue;
      shelf = own;
      overRim = over + 0.012 * out * out;
      toRim = out;
    }
    if (Math.min(body, shelf) > CLEAR) return Math.min(body, shelf);

    let warmth = -1;
    let throat = 1;
    let sunk = 0;
    for (let index = 0; index < mouths.length; index++) {
      const { at, bore } = mouths[index];
      const aside = Math.sqrt((x - at[0]) * (x - at[0]) + (z - at[2]) * (z - at[2]));
      const below = at[1] - y;
      const own = Math.max(aside - bore * (1 - 2 * below), below - THROAT_DEPTH, -0.05 - below);
      if (own < throat) sunk = below;
      throat = Math.min(throat, own);
      warmth = Math.max(warmth, 1 - (Math.abs(below) + 2.5 * Math.max(0, aside - 0.07)) / (spread * at[1] * at[1]));
    }
    // Deep relief would cut a pinnacle through.
    const slender = mix(0.35, 1, smoothstep(0.03, 0.3, toTop));
    const tip = smoothstep(0.1, 0.01, toTop);
    const onMound = smoothstep(-0.01, 0.02, stack - heap);
    const knob = strewn(x * 15 + lobing, y * 12 + x * 4, z * 15 + y * 3, seed);
    const bud = strewn(x * 33 + y * 9, y * 30 + z * 9, z * 33, seed + 7);
    const flow = noise(x * 16, y * 3.2, z * 16, seed + 2);
    const fissure = smoothstep(0.17, 0, Math.abs(flow + 0.4 * lobing)) * (1 - onMound) * (1 - tip);
    const wall = smoothstep(0, 0.03, throat);
    const relief = mix(0.05, 0.075, onMound) * (knob - 0.3) + 0.021 * (bud - 0.3) + 0.013 * fissure;
    const crust = body + relief * mix(0.45, 1, wall) * mix(slender, 1, onMound);
    const flange = shelf + 0.011 * (bud - 0.35);

    const onShelf = smoothstep(0.008, -0.004, flange - crust);
    const drift = noise(x * 6, y * 4, z * 6, seed + 3);
    const cooled = smoothstep(0.45, -0.1, warmth);
    const cleft = Math.max(fissure, smoothstep(0.3, 0.6, knob));
    const leak = smoothstep(-0.1, 0.45, warmth + 0.25 * drift) * (1 - onShelf) * (1 - tip);
    point.alpha = Math.max(
      leak * mix(0.55, 0.9, cleft),
      smoothstep(0.011, 0.003, throat) * clamp(0.8 + (0.2 * sunk) / THROAT_DEPTH) * smoothstep(-0.02, 0, sunk),
    );
    // The floor of the first throat stays at every level.
    point.lock = Number(throat < 0.004 && y > 1 - THROAT_DEPTH - 0.004 && sunk > THROAT_DEPTH - 0.002);
    point.red = smoothstep(0.42, 0.05, bud) * smoothstep(0.6, 0.15, knob) * (1 - fissure);
    const rusted = cooled * clamp(0.4 + 0.5 * flow + 0.5 * drift) * smoothstep(0.85, 0.3, y) * (1 - 0.55 * onMound);
    point.green = mix(Math.max(0.9 * tip, rusted), 0.15 + 0.7 * toRim, onShelf);
    point.growth = mix(
      Math.max(0.62 * tip * tip, 0.5 * cooled * smoothstep(0.1, 0.7, 0.8 * flow - drift) * (1 - onMound)),
      smoothstep(-0.006, 0.004, overRim) * (0.85 * smoothstep(0.3, 0.95, toRim) + 0.15 * Math.cos(21 * toRim)),
      onShelf,
    );
    return smoothMax(smoothMin(crust, flange, 0.012), -throat, 0.006);
  };
}
