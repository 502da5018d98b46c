// What is seated in the skin: eyes, teeth and lights.
import {
  clamp,
  hypot,
  type Kit,
  mix,
  type Placement,
  type Shape,
  scaleOutline,
  shares,
  smoothstep,
  type Vec2,
  type Vec3,
  vec,
} from '../../../src/authoring/index.js';
import { USUAL_LENGTHS } from '../../surfaces/fish.js';
import { EYE_CHART } from '../../surfaces/fish-patterns.js';
import { SIDES } from '../family.js';
import {
  type Body,
  eyeAngle,
  lipSpot,
  lipX,
  newSpot,
  ORIGIN_X,
  outlineAt,
  pointOf,
  skinPoint,
  skinSpot,
} from './anatomy.js';
import { chartSkin, jawShare, type Slot } from './body.js';
import { spineWeigher } from './rig.js';

/** Far off the painter's sheet, so that no stripe crosses it. */
export const UNPAINTED = -4;

function seatAt(body: Body, x: number, angle: number, sign: number): Required<Pick<Placement, 'position' | 'normal'>> {
  const at = (dx: number, turn: number): Vec3 => skinPoint(body, x + dx, angle + turn, 0, sign);
  const normal = vec.cross(vec.sub(at(0, 0.1), at(0, -0.1)), vec.sub(at(0.01, 0), at(-0.01, 0)));
  return { position: at(0, 0), normal: vec.scale(vec.unit(normal), sign) };
}

/** In an eye's radius: the fold of skin that it lies in. */
const ORBIT: readonly Vec2[] = [
  [0, -1],
  [1.5, -0.6],
  [1.24, -0.1],
  [1.1, 0.04],
  [1.02, 0.08],
  [0.94, 0.04],
  [0, -0.3],
];

export function emitEyes(kit: Kit<Slot>, body: Body): void {
  const { length } = body;
  const [size, usual] = [body.eye * length, USUAL_LENGTHS[body.form]];
  const sides = kit.count(8, 28);
  const radii = kit.byTier([1, 0], [1, 0.62, 0], [1, 0.88, 0.7, 0.5, 0.26, 0]);
  const dome = radii.map((radius): Vec2 => [radius, 0.32 * (1 - radius * radius) + 0.02]);
  const ball = kit.lathe(scaleOutline([[0, -0.7], ...dome], size), { sides }).surface('eyes');
  const orbit = kit
    .lathe(scaleOutline(kit.isNear ? ORBIT : ORBIT.filter((_, at) => at !== 2 && at !== 4), size), { sides })
    .surface('head')
    .each((vertex) => {
      vertex.growth = smoothstep(1.2 * size, 0.9 * size, hypot(vertex.x, vertex.z));
    });
  const nostril = orbit.scale(1, 1, 1.5);
  const [angle, spot] = [eyeAngle(body), newSpot()];
  for (const [side, sign] of SIDES) {
    const { position, normal } = seatAt(body, body.eyeX, angle, sign);
    const seat = { position: vec.along(position, normal, -0.05 * size), normal };
    const ahead = vec.normalTo(normal, vec.FRONT);
    const above = vec.scale(vec.cross(ahead, normal), sign);
    const eye = ball.place(seat).each((vertex) => {
      const offset = vec.scale(vec.sub([vertex.x, vertex.y, vertex.z], seat.position), EYE_CHART.radius / size);
      vertex.u = usual * (EYE_CHART.middle + vec.dot(offset, ahead));
      vertex.v = usual * vec.dot(offset, above);
    });
    kit.part(`${side} eye`, eye);
    const inSkin = (shape: Shape<Slot>, round: number): Shape<Slot> =>
      shape.each((vertex) => {
        skinSpot(body, ORIGIN_X - vertex.z / length, round, 0, spot).y = vertex.y / length;
        chartSkin(vertex, body, spot, round, sign);
      });
    // On a gaunt fish the upper lid swells, and hoods the eye.
    const lids = orbit.place(seat).each((vertex) => {
      const point: Vec3 = [vertex.x, vertex.y, vertex.z];
      const offset = vec.scale(vec.sub(point, seat.position), 1 / size);
      const upper = smoothstep(-0.3, 1.1, offset[1] + 0.4 * offset[2]);
      const hood = body.gaunt * body.gaunt * size * upper * smoothstep(-0.3, 0, vec.dot(offset, normal));
      vertex.moveTo(vec.along(vec.along(point, normal, 0.55 * hood), vec.DOWN, 0.4 * hood));
    });
    if (!kit.isFar) kit.part(`${side} orbit`, inSkin(lids, angle));
    // Too small for triangles of its own: it lives in the maps.
    if (kit.tier === 'source') {
      const snout = seatAt(body, mix(lipX(body, 0.75 * angle), body.eyeX, 0.6), 0.75 * angle, sign);
      kit.part(`${side} nostril`, inSkin(nostril.place({ ...snout, scale: 0.12 }), 0.75 * angle));
    }
  }
}

