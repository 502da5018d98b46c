// An author's material on the one of URP's shaders that shows most of it.
import type { MapUse } from '../model/pbr.js';
import { toSrgb } from '../texture/color.js';
import type { Properties } from './looks.js';
import { composed, type EngineMap } from './maps.js';
import type { StockLook } from './stock.js';

/** The values of Unity's own enums. */
export const CULL = { off: 0, back: 2 };
export const BLEND = { zero: 0, one: 1, srcAlpha: 5, oneMinusSrcAlpha: 10 };

export interface Setup extends Properties {
  readonly shader: string;
  readonly keywords: readonly string[];
  /** The main map's scale. */
  readonly tiling: number;
}

/** Only the particles' shaders read vertex colours. */
function shaderOf({ pbr: { unlit, clearcoat }, tints }: StockLook): string {
  if (tints) return unlit ? 'Particles/Unlit' : 'Particles/Lit';
  return unlit ? 'Unlit' : clearcoat > 0 ? 'Complex Lit' : 'Lit';
}

function mapsOf(look: StockLook, glows: boolean): Record<string, EngineMap> {
  const { colorMap, normalMap, roughnessMetalMap, occlusionMap, emissionMap, metal, roughness, alphaMode } = look.pbr;
  const base = colorMap && { _BaseMap: look.mapOf(colorMap, alphaMode === 'MASK' ? 'cutout' : 'color') };
  if (look.pbr.unlit) return { ...base };
  const repacked = (use: MapUse, role: string, fill: (from: Float32Array, to: Float32Array) => void): EngineMap => ({
    ...look.mapOf(use, 'data', role),
    pixels: () => composed([use.image], ([from], to) => fill(from, to)),
  });
  return {
    ...base,
    ...(normalMap && { _BumpMap: look.mapOf(normalMap, 'normal') }),
    ...(glows && emissionMap && { _EmissionMap: look.mapOf(emissionMap, 'color') }),
    // With this map, URP takes no notice of the factor for metal.
    ...(roughnessMetalMap && {
      _MetallicGlossMap: repacked(roughnessMetalMap, 'Mask', (from, to) => {
        to[0] = metal * from[2];
        to[3] = 1 - roughness * from[1];
      }),
    }),
    ...(occlusionMap &&
      !look.tints && {
        _OcclusionMap: repacked(occlusionMap, 'Occlusion', (from, to) => to.fill(1).fill(from[0], 0, 3)),
      }),
  };
}

/** URP works its keywords out again from the properties, so the two must agree. */
export function authoredSetup(look: StockLook): Setup {
  const { pbr } = look;
  const shader = shaderOf(look);
  const [blends, clips] = [pbr.alphaMode === 'BLEND', pbr.alphaMode === 'MASK'];
  const keepsShine = pbr.transmission > 0 && !pbr.unlit;
  const glows = !pbr.unlit && pbr.emission.some((factor) => factor > 0);
  const maps = mapsOf(look, glows);
  const keywords = {
    _NORMALMAP: maps._BumpMap,
    _METALLICSPECGLOSSMAP: maps._MetallicGlossMap,
    _OCCLUSIONMAP: maps._OcclusionMap,
    _EMISSION: glows,
    _ALPHATEST_ON: clips,
    _SURFACE_TYPE_TRANSPARENT: blends,
    _ALPHAPREMULTIPLY_ON: keepsShine,
    _CLEARCOAT: shader === 'Complex Lit',
  };
  return {
    shader: `Universal Render Pipeline/${shader}`,
    keywords: Object.entries(keywords).flatMap(([keyword, isOn]) => (isOn ? keyword : [])),
    floats: {
      _Cull: pbr.doubleSided ? CULL.off : CULL.back,
      _SrcBlend: blends && !keepsShine ? BLEND.srcAlpha : BLEND.one,
      _DstBlend: blends ? BLEND.oneMinusSrcAlpha : BLEND.zero,
      _ZWrite: Number(!blends),
      _Surface: Number(blends),
      _BlendModePreserveSpecular: Number(keepsShine),
      _AlphaClip: Number(clips),
      _Cutoff: pbr.alphaCutoff,
      _Metallic: pbr.metal,
      _Smoothness: maps._MetallicGlossMap ? 1 : 1 - pbr.roughness,
      _BumpScale: pbr.normalScale,
      _OcclusionStrength: look.occlusionStrength,
      _ClearCoat: Number(keywords._CLEARCOAT),
      _ClearCoatMask: pbr.clearcoat,
      _ClearCoatSmoothness: 1 - look.clearcoatRoughness,
    },
    // Unity takes a colour as sRGB, unless it is an HDR one.
    vectors: {
      _BaseColor: pbr.color.map((factor, channel) => (channel < 3 ? toSrgb(factor) : factor)),
      _EmissionColor: [...pbr.emission, 1],
    },
    maps,
    tiling: 1,
  };
}
