import {
  defineArchetype,
  type FieldPoint,
  type Kit,
  type Stream,
  smoothstep,
  TAU,
  type Vec3,
} from '../../src/index.js';
import { sandstone } from '../surfaces/index.js';
import { bedField, planBeds } from './beds.js';

/** Samples along the rock's length. */
const RESOLUTION = 104;
/** How far it is bedded into the ground, as a share of its size. */
const BEDDED = 0.03;

interface Stone {
  readonly bearing: number;
  readonly radius: number;
  /** 4 a plane, as in Beds. */
  readonly planes: readonly number[];
}

/** Fallen slabs, in one or two heaps. */
function planRubble(stream: Stream): Stone[] {
  const heaps = [stream.between(0, TAU), stream.between(0, TAU)];
  return Array.from({ length: stream.integer(5, 8) }, (_, stone) => {
    const radius = stone < 2 ? stream.between(0.07, 0.1) : stream.between(0.028, 0.055);
    const [tiltX, tiltZ, turn] = [stream.between(-0.4, 0.4), stream.between(-0.4, 0.4), stream.between(0, TAU)];
    const sides = Array.from({ length: 5 }, (_, side) => {
      const angle = turn + ((side + stream.between(-0.3, 0.3)) * TAU) / 5;
      return [Math.cos(angle), stream.between(-0.2, 0.5), Math.sin(angle), radius * stream.between(0.7, 1.1)];
    });
    const planes = [...sides, [tiltX, 1, tiltZ, radius * 0.5]].flatMap(([x, y, z, offset]) => {
      const length = Math.sqrt(x * x + y * y + z * z);
      return [x / length, y / length, z / length, offset];
    });
    return { bearing: heaps[stone % 2] + (stone < 2 ? 0 : stream.between(-0.55, 0.55)), radius, planes };
  });
}

function emitStone(kit: Kit, { radius, planes }: Stone, at: Vec3, cell: number) {
  const field = (point: FieldPoint): void => {
    let distance = -point.y - radius * 0.25 - BEDDED;
    for (let plane = 0; plane < planes.length; plane += 4) {
      const outside =
        point.x * planes[plane] + point.y * planes[plane + 1] + point.z * planes[plane + 2] - planes[plane + 3];
      distance = Math.max(distance, outside, (distance + outside + radius * 0.1) * 0.62);
    }
    point.distance = distance;
  };
  const reach = radius * 2;
  return kit.implicit({ min: [-reach, -reach, -reach], max: [reach, reach, reach], cell, field }).move(...at);
}

export const rock = defineArchetype({
  name: 'rock',
  description: 'A sandstone boulder with tilted beds, joints and fallen slabs',
  class: 'geology',
  surface: 'rock',
  levels: 'collapse',
  maskAlpha: 'bed hardness: 0 is soft and iron-red, 1 is hard and pale',
  parameters: {
    size: { description: 'About its length', unit: 'm', min: 0.4, max: 12, default: 1.6 },
    height: {
      description: 'As a share of its length; the seed varies it a little',
      min: 0.35,
      max: 1.1,
      default: 0.56,
    },
  },

  plan({ size, height }, random) {
    const form = random('form');
    const tall = height * form.between(0.85, 1.15);
    const beds = planBeds(form, tall, form.between(9, 24));
    return {
      size,
      tall,
      beds,
      rubble: planRubble(random('rubble')),
      grain: beds.grain,
      budgets: size < 1 ? [4000, 1200, 250, 80] : size < 4 ? [9000, 3000, 600, 120] : [18000, 7000, 1200, 250],
      occlusionReach: size * 0.14,
      collision: { ignore: ['rubble'] },
    };
  },

  surfaces: () => ({ stone: sandstone }),

  emit({ size, tall, beds, rubble }, kit) {
    const field = bedField(beds);
    const cell = 1 / RESOLUTION;
    const probe = { x: 0.5, y: 0.5, z: 0.5, distance: 0.5, alpha: 0.5 } as FieldPoint;
    const boulder = kit
      .implicit({ min: [-0.7, -BEDDED, -0.7], max: [0.7, tall + 0.4, 0.7], cell, field })
      .each((vertex) => {
        probe.x = vertex.x;
        probe.y = vertex.y;
        probe.z = vertex.z;
        field(probe);
        vertex.alpha = probe.alpha;
        vertex.red = 0.25 * smoothstep(0.6, 1, probe.alpha);
        vertex.green = 0.6 * smoothstep(0.09, 0, vertex.y);
      });
    kit.part('boulder', boulder.scale(size));

    const stones = rubble.map((stone) => {
      const outward: Vec3 = [Math.cos(stone.bearing), 0, Math.sin(stone.bearing)];
      const { position } = boulder.sample([outward[0], 0.03, outward[2]], [-outward[0], 0, -outward[2]]);
      const away = stone.radius > 0.06 ? stone.radius * 0.5 : 0.09;
      return emitStone(
        kit,
        stone,
        [position[0] + outward[0] * away, stone.radius * 0.25, position[2] + outward[2] * away],
        cell * 0.8,
      );
    });
    const heap = kit.group(...stones).each((vertex) => {
      vertex.alpha = 0.6;
    });
    kit.part('rubble', heap.scale(size));
  },
});
