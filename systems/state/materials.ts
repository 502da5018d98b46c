// Materials as entities. Each belongs to a level, and reads a page.
import { Local } from '../../src/ecs/world.js';
import { HLOD } from '../../src/model/kinds.js';
import type { MaterialFactors } from '../../src/model/model.js';
import { glowOf } from '../../src/texture/source.js';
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

/** Whether it is cut by alpha that we paint. */
const isClipped = (bake: Bake, level: number): boolean =>
  methodOf(bake, level) === 'cards' || bake.world.get(level, 'Level').trim > 0;

/** Whether one material stands for all of a level's slots. */
export function hasOneMaterial(bake: Bake, level: number): boolean {
  const { route, imported } = designOf(bake);
  return isClipped(bake, level) || (route === 'baked' && indexOf(bake, level) >= (imported?.hasLook ? 2 : HLOD));
}

function factorsOfSlot(bake: Bake, slot: number): MaterialFactors {
  const { finish, imported, twoSided = false } = designOf(bake);
  if ('surfaces' in finish) {
    const { transmission, refraction, clearcoat, emissionStrength, twoSided: isSheet = false } = finish.surfaces[slot];
    return { transmission, refraction, emissionStrength, clearcoat, doubleSided: twoSided || isSheet };
  }
  const own = imported?.slots[slot].factors;
  return {
    ...own,
    doubleSided: twoSided || Boolean(own?.doubleSided),
    ...(glowOf(finish) > 1 && { emissionStrength: glowOf(finish) }),
  };
}

const hasAlpha = ({ alphaCutoff, blended }: MaterialFactors): boolean => alphaCutoff !== undefined || Boolean(blended);

/** Gives a level its materials, and a page of its own unless its slots read tiles. */
export function addMaterials(bake: Bake, level: number): void {
  const { slotNames, route, imported } = designOf(bake);
  const isFar = indexOf(bake, level) === HLOD && !imported?.kept;
  const clipped = isClipped(bake, level);
  const slots = slotNames.map((_, slot) => factorsOfSlot(bake, slot));
  const isCut = clipped || slots.some(hasAlpha);
  const own = route === 'baked' || clipped ? addAtlasPage(bake, level, isCut) : 0;
  if (hasOneMaterial(bake, level)) {
    addMaterial(bake, level, own, EVERY_SLOT, {
      doubleSided: clipped || isFar || slots.some(({ doubleSided }) => doubleSided),
      alphaCutoff: isCut ? CARD_CUTOFF : undefined,
      ...(imported && { emissionStrength: slots[0].emissionStrength }),
      ...(slots.every(({ unlit }) => unlit) && { unlit: true }),
    });
    return;
  }
  for (const [slot, factors] of slots.entries())
    addMaterial(bake, level, own || tilePageOf(bake, slot), slot, {
      ...factors,
      doubleSided: isFar || factors.doubleSided,
    });
}

export const materialEntitiesOf = ({ world }: Bake, level: number): number[] =>
  world.query(['Material'], { childOf: level });
