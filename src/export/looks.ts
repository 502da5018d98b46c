// What each material asks of our shaders. The property names are those of engines/surface.hlsl and its two hosts.
import { detailScaleOf } from '../formats/detail.js';
import { layerVectors } from '../formats/layer-vectors.js';
import type { Manifest } from '../formats/manifest.js';
import { once } from '../formats/once.js';
import { InputError } from '../io/errors.js';
import { shortHash } from '../io/hashes.js';
import type { Image, Material, Model, PageMaterial, VertexAnimation } from '../model/model.js';
import { isGlass, isOnPage, materialsOf } from '../model/walk.js';
import { safeName } from '../standard/rules.js';
import { impostorProperties } from './impostor.js';
import { asItIs, type EngineMap, mraoMap, type SharedImages, tileMaps, vatMap } from './maps.js';
import { isStock, type StockLimits, type StockLook, stockLooks } from './stock.js';

/** As many tiles as the widest texture holds. */
const MAX_LAYERS = 32;
/** It goes into a file's name. */
const MAX_SLOT_LABEL = 100;

export type Feature = 'layers' | 'detail' | 'vat' | 'cutout' | 'glass' | 'coat' | 'two_sided' | 'impostor';
type Slot = Manifest['slots'][number];

export interface Properties {
  readonly floats: Readonly<Record<string, number>>;
  /** Four numbers each. */
  readonly vectors: Readonly<Record<string, readonly number[]>>;
  readonly maps: Readonly<Record<string, EngineMap>>;
}

interface Traits extends Properties {
  readonly features: readonly Feature[];
  /** Five vectors for each layer. */
  readonly layers: readonly number[];
}

export interface Look extends Traits {
  /** `MAT_*`, and unlike that of any other look in any package. */
  readonly name: string;
  /** It holds nothing of one asset, and its name holds a hash of all that it does hold. */
  readonly isShared: boolean;
  readonly source: PageMaterial;
}

/** By level, the look of each of its materials. */
export type Looks = readonly ReadonlyMap<Material, Look | StockLook>[];

export const isOurs = (look: Look | StockLook): look is Look => 'features' in look;

const merged = (parts: readonly Partial<Traits>[]): Traits => ({
  features: parts.flatMap(({ features = [] }) => features),
  layers: parts.flatMap(({ layers = [] }) => layers),
  floats: Object.assign({}, ...parts.map(({ floats }) => floats)),
  vectors: Object.assign({}, ...parts.map(({ vectors }) => vectors)),
  maps: Object.assign({}, ...parts.map(({ maps }) => maps)),
});

export const pageMaps = (material: PageMaterial): Record<string, EngineMap> => ({
  _BaseMap: asItIs(material.baseColor, material.alphaCutoff === undefined ? 'color' : 'cutout'),
  _BumpMap: asItIs(material.normal, 'normal'),
  ...(material.emission && { _EmissionMap: asItIs(material.emission, 'color') }),
});

function common({ surface, alphaIsThickness, slots, sway }: Manifest, material: PageMaterial): Partial<Traits> {
  const { alphaCutoff, transmission = 0, clearcoat = 0, doubleSided, slot = 0 } = material;
  const has = { cutout: alphaCutoff !== undefined, glass: isGlass(material), coat: clearcoat, two_sided: doubleSided };
  return {
    features: (['cutout', 'glass', 'coat', 'two_sided'] as const).filter((feature) => has[feature]),
    floats: {
      _Cutoff: alphaCutoff ?? 0,
      _Transmission: transmission,
      _Coat: clearcoat,
      _Brightness: material.emissionStrength ?? 1,
      _Translucency: slots[slot].layers[0]?.translucency ?? 0,
      _Pulses: Number(surface === 'organic'),
      _HasThickness: Number(alphaIsThickness),
      _Sways: Number(sway > 0),
    },
  };
}