/** Each tooth's place from the tip of its jaw to the corner, and its share of the longest's length. */
export type Teeth = readonly { readonly sign: number; readonly angle: number; readonly size: number }[];

export function emitTeeth(kit: Kit<Slot>, body: Body, teeth: Teeth): void {
  const jaw = kit.weight('jaw');
  const shown = teeth.filter(({ size }) => !kit.isFar || size > 0.015);
  const shapes = shown.map(({ sign, angle, size }) => {
    const { x, y, out } = lipSpot(body, angle, 0.5 * body.lip, newSpot());
    const root = pointOf(body, x + 0.1 * body.lip, y, out * sign);
    const bite = -Math.sign(Math.cos(angle));
    const steps = shares(kit.isFar ? 1 : kit.count(2, 4));
    const reach = (size + 0.5 * body.lip) * body.length;
    // It leans out of the mouth, then hooks back.
    const splay = 0.3 + body.gaunt * (0.35 + 0.25 * Math.sin(90 * angle));
    const lean: Vec3 = [splay * sign * Math.sin(angle), 0, splay * Math.abs(Math.cos(angle))];
    const path = steps.map((t) => vec.along(vec.along(root, [0, bite, 0], reach * t), lean, reach * t * (1 - t)));
    const girth = Math.min(0.9 * body.lip, 0.002 + 0.05 * size) * body.length;
    const share = jawShare(kit, body, x, angle);
    return kit
      .sweep(path, { radius: steps.map((t) => girth * (1 - t * mix(0.6, 1, t))), sides: kit.count(3, 4) })
      .each((vertex) => {
        vertex.weights[jaw] = share;
        // It is stained toward the gum.
        vertex.alpha = mix(0.55, 1, smoothstep(0, 0.7 * reach, Math.abs(vertex.y - root[1])));
      });
  });
  if (shapes.length) kit.part('teeth', kit.group(...shapes).surface('eyes'));
}

/** Rows of lenses low on each flank, and a large one behind each eye. */
export function emitLights(kit: Kit<Slot>, body: Body, count: number): void {
  if (!kit.isNear) return;
  const weigh = spineWeigher(kit, body);
  const lens = (x: number, angle: number, sign: number, size: number): Shape<Slot> =>
    kit
      .lathe(
        scaleOutline(
          [
            [0, -0.8],
            [1.25, -0.1],
            [0.85, 0.35],
            [0, 0.6],
          ],
          size * body.length,
        ),
        { sides: kit.count(5, 8) },
      )
      .each((vertex) => {
        vertex.growth = 1;
        vertex.green = clamp(vertex.y / (0.6 * size * body.length));
      })
      .place(seatAt(body, x, angle, sign))
      .each((vertex) => weigh(vertex));
  const size = Math.min(0.0075, 0.0045 + 0.022 * body.belly);
  const row = (lights: number, from: number, to: number, angle: number, sign: number): Shape<Slot>[] =>
    shares(lights - 1).map((share) => lens(mix(from, to, share), angle, sign, size * mix(1.1, 0.75, share)));
  const lenses = SIDES.flatMap(([, sign]) => [
    ...row(count, body.gill + 0.04, 0.88, 2.25, sign),
    ...row(Math.ceil(count / 2), body.gill + 0.08, 0.8, 1.35, sign),
    lens(body.eyeX + 1.5 * (body.eye + size), eyeAngle(body) + 0.2, sign, 1.3 * size),
  ]);
  kit.part('light organs', kit.group(...lenses).surface('eyes'));
}

