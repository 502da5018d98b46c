// Materials as entities. Each belongs to a level, and reads a page.
import { Local } from '../../src/ecs/world.js';
import { facePlanes } from '../../src/geometry/measure.js';
import { TAG_SLOT, TAG_STRIDE, triangleCountOf } from '../../src/geometry/mesh.js';
import { HLOD } from '../../src/model/kinds.js';
import type { MaterialFactors } from '../../src/model/model.js';
import { glowOf } from '../../src/texture/source.js';
import { type Bake, designOf } from './bake.js';
import { drawnMeshOf, indexOf, levelAt, methodOf } from './levels.js';
import { addAtlasPage, tilePageOf } from './pages.js';

/** In place of a slot: the material serves them all. */
export const EVERY_SLOT = -1;
const CARD_CUTOFF = 0.5;
/** Glass on less of the surface than this is painted into a far page, and costs no draw. */
const FAR_GLASS_SHARE = 0.05;

export const Factors = new Local<MaterialFactors>('material factors');

function addMaterial({ world }: Bake, level: number, page: number, slot: number, factors: MaterialFactors): void {
  const material = world.spawn('material', level);
  world.set(material, 'Material', { page, slot });
  world.attach(material, Factors, factors);
}

/** Whether it is cut by alpha that we paint. */
export const isClipped = (bake: Bake, level: number): boolean =>
  methodOf(bake, level) === 'cards' || bake.world.get(level, 'Level').trim > 0;

/** Whether a level's slots share a material, as far as they can. On tiles, or with an import's own look, LOD1 keeps them. */
export function isMerged(bake: Bake, level: number): boolean {
  const { route, imported } = designOf(bake);
  if (isClipped(bake, level) || bake.world.has(level, 'Untiled')) return true;
  return indexOf(bake, level) >= (imported?.hasLook || route === 'shared' ? 2 : 1);
}

function factorsOfSlot(bake: Bake, slot: number): MaterialFactors {
  const { finish, imported, twoSided = false } = designOf(bake);
  if ('surfaces' in finish) {
    const { transmission, refraction, clearcoat, emissionStrength, twoSided: isSheet = false } = finish.surfaces[slot];
    const cut = finish.surfaces[slot].painter?.cuts && { doubleSided: true, alphaCutoff: CARD_CUTOFF };
    return { transmission, refraction, emissionStrength, clearcoat, doubleSided: twoSided || isSheet, ...cut };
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

/** On LOD0, by slot: its share of the surface as that is drawn. */
const SlotShares = new Local<readonly number[]>('slot shares');

function shareOfSlot(bake: Bake, slot: number): number {
  const { world, scratch } = bake;
  const lod0 = levelAt(bake, 0);
  if (!world.holds(lod0, SlotShares)) {
    const mark = scratch.mark();
    const whole = drawnMeshOf(bake, lod0);
    const faces = facePlanes(whole, scratch);
    const areas = scratch.f64(designOf(bake).slotNames.length);
    for (let triangle = 0; triangle < triangleCountOf(whole); triangle++)
      areas[whole.tags[triangle * TAG_STRIDE + TAG_SLOT]] += faces[triangle * 4 + 3];
    const total = areas.reduce((sum, area) => sum + area, 0);
    world.attach(
      lod0,
      SlotShares,
      Array.from(areas, (area) => area / total),
    );
    scratch.release(mark);
  }
  return world.read(lod0, SlotShares)[slot];
}

/** For each slot, the one whose material it uses at a level. Glass that shows from afar keeps its own, as does an import's sheen. */
export function standInsOf(bake: Bake, level: number): number[] {
  const { slotNames, imported } = designOf(bake);
  if (!isMerged(bake, level)) return [...slotNames.keys()];
  const slots = slotNames.map((_, slot) => factorsOfSlot(bake, slot));
  if (!imported?.hasLook)
    return slots.map(({ transmission }, slot) =>
      transmission && (indexOf(bake, level) < 2 || shareOfSlot(bake, slot) > FAR_GLASS_SHARE) ? slot : EVERY_SLOT,
    );
  const kinds = slots.map(kindOf);
  return kinds.map((kind) => (kinds.every((other) => other === kind) ? EVERY_SLOT : kinds.indexOf(kind)));
}

/** What one material can keep of several of our surfaces: room for the brightest glow. */
function mergedSurfaces(members: readonly MaterialFactors[], clipped: boolean): MaterialFactors {
  const isCut = clipped || members.some(hasAlpha);
  const emissionStrength = Math.max(...members.map((member) => member.emissionStrength ?? 0)) || undefined;
  const doubleSided = members.some((member) => member.doubleSided) || isCut;
  return { emissionStrength, doubleSided, alphaCutoff: isCut ? CARD_CUTOFF : undefined };
}

function mergedLooks(members: readonly MaterialFactors[], clipped: boolean, isOpen: boolean): MaterialFactors {
  const isCut = !members[0].transmission && (clipped || members.some(hasAlpha));
  return {
    ...members[0],
    blended: undefined,
    doubleSided: isOpen || members.some((member) => member.doubleSided) || (clipped && isCut),
    alphaCutoff: isCut ? CARD_CUTOFF : undefined,
  };
}

export function borrowMaterials({ world }: Bake, level: number, lender: number): void {
  world.set(level, 'Borrows', { level: lender });
}

/** The level whose materials and page it reads, which may be itself. */
export const lenderOf = ({ world }: Bake, level: number): number =>
  world.has(level, 'Borrows') ? world.get(level, 'Borrows').level : level;

/** Gives a level its materials, and a page of its own unless its slots read tiles. */
export function addMaterials(bake: Bake, level: number): void {
  const { slotNames, route, imported } = designOf(bake);
  const [merges, clipped, index] = [isMerged(bake, level), isClipped(bake, level), indexOf(bake, level)];
  const isPainted = route === 'baked' || merges || bake.world.has(level, 'StandIn');
  if (!isPainted && index > 0) {
    borrowMaterials(bake, level, levelAt(bake, 0));
    return;
  }
  const isOpen = index === HLOD && !imported?.kept && !imported?.repaired().hasBackedSheets;
  const slots = slotNames.map((_, slot) => factorsOfSlot(bake, slot));
  const own = isPainted ? addAtlasPage(bake, level, clipped || slots.some(hasAlpha)) : 0;
  const standIns = standInsOf(bake, level);
  for (const slot of new Set(standIns)) {
    const members = slots.filter((_, other) => standIns[other] === slot);
    const ours = (): MaterialFactors =>
      slot === EVERY_SLOT
        ? { ...mergedSurfaces(members, clipped), ...(clipped && index === 1 && { noMips: true }) }
        : members[0];
    const factors = merges && imported?.hasLook ? mergedLooks(members, clipped, isOpen) : ours();
    addMaterial(bake, level, own || tilePageOf(bake, slot), slot, factors);
  }
}

export const materialEntitiesOf = ({ world }: Bake, level: number): number[] =>
  world.query(['Material'], { childOf: level });

export const factorsAt = (bake: Bake, level: number): MaterialFactors[] =>
  materialEntitiesOf(bake, level).map((material) => bake.world.read(material, Factors));
