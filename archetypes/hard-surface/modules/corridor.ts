// A ribbed pressure hull to walk through, straight or with a quarter turn.
import { anyOf, defineArchetype, type Random, vec } from '../../../src/authoring/index.js';
import { FINISH_PARAMETERS, MANUFACTURED, pickFinish } from '../finish.js';
import type { HardKit } from '../forms.js';
import { addFeet, FOOT_STYLES, footBoxes, legsAt } from './feet.js';
import { addFlanges } from './flange.js';
import { frameIn, heading, pointIn } from './frames.js';
import { SOCKET_GATES } from './gates.js';
import { moduleSurfaces } from './hardware.js';
import { addPanels, type Panelling, planPanels, ROLES, type Role } from './panels.js';
import { hiddenParameter, portOn, socketsOf } from './ports.js';
import { type AddPart, AXIS, CELL, FACET, OCCLUSION_REACH } from './section.js';
import { addServices, ROOF_GEAR, type Services, serviceBoxes } from './services.js';
import { addHull, bentRun, hullBoxes, hullHlod, pickRibs, type RibStyle, type Run, straightRun } from './shell.js';

export interface Corridor {
  readonly run: Run;
  readonly ribs: RibStyle;
  readonly panelling: Panelling;
  readonly services: Services;
}

function planCorridor(run: Run, role: Role, random: Random): Corridor {
  const stream = random('services');
  const shoulder = stream.pick([FACET.upperRight, FACET.upperLeft]);
  return {
    run,
    ribs: pickRibs(random, run.bays.length),
    panelling: planPanels(run, role, random('panels')),
    services: {
      // The inside of a bend has no room for a pipe.
      shoulder: run.flare ? FACET.upperRight : shoulder,
      gear: stream.pick(ROOF_GEAR),
      bay: stream.integer(0, run.bays.length - 1),
    },
  };
}

function addCorridor(kit: HardKit, add: AddPart, { run, ribs, panelling, services }: Corridor): void {
  addHull(kit, add, run, ribs);
  addPanels(kit, add, panelling);
  addServices(kit, add, run, services);
}

export const corridor = defineArchetype({
  name: 'corridor',
  description: 'A ribbed pressure corridor with a bolted flange at each end',
  class: 'module',
  ...MANUFACTURED,
  gates: SOCKET_GATES,
  parameters: {
    route: anyOf('A bend turns from the back port, on the left, to the front', ['straight', 'bent']),
    bays: anyOf('The length of a straight one in bays of 1 m, of which four fill a cell', ['2', '3', '4', '5', '6']),
    role: anyOf('What most of its bays are for', ROLES),
    hidden: hiddenParameter(['front', 'back']),
    ...FINISH_PARAMETERS,
  },

  plan(values, random) {
    // One who asks for a length wants a straight one.
    const routes = values.bays === 'any' ? ['bent', 'straight', 'straight', 'straight'] : ['straight'];
    const isBent = random('route').choose(values.route, routes) === 'bent';
    const length = isBent ? CELL : Number(random('bays').choose(values.bays, ['4', '3', '4', '5', '4', '6']));
    const run = isBent ? bentRun() : straightRun(length, length);
    const role = random('role').choose(values.role, ['viewport', ...ROLES]);
    const design = planCorridor(run, role, random);
    const [back, front] = (['back', 'front'] as const).map((side) =>
      portOn(side, length / 2, 'passage', values.hidden),
    );
    const ports = [
      isBent ? { ...portOn('left', CELL / 2, 'passage', 'none'), side: back.side, hidden: back.hidden } : back,
      front,
    ];
    const ribs = run.stations.slice(1, -1);
    const standing = ribs.filter((_, at) => at === 0 || at === ribs.length - 1);
    const legs = isBent ? [...standing, frameIn(run.bays[1], [-0.04, 0, 0], 180)] : legsAt(standing);
    const { panels } = design.panelling;
    const serviced = panels.find((panel) => panel.role === 'hatch' || panel.role === 'vent') ?? panels[0];
    return {
      ...pickFinish(values, random),
      design,
      ports,
      legs,
      feet: random('feet').pick(FOOT_STYLES),
      sockets: socketsOf(ports),
      anchors: {
        Repair: {
          position: pointIn(serviced, [0, AXIS, 0]),
          forward: heading({ turn: serviced.turn + 180 }, vec.FRONT),
        },
      },
      collision: {
        fit: 'none',
        shapes: [...hullBoxes(run), ...serviceBoxes(run, design.services), ...footBoxes(legs)],
      },
      occlusionReach: OCCLUSION_REACH,
      facts: {
        route: isBent ? 'bent' : 'straight',
        bays: run.bays.length,
        roles: panels.map((panel) => panel.role).join(),
      },
    } as const;
  },

  surfaces: (plan) => moduleSurfaces(plan),

  emit({ design, ports, legs, feet }, kit) {
    const add: AddPart = kit.part.bind(kit);
    addCorridor(kit, add, design);
    addFlanges(kit, add, ports, design.run.bays.length <= CELL);
    addFeet(kit, add, legs, feet);
  },

  hlod: ({ design, ports }, kit) => hullHlod(kit, design.run, ports),
});
