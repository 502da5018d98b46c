// The slots of the levels that we paint for an import, and what their materials keep of the author's.
import { mapTextures } from '../model/authored.js';
import type { Material, MaterialFactors } from '../model/model.js';
import { extensionFactor, type Pbr, pbrOf } from '../model/pbr.js';

export interface ImportSlot {
  readonly name: string;
  readonly factors: MaterialFactors;
}

export interface Slots {
  readonly slots: readonly ImportSlot[];
  readonly slotOf: ReadonlyMap<Material, number>;
}

/** Materials of two kinds cannot share a slot. */
const kindOf = ({ transmission, alphaMode }: Pbr): string => (transmission > 0 ? 'glass' : alphaMode);

function refractionOf(material: Material): MaterialFactors['refraction'] {
  const thickness = material.page === 'authored' && extensionFactor(material, 'volume', 'thicknessFactor');
  if (!thickness) return undefined;
  const volume = material.definition.extensions?.KHR_materials_volume as {
    attenuationColor?: [number, number, number];
  };
  return {
    ior: extensionFactor(material, 'ior', 'ior') ?? 1.5,
    thickness,
    attenuationColor: volume.attenuationColor ?? [1, 1, 1],
    attenuationDistance: extensionFactor(material, 'volume', 'attenuationDistance') ?? Infinity,
  };
}

/** These are painted into the page, or are factors of ours. */
const READ_EXTENSIONS = /_(anisotropy|emissive_strength|transmission|unlit|volume)$/;

function extensionsOf(material: Material): Pick<MaterialFactors, 'extensions'> {
  const all = material.page === 'authored' ? mapTextures(material.definition, () => undefined).extensions : undefined;
  const others = Object.entries(all ?? {}).filter(([name]) => !READ_EXTENSIONS.test(name));
  return others.length ? { extensions: Object.fromEntries(others) } : {};
}

function factorsOf(members: readonly Material[]): MaterialFactors {
  const all = members.map(pbrOf);
  const [{ transmission, alphaMode, clearcoat }] = all;
  return {
    doubleSided: all.some(({ doubleSided }) => doubleSided),
    ...(alphaMode === 'MASK' && { alphaCutoff: 0.5 }),
    ...(alphaMode === 'BLEND' && { blended: true }),
    ...(all.every(({ unlit }) => unlit) && { unlit: true }),
    ...(transmission > 0 && { transmission, refraction: refractionOf(members[0]) }),
    ...(clearcoat > 0 && { clearcoat }),
    ...extensionsOf(members[0]),
  };
}

/**
 * A slot for each material, in the file's order, while there are no more than `most`. Past that, those of one kind
 * share the last. Glass and cut-outs have one each beyond `most`. With `isRepainted`, all are of one kind.
 */
export function assignSlots(materials: readonly Material[], most: number, isRepainted: boolean): Slots {
  const kinds = materials.map((material) => (isRepainted ? 'OPAQUE' : kindOf(pbrOf(material))));
  const roomFor = (kind: string): number =>
    materials.length <= most ? most : kind === 'OPAQUE' ? most - Number(kinds.includes('BLEND')) : 1;
  const groups: { kind: string; members: Material[] }[] = [];
  const slotOf = new Map<Material, number>();
  materials.forEach((material, at) => {
    const alike = groups.filter(({ kind }) => kind === kinds[at]);
    const group =
      alike.length < roomFor(kinds[at])
        ? groups[groups.push({ kind: kinds[at], members: [] }) - 1]
        : alike[alike.length - 1];
    group.members.push(material);
    slotOf.set(material, groups.indexOf(group));
  });
  const slots = groups.map(({ members }, at) => ({
    name: members[0].name || `material${at}`,
    factors: factorsOf(members),
  }));
  return { slots, slotOf };
}
