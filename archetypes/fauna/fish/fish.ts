import { anyOf, defineArchetype, mix, type Stream, times } from '../../../src/authoring/index.js';
import { FISH_FORMS, fishSurfaces, SCHEMES, USUAL_LENGTHS } from '../../surfaces/fish.js';
import { ANIMATION_FALLBACKS, boneLimit, CREATURE_PARAMETERS, individual, SIDES } from '../family.js';
import { type Body, pointOf } from './anatomy.js';
import { emitBody } from './body.js';
import { emitFins } from './fins.js';
import { emitEyes, emitLights, emitLure, emitTeeth, planLure, type Teeth } from './organs.js';
import { fishClips, planBones, planHitboxes } from './rig.js';
import { type MedianFin, SPECIES, type Species } from './species.js';
import { emitThorns, planThorns } from './thorns.js';

/** Texels along the body at LOD0, so that a small fish keeps its scales. */
const TEXELS_ALONG = 680;

/** The lower teeth stand between the upper ones, and the longest are near the front. */
function planTeeth([count, longest]: NonNullable<Species['teeth']>, stream: Stream): Teeth {
  return SIDES.flatMap(([, sign]) =>
    times(2 * count, (tooth) => {
      const aft = (tooth + 0.7) / (2 * count);
      const turn = 1.25 * Math.sqrt(aft) * mix(0.75, 1, aft);
      const size = longest * mix(1, 0.4, aft) * (tooth % 4 < 2 ? stream.between(0.85, 1.1) : stream.between(0.5, 0.75));
      return { sign, angle: tooth % 2 ? turn : Math.PI - turn, size };
    }),
  );
}

export const fish = defineArchetype({
  name: 'fish',
  description: 'A reef fish, a predator or a deep-sea fish with lights, which swims and idles',
  class: 'fauna',
  surface: 'organic',
  maskAlpha: 'countershading (255 is the back); enamel on teeth',
  gates: [boneLimit(24)],
  parameters: {
    form: anyOf('Where and how it lives; any lets the seed choose', FISH_FORMS),
    fins: { description: 'Times the usual height of the fins', min: 0.7, max: 1.4, default: 1 },
    ...CREATURE_PARAMETERS,
  },

  plan(values, random) {
    const form = random('form').choose(values.form, FISH_FORMS);
    const [kind, finning, look] = ['species', 'fins', 'look'].map(random);
    const species = kind.pick(SPECIES[form]);
    const build = individual(species.build, kind.pick(SPECIES[form]).build, kind);
    const length = USUAL_LENGTHS[form] * values.size;
    const body: Body = { ...build, form, length, gill: Math.min(build.gill, build.peak - 0.03) };
    const tall = values.fins * finning.between(0.9, 1.2);
    const grown = (fin: MedianFin): MedianFin => ({
      ...fin,
      heights: fin.heights.map((height) => height * tall * finning.between(0.92, 1.08)),
    });
    const lure = species.lure && planLure(body, species.lure, kind.between(0.85, 1.2));
    return {
      body,
      lure,
      fins: {
        dorsals: species.dorsals.map(grown),
        anal: grown(species.anal),
        flare: SIDES.map(() => finning.between(24, 33)),
        wearSeed: finning.integer(1, 9999),
        wear: form === 'deep-sea' ? 0.2 : 0.07,
      },
      teeth: species.teeth ? planTeeth(species.teeth, random('teeth')) : [],
      thorns: species.isThorny ? planThorns(random('thorns')) : undefined,
      lights: form === 'deep-sea' ? look.integer(9, 13) : 0,
      livery: look.pick(species.liveries),
      scheme: look.pick(SCHEMES[form]),
      bones: planBones(body, lure?.[0]),
      animation: values.animation,
      anchors: { Mouth: { position: pointOf(body, 0, body.mouth), bone: 'head' } },
      collision: { fit: 'none', shapes: planHitboxes(body) },
      texelDensity: TEXELS_ALONG / length,
      occlusionReach: 0.12 * length,
      facts: { form, species: species.name, locomotion: 'swimmer', ...ANIMATION_FALLBACKS },
    };
  },

  surfaces: ({ body, scheme, livery, thorns }) => fishSurfaces(body.form, scheme, livery, thorns ? 'naked' : 'scaled'),

  emit({ body, fins, teeth, thorns, lights, lure }, kit) {
    kit.part('body', emitBody(kit, body));
    emitFins(kit, body, fins);
    emitEyes(kit, body);
    emitTeeth(kit, body, teeth);
    if (thorns) emitThorns(kit, body, thorns);
    if (lights) emitLights(kit, body, lights);
    if (lure) emitLure(kit, body, lure);
  },

  clips: ({ body, lure }) => fishClips(body, lure !== undefined),
});
