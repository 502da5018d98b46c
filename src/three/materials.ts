// One package's materials: those of its GLB, with what only our shaders can do added to them.
import { type Material, MeshDepthMaterial, MeshDistanceMaterial, MeshStandardMaterial } from 'three';
import { detailScaleOf } from '../formats/detail.js';
import type { Manifest } from '../formats/manifest.js';
import { HLOD } from '../model/kinds.js';
import { CRISP_PATCH } from './crisp.js';
import { CUTOUT_PATCH, cutSheetPatch } from './cutout.js';
import type { Impostor } from './impostor.js';
import { detailPatch, layersPatch, patternPatch, type Slot } from './layers.js';
import { lightPatch } from './light.js';
import type { PackageMaps } from './maps.js';
import { addMotion, type Motion } from './motion.js';
import { applyPatch, type Patch } from './patch.js';
import { coverBySamples } from './samples.js';
import { SHADOW_PACKING } from './versions.js';

export interface MeshMaterials {
  readonly material: Material;
  /** So that shadows move and fade with the mesh. */
  readonly customDepthMaterial: Material;
  readonly customDistanceMaterial: Material;
}

/** What a slot adds to a material, by the finest level that reads the material's page. */
type Finish = (level: number) => Patch[];

async function finishOf(manifest: Manifest, slot: Slot, maps: PackageMaps): Promise<Finish> {
  const [tiles, detail, causes] = await Promise.all([
    manifest.textureRoute === 'shared' && maps.tiles(slot),
    detailScaleOf(manifest, slot) && maps.single(slot.detailMap),
    Promise.all(manifest.levels.map(({ causes }) => (causes ? maps.causes(causes) : undefined))),
  ]);
  return (level) => {
    if (tiles ? manifest.levels[level].page !== 'tiles' : level > 0 || !detail) return [];
    return [
      patternPatch(manifest, level, slot),
      ...(tiles ? [layersPatch(manifest, slot, tiles, causes[level])] : []),
      ...(detail ? [detailPatch(manifest, slot, detail)] : []),
      ...(!tiles && slot.detailTints ? [CRISP_PATCH] : []),
    ];
  };
}

export class PackageMaterials {
  private readonly cache = new Map<string, MeshMaterials>();
  private readonly finestLevels = new Map<Material, number>();

  /** Drawn in place of the HLOD's cards. */
  impostor?: Impostor;

  private constructor(
    private readonly manifest: Manifest,
    private readonly finishes: readonly Finish[],
    /** By slot: what cuts it on tiles, should its material clip. */
    private readonly cuts: readonly (Patch | undefined)[],
  ) {}

  static async load(manifest: Manifest, maps: PackageMaps): Promise<PackageMaterials> {
    return new PackageMaterials(
      manifest,
      await Promise.all(manifest.slots.map((slot) => finishOf(manifest, slot, maps))),
      await Promise.all(
        manifest.slots.map(async ({ marks, marksArea }) =>
          marks ? cutSheetPatch(await maps.single(marks), marksArea[2]) : undefined,
        ),
      ),
    );
  }

  /** Meshes share materials where they can. One with a vertex animation has its own, since that holds its playhead. */
  forMesh(source: MeshStandardMaterial, meshLevel: number, motion: Motion): MeshMaterials {
    // Levels come finest first, and those that share a material share its page. Tiles go by each level's own atlas.
    const isTiled = this.manifest.levels[meshLevel].page === 'tiles';
    const level = isTiled ? meshLevel : (this.finestLevels.get(source) ?? meshLevel);
    this.finestLevels.set(source, level);
    if (motion.vat) return this.make(source, level, motion);
    const impostor = meshLevel === HLOD ? this.impostor : undefined;
    const key = `${source.uuid} ${impostor ? 'impostor' : level} ${motion.rest.elements}`;
    const materials =
      this.cache.get(key) ??
      impostor?.dress(source, (plain) => this.make(plain, HLOD, motion)) ??
      this.make(source, level, motion);
    this.cache.set(key, materials);
    return materials;
  }

  private make(source: MeshStandardMaterial, level: number, motion: Motion): MeshMaterials {
    const materials = {
      material: this.extend(source, level, motion),
      customDepthMaterial: addMotion(new MeshDepthMaterial({ depthPacking: SHADOW_PACKING }), motion),
      customDistanceMaterial: addMotion(new MeshDistanceMaterial(), motion),
    };
    const cut = source.alphaTest && this.manifest.levels[level].page === 'tiles' && this.cuts[source.userData.slot];
    if (cut) coverBySamples(materials.material);
    if (cut) for (const material of Object.values(materials)) applyPatch(material, cut);
    return materials;
  }

  private extend(source: MeshStandardMaterial, level: number, motion: Motion): Material {
    const { manifest } = this;
    // Cards and baked shells stand for every slot at once.
    const slot: number | undefined = manifest.kept ? undefined : source.userData.slot;
    const material = addMotion(source.clone(), motion);
    if (manifest.maskAttribute === 'COLOR_0') material.vertexColors = false;
    if (
      source.alphaTest &&
      source.map &&
      manifest.levels[level].page === 'painted' &&
      !(level === HLOD && this.impostor)
    ) {
      if (!source.transparent) coverBySamples(material);
      applyPatch(material, CUTOUT_PATCH);
    }
    // An unlit one has nothing for our shaders to add to.
    if (!(source instanceof MeshStandardMaterial)) return material;
    const translucency = manifest.slots[slot ?? 0]?.layers[0]?.translucency ?? 0;
    applyPatch(material, lightPatch(manifest, translucency, motion.ambience));
    const finish = slot === undefined ? [] : this.finishes[slot](level);
    for (const patch of finish) applyPatch(material, patch);
    // The layers say what glows, and the material how brightly.
    if (finish.length && manifest.textureRoute === 'shared') material.emissive.setScalar(1);
    return material;
  }

  dispose(): void {
    this.impostor?.dispose();
    for (const materials of this.cache.values()) for (const material of Object.values(materials)) material.dispose();
  }
}
