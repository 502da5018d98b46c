// Where an ore's crystals grow: a few large ones fan out of each pocket, and small ones line it and follow the vein.
import { mix, type Shape, type Stream, shares, times, type Vec2, vec } from '../../src/authoring/index.js';
import type { Mineral } from '../surfaces/ore.js';
import { type Crystal, type Growth, growCrystal, MIDDLE } from './crystals.js';
import { exitFrom } from './polytope.js';
import { type Footing, isInPocket, liningOf, outcropOf, type Seam, VEIN } from './seam.js';

/** Cubes and octahedra are far bulkier than prisms of their length. */
const BULK = { amethyst: 1, azurite: 1, fluorite: 0.52, pyrite: 0.47 };
const MOST_DRUSE = 120;

/** Copies of one crystal, which is as long as the first. */
export interface Brood {
  readonly crystal: Crystal;
  /** Longest first. */
  readonly places: readonly Growth[];
}

export interface Crop {
  /** Longest first. */
  readonly crystals: readonly Crystal[];
  readonly druse: readonly Brood[];
}

const longestFirst = (a: Growth, b: Growth): number => b.length - a.length;

/** They fan out from the first, which is the longest. */
function planCluster({ root, way }: Footing, count: number, length: number, stream: Stream): Growth[] {
  const side = vec.rotate(vec.normalTo(way, [0.6, 0.1, -0.8]), way, stream.between(0, 6));
  return times(count, (rank) => {
    const aside = vec.scale(vec.rotate(side, way, rank * 2.4), Math.sqrt(rank / 6));
    return {
      root: vec.along(root, aside, 0.22 * length),
      way: vec.unit(vec.add(vec.along(way, aside, 0.55), stream.jitter(0.12))),
      length: length * (rank ? mix(0.8, 0.45, rank / count) * stream.between(0.88, 1.08) : 1),
    };
  });
}

/** Stout crystals would never show above a pocket's rim, so each grows out of an older one. */
function heaped([first, ...others]: readonly Growth[], bulk: number): Growth[] {
  const heap = [{ ...first, root: vec.along(first.root, first.way, -0.015), length: bulk * first.length }];
  for (const { way, length } of others) {
    const parent = heap[Math.floor((heap.length - 1) / 4)];
    const out = vec.unit(vec.along(way, first.way, -0.62));
    const middle = vec.along(
      vec.along(parent.root, parent.way, MIDDLE * parent.length),
      out,
      0.3 * parent.length + 0.24 * bulk * length,
    );
    heap.push({ root: vec.along(middle, way, -MIDDLE * bulk * length), way, length: bulk * length });
  }
  return heap;
}

/** Sinks a small crystal to the stone where that has worn from under it. With none near, there is no crystal. */
export function rootedIn(host: Shape, growth: Growth): Growth[] {
  const { root, way, length } = growth;
  const site = host.probe(vec.along(root, way, 0.6 * length), vec.scale(way, -1));
  const gap = site ? vec.dot(vec.sub(root, site.position), way) : Infinity;
  return gap < length ? [{ ...growth, root: vec.along(root, way, -Math.max(0, gap - 0.004)) }] : [];
}

/** Prisms of quartz, which is amethyst without its colour, stand among pyrite's cubes. */
export function planCrop(mineral: Mineral, seam: Seam, richness: number, stream: Stream): Crop {
  const isLong = BULK[mineral] === 1;
  const inPockets = seam.pockets.map(({ centre, planes }, at): Footing => {
    const down = vec.unit(vec.along(vec.scale(seam.out, -1), seam.rise, at ? 0 : 0.35));
    const way = vec.along(vec.along(seam.out, vec.UP, at === 1 ? 1 : 1.9), seam.rise, [0, -0.5, 0.5][at]);
    return { root: vec.along(centre, down, exitFrom(planes, centre, down)), way: vec.unit(way) };
  });
  const behind = outcropOf(seam, stream.between(2, 2.4), 0);
  const vigour = mix(0.85, 1.1, richness);
  const clusterAt = (footing: Footing, [fewest, most]: Vec2, length: number): Growth[] =>
    planCluster(footing, Math.round(mix(fewest, most, richness)), vigour * length * stream.between(0.9, 1.1), stream);
  const clusters = [
    clusterAt(inPockets[0], [6, 11], 0.58),
    clusterAt(inPockets[2], [2, 5], 0.38),
    clusterAt(inPockets[1], [1, 4], 0.23),
    clusterAt(behind, [2, 4], 0.23),
  ];
  const crystals = clusters.flatMap((cluster) =>
    (isLong ? cluster : heaped(cluster, BULK[mineral])).map((growth, rank) =>
      mineral === 'pyrite' && rank % 4 === 3
        ? growCrystal('amethyst', cluster[rank], stream, 0.8)
        : growCrystal(mineral, growth, stream),
    ),
  );
  const alongVein = shares(44)
    .map((share) => outcropOf(seam, mix(-1.5, 4, share), stream.between(-0.5, 0.5) * VEIN))
    .filter(({ root }) => root[1] > 0.04 && !isInPocket(seam, root) && stream.chance(0.7));
  const small = [...alongVein, ...liningOf(seam, 0.036)].slice(0, MOST_DRUSE).map(({ root, way }, at) => {
    const lot = stream.between(0, 1);
    return {
      root,
      way: vec.unit(vec.add(at < alongVein.length ? way : vec.along(way, seam.out, 0.9), stream.jitter(0.4))),
      length: mix(0.055, at < alongVein.length ? 0.09 : 0.125, lot * lot),
    };
  });
  const broodOf = (habit: Mineral, parity: number): Brood => {
    // The first lends its shading to all, so it stands in the open.
    const first = { ...outcropOf(seam, 2.7 + 0.2 * parity, 0), length: 0.125 };
    const places = [first, ...small.filter((_, at) => Number(at % 3 === 0) === parity).toSorted(longestFirst)].map(
      (own) => ({ ...own, length: own.length * mix(BULK[habit], 1, 0.4) }),
    );
    return { places, crystal: growCrystal(habit, places[0], stream, 1.6) };
  };
  return {
    crystals: crystals.toSorted(longestFirst),
    druse: [broodOf(mineral, 0), broodOf(mineral === 'pyrite' ? 'amethyst' : mineral, 1)],
  };
}
