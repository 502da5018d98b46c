// A few planes that a surface lies near, by k-means: Décoret and others, "Billboard clouds for extreme model simplification".
import { mat3, vec3 } from 'gl-matrix';
import type { Scratch } from '../../kernels/scratch.js';
import type { Card } from './card-mesh.js';
import type { Samples } from './samples.js';

const ROUNDS = 7;
/** Beside a sample's squared distance from a plane: that from the card's middle, and how far it is turned from the card. */
const SPREAD_COST = 0.06;
const TURN_COST = 0.12;
/** A middle, then a normal. */
const PLANE = 6;

type CloudCard = Card & { readonly middle: vec3 };

/** Each plane starts at the sample that is furthest from those before it. Returns the last one's squared distance. */
function seedPlanes({ points, normals }: Samples, planes: Float64Array, scratch: Scratch): number {
  const gaps = scratch.f64(points.length / 3).fill(Infinity);
  let next = 0;
  for (let at = 0; at < planes.length; at += PLANE) {
    planes.set(points.subarray(next * 3, next * 3 + 3), at);
    planes.set(normals.subarray(next * 3, next * 3 + 3), at + 3);
    for (let sample = 0; sample < gaps.length; sample++) {
      const x = points[sample * 3] - planes[at];
      const y = points[sample * 3 + 1] - planes[at + 1];
      const z = points[sample * 3 + 2] - planes[at + 2];
      gaps[sample] = Math.min(gaps[sample], x * x + y * y + z * z);
    }
    for (let sample = 0; sample < gaps.length; sample++) if (gaps[sample] > gaps[next]) next = sample;
  }
  return gaps[next];
}

/** The planes in their order along the axis on which their middles are most spread. */
function sortPlanes(planes: Float64Array): { axis: number; order: Int32Array } {
  const spreads = [0, 1, 2].map((k) => {
    const values = planes.filter((_, at) => at % PLANE === k);
    return Math.max(...values) - Math.min(...values);
  });
  const axis = spreads.indexOf(Math.max(...spreads));
  const order = Int32Array.from({ length: planes.length / PLANE }, (_, plane) => plane * PLANE);
  return { axis, order: order.sort((a, b) => planes[a + axis] - planes[b + axis] || a - b) };
}

/** Each sample looks both ways from the last one's plane, until the gap along one axis costs more than its best. */
function assign({ points, normals }: Samples, planes: Float64Array, turnCost: number): number[][] {
  const { axis, order } = sortPlanes(planes);
  const members = Array.from(order, (): number[] => []);
  for (let sample = 0, i = 0, best = 0; i < points.length; sample++, i += 3) {
    const start = best;
    let least = Infinity;
    for (let step = 1; step >= -1; step -= 2) {
      for (let rank = step > 0 ? start : start - 1; rank >= 0 && rank < order.length; rank += step) {
        const at = order[rank];
        const past = step * (planes[at + axis] - points[i + axis]);
        if (past > 0 && SPREAD_COST * past * past > least) break;
        const x = points[i] - planes[at];
        const y = points[i + 1] - planes[at + 1];
        const z = points[i + 2] - planes[at + 2];
        const spread = SPREAD_COST * (x * x + y * y + z * z);
        if (spread > least) continue;
        const height = x * planes[at + 3] + y * planes[at + 4] + z * planes[at + 5];
        const cosine = normals[i] * planes[at + 3] + normals[i + 1] * planes[at + 4] + normals[i + 2] * planes[at + 5];
        const cost = spread + height * height + turnCost * (1 - cosine * cosine);
        if (cost > least || (cost === least && at > order[best])) continue;
        least = cost;
        best = rank;
      }
    }
    members[order[best] / PLANE].push(sample);
  }
  return members;
}

/** The eigenvector of a symmetric matrix's largest eigenvalue, none being negative. Squaring finds it quickly. */
function mainAxis(matrix: mat3, start: vec3): vec3 {
  const power = mat3.copy([], matrix);
  for (let step = 0; step < 8; step++) {
    mat3.multiplyScalar(power, power, 1 / (power[0] + power[4] + power[8] || 1));
    mat3.multiply(power, power, power);
  }
  const axis = vec3.transformMat3([], vec3.add([], start, [1e-3, 2e-3, 3e-3]), power);
  return vec3.normalize([], vec3.length(axis) > 1e-12 ? axis : start);
}

function fitCard({ points, normals }: Samples, members: readonly number[], turnCost: number): CloudCard {
  const [middle, facing] = [vec3.zero([]), vec3.zero([])];
  const [spread, turns] = [new Float64Array(9), new Float64Array(9)];
  for (const sample of members) {
    for (let k = 0; k < 3; k++) {
      middle[k] += points[sample * 3 + k] / members.length;
      facing[k] += normals[sample * 3 + k];
    }
  }
  for (const sample of members) {
    for (let k = 0; k < 9; k++) {
      const row = (k / 3) | 0;
      spread[k] += (points[sample * 3 + row] - middle[row]) * (points[sample * 3 + (k % 3)] - middle[k % 3]);
      turns[k] += normals[sample * 3 + row] * normals[sample * 3 + (k % 3)];
    }
  }
  const trace = spread[0] + spread[4] + spread[8];
  const flatness = spread.map((value, k) => (k % 4 ? 0 : trace) - value + turnCost * turns[k]);
  const normal = mainAxis(flatness, Array.from(normals.subarray(members[0] * 3, members[0] * 3 + 3)));
  if (vec3.dot(normal, facing) < 0) vec3.negate(normal, normal);
  const aside = vec3.cross([], normal, Math.abs(normal[1]) < 0.9 ? [0, 1, 0] : [1, 0, 0]);
  const longest = vec3.cross([], mainAxis(spread, aside), normal);
  const across = vec3.normalize([], vec3.length(longest) > 0.1 ? longest : aside);
  return { axes: [across, vec3.cross([], normal, across), normal], depth: vec3.dot(middle, normal), members, middle };
}

/** At most `count` cards. */
export function cardCloud(samples: Samples, count: number, scratch: Scratch): CloudCard[] {
  if (!(samples.triangles.length && count > 0)) return [];
  const planes = scratch.f64(Math.min(count, samples.triangles.length) * PLANE);
  const turnCost = TURN_COST * Math.max(seedPlanes(samples, planes, scratch), samples.spacing * samples.spacing);
  let cards: CloudCard[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    cards = assign(samples, planes, turnCost).flatMap((members, at) => {
      if (!members.length) return [];
      const card = fitCard(samples, members, turnCost);
      planes.set([...card.middle, ...card.axes[2]], at * PLANE);
      return [card];
    });
  }
  return cards;
}

/** A cloud with a second card across each, for rods, which have no side on which a lone card would be right. */
export const crossedCloud = (samples: Samples, count: number, scratch: Scratch): Card[] =>
  cardCloud(samples, count >> 1, scratch).flatMap((card) => {
    const [across, up, out] = card.axes;
    return [card, { ...card, axes: [out, across, up], depth: vec3.dot(card.middle, up) }];
  });
