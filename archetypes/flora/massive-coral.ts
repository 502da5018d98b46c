import { anyOf, defineArchetype, mix, type Stream, TAU, times, vec } from '../../src/authoring/index.js';
import { massiveTissue } from '../surfaces/reef.js';
import { planBoulder } from './boulder.js';
import { CORAL_PARAMETERS, FLEX, hueOf, inMetres, ORGANISM, planOrganism } from './family.js';
import { addRock, footingSurfaces } from './footing.js';
import { RIGID_GATES } from './gates.js';
import { HONEYCOMB } from './honeycomb.js';
import { MEANDERS } from './meanders.js';
import { GIRTH, HEART, moundShape, planLobes } from './mound.js';
import { addSettlers, planSettlers } from './settlers.js';
import { painterOf } from './sheet.js';

const SHEETS = { brain: MEANDERS, honeycomb: HONEYCOMB };

/** The stones that its edge has grown over, from the largest. */
function planBed(stream: Stream) {
  const start = stream.between(0, TAU);
  return times(11, (at) => {
    const girth = mix(0.135, 0.075, at / 10);
    const centre = vec.polar(start + 2.4 * at + stream.between(-0.1, 0.1), 0.435 - 0.45 * girth);
    return planBoulder(centre, [girth, girth * stream.between(0.7, 0.9), girth * stream.between(0.85, 1)], stream);
  });
}

export const massiveCoral = defineArchetype({
  name: 'massive-coral',
  description: 'A lobed boulder of coral, cut with meanders or a honeycomb',
  class: 'flora',
  ...ORGANISM,
  gates: RIGID_GATES,
  parameters: {
    size: { description: 'About its width', unit: 'm', min: 0.3, max: 3, default: 0.9 },
    form: anyOf('Its pattern; with any, the seed picks', ['brain', 'honeycomb']),
    ...CORAL_PARAMETERS,
  },

  plan(values, random) {
    const { age, damage, current } = values;
    const stream = random('growth');
    const form = random('form').choose(values.form, ['brain', 'brain', 'honeycomb']);
    const lobes = planLobes(Math.round(mix(7, 13, age) + stream.between(-1, 1)), current, stream);
    const wound = stream.between(0, TAU);
    const scars = times(damage ? 3 : 0, (at) => ({
      way: vec.unit(vec.polar(wound + 2.2 * at, 1, stream.between(-0.35, -0.1))),
      radius: mix(0.2, 0.75, damage) * (1 - 0.22 * at),
    }));
    const rocks = planBed(random('rock'));
    return {
      ...planOrganism(values, {
        flex: FLEX.mineral,
        longest: HEART[1] + GIRTH,
        harvest: [{ position: [0, 0.2, 0], radius: 0.42 }],
        perch: 0.02,
        solid: values.solid,
        materialFamily: 'massive-coral',
        growthAlgorithm:
          form === 'honeycomb'
            ? 'Hummocks press together, and each cup buds where there is room and shares its walls.'
            : 'Hummocks press together, and ridges form where a narrow blur of noise outgrows a wide one.',
        joints: 'The lobes are one surface, whose edge is buried among stones.',
        counts: { form, lobes: lobes.length, scars: scars.length },
      }),
      form,
      lobes,
      scars,
      spin: stream.between(0, TAU),
      seed: stream.integer(0, 9999),
      rocks,
      settlers: planSettlers(
        rocks,
        { height: 0.11, tufts: 12, weeds: ['grass', 'red'], clumps: 0, clear: 0.43, below: 0.1 },
        random('settlers'),
      ),
      // Pink meanders read as flesh, so no seed picks rose.
      hue: hueOf(values.hue, random('head hue'), ['amber', 'jade', 'amber', 'violet', 'jade', 'amber']),
      occlusionReach: values.size * 0.08,
    };
  },

  surfaces: ({ biome, hue, form, size }) => ({
    tissue: massiveTissue(biome, hue, painterOf(SHEETS[form], size)),
    ...footingSurfaces(biome, size, 'limestone'),
  }),

  emit(plan, kit) {
    addRock(kit, plan, { boulders: plan.rocks, triangles: 800 });
    addSettlers(kit, plan);
    const [columns, triangles] = kit.byTier([40, 190], [48, Infinity], [192, kit.count(2600, 5500)], [336, Infinity]);
    const colony = inMetres(moundShape(kit, plan, SHEETS[plan.form], columns), plan);
    // A smooth dome is a part of its own, so that the colony is projected straight onto it and its hollows keep their width.
    kit.part(kit.isNear ? 'colony' : 'dome', triangles < Infinity ? colony.reduce(triangles) : colony);
  },
});
