// LOD2 leaves a quarter of its page empty. The HLOD's page moves there, so that a far copy has one material.
import { kernelMemory } from '../../src/kernels/memory.js';
import { HLOD } from '../../src/model/kinds.js';
import type { MaterialFactors } from '../../src/model/model.js';
import { pasteMap } from '../../src/texture/page.js';
import type { Bake } from './bake.js';
import { levelAt } from './levels.js';
import { borrowMaterials, Factors, factorsAt, materialEntitiesOf } from './materials.js';
import { atlasPageOf, atlasTargets } from './pages.js';

function moveMaps({ world }: Bake, from: number, to: number, [small, large]: readonly number[]): void {
  const [source, target] = [from, to].map((page) => world.get(page, 'Painted'));
  const [own, other] = [from, to].map((page) => world.get(page, 'Atlas').colorChannels);
  const colorChannels = Math.max(own, other);
  const baseColor =
    colorChannels > other ? kernelMemory().u8(large * large * colorChannels + 1).byteOffset : target.baseColor;
  const color = { address: baseColor, size: large, channels: colorChannels };
  if (colorChannels > other) pasteMap({ address: target.baseColor, size: large, channels: other }, color, 0);
  pasteMap({ address: source.baseColor, size: small, channels: own }, color, large / 2);
  for (const role of ['normal', 'orm', 'emission', 'anisotropy'] as const) {
    if (target[role])
      pasteMap(
        { address: source[role], size: small, channels: 3 },
        { address: target[role], size: large, channels: 3 },
        large / 2,
      );
  }
  world.set(to, 'Atlas', { colorChannels });
  world.set(to, 'Painted', { baseColor });
}

function moveLayout({ world, store }: Bake, level: number, [small, large]: readonly number[]): void {
  const { uvs, fill } = world.get(level, 'Packed');
  const moved = store.f32(store.put(store.f32(uvs)));
  for (let at = 0; at < moved.length; at++) moved[at] = 0.5 + (moved[at] * small) / large;
  world.set(level, 'Packed', {
    uvs: store.put(moved),
    pageSize: large,
    fill: (fill * small * small) / (large * large),
  });
  for (const island of world.query(['Island'], { childOf: level })) {
    const { x, y } = world.get(island, 'Island');
    world.set(island, 'Island', { x: x + large / 2, y: y + large / 2 });
  }
}

/** So that an HLOD is judged with the material that it is going to share. */
export function takeSidesOfLod2(bake: Bake, hlod: number): void {
  const { world } = bake;
  const lod2 = levelAt(bake, 2);
  if (!atlasTargets(bake, lod2).sparesQuarter) return;
  const near = factorsAt(bake, lod2);
  materialEntitiesOf(bake, hlod).forEach((material, at) => {
    if (near[at].doubleSided) world.attach(material, Factors, { ...world.read(material, Factors), doubleSided: true });
  });
}

/** Gives both levels materials that clip and have two sides if either's did, unless one then looks worse. */
function shareMaterials(bake: Bake, lod2: number, hlod: number, looksAsGood: (level: number) => boolean): void {
  const { world } = bake;
  const materials = [lod2, hlod].map((level) => materialEntitiesOf(bake, level));
  const own = [lod2, hlod].map((level) => factorsAt(bake, level));
  const merged = own[0].map((near, at) => {
    const { doubleSided, alphaCutoff = near.alphaCutoff } = own[1][at];
    return { ...near, doubleSided: near.doubleSided || doubleSided, alphaCutoff };
  });
  const give = (side: number, factors: readonly MaterialFactors[]): void => {
    for (const [at, material] of materials[side].entries()) world.attach(material, Factors, factors[at]);
  };
  // The back of an inner wall may reach through the outer one.
  const isAlike = [lod2, hlod].every((level, side) => {
    give(side, merged);
    return own[side].every(({ doubleSided }, at) => doubleSided === merged[at].doubleSided) || looksAsGood(level);
  });
  if (isAlike) borrowMaterials(bake, hlod, lod2);
  else for (const side of own.keys()) give(side, own[side]);
}

/** Where the HLOD's islands needed more than the quarter, it keeps its own page. */
export function shareFarPage(bake: Bake, looksAsGood: (level: number) => boolean): void {
  const { world } = bake;
  const [lod2, hlod] = [levelAt(bake, 2), levelAt(bake, HLOD)];
  const sizes = [hlod, lod2].map((level) => world.get(level, 'Packed').pageSize);
  if (!atlasTargets(bake, lod2).sparesQuarter || 2 * sizes[0] > sizes[1]) return;
  shareMaterials(bake, lod2, hlod, looksAsGood);
  const [from, to] = [hlod, lod2].map((level) => atlasPageOf(bake, level));
  moveMaps(bake, from, to, sizes);
  moveLayout(bake, hlod, sizes);
  for (const material of materialEntitiesOf(bake, hlod)) world.set(material, 'Material', { page: to });
  world.remove(from, 'Atlas');
  world.remove(from, 'Painted');
}
