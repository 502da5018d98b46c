// Fins: thin fans, pleated over their rays, whose membrane falls away between the tips.
import {
  type Kit,
  mix,
  noise,
  power,
  radians,
  type Shape,
  shares,
  smoothstep,
  times,
  type Vec3,
  vec,
} from '../../../src/authoring/index.js';
import { RAY_PITCH, USUAL_LENGTHS } from '../../surfaces/fish.js';
import { profileAt, SIDES } from '../family.js';
import { type Body, outlineAt, pointOf, skinPoint } from './anatomy.js';
import type { Slot } from './body.js';
import { pectoralRoot, pelvicRoot, spineWeigher } from './rig.js';
import type { MedianFin } from './species.js';

export interface Finnage {
  readonly dorsals: readonly MedianFin[];
  readonly anal: MedianFin;
  /** Degrees that each pectoral fin stands out from its flank. */
  readonly flare: readonly number[];
  /** Seeds the nicks in their edges, and says how deep those are. */
  readonly wearSeed: number;
  readonly wear: number;
}

interface Fan {
  readonly rays: number;
  readonly spiny?: number;
  /** Across the fan, from 0 to 1: a ray's root, and the way from there to its tip. */
  root(share: number): Vec3;
  ray(share: number): Vec3;
  /** The way that a ray curves, as a share of its length. */
  bow(share: number): Vec3;
  readonly bone?: string;
}

/** How deep a fin's root lies in the flesh. */
const SUNK = 0.012;
/** How far the edge of a soft fin waves to each side, as a share of its rays' length. */
const BILLOW = 0.055;

/** Each column's place, counted in rays. */
function columnsOf(kit: Kit, rays: number): number[] {
  if (kit.isFar) return shares(Math.max(3, Math.ceil(rays / 2))).map((share) => Math.round(share * (rays - 1)));
  const steps = kit.byTier([], [0, 0.5], [0, 0.3, 0.7], [0, 0.22, 0.5, 0.78]);
  return [...times(rays - 1, (ray) => steps.map((step) => ray + step)).flat(), rays - 1];
}

function emitFan(kit: Kit<Slot>, body: Body, { wear, wearSeed }: Finnage, fan: Fan): Shape<Slot> {
  const { rays, spiny = 0 } = fan;
  const tipAt = (share: number): Vec3 => vec.add(fan.root(share), fan.ray(share));
  const facing = vec.unit(vec.cross(vec.sub(tipAt(0.6), tipAt(0.4)), fan.ray(0.5)));
  const spacing = Math.min((vec.distance(tipAt(0.45), tipAt(0.55)) * 10) / rays, 0.03 * body.length);
  // The share of each ray that stands free of the web. It takes the scallops' place, and shears no row but the last.
  const fringe = (fan.bone ? 0.2 : fan.spiny ? 0.38 : 0.26) * body.gaunt * body.gaunt;
  const columns = columnsOf(kit, rays).map((place) => {
    const share = place / (rays - 1);
    const web = Math.sqrt(Math.abs(Math.sin(Math.PI * (place % 1))));
    const nick = wear * smoothstep(0.3, 0.7, noise(Math.floor(place) * 1.7 + 0.3, rays * 0.61, 0.5, wearSeed));
    const scallop = ((share < spiny ? 0.2 : 0.018) + nick) * Math.max(0, 1 - 4 * fringe);
    const reach = 1 - scallop * (kit.isFar ? 0.4 : web);
    const ridge = kit.isNear ? (0.5 - web) * (share < spiny ? 0.2 : 0.07) * spacing : 0;
    const billow = share < spiny ? 0 : BILLOW * Math.sin(wearSeed + share * (3 + 0.3 * rays));
    return {
      place,
      root: fan.root(share),
      ray: fan.ray(share),
      bow: fan.bow(share),
      reach,
      spike: fringe * (kit.isFar ? 0.5 : 1 - web),
      ridge,
      billow,
      size: vec.distance(fan.root(share), tipAt(share)),
    };
  });
  const weigh = spineWeigher(kit, body);
  const bone = fan.bone === undefined ? undefined : kit.weight(fan.bone);
  const sheet = kit.grid({
    columns: columns.length - 1,
    rows: kit.count(3, 8),
    point(vertex) {
      const { place, root, ray, bow, reach, spike, ridge, billow, size } = columns[vertex.column];
      // Near the root the columns lie so close that a scallop would shear them into slivers, which turn over as the fin bends.
      const out = vertex.t * mix(1, reach, vertex.t) * (1 - fringe) + (vertex.t < 1 ? 0 : spike);
      const curve = size * out * (out - 1);
      const pleat = ridge * mix(bone === undefined ? 0.6 : 0.15, 1, out) + billow * size * out * out;
      vertex.x = root[0] + ray[0] * out + bow[0] * curve + facing[0] * pleat;
      vertex.y = root[1] + ray[1] * out + bow[1] * curve + facing[1] * pleat;
      vertex.z = root[2] + ray[2] * out + bow[2] * curve + facing[2] * pleat;
      const free = bone === undefined ? 0 : smoothstep(-0.15, 0.75, out);
      weigh(vertex, 1 - free);
      if (bone !== undefined) vertex.weights[bone] = free;
      vertex.red = mix(vertex.red, 1, 0.7 * out);
      vertex.u = place * RAY_PITCH * USUAL_LENGTHS[body.form];
      vertex.v = out * size;
      vertex.growth = vertex.t;
    },
  });
  return sheet.surface('fins');
}

