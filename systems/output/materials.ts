// Material and page entities, as the model holds them.
import { Local } from '../../src/ecs/world.js';
import { once } from '../../src/formats/once.js';
import { kernelMemory } from '../../src/kernels/memory.js';
import type { Image, Page, PageMaterial } from '../../src/model/model.js';
import { safeName } from '../../src/standard/rules.js';
import { cutMap, layerMaps } from '../../src/texture/shared.js';
import { type Bake, designOf } from '../state/bake.js';
import { indexOf } from '../state/levels.js';
import { EVERY_SLOT, Factors, lenderOf, materialEntitiesOf, standInsOf } from '../state/materials.js';

/** A page's maps, and for tiles, a label that says what they are. */
type PageReader = (page: number) => Page & { readonly label?: string };

function paintedPage({ world, recipe }: Bake, page: number): Page {
  const { level, colorChannels } = world.get(page, 'Atlas');
  const size = world.get(level, 'Packed').pageSize;
  const { baseColor, normal, orm, emission, anisotropy } = world.get(page, 'Painted');
  const image = (role: string, address: number, channels: 3 | 4 = 3): Image => ({
    name: `TX_${recipe.id}_${world.nameOf(page)}_${role}`,
    width: size,
    height: size,
    channels,
    pixels: new Uint8Array(kernelMemory().buffer, address, size * size * channels),
  });
  return {
    page: 'painted',
    baseColor: image('BaseColor', baseColor, colorChannels === 4 ? 4 : 3),
    normal: image('Normal', normal),
    orm: image('ORM', orm),
    emission: emission ? image('Emission', emission) : undefined,
    ...(anisotropy > 0 && { anisotropy: image('Anisotropy', anisotropy) }),
  };
}

export function causesOf({ world, store, recipe }: Bake, level: number): Image {
  const { pixels, size } = world.get(level, 'Causes');
  const name = `TX_${recipe.id}_${world.nameOf(level)}_Causes`;
  return { name, uri: `causes/${name}.png`, width: size, height: size, channels: 3, pixels: store.u8(pixels) };
}

const Read = new Local<Page>('maps');

/** The same images for as long as they lie in one place, so that no trial of a level makes their mips again. */
function lastingPage(bake: Bake, page: number): Page {
  const { world } = bake;
  const known = world.holds(page, Read) ? world.read(page, Read) : undefined;
  const now = paintedPage(bake, page);
  const isSame = (role: 'baseColor' | 'normal' | 'orm'): boolean =>
    known?.[role].pixels.byteOffset === now[role].pixels.byteOffset;
  if (!(isSame('baseColor') && isSame('normal') && isSame('orm'))) world.attach(page, Read, now);
  return world.read(page, Read);
}

/** Labelled for its maps and not for the asset, so that an engine keeps one material for a whole batch. */
function tilePage(bake: Bake, page: number): ReturnType<PageReader> {
  const { finish } = designOf(bake);
  if (!('surfaces' in finish)) throw new Error('only a surface has tiles');
  const { name, layers, painter } = finish.surfaces[bake.world.get(page, 'Tiles').slot];
  const { normal, orm, emission, ...tiles } = layerMaps(layers[0], bake.recipe.palette);
  const baseColor = painter?.cuts ? cutMap(layers[0], painter, bake.recipe.palette) : tiles.baseColor;
  return {
    page: 'tiles',
    baseColor: baseColor.image,
    normal: normal.image,
    orm: orm.image,
    emission: emission?.image,
    uvScale: 1 / (painter?.cuts ? painter.area[2] : layers[0].metres),
    label: `${safeName(name)}_${baseColor.name.slice(-8)}`,
  };
}

/** A name that is empty, or that differs from another only in letters that a name may not have, gets its slot's number. */
function slotLabel(slotNames: readonly string[], slot: number): string {
  const labels = slotNames.map((name) => safeName(name).replace(/^MAT_/, ''));
  return labels[slot] && labels.indexOf(labels[slot]) === slot ? labels[slot] : `${labels[slot]}_${slot}`;
}

function ownMaterials(bake: Bake, level: number, readPage: PageReader): PageMaterial[] {
  const { world, recipe } = bake;
  const { slotNames, imported } = designOf(bake);
  const [index, levelName] = [indexOf(bake, level), world.nameOf(level)];
  return materialEntitiesOf(bake, level).map((material): PageMaterial => {
    const { page, slot } = world.get(material, 'Material');
    const { label, ...maps } = readPage(page);
    const common = { ...maps, ...world.read(material, Factors) };
    if (slot === EVERY_SLOT) return { ...common, name: `MAT_${recipe.id}_${levelName}` };
    if (imported?.kept) return { ...common, slot, name: slotNames[slot] };
    return { ...common, slot, name: `MAT_${label ?? slotLabel(slotNames, slot)}${index > 0 ? `_${levelName}` : ''}` };
  });
}

/** Gives a level's material for each slot. */
export type MaterialReader = (level: number) => PageMaterial[];

/** Reads each page and material once, so that the levels which share one hold the same object. */
export function materialReader(bake: Bake): MaterialReader {
  const readPage = once((page: number) => (bake.world.has(page, 'Tiles') ? tilePage : lastingPage)(bake, page));
  const own = once((level: number) => ownMaterials(bake, level, readPage));
  return (level) => {
    const lender = lenderOf(bake, level);
    return standInsOf(bake, lender).map(
      (slot) => own(lender).find((material) => (material.slot ?? EVERY_SLOT) === slot) as PageMaterial,
    );
  };
}