function layered({ surface }: Manifest, slot: Slot, causes: Image | undefined, shared: SharedImages): Partial<Traits> {
  const { length } = slot.layers;
  if (length > MAX_LAYERS)
    throw new InputError(`${slot.surface} has ${length} layers, and an engine blends at most ${MAX_LAYERS}`);
  const { colors, finishes } = tileMaps(slot, shared);
  const [u0, v0, u1, v1] = slot.marksArea;
  return {
    features: ['layers'],
    layers: slot.layers.flatMap(layerVectors),
    floats: {
      _LayerCount: length,
      _Weathers: Number(surface !== 'organic' && !causes),
      _HasCauses: Number(Boolean(causes)),
      _MarksDepth: slot.marksDepth,
    },
    vectors: { _MarksArea: slot.marks ? [u0, v0, 1 / (u1 - u0), 1 / (v1 - v0)] : [0, 0, 0, 0] },
    maps: {
      _Colors: colors,
      _Finishes: finishes,
      ...(slot.marks && { _Marks: asItIs(shared(slot.marks), 'fine') }),
      ...(causes && { _Causes: { ...asItIs(causes, 'fine'), isShared: false } }),
    },
  };
}

function detailed(manifest: Manifest, slot: Slot, shared: SharedImages): Partial<Traits> {
  const scale = detailScaleOf(manifest, slot);
  if (!scale) return {};
  const map = asItIs(shared(slot.detailMap), 'fine');
  return {
    features: ['detail'],
    vectors: { _DetailScale: scale },
    // The same picture may be a stock material's normal map, which an engine stores in another way.
    maps: { _Detail: { ...map, name: `${map.name}_Detail` } },
  };
}

function animated({ clips: [first] }: Manifest, vat: VertexAnimation): Partial<Traits> {
  return {
    features: ['vat'],
    vectors: {
      _VatLayout: [vat.high.width, vat.high.height, vat.rowsPerFrame, 0],
      _VatMin: [...vat.min, 0],
      _VatMax: [...vat.max, 0],
      _Loop: [first.firstFrame, first.frames, 1 / first.seconds, 0.3],
    },
    maps: { _Vat: vatMap(vat) },
  };
}

function lookOf(model: Model, manifest: Manifest, level: number, source: PageMaterial, shared: SharedImages): Look {
  const { vat, impostor, causes } = model.levels[level];
  if (impostor) {
    const traits = merged([common(manifest, source), impostorProperties(impostor)]);
    const name = safeName(`MAT_${model.id}_Impostor`);
    return { ...traits, features: ['impostor', 'two_sided'], source, name, isShared: false };
  }
  // Cards and baked shells stand for every slot at once.
  const slot = source.slot === undefined ? undefined : manifest.slots[source.slot];
  const tiled = source.page === 'tiles' ? slot : undefined;
  const traits = merged([
    common(manifest, source),
    tiled ? layered(manifest, tiled, causes, shared) : { maps: { ...pageMaps(source), _Mrao: mraoMap(source) } },
    slot && (tiled || level === 0) ? detailed(manifest, slot, shared) : {},
    vat ? animated(manifest, vat) : {},
  ]);
  if (tiled && !vat && !causes) {
    const name = `MAT_${safeName(tiled.surface)}_${shortHash(traits)}`;
    return { ...traits, source, name, isShared: true };
  }
  const label = slot ? `${source.slot}_${slot.name.slice(0, MAX_SLOT_LABEL)}_` : '';
  const name = safeName(`MAT_${model.id}_${label}${manifest.levels[level].name}`);
  return { ...traits, source, name, isShared: false };
}

export function looksOf(model: Model, manifest: Manifest, shared: SharedImages, limits: StockLimits): Looks {
  const stock = stockLooks(model, limits);
  // Levels that share a material share the finest one's look, but causes, a vertex animation or an impostor are one level's own.
  const sharing = once((material: PageMaterial) => {
    const finest = model.levels.findIndex(
      (level) => !(level.vat || level.causes) && materialsOf(level).includes(material),
    );
    return lookOf(model, manifest, finest, material, shared);
  });
  const anyLook = (material: Material, level: number): Look | StockLook => {
    if (!isOnPage(material) || isStock(model, material)) return stock(material);
    const { vat, impostor, causes } = model.levels[level];
    return vat || impostor || causes ? lookOf(model, manifest, level, material, shared) : sharing(material);
  };
  return model.levels.map(
    (level, index) => new Map(materialsOf(level).map((material) => [material, anyLook(material, index)])),
  );
}
