import {
  clamp,
  defineArchetype,
  type Limb,
  mix,
  noise,
  power,
  type Stream,
  smoothstep,
  TAU,
  type Vec3,
} from '../../src/index.js';
import { COLORS, coralTissue } from '../surfaces/index.js';
import { FOOT_HEIGHT, growColony, type Habit, type Joint } from './colony.js';

const HUES = ['rose', 'violet', 'amber', 'jade'] as const;
/** What each pigment turns to on young growth: a neighbour on the colour wheel. */
const BLUSHES = { rose: 'peach', violet: 'sky', amber: 'gold', jade: 'lime' } as const;

const HABITS = {
  staghorn: { stems: 7, branches: 44, spread: 1.08, forkAngle: 0.72, lift: 0.075, height: 0.68, tipRadius: 0.0138 },
  finger: { stems: 8, branches: 42, spread: 1.2, forkAngle: 0.7, lift: 0.12, height: 0.52, tipRadius: 0.02 },
} satisfies Record<string, Habit>;

/** Samples across the colony. */
const RESOLUTION = 125;
/** The most that rigid coral may sway, of 255, and how late along a branch that sets in. */
const SWAY = 30 / 255;
const STIFFNESS = 2.6;
/** Growth below 0 is the dead rock under the colony. */
const ROCK = -0.25;

/** Age along the colony, with the last stretch of every branch the palest. */
const growthAt = ({ reach, toTip }: Joint, longest: number): number =>
  mix(0.08 + (0.66 * reach) / longest, 1, smoothstep(0.13, -0.02, toTip));

function limbsOf(branch: readonly Joint[], longest: number): Limb[] {
  return branch.slice(1).map((to, at) => {
    const from = branch[at];
    return {
      from: from.position,
      to: to.position,
      radii: [from.radius, to.radius],
      growth: [growthAt(from, longest), growthAt(to, longest)],
    };
  });
}

/** Young side shoots. They roughen the outline, and cost a few triangles each. */
function planBuds(branches: readonly Joint[][], stream: Stream, tipRadius: number): Limb[] {
  return branches.flatMap((branch) =>
    branch.slice(1, -1).flatMap((joint, at): Limb[] => {
      if (joint.reach < 0.16 || !stream.chance(0.3)) return [];
      const ahead = branch[at + 2].position.map((next, axis) => next - joint.position[axis]);
      const bearing = stream.between(0, TAU);
      const length = joint.radius + stream.between(0.012, 0.032);
      const side = [Math.cos(bearing), 0.35, Math.sin(bearing)];
      const tip = (axis: number): number => joint.position[axis] + side[axis] * length * 0.85 + ahead[axis] * 0.5;
      return [
        {
          from: joint.position,
          to: [tip(0), tip(1), tip(2)],
          radii: [tipRadius, tipRadius * 0.72],
          growth: [0.45, 0.95],
        },
      ];
    }),
  );
}

/** A knoll of dead rock, and lobes of tissue that creep over it. */
function planFoot(stream: Stream): Limb[][] {
  const lobe = (
    bearing: number,
    length: number,
    from: number,
    to: number,
    radii: [number, number],
    growth: [number, number],
  ): Limb[] => {
    const end: Vec3 = [length * Math.cos(bearing), to, length * Math.sin(bearing)];
    return [{ from: [0, from, 0], to: end, radii, growth }];
  };
  const start = stream.between(0, TAU);
  const rocks = Array.from({ length: 5 }, (_, at) =>
    lobe(
      start + at * 1.26 + stream.between(-0.3, 0.3),
      stream.between(0.15, 0.23),
      -0.01,
      -0.015,
      [0.07, stream.between(0.045, 0.07)],
      [ROCK, ROCK],
    ),
  );
  const crust = Array.from({ length: 7 }, (_, at) =>
    lobe(
      start + at * 0.9 + stream.between(-0.25, 0.25),
      stream.between(0.14, 0.21),
      FOOT_HEIGHT * 0.6,
      0.032,
      [0.05, stream.between(0.02, 0.032)],
      [0.05, 0.3],
    ),
  );
  return [rocks.flat(), crust.flat()];
}

export const branchingCoral = defineArchetype({
  name: 'branching-coral',
  description: 'A stony coral colony with forking branches and pale, blunt tips',
  class: 'flora',
  surface: 'organic',
  levels: 'collapse',
  maskAlpha: 'living tissue: 0 on the rock, rising to 1 at the growing tips',
  parameters: {
    size: { description: 'About its width', unit: 'm', min: 0.3, max: 1.5, default: 0.6 },
    form: {
      description: 'Its habit; with any, the seed picks',
      choices: ['any', 'staghorn', 'finger'],
      default: 'any',
    },
    hue: { description: 'Its pigment; with any, the seed picks', choices: ['any', ...HUES], default: 'any' },
  },

  plan({ size, form, hue }, random) {
    const habit = HABITS[form === 'any' ? random('form').pick(['staghorn', 'staghorn', 'finger'] as const) : form];
    const branches = growColony(habit, random('growth'));
    const longest = Math.max(...branches.flat().map(({ reach }) => reach));
    const chains = [
      ...planFoot(random('foot')),
      ...branches.map((branch) => limbsOf(branch, longest)),
      planBuds(branches, random('buds'), habit.tipRadius),
    ];
    const harvest: Vec3 = [0, FOOT_HEIGHT * size, 0];
    return {
      size,
      chains,
      hue: hue === 'any' ? random('hue').pick(HUES) : hue,
      grit: random('grit').integer(0, 9999),
      occlusionReach: size * 0.2,
      anchors: { Root: { position: [0, 0, 0] }, Harvest: { position: harvest } },
      collision: {
        reason: 'Small coral does not block movement. The trigger at its foot is the harvest point.',
        shapes: [
          {
            shape: { type: 'sphere', radius: size * 0.22 },
            translation: harvest,
            rotation: [0, 0, 0, 1],
            trigger: true,
          },
        ],
      },
    };
  },

  surfaces: ({ hue }) => ({
    tissue: coralTissue({ color: COLORS[`coral-${hue}`], blush: COLORS[`coral-${BLUSHES[hue]}`] }),
  }),

  emit({ size, chains, grit }, kit) {
    const colony = kit.implicit({
      min: [-0.66, -0.012, -0.66],
      max: [0.66, 0.92, 0.66],
      cell: 1 / RESOLUTION,
      chains,
      blend: 0.02,
      field(point) {
        if (point.distance > 0.03) return;
        const craggy = point.y < FOOT_HEIGHT ? smoothstep(0.05, -0.1, point.growth) : 0;
        point.distance += mix(0.0014, 0.012, craggy) * noise(point.x * 27, point.y * 27, point.z * 27, grit);
      },
    });
    const masked = colony.each((vertex) => {
      vertex.alpha = clamp(vertex.growth);
      vertex.red = SWAY * power(vertex.alpha, STIFFNESS) * smoothstep(FOOT_HEIGHT, 0.2, vertex.y);
    });
    kit.part('colony', masked.scale(size));
  },
});
