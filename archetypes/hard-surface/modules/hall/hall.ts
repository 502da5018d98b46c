// The two modules that are two cells wide: an eight-sided drum under a dome, with a deck across it or a well in it.

import { anyOf, defineArchetype, vec } from '../../../../src/authoring/index.js';
import { FINISH_PARAMETERS, MANUFACTURED, pickFinish } from '../../finish.js';
import { SECTIONS } from '../../labels.js';
import { addKeelBlocks, keelBlockBoxes } from '../feet.js';
import { addFlanges } from '../flange.js';
import { frameAt, frameIn } from '../frames.js';
import { SOCKET_GATES } from '../gates.js';
import { addMounts, hlodMounts, mountBoxes, mountSockets, STAND_PARAMETER } from '../mounts.js';
import { CAPPED_CHOICES, hiddenParameter, pickCaps, portOn, SIDES, socketsOf, TURNS } from '../ports.js';
import { sparing } from '../quality.js';
import { type AddPart, FLOOR, OCCLUSION_REACH } from '../section.js';
import { moduleSurfaces } from '../surfaces.js';
import { addCoarseHall, hallHlod } from './coarse.js';
import { hallColliders } from './colliders.js';
import { DIAGONALS, type Hall, OUTER, REACH } from './form.js';
import { addFurniture, furnitureBoxes } from './furniture.js';
import { addHull } from './hull.js';
import { addWalls } from './walls.js';

/** From the middle to each mount, which leaves a moon pool's well clear. */
const STANCE = 2.95;
/** The height of the top of what is docked: its back shows over the deck. */
const DOCK = FLOOR + 0.25;

/** Panes this wide are untinted, or the room behind them would be lost. */
const LOOK = { clarity: 1.2 };

const hallArchetype = (name: string, description: string, hasWell: boolean) =>
  defineArchetype({
    name,
    description,
    class: 'module',
    ...MANUFACTURED,
    gates: SOCKET_GATES,
    parameters: {
      capped: anyOf('The ways that have a window, and so no socket', CAPPED_CHOICES),
      hidden: hiddenParameter(SIDES),
      stand: STAND_PARAMETER,
      ...FINISH_PARAMETERS,
    },

    plan(values, random) {
      const capped = pickCaps(values, SIDES, random);
      const ports = SIDES.filter((side) => !capped.includes(side)).map((side) =>
        portOn(side, REACH, 'passage', values.hidden),
      );
      const hall: Hall = {
        ports,
        hasWell,
        glazed: [...capped.map((side) => frameAt(0, TURNS[side])), ...DIAGONALS],
        top: (hasWell ? 4.95 : 5.3) + random('dome').between(0, 0.25),
        section: random('section').integer(0, SECTIONS.length - 1),
      };
      const under = (radius: number) => DIAGONALS.map((frame) => frameIn(frame, [0, 0, radius]));
      const [mounts, blocks] = values.stand === 'mounts' ? [under(STANCE), []] : [[], under(OUTER - 0.15)];
      return {
        ...pickFinish(values, random),
        hall,
        mounts,
        blocks,
        sockets: { ...socketsOf(ports), ...mountSockets(mounts) },
        ...(hasWell && { anchors: { Dock: { position: [0, DOCK, 0], forward: vec.FRONT } } }),
        collision: {
          fit: 'none',
          shapes: [...hallColliders(hall), ...furnitureBoxes(hall), ...mountBoxes(mounts), ...keelBlockBoxes(blocks)],
        },
        occlusionReach: OCCLUSION_REACH,
        facts: { capped: capped.join('+') || 'none' },
      } as const;
    },

    surfaces: (plan) => moduleSurfaces(plan, LOOK),

    emit({ hall, mounts, blocks }, whole) {
      const kit = sparing(whole, hasWell ? 0.4 : 0.53);
      const add: AddPart = kit.part.bind(kit);
      addMounts(kit, add, mounts);
      addKeelBlocks(kit, add, blocks);
      if (kit.isFar) {
        addCoarseHall(kit, add, hall);
        return;
      }
      addHull(kit, add, hall);
      addWalls(kit, add, hall);
      // Four flanges leave no triangles for their bolts, which are in the maps.
      addFlanges(sparing(whole, 0.1), add, hall.ports, kit.tier === 'source');
      addFurniture(kit, add, hall);
    },

    hlod: ({ hall, mounts }, kit) => kit.group(hallHlod(kit, hall), ...hlodMounts(kit, mounts)),
  });

export const room = hallArchetype(
  'room',
  'A domed hall 8 m across, with four ways out, wide ports and furniture',
  false,
);
export const moonPool = hallArchetype('moon-pool', 'A domed hall round an open well, where a submarine docks', true);
