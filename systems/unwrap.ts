import { type DecalOptions, decalZooms } from '../src/geometry/atlas/decals.js';
import { unwrap as unwrapMesh } from '../src/geometry/atlas/unwrap.js';
import { copyCounts } from '../src/geometry/copies.js';
import { surfaceArea } from '../src/geometry/measure.js';
import { stretchLimit } from '../src/standard/rules.js';
import { type Bake, designOf } from './state/bake.js';
import { copiesOf, indexOf, levelsNeeding, meshOf } from './state/levels.js';
import { atlasTargets } from './state/pages.js';

const USUAL_FILL = 0.5;
/** On a smaller page, the least islands take all the leave that the standard gives. */
const LEAST_PAGE_FOR_DECALS = 512;

/** The painters' sheets that a level's page is painted from. */
function sheetsAt(bake: Bake, level: number): DecalOptions['sheets'] {
  const { finish, route } = designOf(bake);
  if (indexOf(bake, level) > 0 || route !== 'baked' || !('surfaces' in finish)) return [];
  return finish.surfaces.map(({ painter }) => {
    return painter && { area: painter.area, pixelsPerMetre: painter.pixels[0] / (painter.area[2] - painter.area[0]) };
  });
}

export function unwrap(bake: Bake): void {
  const { world, store, scratch } = bake;
  for (const level of levelsNeeding(bake, ['Smoothed', 'Shipped'], 'Unwrapped')) {
    const mesh = meshOf(bake, level);
    const { texelsPerMetre: wanted, maxPageSize } = atlasTargets(bake, level);
    const most = maxPageSize * Math.sqrt(USUAL_FILL / surfaceArea(mesh, scratch));
    const texelsPerMetre = Math.min(wanted, most);
    const sheets = maxPageSize < LEAST_PAGE_FOR_DECALS ? [] : sheetsAt(bake, level);
    const zooms = decalZooms(mesh, { sheets, copies: copyCounts(copiesOf(bake, level)), texelsPerMetre }, scratch);
    const options = { stretchLimit: bake.settings.stretch * stretchLimit(indexOf(bake, level)), texelsPerMetre, zooms };
    const { uvs, islands, islandCount } = unwrapMesh(mesh, options, scratch);
    world.set(level, 'Unwrapped', {
      uvs: store.put(uvs),
      islands: store.put(islands),
      islandCount,
      hasDecals: Number(Boolean(zooms)),
    });
  }
}
