import { anyOf, defineArchetype, mix, type Stream, times, type Vec3, vec } from '../../../src/authoring/index.js';
import { CRAB_SCHEMES, crabSurfaces } from '../../surfaces/crab.js';
import { ANIMATION_FALLBACKS, boneLimit, CREATURE_PARAMETERS, individual } from '../family.js';
import { emitClaw, planClaws } from './claws.js';
import { emitCheek, planFace } from './face.js';
import { emitLeg, HIP_DROP, planLegs } from './legs.js';
import { crabClips, planBones, planHitboxes, walkSpeed } from './rig.js';
import { emitShell, type Shell } from './shell.js';
import { CRAB_FORMS, SPECIES } from './species.js';

/** Metres across the shell. */
const USUAL_WIDTH = 0.3;
const TEXELS_ACROSS = 240;

/** In mirrored pairs, spread evenly on a spiral. */
const planThorns = (count: number, stream: Stream): Vec3[] =>
  times(count, (thorn): Vec3[] => {
    const bearing = mix(14, 166, (thorn * 0.618 + stream.between(0, 0.05)) % 1);
    const [out, size] = [mix(0.18, 0.86, Math.sqrt((thorn + 0.5) / count)), stream.between(0.05, 0.08)];
    return [
      [bearing, out, size],
      [-bearing, out, size],
    ];
  }).flat();

/** One huddle, on one side. */
function planBarnacles(count: number, stream: Stream): Vec3[] {
  const bearing = stream.pick([-1, 1]) * stream.between(70, 130);
  return times(count, (at): Vec3 => {
    const away = 0.105 * Math.sqrt(at);
    return [
      bearing + 95 * away * Math.cos(2.4 * at),
      0.58 + away * Math.sin(2.4 * at),
      stream.between(0.9, 1.1) * mix(0.075, 0.045, at / 5),
    ];
  });
}

export const crab = defineArchetype({
  name: 'crab',
  description: 'A crab with a toothed shell and unequal claws, which walks sideways and idles',
  class: 'fauna',
  surface: 'organic',
  maskAlpha: 'pale, soft shell (255 at the joints)',
  gates: [boneLimit(48)],
  parameters: {
    form: anyOf('Its kind; any lets the seed choose', CRAB_FORMS),
    legs: { description: 'Times the usual length of the legs', min: 0.85, max: 1.3, default: 1 },
    ...CREATURE_PARAMETERS,
  },

  plan(values, random) {
    const form = random('form').choose(values.form, CRAB_FORMS);
    const species = SPECIES[form];
    const [kind, look] = ['species', 'look'].map(random);
    const build = individual(species.build, SPECIES.shore.build, kind);
    const legs = build.legs * values.legs;
    const shell: Shell = {
      ...build,
      legs,
      scale: (USUAL_WIDTH * values.size) / 2,
      stance: HIP_DROP + 0.22 + 0.28 * legs,
      outline: species.outline.map((radius) => radius * kind.between(0.97, 1.03)),
      teeth: kind.integer(...species.teeth),
      lobed: species.lobed ?? false,
      seed: look.integer(1, 9999),
      thorns: planThorns(species.thorns ?? 0, random('thorns')),
      barnacles: planBarnacles(look.chance(0.75) ? look.integer(3, 6) : 0, random('barnacles')),
    };
    const parts = {
      shell,
      legs: planLegs(shell, species.paddles ?? false, random('legs')),
      claws: planClaws(shell, random('claws')),
      face: planFace(shell, random('face')),
    };
    const grips = parts.claws.map(({ side, hand }) => [
      `Grip_${side}`,
      { position: vec.scale(hand[4], shell.scale), bone: `hand_${side}` },
    ]);
    return {
      ...parts,
      scheme: look.pick(CRAB_SCHEMES),
      bones: planBones(parts),
      animation: values.animation,
      anchors: Object.fromEntries(grips),
      collision: { fit: 'none', shapes: planHitboxes(parts) },
      texelDensity: TEXELS_ACROSS / (2 * shell.scale),
      occlusionReach: 0.6 * shell.scale,
      facts: {
        form,
        locomotion: 'crawler',
        'walk speed toward +X, m/s': Number(walkSpeed(shell).toFixed(3)),
        ...ANIMATION_FALLBACKS,
      },
    };
  },

  surfaces: ({ scheme }) => crabSurfaces(scheme),

  emit({ shell, legs, claws, face, animation }, whole) {
    // A vertex animation holds every vertex in every frame, and has no room for bristles or the finest shell.
    const kit = animation === 'vat' && whole.tier === 'near' ? whole.at(mix(0.55, whole.detail, 0.4)) : whole;
    emitShell(kit, shell);
    for (const leg of legs) emitLeg(kit, shell, leg, animation !== 'vat');
    for (const claw of claws) emitClaw(kit, shell, claw);
    for (const cheek of face) emitCheek(kit, shell, cheek);
  },

  clips: (plan) => crabClips(plan),
});
