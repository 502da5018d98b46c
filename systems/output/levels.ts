// What the manifest says of each level.
import type { Manifest } from '../../src/formats/manifest.js';
import { copyCounts } from '../../src/geometry/copies.js';
import { NONE, nextCorner, TAG_PART, TAG_STRIDE, triangleCountOf } from '../../src/geometry/mesh.js';
import { findTwins } from '../../src/geometry/topology.js';
import { HLOD } from '../../src/model/kinds.js';
import { drawsOf, pageSourceOf, triangleCountOfLevel } from '../../src/model/walk.js';
import { bevelSegments, QUALITY_LANES } from '../../src/standard/levels.js';
import { BEVEL_DEGREES } from '../../src/standard/rules.js';
import { Assembled, type Bake, designOf } from '../state/bake.js';
import { copiesOf, levelAt, meshOf, methodOf, switchesOf } from '../state/levels.js';
import { lenderOf } from '../state/materials.js';

function countSeams(bake: Bake, level: number): number {
  if (!bake.world.has(level, 'Packed')) return 0;
  const uvs = bake.store.f32(bake.world.get(level, 'Packed').uvs);
  const differ = (a: number, b: number): boolean => uvs[a * 2] !== uvs[b * 2] || uvs[a * 2 + 1] !== uvs[b * 2 + 1];
  const isSeam = (twin: number, corner: number): boolean =>
    twin !== NONE && twin > corner && (differ(corner, nextCorner(twin)) || differ(twin, nextCorner(corner)));
  return findTwins(meshOf(bake, level), bake.scratch).filter(isSeam).length;
}

function countSocketCuts(bake: Bake, level: number): number {
  const mesh = meshOf(bake, level);
  const lock = mesh.layout.indexOf('lock');
  const isLocked = (corner: number): boolean => mesh.channels[corner * mesh.layout.length + lock] > 0.5;
  const isCut = (twin: number, corner: number): boolean =>
    twin < corner && isLocked(corner) && isLocked(nextCorner(corner));
  return lock === NONE ? 0 : findTwins(mesh, bake.scratch).filter(isCut).length;
}

function summariseMasks(masks: Uint8Array): Manifest['levels'][number]['masks'] {
  return [0, 1, 2, 3].map((channel) => {
    let [least, total, most] = [255, 0, 0];
    for (let at = channel; at < masks.length; at += 4) {
      least = Math.min(least, masks[at]);
      most = Math.max(most, masks[at]);
      total += masks[at];
    }
    return { least, mean: Math.round((4 * total) / masks.length), most };
  });
}

function partCounts(bake: Bake, level: number): Manifest['repairs'] {
  const { tags } = meshOf(bake, level);
  const copies = copyCounts(copiesOf(bake, level));
  const parts = bake.world.query(['Part']).map((part) => ({ name: bake.world.nameOf(part), count: 0 }));
  for (let at = TAG_PART; at < tags.length; at += TAG_STRIDE) parts[tags[at]].count += copies[tags[at]];
  return parts.filter(({ count }) => count > 0);
}

export function describeLevels(bake: Bake): Manifest['levels'] {
  const { world, asset } = bake;
  const { budgets } = designOf(bake);
  const switches = switchesOf(bake);
  return world.read(asset, Assembled).levels.map((shipped, index) => {
    const level = levelAt(bake, index);
    const { pageSize, padding, fill, texelsPerMetre } = world.get(level, 'Packed');
    const { hardEdges, slotBorders } = world.get(level, 'Smoothed');
    const islands = world
      .query(['Island'], { childOf: world.get(level, 'Unwrapped').islandCount ? level : lenderOf(bake, level) })
      .map((island) => world.get(island, 'Island'));
    return {
      name: world.nameOf(level),
      triangles: triangleCountOfLevel(shipped),
      uniqueTriangles: triangleCountOf(meshOf(bake, level)),
      storedTriangles: [...new Set(drawsOf(shipped).map(({ primitive }) => primitive))].reduce(
        (sum, { indices }) => sum + indices.length / 3,
        0,
      ),
      budget: budgets[index],
      draws: drawsOf(shipped).length,
      method: methodOf(bake, level),
      page: pageSourceOf(shipped),
      parts: index === HLOD ? [] : partCounts(bake, level),
      atlasSize: pageSize,
      padding,
      islands: islands.length,
      islandRects: islands.flatMap(({ x, y, width, height }) => [x, y, width, height].map(Math.round)),
      fill,
      texelsPerMetre,
      bevel: {
        thresholdDegrees: BEVEL_DEGREES,
        segmentsByQuality: QUALITY_LANES.map(bevelSegments),
        ...world.get(level, 'Bevelled'),
      },
      hardEdges,
      materialBorders: slotBorders,
      uvSeams: countSeams(bake, level),
      socketCuts: countSocketCuts(bake, level),
      masks: summariseMasks(bake.store.u8(world.get(level, 'Masked').masks)),
      errorPixels: world.get(level, 'Error').pixels,
      causes: shipped.causes?.uri ?? '',
      distance: switches[index].distance,
      hysteresis: switches[index].hysteresis,
      screenCoverage: switches[index].coverage,
    };
  });
}
