import { defineArchetype, hypot } from '../../src/authoring/index.js';
import { CORAL_PARAMETERS, FLEX, hueOf, inMetres, ORGANISM, planOrganism } from '../flora/family.js';
import { FLEXIBLE_GATES } from '../flora/gates.js';
import { FORMS } from './forms.js';
import { sheetFor } from './fronds.js';
import { shootShape } from './shoots.js';
import { coverTissue } from './tissue.js';

const { current, biome, hue } = CORAL_PARAMETERS;

export const groundCover = defineArchetype({
  name: 'ground-cover',
  description:
    'A patch of sea grass, weed, tall wrack, anemones, sponges or shingle, light enough to scatter by the thousand',
  class: 'flora',
  ...ORGANISM,
  // Sponges and stones hardly sway, so only the rule for glow holds for every form.
  gates: FLEXIBLE_GATES.filter(({ code }) => code === 'glow-range'),
  parameters: {
    form: {
      description: 'What is in it',
      choices: ['grass', 'weed', 'wrack', 'anemones', 'sponges', 'shingle'],
      default: 'grass',
    },
    size: { description: 'About its width', unit: 'm', min: 0.5, max: 2.5, default: 1.2 },
    hue,
    current,
    biome,
  },

  plan(values, random) {
    const shoots = FORMS[values.form](random('growth'));
    const lengths = shoots.map(({ length }) => length).sort((a, b) => a - b);
    const longest = Math.max(...lengths);
    const spread = values.size * Math.max(...shoots.map(({ root: [x, , z] }) => hypot(x, z)));
    return {
      ...planOrganism(
        { ...values, age: 1, damage: 0, base: 'none' },
        {
          flex: { ...FLEX.blade, travel: FLEX.blade.travel * longest },
          longest,
          harvest: [{ position: [0, longest / 2, 0], radius: 0.4 }],
          materialFamily: 'cover',
          growthAlgorithm: 'Tufts stand evenly over a disc, and the shoots of each splay from its middle.',
          joints: 'Every shoot is rooted in the ground.',
          counts: { form: values.form, shoots: shoots.length, spread: Number(spread.toFixed(2)) },
        },
      ),
      shoots,
      form: values.form,
      sheet: sheetFor(values.size * lengths[lengths.length >> 1]),
      current: values.current,
      hue: hueOf(values.hue, random('hue')),
      budgets: [3000, 1500, 300, 24] as const,
      occlusionReach: 0.15 * values.size,
    };
  },

  surfaces: (plan) => ({ tissue: coverTissue(plan.form, plan.biome, plan.hue, plan.sheet) }),

  emit(plan, kit) {
    const shoots = plan.shoots.map((shoot) => shootShape(kit, plan, shoot));
    kit.part('patch', inMetres(kit.group(...shoots), plan));
  },
});
