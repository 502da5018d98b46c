// A cell in which three or four passages meet. A way that is not needed is blanked off with a bolted cap.

import { anyOf, defineArchetype, vec } from '../../../src/authoring/index.js';
import { FINISH_PARAMETERS, MANUFACTURED, type Piece, pickFinish } from '../finish.js';
import type { HardKit } from '../forms.js';
import { addFeet, footBoxes } from './feet.js';
import { addFlanges, hlodRings, lockLips } from './flange.js';
import { frameAt } from './frames.js';
import { SOCKET_GATES } from './gates.js';
import { addHub, HUB_LEGS, type Hub, hubBoxes, mitre, planHub, REACH, sideWall, squaresOf } from './hub.js';
import { addMounts, hlodMounts, mountBoxes, mountSockets, STAND_PARAMETER } from './mounts.js';
import { CAPPED_CHOICES, hiddenParameter, type Port, pickCaps, portOn, SIDES, socketsOf, TURNS } from './ports.js';
import { sparing } from './quality.js';
import { type AddPart, bore, CEILING, OCCLUSION_REACH, pole, ROOF, ring, skin, tube, WALL } from './section.js';
import { moduleSurfaces } from './surfaces.js';
import { CROWNS, coarseTurret } from './turret.js';

function hubHlod(kit: HardKit, hub: Hub, ports: readonly Port[]): Piece {
  const [outside, inside] = [skin(WALL + 0.03), bore(0)];
  const open = ports.map((port) =>
    tube(kit, [mitre(outside), ...hlodRings({ ...port, ...frameAt(REACH) }), mitre(inside)]).turn('y', port.turn),
  );
  const blind = kit.group(
    tube(kit, [mitre(outside), ring(outside, REACH - 0.25), pole(outside, REACH)]),
    sideWall(kit, inside).flip(),
  );
  const wall = kit.group(sideWall(kit, outside), sideWall(kit, inside).flip());
  const [[keel], [floor, ceiling]] = [outside, inside].map((outline) => squaresOf(kit, outline));
  return kit.group(
    ...open,
    ...hub.capped.map((side) => blind.turn('y', TURNS[side])),
    ...(hub.wall ? [wall.turn('y', 180)] : []),
    keel.flip(),
    floor,
    ceiling.flip(),
    coarseTurret(kit, hub.crown, hub.wall !== undefined).move(0, ROOF, 0),
  );
}

export const junction = defineArchetype({
  name: 'junction',
  description: 'A crossing of three or four pressure corridors, under a domed turret',
  class: 'module',
  ...MANUFACTURED,
  gates: SOCKET_GATES,
  parameters: {
    ways: anyOf('With three, the back is a wall', ['3', '4']),
    capped: anyOf('The ways that are blanked off, and so have no socket', CAPPED_CHOICES),
    crown: anyOf('What the turret is for', CROWNS),
    hidden: hiddenParameter(SIDES),
    stand: STAND_PARAMETER,
    ...FINISH_PARAMETERS,
  },

  plan(values, random) {
    // One who names the back wants it to be there.
    const needsBack = [values.capped, values.hidden].some((sides) => sides.includes('back'));
    const ways = Number(random('ways').choose(values.ways, needsBack ? ['4'] : ['3', '4']));
    const sides = SIDES.filter((side) => ways === 4 || side !== 'back');
    const capped = pickCaps(values, sides, random);
    const hub = planHub(
      sides.filter((side) => !capped.includes(side)),
      capped,
      values.crown,
      random,
    );
    const ports = hub.open.map((side) => portOn(side, REACH, 'passage', values.hidden));
    const [mounts, legs] = values.stand === 'mounts' ? [[frameAt(0)], []] : [[], HUB_LEGS];
    return {
      ...pickFinish(values, random),
      hub,
      ports,
      mounts,
      legs,
      sockets: { ...socketsOf(ports), ...mountSockets(mounts) },
      anchors: { Open: { position: [0, CEILING - 0.18, 0], forward: vec.DOWN } },
      collision: { fit: 'none', shapes: [...hubBoxes(hub), ...footBoxes(legs), ...mountBoxes(mounts)] },
      occlusionReach: OCCLUSION_REACH,
      facts: { ways, capped: capped.join('+') || 'none', crown: hub.crown },
    } as const;
  },

  surfaces: (plan) => moduleSurfaces(plan),

  emit({ hub, ports, mounts, legs }, whole) {
    const kit = sparing(whole, hub.crown === 'lookout' ? 0.4 : 0.47);
    const add: AddPart = kit.part.bind(kit);
    addHub(kit, add, hub);
    addFlanges(kit, add, ports);
    addFeet(kit, add, legs, 'saddle');
    addMounts(kit, add, mounts);
  },

  hlod: ({ hub, ports, mounts }, kit) =>
    kit.group(lockLips(hubHlod(kit, hub, ports), ports), ...hlodMounts(kit, mounts)),
});
