// Where an ore's crystals grow: a few large ones fan out of each pocket, and small ones line it and follow the vein.
import { mix, type Shape, type Stream, shares, times, type Vec2, type Vec3, vec } from '../../src/authoring/index.js';
import type { Mineral } from '../surfaces/ore.js';
import { BULK, type Growth, type Kind, MIDDLE, specimensOf } from './crystals.js';
import { exitFrom, toward } from './polytope.js';
import { type Footing, isInPocket, liningOf, outcropOf, type Seam, VEIN } from './seam.js';

const MOST_DRUSE = 112;

/** Copies share their texels, so a brood's lengths differ by less than this factor. */
const RUNG = 1.17;
/** Druse has too little area for that to matter. */
const DRUSE_RUNG = 1.4;

/** Copies of one specimen, longest first. */
export interface Brood {
  readonly kind: Kind;
  readonly places: readonly Growth[];
}

export interface Crop {
  /** Each is longest first. */
  readonly crystals: readonly Brood[];
  readonly druse: readonly Brood[];
  /** Where lesser clusters break out of the host's flanks. */
  readonly nests: readonly Vec3[];
}

const longestFirst = (a: Growth, b: Growth): number => b.length - a.length;

/** Sorts them by length into broods, which take the `kinds` in turn. */
function broodsOf(growths: readonly Growth[], kinds: readonly Kind[], rung: number): Brood[] {
  const broods: Growth[][] = [];
  for (const growth of growths.toSorted(longestFirst)) {
    const last = broods.at(-1);
    if (last && last[0].length < rung * growth.length) last.push(growth);
    else broods.push([growth]);
  }
  return broods.map((places, at) => ({ kind: kinds[at % kinds.length], places }));
}

/** They fan out from the first, which is the longest. */
function planCluster({ root, way }: Footing, count: number, length: number, stream: Stream): Growth[] {
  const side = vec.rotate(vec.normalTo(way, [0.6, 0.1, -0.8]), way, stream.between(0, 6));
  return times(count, (rank) => {
    const aside = vec.scale(vec.rotate(side, way, rank * 2.4), Math.sqrt(rank / (3 + 0.45 * count)));
    return {
      root: vec.along(root, aside, 0.19 * length),
      way: vec.unit(vec.add(vec.along(way, aside, 0.55), stream.jitter(0.12))),
      length: length * (rank ? mix(0.84, 0.32, rank / count) * stream.between(0.88, 1.08) : 1),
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

/** On the host's shoulder, this many radians round from the broken face. */
function nestAt({ out, walls }: Seam, turn: number, stream: Stream): Footing {
  const from: Vec3 = [0, 0.1, 0];
  const way = toward(Math.atan2(out[2], out[0]) + turn + stream.between(-0.2, 0.2), stream.between(0.05, 0.4));
  return { root: vec.along(from, way, exitFrom(walls, from, way) - 0.015), way: vec.unit(vec.along(way, vec.UP, 0.9)) };
}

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
  const nests = [1.5, -1.5, 3].map((turn) => nestAt(seam, turn, stream));
  const clusters = [
    clusterAt(inPockets[0], [7, 14], 0.62),
    clusterAt(inPockets[2], [3, 6], 0.42),
    clusterAt(inPockets[1], [2, 5], 0.27),
    clusterAt(behind, [2, 4], 0.28),
    ...nests.map((nest) => clusterAt(nest, [2, 5], 0.25)),
  ];
  const isQuartz = (rank: number): boolean => mineral === 'pyrite' && rank % 3 === 2;
  const own = clusters.flatMap((all) => (isLong ? all : heaped(all, BULK[mineral])).filter((_, at) => !isQuartz(at)));
  const quartz = clusters.flatMap((all) => all.filter((_, at) => isQuartz(at)));
  const alongVein = shares(30)
    .map((share) => outcropOf(seam, mix(-1.5, 4, share), stream.between(-0.5, 0.5) * VEIN))
    .filter(({ root }) => root[1] > 0.04 && !isInPocket(seam, root) && stream.chance(0.7));
  const atFeet = nests.flatMap((nest) =>
    planCluster({ ...nest, root: vec.along(nest.root, nest.way, 0.04) }, 9, 0.34, stream).slice(3),
  );
  const lining = liningOf(seam, 0.04).map(({ root, way }) => ({ root, way: vec.along(way, seam.out, 0.9) }));
  const specimens = specimensOf(mineral);
  const small = [...alongVein, ...atFeet, ...lining].slice(0, MOST_DRUSE);
  const druse = (['druse', 'spar'] as const).flatMap((kind, parity) => {
    const growths = small
      .filter((_, at) => at % 2 === parity)
      .map(({ root, way }) => ({
        root,
        way: vec.unit(vec.add(way, stream.jitter(0.4))),
        length:
          mix(0.07, 0.135, stream.between(0, 1) * stream.between(0.3, 1)) * mix(BULK[specimens[kind].habit], 1, 0.3),
      }));
    return broodsOf(growths, [kind], DRUSE_RUNG);
  });
  return {
    crystals: [
      ...broodsOf(own, quartz.length ? ['stout'] : ['stout', 'slim'], RUNG),
      ...broodsOf(quartz, ['slim'], RUNG),
    ],
    druse,
    nests: nests.map(({ root }) => root),
  };
}
