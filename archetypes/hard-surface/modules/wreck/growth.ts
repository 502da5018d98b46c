// What the sea has added to a wreck: silt on top, and crust, barnacles and sponges below.
import {
  type Layer,
  noise,
  type Placement,
  type Stream,
  type Surface,
  shade,
  times,
  type Vec3,
} from '../../../../src/authoring/index.js';
import { COLORS, withBiofilm, withSilt } from '../../../surfaces/library.js';
import { mottle } from '../../../surfaces/patterns.js';
import type { Finish, Piece, Slot } from '../../finish.js';
import type { HardKit } from '../../forms.js';
import { moduleSurfaces, pointsOf } from '../hardware.js';
import { FACET, onFacet, WALL } from '../section.js';
import { bayMiddle, type Damage, strained } from './damage.js';

const CRUST: Layer = {
  name: 'crust',
  pattern: mottle,
  metres: 0.45,
  colors: [shade(COLORS['coral-rock'], 0.6), COLORS['coral-skeleton'], COLORS['coralline-algae']],
  roughness: [0.75, 0.95],
  relief: 0.016,
  thickness: 0.003,
  cover: { growth: 1.15, patches: 0.25, always: -0.15 },
  softness: 0.2,
};

const SPONGES = ['coral-amber', 'coral-violet', 'coral-rose'] as const;
export const pickSponge = (stream: Stream): (typeof SPONGES)[number] => stream.pick(SPONGES);

/** Rust spreads in patches larger than a knock's chips. A chip and its rim must share one tile. */
const SPREAD = 4;

/** The surface with more of the named layers showing, in larger patches. */
const spread = (surface: Surface, covers: Readonly<Record<string, Layer['cover']>>): Surface => ({
  ...surface,
  layers: surface.layers.map((layer) =>
    layer.name in covers
      ? { ...layer, metres: SPREAD * layer.metres, cover: { ...layer.cover, ...covers[layer.name] } }
      : layer,
  ),
});

/** The power is off. */
const unlit = ({ colors: [dark, light], ...layer }: Layer): Layer => ({
  ...layer,
  colors: layer.name === 'lamp' ? [shade(dark, 0.15), shade(light, 0.15)] : [dark, light],
  glow: 0,
});

export function wreckSurfaces(plan: Finish & { age: number; sponge: (typeof SPONGES)[number] }): Record<Slot, Surface> {
  const { age, scheme, wear } = plan;
  const { casing, metal, rubber, lamp } = moduleSurfaces({ scheme, wear: wear + (1 - wear) * 0.8 * age }, 5);
  const color = COLORS[plan.sponge];
  const sponge: Layer = {
    ...CRUST,
    name: 'sponge',
    metres: 0.25,
    colors: [shade(color, 0.3), shade(color, 0.75), COLORS['coral-tip']],
    // Above the most that crust gives, so that no gasket takes it.
    cover: { growth: 5, always: -4 },
  };
  // Paint comes away in sheets, and bare steel stays bright only on its edges.
  const flaking = spread(casing, {
    'chip-rim': { patches: 0.45 * age, always: 0.24 * age },
    chip: {},
    dirt: { always: 0.5 * age },
    'rust-runs': { patches: 0.6 * age, always: 0.02 + 0.4 * age },
  });
  const rusted = spread(metal, { rust: { always: 0.9 * age, wear: -0.4 - 0.9 * age } });
  const fouled = withBiofilm(flaking, 0.15 + 0.5 * age);
  return {
    casing: withSilt({ ...fouled, layers: [...fouled.layers, CRUST] }, 0.95 * age),
    metal: withSilt(rusted, 0.6 * age),
    rubber: { ...rubber, layers: [...rubber.layers, sponge] },
    lamp: { ...lamp, layers: lamp.layers.map(unlit) },
  };
}

export const barnacle = (kit: HardKit): Piece =>
  kit.lathe(pointsOf(0.085, -0.03, 0.045, 0.065, 0, 0.03), { sides: 6 }).set({ growth: 1 });

/** Colonies on the plates that still lie flat, low on the hull. */
export function planBarnacles(damage: Damage, age: number, stream: Stream): Placement[] {
  const hosts = damage.plates.filter(
    ({ state, facet }) =>
      state !== 'gone' && (facet <= FACET.right || facet === FACET.left || facet === FACET.lowerLeft),
  );
  const whole = hosts.filter(({ state }) => state === 'whole');
  return times(whole.length ? Math.round(6 * age) : 0, () => stream.pick(whole)).flatMap(({ facet, bay }) => {
    const along = facet === FACET.right || facet === FACET.lowerLeft ? 0.14 : 0.86;
    const z = bayMiddle(bay) + stream.between(-0.15, 0.15);
    return times(stream.integer(4, 7), (at) => {
      const [angle, reach] = [2.4 * at, 0.1 * Math.sqrt(at)];
      const { position, normal } = onFacet(
        facet,
        WALL + 0.01,
        z + reach * Math.cos(angle),
        along + 0.45 * reach * Math.sin(angle),
      );
      return {
        position: strained(damage, position),
        normal,
        turn: 40 * at,
        scale: stream.between(0.9, 1.2) - 0.08 * at,
      };
    });
  });
}

/** Five tubes of unequal height that lean apart, 0.8 m tall. */
export function sponges(kit: HardKit): Piece {
  const tubes = [0.8, 0.58, 0.46, 0.34, 0.24].slice(0, kit.isFar ? 2 : 5).map((height, at) => {
    const radius = 0.06 + 0.1 * height;
    const wall = pointsOf(
      0,
      -0.06,
      0.45 * radius,
      -0.05,
      0.58 * radius,
      0.25 * height,
      0.82 * radius,
      0.7 * height,
      1.1 * radius,
      height - 0.02,
    );
    const mouth = pointsOf(0.92 * radius, height, 0.7 * radius, height - 0.05, 0, 0.4 * height);
    const profile = kit.isNear ? [...wall, ...mouth] : pointsOf(0, -0.1, 1.1 * radius, 0.9 * height, 0, height);
    const tube = kit.lathe(profile, { sides: kit.byTier(3, 5, 7) }).each((vertex) => {
      const lump = 1 + 0.45 * noise(vertex.x * 9 + at, vertex.y * 5, vertex.z * 9);
      vertex.z *= lump;
      vertex.x = vertex.x * lump + 0.05 * noise(vertex.y * 4, at * 3.3, 0.5) + 0.12 * vertex.y * vertex.y;
    });
    return tube
      .turn('z', at ? -20 : 4)
      .move(at ? 0.13 : 0, 0, 0)
      .turn('y', 137 * at);
  });
  return kit
    .group(...tubes)
    .surface('rubber')
    .set({ growth: 1 });
}

/** On the ground, in the shelter of each side. `onGround` takes a point of the hull to the ground beneath it. */
export const planSponges = (
  from: number,
  to: number,
  age: number,
  stream: Stream,
  onGround: (point: Vec3) => Vec3,
): Placement[] =>
  times(Math.round(4.4 * age), (at) => ({
    position: onGround([
      (at % 3 === 1 ? -1 : 1) * stream.between(1.45, 1.7),
      0.5,
      from + (to - from) * ((0.17 + 0.38 * at) % 1),
    ]),
    turn: stream.between(0, 360),
    scale: stream.between(0.75, 1.05) + 0.3 * age,
  }));