/** From its root in the skin to its bulb. */
export function planLure(body: Body, kind: 'rod' | 'barbel', reach: number): Vec3[] {
  const [x, angle] = kind === 'rod' ? [0.2, 0] : [0.75 * body.gill, Math.PI];
  const y = outlineAt(body, x, angle);
  const offsets =
    kind === 'rod'
      ? [
          [0, -0.02],
          [-0.03, 0.12],
          [-0.14, 0.2],
          [-0.27, 0.17],
          [-0.33, 0.08],
        ]
      : [
          [0, 0.015],
          [-0.005, -0.05],
          [0.015, -0.11],
          [0.06, -0.15],
          [0.11, -0.16],
        ];
  return offsets.map(([aft, up]) => pointOf(body, x + aft * reach, y + up * reach));
}

export function emitLure(kit: Kit<Slot>, body: Body, path: readonly Vec3[]): void {
  const lure = kit.weight('lure');
  const girth = (0.0045 + 0.008 * body.width) * body.length;
  const steps = shares(kit.count(4, 14));
  // It tapers from a boss, and flares into a cup for the bulb.
  const radius = steps.map((t) => girth * (mix(1.3, 0.5, t) + smoothstep(0.2, 0, t) + 1.5 * smoothstep(0.86, 1, t)));
  const stalk = kit.sweep(
    steps.map((t) => vec.spline(path, t)),
    { radius, sides: kit.count(4, 8) },
  );
  const bulbAt = vec.spline(path, 1);
  const bends = (shape: Shape<Slot>, glow: number): Shape<Slot> =>
    shape.each((vertex) => {
      const [dy, dz] = [vertex.y - path[0][1], vertex.z - path[0][2]];
      vertex.red = smoothstep(0, 0.2 * body.length, hypot(dy, dz));
      vertex.weights[lure] = vertex.red;
      vertex.alpha = 0.7 * (1 - glow);
      vertex.green =
        glow * (0.5 + 0.5 * smoothstep(2 * girth, 6 * girth, vec.distance([vertex.x, vertex.y, vertex.z], bulbAt)));
      vertex.growth = glow;
      vertex.v += UNPAINTED;
    });
  kit.part('lure stalk', bends(stalk.surface('head'), 0));
  const drop = shares(kit.count(3, 8)).map(
    (t): Vec2 => [t % 1 ? Math.sin(Math.PI * t) * mix(0.7, 1.1, t) : 0, 0.9 - 1.3 * Math.cos(Math.PI * t)],
  );
  const seat = { position: vec.spline(path, 0.97), normal: vec.sub(vec.spline(path, 1), vec.spline(path, 0.95)) };
  const bulb = kit.lathe(scaleOutline(drop, 3.2 * girth), { sides: kit.count(5, 16) });
  const trail = shares(kit.count(2, 5));
  const filaments = (kit.isFar ? [] : [1, 0.6, 0.8]).map((reach, at) =>
    kit.sweep(
      trail.map((t): Vec3 => {
        const out = girth * (1 + 3.5 * t * t);
        return [out * Math.cos(2.1 * at), girth * (5.5 + 10 * reach * t), out * Math.sin(2.1 * at)];
      }),
      { radius: trail.map((t) => girth * mix(0.6, 0.2, t)), sides: 4 },
    ),
  );
  const light = kit.group(bulb, ...filaments).surface('eyes');
  kit.part('lure', bends(light.place(seat), 1));
}
