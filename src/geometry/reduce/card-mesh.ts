// Quads that each show a slice of a surface. A page is painted with what lies within a card's `reach` of it.
import { vec3 } from 'gl-matrix';
import type { Scratch } from '../../kernels/scratch.js';
import { allocateMesh, copyTags, type Mesh, TAG_FLAGS, TAG_STRIDE } from '../mesh.js';
import type { Samples } from './samples.js';

/** The channel that makes a triangle a card. It is 0 on a solid. */
export const REACH = 'card:reach';
/** The source's channels that a card's corners take from the nearest point. */
const KEPT_CHANNELS = /^(red|green|alpha|growth|bone:.*)$/;
const QUAD = [0, 1, 2, 0, 2, 3];

export interface Card {
  /** Across, up and out of its front. */
  readonly axes: readonly [vec3, vec3, vec3];
  /** Along the third axis. */
  readonly depth: number;
  /** The samples that it must show. */
  readonly members: readonly number[];
}

export const cardLayout = ({ layout }: Mesh): string[] => [...layout.filter((name) => name !== REACH), REACH];

const along = ({ points }: Samples, sample: number, axis: vec3): number =>
  points[sample * 3] * axis[0] + points[sample * 3 + 1] * axis[1] + points[sample * 3 + 2] * axis[2];

function rangeOf(samples: Samples, members: readonly number[], axis: vec3): [number, number] {
  const range: [number, number] = [Infinity, -Infinity];
  for (const sample of members) {
    range[0] = Math.min(range[0], along(samples, sample, axis));
    range[1] = Math.max(range[1], along(samples, sample, axis));
  }
  return range;
}

function nearestMember({ points }: Samples, members: readonly number[], point: vec3): number {
  const distance = (sample: number): number => vec3.squaredDistance(point, points.subarray(sample * 3, sample * 3 + 3));
  const stride = Math.ceil(members.length / 64);
  return members
    .filter((_, at) => at % stride === 0)
    .reduce((best, sample) => (distance(sample) < distance(best) ? sample : best));
}

/** `margin` is how far the surface may reach past its outermost samples. */
export function meshOfCards(
  source: Mesh,
  samples: Samples,
  cards: readonly Card[],
  margin: number,
  scratch: Scratch,
): Mesh {
  const layout = cardLayout(source);
  const mesh = allocateMesh(cards.length * 4, cards.length * 2, layout, scratch);
  cards.forEach(({ axes, depth, members }, card) => {
    const [[left, right], [bottom, top], [back, front]] = axes.map((axis) => rangeOf(samples, members, axis));
    const reach = Math.max(front - depth, depth - back) + margin / 2;
    const corners = [0, 1, 2, 3].map((corner) => {
      const point = vec3.scale([], axes[2], depth);
      vec3.scaleAndAdd(point, point, axes[0], corner % 3 ? right + margin : left - margin);
      vec3.scaleAndAdd(point, point, axes[1], corner > 1 ? top + margin : bottom - margin);
      mesh.positions.set(point, (card * 4 + corner) * 3);
      const from = samples.triangles[nearestMember(samples, members, point)] * 3 * source.layout.length;
      return layout.map((name) =>
        name === REACH ? reach : KEPT_CHANNELS.test(name) ? source.channels[from + source.layout.indexOf(name)] : 0,
      );
    });
    QUAD.forEach((corner, at) => {
      mesh.indices[card * 6 + at] = card * 4 + corner;
      mesh.channels.set(corners[corner], (card * 6 + at) * layout.length);
    });
    for (const triangle of [card * 2, card * 2 + 1]) {
      copyTags(mesh, triangle, source, samples.triangles[members[members.length >> 1]]);
      mesh.tags[triangle * TAG_STRIDE + TAG_FLAGS] = 0;
    }
  });
  return mesh;
}

/** A solid, in the layout of its cards. */
export function asSolid(mesh: Mesh, scratch: Scratch): Mesh {
  const layout = cardLayout(mesh);
  const width = mesh.layout.length;
  const channels = scratch.f32(mesh.indices.length * layout.length);
  for (let at = 0; at < mesh.channels.length; at++)
    channels[Math.floor(at / width) * layout.length + (at % width)] = mesh.channels[at];
  return { positions: mesh.positions, indices: mesh.indices, tags: mesh.tags, channels, layout };
}