/** `up` is 1 on the back and -1 under the belly. */
function medianFan(body: Body, { from, to, heights, rake, rays, spiny }: MedianFin, up: number): Fan {
  return {
    rays,
    spiny,
    bow: () => [0, 0, -0.28],
    root(share) {
      const x = mix(from, to, share);
      return pointOf(body, x, outlineAt(body, x, up > 0 ? 0 : Math.PI) - up * SUNK);
    },
    ray(share) {
      const lean = radians(mix(rake[0], rake[1], share));
      const size = Math.max(0.02, profileAt(heights, share)) + SUNK / Math.cos(lean);
      return vec.scale([0, up * Math.cos(lean), -Math.sin(lean)], size * body.length);
    },
  };
}

function tailFan(body: Body): Fan {
  const { stalk, tailSpread, lobe, notch, length } = body;
  return {
    rays: 23,
    bow: (share) => [0, -0.26 * (2 * share - 1), 0.1 * Math.abs(2 * share - 1)],
    root: (share) => pointOf(body, 0.975 - 0.12 * (share - 0.5) * (share - 0.5), 0.9 * stalk * (2 * share - 1)),
    ray(share) {
      const across = 2 * share - 1;
      const angle = radians(tailSpread) * across;
      const rounding = 1 - 0.14 * power(Math.abs(across), 14);
      const size = rounding * mix(notch, 1.1 * lobe, power(Math.abs(across), lobe > notch ? 1.5 : 2.4)) + 0.03;
      return vec.scale([0, Math.sin(angle), -Math.cos(angle)], size * length);
    },
  };
}

/** Its rays turn from `first` to `last`, which are given for the left side. */
function pairedFan(body: Body, bone: string, sign: number, roots: Vec3[], [first, last]: Vec3[], sizes: number[]): Fan {
  const sided = ([x, y, z]: Vec3): Vec3 => [sign * x, y, z];
  return {
    bone,
    rays: 3 * sizes.length - 1,
    bow: (share) => [-0.12 * sign, -0.2 * (1 - 2 * share), 0],
    root: (share) => sided(vec.lerp(roots[0], roots[1], share)),
    ray: (share) => sided(vec.scale(vec.unit(vec.lerp(first, last, share)), profileAt(sizes, share) * body.length)),
  };
}

function pairedFans(body: Body, { flare }: Finnage): Fan[] {
  const { pectoral, lobe, notch } = body;
  const [chestX, chest] = pectoralRoot(body);
  const [hipX, hip] = pelvicRoot(body);
  const arc = 0.022 / body.belly;
  const shoulder = [skinPoint(body, chestX, chest - arc, -0.005), skinPoint(body, chestX + 0.01, chest + arc, -0.005)];
  const pelvis = [skinPoint(body, hipX, hip, -0.006), skinPoint(body, hipX + 0.026, hip, -0.006)];
  // A fish with a forked tail has pointed fins.
  const outline = lobe > 1.3 * notch ? [0.95, 1, 0.74, 0.54, 0.4] : [0.7, 0.96, 1, 0.86, 0.6];
  return SIDES.flatMap(([side, sign], at) => {
    const out = Math.tan(radians(flare[at]));
    const spread: Vec3[] = [
      [out, 0.25, -1],
      [0.8 * out, -0.95, -0.75],
    ];
    const trail: Vec3[] = [
      [0.5, -1, -0.55],
      [0.22, -0.42, -1],
    ];
    return [
      pairedFan(
        body,
        `pectoral_${side}`,
        sign,
        shoulder,
        spread,
        outline.map((share) => share * pectoral),
      ),
      pairedFan(
        body,
        `pelvic_${side}`,
        sign,
        pelvis,
        trail,
        [0.75, 0.62, 0.42].map((share) => share * pectoral),
      ),
    ];
  });
}

export function emitFins(kit: Kit<Slot>, body: Body, fins: Finnage): void {
  const add = (name: string, fan: Fan): void => kit.part(name, emitFan(kit, body, fins, fan));
  add('tail fin', tailFan(body));
  for (const [at, dorsal] of fins.dorsals.entries()) add(`dorsal fin ${at + 1}`, medianFan(body, dorsal, 1));
  add('anal fin', medianFan(body, fins.anal, -1));
  for (const fan of pairedFans(body, fins)) add(`${fan.bone} fin`.replace('_', ' '), fan);
}
