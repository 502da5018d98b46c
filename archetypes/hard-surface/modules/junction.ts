// A cell in which three or four passages meet. A way that is not needed is blanked off with a bolted cap.

import { anyOf, defineArchetype, type Random, vec } from '../../../src/authoring/index.js';
import { FINISH_PARAMETERS, MANUFACTURED, type Piece, pickFinish } from '../finish.js';
import type { HardKit } from '../forms.js';
import { addFeet, footBoxes } from './feet.js';
import { addFlanges, hlodRings, lockLips } from './flange.js';
import { frameAt } from './frames.js';
import { SOCKET_GATES } from './gates.js';
import { addHub, HUB_LEGS, type Hub, hubBoxes, mitre, planHub, REACH, sideWall, squaresOf } from './hub.js';
import { hiddenParameter, type Port, portOn, type Side, socketsOf, someOf, TURNS } from './ports.js';
import { sparing } from './quality.js';
import { type AddPart, bore, CEILING, OCCLUSION_REACH, pole, ROOF, ring, skin, tube, WALL } from './section.js';
import { moduleSurfaces } from './surfaces.js';
import { CROWNS, coarseTurret } from './turret.js';

const SIDES: readonly Side[] = ['front', 'back', 'left', 'right'];
/** The front is always open, so that there is a way in. */
const CAPPABLE = SIDES.slice(1);

function pickCaps(capped: string, sides: readonly Side[], random: Random): Side[] {
  const stream = random('caps');
  if (capped === 'any') return stream.chance(0.4) ? [stream.pick(sides.slice(1))] : [];
  return sides.filter((side) => capped.split('+').includes(side));
}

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
    capped: anyOf('The ways that are blanked off, and so have no socket', ['none', ...someOf(CAPPABLE)]),
    crown: anyOf('What the turret is for', CROWNS),
    hidden: hiddenParameter(SIDES),
    ...FINISH_PARAMETERS,
  },

  plan(values, random) {
    // One who names the back wants it to be there.
    const needsBack = [values.capped, values.hidden].some((sides) => sides.includes('back'));
    const ways = Number(random('ways').choose(values.ways, needsBack ? ['4'] : ['3', '4']));
    const sides = SIDES.filter((side) => ways === 4 || side !== 'back');
    // A connector that is to be joined is never the seed's choice for a cap.
    const capped = pickCaps(
      values.capped === 'any' && values.hidden !== 'none' ? 'none' : values.capped,
      sides,
      random,
    );
    const hub = planHub(
      sides.filter((side) => !capped.includes(side)),
      capped,
      values.crown,
      random,
    );
    const ports = hub.open.map((side) => portOn(side, REACH, 'passage', values.hidden));
    return {
      ...pickFinish(values, random),
      hub,
      ports,
      sockets: socketsOf(ports),
      anchors: { Open: { position: [0, CEILING - 0.18, 0], forward: vec.DOWN } },
      collision: { fit: 'none', shapes: [...hubBoxes(hub), ...footBoxes(HUB_LEGS)] },
      occlusionReach: OCCLUSION_REACH,
      facts: { ways, capped: capped.join('+') || 'none', crown: hub.crown },
    } as const;
  },

  surfaces: (plan) => moduleSurfaces(plan),

  emit({ hub, ports }, whole) {
    const kit = sparing(whole, hub.crown === 'lookout' ? 0.4 : 0.47);
    const add: AddPart = kit.part.bind(kit);
    addHub(kit, add, hub);
    addFlanges(kit, add, ports);
    addFeet(kit, add, HUB_LEGS, 'saddle');
  },

  hlod: ({ hub, ports }, kit) => lockLips(hubHlod(kit, hub, ports), ports),
});
