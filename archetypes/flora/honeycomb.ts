// A honeycomb coral's sheet: cups that share their walls, each with septa that run in to a mouth.
import { clamp, hypot, mix, noise, smoothstep, times, type Vec3, vec } from '../../src/authoring/index.js';
import { type Carving, GIRTH, SKIRT, wayOnSheet } from './mound.js';
import { lot } from './sheet.js';

const DARTS = 7000;
/** The least distance between two cups, on the unit sphere. */
const ROOM = 0.104;
const DEPTH = 0.016;
/** The sheet is cut into this many tiles a side, each of which lists the cups near it. */
const TILES = 48;

interface Cup {
  readonly site: Vec3;
  /** Two directions across it. */
  readonly axes: readonly [Vec3, Vec3];
  readonly septa: number;
  readonly vigour: number;
}

/** They crowd in some places, as where growth is slow. */
function budCups(): Cup[] {
  const cups: Cup[] = [];
  for (let dart = 0; dart < DARTS; dart++) {
    const y = 1 - (1 - Math.cos(1.08 * SKIRT)) * lot(dart, 0);
    const site = vec.polar(2 * Math.PI * lot(dart, 1), Math.sqrt(1 - y * y), y);
    const room = ROOM * (1 + 0.36 * noise(2.6 * site[0], 2.6 * y, 2.6 * site[2])) * (0.85 + 0.3 * lot(dart, 5));
    if (cups.some((cup) => vec.dot(cup.site, site) > 1 - (room * room) / 2)) continue;
    const across = vec.normalTo(site, vec.polar(7 * lot(dart, 2), 1, 0.3));
    cups.push({
      site,
      axes: [across, vec.cross(site, across)],
      septa: Math.round(160 * room),
      vigour: lot(dart, 3),
    });
  }
  return cups;
}

const way = new Float64Array(3);
const toward = (other: Vec3): number => other[0] * way[0] + other[1] * way[1] + other[2] * way[2];
let tiles: Cup[][] | undefined;

function tileCups(): Cup[][] {
  const cups = budCups();
  return times(TILES * TILES, (tile) => {
    wayOnSheet((2 * (tile % TILES) + 1) / TILES - 1, (2 * Math.floor(tile / TILES) + 1) / TILES - 1, way);
    return cups.filter(({ site }) => toward(site) > Math.cos(2.3 * ROOM));
  });
}

const tileOf = (place: number): number => Math.floor(((clamp(place, -1, 0.9999) + 1) * TILES) / 2);

/** The last place that was read: its cup, and how far out it lies, from 0 at the mouth to 1 on the wall. */
const here = { own: undefined as Cup | undefined, out: 0 };

function readAt(x: number, y: number): typeof here {
  tiles ??= tileCups();
  wayOnSheet(x, y, way);
  let least = Infinity;
  let others = 0;
  for (const cup of tiles[tileOf(x) + TILES * tileOf(y)]) {
    const squared = 2.000001 - 2 * toward(cup.site);
    others += 1 / (squared * squared * squared * squared);
    if (squared >= least) continue;
    here.own = cup;
    least = squared;
  }
  // Every neighbour counts, which rounds the corners.
  const ratio = Math.sqrt(Math.sqrt(Math.sqrt(Math.max(0, others * least * least * least * least - 1))));
  here.out = Math.min(1.04, (2 * ratio) / (1 + ratio));
  return here;
}

export const HONEYCOMB: Carving = {
  radius: GIRTH * SKIRT,
  depth: 0.0028,
  pixels: 1024,
  heightAt: (x, y) => DEPTH * (smoothstep(0.25, 0.95, readAt(x, y).out) - 0.7),
  paint(x, y, mark) {
    if (hypot(x, y) > 1.02) return;
    const { own, out } = readAt(x, y);
    if (!own) return;
    const angle = Math.atan2(toward(own.axes[0]), toward(own.axes[1]));
    const septum = Math.cos(own.septa * angle) * smoothstep(0.3, 0.55, out) * smoothstep(1, 0.86, out);
    const [groove, mouth] = [smoothstep(0.86, 1, out), smoothstep(0.3, 0.15, out)];
    // A ring of tentacles lies round the mouth.
    const beads = smoothstep(0.12, 0.03, Math.abs(out - 0.42)) * smoothstep(-0.4, 0.6, Math.cos(11 * angle));
    mark.relief = 0.42 * septum - 0.8 * groove + 0.8 * mouth * smoothstep(0, 0.14, out) + 0.5 * beads;
    mark.a = smoothstep(0.6, 0.85, out) * (1 - groove) * (0.05 + 0.4 * own.vigour) + 0.3 * septum;
    mark.c = Math.max(mix(0.8, 1, own.vigour) * smoothstep(0.88, 0.5, out + 0.12 * septum), 0.7 * groove);
    mark.b = (mouth * smoothstep(0.05, 0.12, out) + 0.7 * beads) * (0.25 + 0.7 * own.vigour);
  },
};
