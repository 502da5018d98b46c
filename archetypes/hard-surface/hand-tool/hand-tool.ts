// A diver's power tool, for either hand. It stands on its cell and points along +X.
import { anyOf, type Collider, defineArchetype, type Surface, type Vec3, vec } from '../../../src/authoring/index.js';
import { FINISH_PARAMETERS, finishSurfaces, MANUFACTURED, pickFinish, resized } from '../finish.js';
import { boxCollider, capsuleCollider } from '../forms.js';
import { engrave } from '../seams.js';
import { addBody } from './body.js';
import { gearCase, HEAD_PLANS } from './heads.js';
import { axisHeight, GRIP, GRIP_TOP, gripAt, HEADS, HOUSINGS, type Tool, TRIGGER_PIVOT } from './tool.js';

const JOBS = ['cutter', 'drill', 'scanner'] as const;
const VERBS = { cutter: 'Cut', drill: 'Drill', scanner: 'Scan' };
/** A tool is seen from a third of the distance that a crate is, so its chips and stains are that much finer. */
const GRAIN = 0.35;

const finer = (surface: Surface): Surface => ({
  ...surface,
  detail: surface.detail && resized(surface.detail, GRAIN),
  layers: surface.layers.map((layer) => resized(layer, GRAIN)),
});

function collidersOf(tool: Tool): Collider[] {
  const { tail, nose, girth, extra } = tool;
  const { reach, bulk } = HEAD_PLANS[tool.head];
  const y = axisHeight(tool);
  const above = extra === 'carry-handle' ? 0.04 : 0.015;
  return [
    boxCollider([(tail + nose) / 2, y + above / 2, 0], [nose - tail, 2 * girth + above, 1.6 * girth]),
    boxCollider([nose + (bulk[0] + reach) / 2, y, 0], [reach - bulk[0], bulk[1], bulk[2]]),
    boxCollider([0.012, (GRIP.bottom + GRIP_TOP) / 2, 0], [0.09, GRIP.length, GRIP.across]),
    boxCollider([gripAt(GRIP.bottom) + 0.026, GRIP.bottom / 2, 0], [0.135, GRIP.bottom, 0.062]),
    ...(extra === 'foregrip' ? [capsuleCollider([nose - 0.016, GRIP_TOP, 0], [nose, GRIP_TOP - 0.064, 0], 0.016)] : []),
  ];
}

export const handTool = defineArchetype({
  name: 'hand-tool',
  description: "A diver's cutter, drill or scanner, with a pistol grip, a power cell and a readout",
  class: 'prop',
  ...MANUFACTURED,
  parameters: {
    job: anyOf('What its head does; with any, the seed picks', JOBS),
    housing: anyOf('The make of its motor case', HOUSINGS),
    size: {
      description: 'Of its motor, from compact to heavy. The grip always fits a hand',
      min: 0,
      max: 1,
      default: 0.5,
    },
    ...FINISH_PARAMETERS,
  },

  plan(values, random) {
    const job = random('job').choose(values.job, JOBS);
    const form = random('form');
    const tool: Tool = {
      ...pickFinish(values, random),
      head: random('head').pick(HEADS[job]),
      housing: random('housing').choose(values.housing, HOUSINGS),
      tail: -form.between(0.052, 0.066) - 0.016 * values.size,
      nose: form.between(0.112, 0.13) + 0.03 * values.size,
      girth: form.between(0.034, 0.038) + 0.008 * values.size,
      squareness: form.between(2.2, 3.6),
      cell: random('cell').pick(['block', 'block', 'bottle'] as const),
      extra: random('extra').pick(
        job === 'scanner' ? (['lamp', 'foregrip'] as const) : (['lamp', 'foregrip', 'carry-handle'] as const),
      ),
    };
    const { reach, focus = reach, rotor } = HEAD_PLANS[tool.head];
    const nose: Vec3 = [tool.nose, axisHeight(tool), 0];
    const palm = GRIP.bottom + GRIP.length / 2;
    return {
      ...tool,
      pivots: {
        trigger: { position: TRIGGER_PIVOT, axis: [0, 0, -1] },
        ...(rotor && { head: { position: vec.along(nose, vec.RIGHT, rotor.position[0]), axis: rotor.axis } }),
      },
      anchors: {
        Grip: { position: [gripAt(palm), palm, 0], forward: vec.RIGHT, up: [GRIP.rake, 1, 0] },
        [VERBS[job]]: { position: vec.along(nose, vec.RIGHT, focus), forward: vec.RIGHT },
      },
      collision: { fit: 'none', shapes: collidersOf(tool) },
      texelDensity: 1024,
      facts: { job, head: tool.head, housing: tool.housing, hand: 'either' },
    };
  },

  surfaces(plan) {
    const { casing, metal, rubber, lamp } = finishSurfaces({ ...plan, wear: 0.9 * plan.wear });
    return { casing: finer(casing), metal: finer(metal), rubber: finer(rubber), lamp };
  },

  emit(tool, kit) {
    addBody(kit, tool);
    const { fixed, moving, lenses, marks } = HEAD_PLANS[tool.head].build(kit);
    kit.part('gear-case', gearCase(kit).move(tool.nose, axisHeight(tool), 0));
    if (fixed) kit.part('head', fixed.move(tool.nose, axisHeight(tool), 0));
    if (lenses) kit.part('lenses', lenses.move(tool.nose, axisHeight(tool), 0));
    if (moving) kit.part('rotor', moving.move(tool.nose, axisHeight(tool), 0), { parent: 'gear-case', pivot: 'head' });
    if (marks)
      engrave(kit, 'head-marks', marks, { copies: [{ position: [tool.nose, axisHeight(tool), 0] }], mirror: ['z'] });
  },
});
