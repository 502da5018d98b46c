// A StandardMaterial3D's properties.
import type { MapUse } from '../model/pbr.js';
import { toSrgb } from '../texture/color.js';
import type { EngineMap, MapKind } from './maps.js';
import { isSameSet, type StockLook } from './stock.js';

/** The values of Godot's own enums. */
const TRANSPARENCY = { off: 0, alpha: 1, scissor: 2, depthPrePass: 4 };
const FILTER = { nearest: 2, anisotropic: 5 };
const CHANNEL = { red: 0, green: 1, blue: 2 };
const [CULL_DISABLED, UNSHADED, MULTIPLY] = [2, 0, 1];

const color = ([red, green, blue, alpha = 1]: readonly number[]): string =>
  `Color(${[...[red, green, blue].map(toSrgb), alpha].map((value) => Number(value.toFixed(6))).join(', ')})`;

function transparencyOf({ alphaMode, transmission }: StockLook['pbr']): number {
  if (alphaMode !== 'BLEND') return alphaMode === 'MASK' ? TRANSPARENCY.scissor : TRANSPARENCY.off;
  // Blended leaves and hair are mostly solid, and must hide what lies behind them in the same mesh.
  return transmission ? TRANSPARENCY.alpha : TRANSPARENCY.depthPrePass;
}

export interface Standard {
  readonly values: Readonly<Record<string, number | boolean | string>>;
  readonly maps: Readonly<Record<string, EngineMap>>;
  readonly losses: readonly string[];
}

export function standardMaterial(look: StockLook): Standard {
  const { pbr, sets, tints } = look;
  const [first] = sets;
  const brightness = Math.max(1, ...pbr.emission);
  const glows = pbr.emission.some((factor) => factor > 0);
  const uses: [string, MapUse | undefined, MapKind][] = [
    ['albedo_texture', pbr.colorMap, pbr.alphaMode === 'MASK' ? 'cutout' : 'color'],
    ['normal_texture', pbr.normalMap, 'normal'],
    ['metallic_texture', pbr.roughnessMetalMap, 'data'],
    ['roughness_texture', pbr.roughnessMetalMap, 'data'],
    ['ao_texture', pbr.occlusionMap, 'data'],
    ['emission_texture', glows ? pbr.emissionMap : undefined, 'color'],
  ];
  const wraps = new Set(uses.flatMap(([, use]) => use?.wrap ?? []));
  return {
    values: {
      albedo_color: color(pbr.color),
      metallic: pbr.metal,
      metallic_texture_channel: CHANNEL.blue,
      roughness: pbr.roughness,
      roughness_texture_channel: CHANNEL.green,
      transparency: transparencyOf(pbr),
      texture_filter: first?.nearest ? FILTER.nearest : FILTER.anisotropic,
      texture_repeat: wraps.has('repeat') || wraps.has('mirror'),
      ...(pbr.alphaMode === 'MASK' && { alpha_scissor_threshold: pbr.alphaCutoff }),
      ...(pbr.doubleSided && { cull_mode: CULL_DISABLED }),
      ...(pbr.unlit && { shading_mode: UNSHADED }),
      ...(tints && { vertex_color_use_as_albedo: true, vertex_color_is_srgb: true }),
      ...(pbr.normalMap && { normal_enabled: true, normal_scale: pbr.normalScale }),
      ...(pbr.occlusionMap && {
        ao_enabled: true,
        ao_texture_channel: CHANNEL.red,
        ao_on_uv2: !isSameSet(pbr.occlusionMap, first),
      }),
      ...(glows && {
        emission_enabled: true,
        emission: color(pbr.emission.map((factor) => factor / brightness)),
        emission_energy_multiplier: brightness,
        ...(pbr.emissionMap && { emission_operator: MULTIPLY, emission_on_uv2: !isSameSet(pbr.emissionMap, first) }),
      }),
      ...(pbr.clearcoat > 0 && {
        clearcoat_enabled: true,
        clearcoat: pbr.clearcoat,
        clearcoat_roughness: look.clearcoatRoughness,
      }),
    },
    maps: Object.fromEntries(uses.flatMap(([name, use, kind]) => (use ? [[name, look.mapOf(use, kind)]] : []))),
    losses: wraps.has('mirror') ? ['a map that repeats mirrored repeats plainly'] : [],
  };
}
