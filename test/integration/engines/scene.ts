// A scene of the batch's assets, with rows that reach every level, behind the camera and past its reach.
import { yawed } from '../../../src/scene/poses.js';
import { waterOf } from '../../../src/scene/water.js';
import { placed, sceneOf } from '../../support/scene.js';

/** Over all that the ground reaches. */
export const DECK = 14;

const turned = (placement, yaw) => ({ ...placement, rotation: yawed(yaw) });
const row = (asset, x, count) =>
  Array.from({ length: count }, (_, at) => turned(placed(asset, [x, DECK, 20 - 9 * at], 0.6 + (at % 3) / 2), at));
const camera = (position, target, name = '') => ({ name, position, target });

const PLACEMENTS = [
  placed('ground', [0, 0, 0]),
  ...[row('baked_rock', 3, 10), row('coral', -3, 10), row('swarm_fish', 1, 4)].flat(),
  turned(placed('door', [-6, DECK, -4]), 0.5),
  placed('baked_fish', [0, DECK + 3, 60]),
];

export const SCENE = {
  ...sceneOf(PLACEMENTS, {
    ground: { role: 'ground' },
    coral: { role: 'dressing', glowPosition: [0, 1, 0], glowColor: [0, 1, 1], glowReach: 3 },
    swarm_fish: { role: 'creature' },
    baked_fish: { role: 'creature' },
    door: { role: 'station' },
  }),
  ...{ id: 'cove', size: 128, reach: 66, water: waterOf('shallow', 30, 1) },
  route: [15, 12, 9].map((z) => camera([0.5, DECK + 2, z], [1, DECK + 1, z - 9])),
  views: [camera([0, DECK + 2, 15], [0, DECK, 0], 'along'), camera([14, DECK + 2, -30], [0, DECK, -34], 'across')],
};
