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

/** Whether a level's slots share a material, as far as they can. */
export function isMerged(bake: Bake, level: number): boolean {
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

/** What no page can hold. */
const kindOf = ({ transmission, clearcoat, extensions, unlit }: MaterialFactors): string =>
  JSON.stringify([transmission, clearcoat, extensions, unlit]);

/** For each slot, the one whose material it uses at a level. An import's glass or sheen keeps its own even far off. */
export function standInsOf(bake: Bake, level: number): number[] {
  const { slotNames, imported } = designOf(bake);
  if (!isMerged(bake, level)) return [...slotNames.keys()];
  const kinds = slotNames.map((_, slot) => (imported?.hasLook ? kindOf(factorsOfSlot(bake, slot)) : ''));
  return kinds.map((kind) => (kinds.every((other) => other === kind) ? EVERY_SLOT : kinds.indexOf(kind)));
}

/** Gives a level its materials, and a page of its own unless its slots read tiles. */
export function addMaterials(bake: Bake, level: number): void {
  const { slotNames, route, imported } = designOf(bake);
  const isFar = indexOf(bake, level) === HLOD && !imported?.kept && !imported?.repaired().hasBackedSheets;
  const clipped = isClipped(bake, level);
  const slots = slotNames.map((_, slot) => factorsOfSlot(bake, slot));
  const own = route === 'baked' || clipped ? addAtlasPage(bake, level, clipped || slots.some(hasAlpha)) : 0;
  const standIns = standInsOf(bake, level);
  for (const slot of new Set(standIns)) {
    const members = slots.filter((_, other) => standIns[other] === slot);
    const doubleSided = isFar || members.some((member) => member.doubleSided);
    const isCut = !members[0].transmission && (clipped || members.some(hasAlpha));
    const merged: MaterialFactors = imported?.hasLook
      ? {
          ...members[0],
          blended: undefined,
          doubleSided: doubleSided || (clipped && isCut),
          alphaCutoff: isCut ? CARD_CUTOFF : undefined,
        }
      : { doubleSided: doubleSided || clipped, alphaCutoff: clipped ? CARD_CUTOFF : undefined };
    addMaterial(
      bake,
      level,
      own || tilePageOf(bake, slot),
      slot,
      isMerged(bake, level) ? merged : { ...members[0], doubleSided },
    );
  }
}

export const materialEntitiesOf = ({ world }: Bake, level: number): number[] =>
  world.query(['Material'], { childOf: level });
