// A ribbed pressure hull to walk through, straight or with a quarter turn.

import { anyOf, defineArchetype, type Random, vec } from '../../../src/authoring/index.js';
import { FINISH_PARAMETERS, MANUFACTURED, pickFinish } from '../finish.js';
import { addFeet, addKeelBlocks, FOOT_STYLES, footBoxes, keelBlockBoxes, legsAt } from './feet.js';
import { addFlanges } from './flange.js';
import { frameAt, frameIn, heading, pointIn } from './frames.js';
import { SOCKET_GATES } from './gates.js';
import { addMounts, hlodMounts, mountBoxes, mountSockets, STAND_PARAMETER } from './mounts.js';
import { addPanels, type Panelling, planPanels, ROLES, type Role } from './panels.js';
import { RIB_CHOICES, type RibStyle } from './plating.js';
import { hiddenParameter, portOn, socketsOf } from './ports.js';
import { sparing } from './quality.js';
import { type AddPart, AXIS, CELL, FACET, OCCLUSION_REACH } from './section.js';
import { addServices, ROOF_GEAR, type Services, serviceBoxes } from './services.js';
import { addHull, bentRun, hullBoxes, hullHlod, type Run, straightRun } from './shell.js';
import { moduleSurfaces } from './surfaces.js';

export interface Corridor {
  readonly run: Run;
  readonly ribs: RibStyle;
  /** The variant of plating that the first bay has. */
  readonly deal: number;
  readonly panelling: Panelling;
  readonly services: Services;
}

/** What the longest hull has triangles for on its roof. */
const LIGHT_GEAR = ['beacon', 'snorkel'] as const;

function planCorridor(run: Run, role: Role, random: Random): Corridor {
  const stream = random('services');
  const shoulder = stream.pick([FACET.upperRight, FACET.upperLeft]);
  return {
    run,
    // A long hull has triangles only for the plainest.
    ribs: run.bays.length > CELL ? 'box' : random('ribs').pick(RIB_CHOICES),
    deal: random('plating').integer(0, 2),
    panelling: planPanels(run, role, random('panels')),
    services: {
      // The inside of a bend has no room for a pipe.
      shoulder: run.flare ? FACET.upperRight : shoulder,
      gear: stream.pick(run.bays.length > 5 ? LIGHT_GEAR : ROOF_GEAR),
      bay: stream.integer(0, run.bays.length - 1),
    },
  };
}

/** By its bays: the grade that a long hull has triangles for. */
const GRADES: Readonly<Record<number, number>> = { 3: 0.7, 4: 0.37, 5: 0.24, 6: 0.24 };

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
    stand: STAND_PARAMETER,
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
    const mounts = values.stand === 'mounts' ? [isBent ? run.bays[1] : frameAt(0)] : [];
    const legs = mounts.length ? [] : isBent ? standing : legsAt(standing);
    const blocks = isBent && !mounts.length ? [frameIn(run.bays[1], [-0.62, 0, 0])] : [];
    const { panels } = design.panelling;
    const serviced = panels.find((panel) => panel.role === 'hatch' || panel.role === 'vent') ?? panels[0];
    return {
      ...pickFinish(values, random),
      design,
      ports,
      legs,
      blocks,
      feet: random('feet').pick(FOOT_STYLES),
      mounts,
      sockets: { ...socketsOf(ports), ...mountSockets(mounts) },
      anchors: {
        Repair: {
          position: pointIn(serviced, [0, AXIS, 0]),
          forward: heading({ turn: serviced.turn + 180 }, vec.FRONT),
        },
      },
      collision: {
        fit: 'none',
        shapes: [
          ...hullBoxes(run),
          ...serviceBoxes(run, design.services),
          ...footBoxes(legs),
          ...keelBlockBoxes(blocks),
          ...mountBoxes(mounts),
        ],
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

  emit({ design: { run, ribs, deal, panelling, services }, ports, legs, blocks, feet, mounts }, whole) {
    const kit = sparing(whole, GRADES[run.bays.length] ?? 0.9);
    const add: AddPart = kit.part.bind(kit);
    addHull(kit, add, run, ribs, deal);
    addPanels(kit, add, panelling);
    addServices(kit, add, run, services);
    addFlanges(kit, add, ports);
    addFeet(kit, add, legs, feet);
    addKeelBlocks(kit, add, blocks);
    addMounts(kit, add, mounts);
  },

  hlod: ({ design, ports, mounts }, kit) => kit.group(hullHlod(kit, design.run, ports), ...hlodMounts(kit, mounts)),
});
