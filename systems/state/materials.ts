// Materials as entities. Each belongs to a level, and reads a page.
import { Local } from '../../src/ecs/world.js';
import { HLOD } from '../../src/model/kinds.js';
import type { MaterialFactors } from '../../src/model/model.js';
import { type Bake, designOf } from './bake.js';
import { indexOf, methodOf } from './levels.js';
import { addAtlasPage, tilePageOf } from './pages.js';

/** In place of a slot: the material serves them all. */
export const EVERY_SLOT = -1;
const CARD_CUTOFF = 0.5;

export const Factors = new Local<MaterialFactors>('material factors');

function addMaterial({ world }: Bake, level: number, page: number, slot: number, factors: MaterialFactors): void {
  const material = world.spawn('material', level);
  world.set(material, 'Material', { page, slot });
  world.attach(material, Factors, factors);
}

/** Gives a level its materials, and a page of its own unless its slots read tiles. */
export function addMaterials(bake: Bake, level: number): void {
  const { slotNames, finish, route, imported } = designOf(bake);
  const isFar = indexOf(bake, level) === HLOD;
  const isCards = methodOf(bake, level) === 'cards';
  const own = route === 'baked' || isCards ? addAtlasPage(bake, level, isCards) : 0;
  if (own && (isFar || isCards)) {
    addMaterial(bake, level, own, EVERY_SLOT, { doubleSided: true, alphaCutoff: isCards ? CARD_CUTOFF : undefined });
    return;
  }
  for (const slot of slotNames.keys()) {
    const surface = 'surfaces' in finish ? finish.surfaces[slot] : undefined;
    const { transmission, refraction, clearcoat, emissionStrength } = surface ?? {};
    const doubleSided = isFar || Boolean(imported?.twoSided || surface?.twoSided);
    const factors = { transmission, refraction, emissionStrength, clearcoat, doubleSided };
    addMaterial(bake, level, own || tilePageOf(bake, slot), slot, factors);
  }
}

export const materialEntitiesOf = ({ world }: Bake, level: number): number[] =>
  world.query(['Material'], { childOf: level });
