// three's side of src/shader/: the uniforms, maps and varyings that the layer blend and the detail map read.
import { type DataArrayTexture, Matrix3, Matrix4, Quaternion, Vector3, Vector4 } from 'three';
import { detailScaleOf } from '../formats/detail.js';
import { layerVectors, VECTORS_PER_LAYER } from '../formats/layer-vectors.js';
import type { Manifest } from '../formats/manifest.js';
import { asGlsl } from '../shader/language.js';
import { LAYERS } from '../shader/layers.js';
import { DETAIL, PATTERN } from '../shader/pattern.js';
import type { Patch } from './patch.js';
import { diffuseLeftBy } from './versions.js';

export type Slot = Manifest['slots'][number];

export interface Tiles {
  /** A slice for each layer: colour, and breakup in alpha. */
  readonly colors: DataArrayTexture;
  /** The normal's x and y, roughness and metal. */
  readonly finishes: DataArrayTexture;
  readonly marks?: DataArrayTexture;
}

/** Room for layers grows in steps of this, so that nearly all surfaces share one program. */
const LAYER_STEP = 12;

const VARYINGS = /* glsl */ `
varying vec4 vMkUv;
varying vec4 vMkFacing;
varying vec4 vMkPattern;
varying vec4 vMkBroad;`;

const VERTEX = {
  common: /* glsl */ `${VARYINGS}
#ifndef USE_UV1
  attribute vec2 uv1;
#endif
attribute float _growth;
uniform mat3 mkPatternTurn;
uniform vec3 mkPatternOffset;
uniform float mkPatchMetres;
uniform float mkMetresPerPage;`,
  // A part with no coordinates of its own has its atlas in their place, scaled to metres.
  begin_vertex: /* glsl */ `
vec3 mkPoint = ( mkRest * vec4( position, 1.0 ) ).xyz;
vec3 mkNormal = normalize( mat3( mkRest ) * normal );
vMkUv = vec4( uv, uv1 );
vMkFacing = vec4( mkPatternTurn * mkNormal, step( 1e-5 * mkMetresPerPage, distance( uv, uv1 * mkMetresPerPage ) ) );
vMkPattern = vec4( mkPatternTurn * mkPoint + mkPatternOffset, _growth );
vMkBroad = vec4( mkPoint / mkPatchMetres + mkPatternOffset, mkNormal.y );`,
};

function vertexUniforms({ levels }: Manifest, level: number, slot: Slot): Patch['uniforms'] {
  const turn = new Matrix4().makeRotationFromQuaternion(new Quaternion(...slot.patternRotation).invert());
  return {
    mkPatternTurn: { value: new Matrix3().setFromMatrix4(turn) },
    mkPatternOffset: { value: new Vector3(...slot.patternOffset) },
    mkPatchMetres: { value: slot.patchMetres || 1 },
    mkMetresPerPage: { value: levels[level].atlasSize / levels[level].texelsPerMetre },
  };
}

const layersHost = (room: number): string => /* glsl */ `
uniform highp sampler2DArray _Colors;
uniform highp sampler2DArray _Finishes;
uniform highp sampler2DArray _Marks;
uniform highp sampler2DArray _Causes;
uniform float _HasCauses;
uniform vec4 _MarksArea;
uniform float _MarksDepth;
uniform float _Weathers;
uniform float _LayerCount;
uniform vec4 _Layers[ ${room * VECTORS_PER_LAYER} ];
vec4 mkLayerAt( int layer, int part ) { return _Layers[ layer * ${VECTORS_PER_LAYER} + part ]; }
vec4 mkColorsAt( vec3 at, vec2 dx, vec2 dy ) { return textureGrad( _Colors, at, dx, dy ); }
vec4 mkFinishesAt( vec3 at, vec2 dx, vec2 dy ) { return textureGrad( _Finishes, at, dx, dy ); }
vec4 mkMarksAt( vec2 at, vec2 dx, vec2 dy ) { return textureGrad( _Marks, vec3( at, 0.0 ), dx, dy ); }`;

/** As three treats an occlusion map. */
export const occludedBy = (occlusion: string): string => /* glsl */ `
reflectedLight.indirectDiffuse *= ${diffuseLeftBy(occlusion)};
reflectedLight.indirectSpecular *= computeSpecularOcclusion( saturate( dot( geometryNormal, geometryViewDir ) ), ${occlusion}, material.roughness );`;

/** Where a pixel lies in its slot's pattern. */
export const patternPatch = (manifest: Manifest, level: number, slot: Slot): Patch => ({
  name: 'pattern',
  uniforms: vertexUniforms(manifest, level, slot),
  vertex: VERTEX,
  fragment: {
    common: VARYINGS + asGlsl(PATTERN),
    map_fragment: /* glsl */ `
MkPixel mkHere = MkPixel( vMkUv.xy, vMask, vMkFacing, vMkPattern, vMkBroad );
MkLook mkLook = mkBlank();`,
  },
});

const LAYERS_FRAGMENT = {
  map_fragment: /* glsl */ `
mkHere.mask.rgb = mix( mkHere.mask.rgb, texture( _Causes, vec3( vMkUv.zw, 0.0 ) ).gbr, _HasCauses );
mkLook = mkBlend( mkHere );
diffuseColor.rgb *= mkLook.color;
totalEmissiveRadiance = emissive * mkLook.emission;
mkTranslucency = mkLook.translucency;`,
  metalnessmap_fragment: /* glsl */ `
roughnessFactor *= mkLook.roughness;
metalnessFactor *= mkLook.metal;`,
  normal_fragment_maps: 'normal = mkEmboss( normal, normal, mkLook.rise, - vViewPosition, mkHere );',
  aomap_fragment: occludedBy('mkLook.occlusion'),
};

/** It follows `patternPatch`. */
export function layersPatch({ surface }: Manifest, slot: Slot, tiles: Tiles, causes?: DataArrayTexture): Patch {
  const room = Math.ceil(slot.layers.length / LAYER_STEP) * LAYER_STEP;
  const layers = new Float32Array(room * VECTORS_PER_LAYER * 4);
  layers.set(slot.layers.flatMap(layerVectors));
  const [u0, v0, u1, v1] = slot.marksArea;
  return {
    name: `layers ${room}`,
    uniforms: {
      _Colors: { value: tiles.colors },
      _Finishes: { value: tiles.finishes },
      _Marks: { value: tiles.marks ?? tiles.finishes },
      _MarksArea: { value: tiles.marks ? new Vector4(u0, v0, 1 / (u1 - u0), 1 / (v1 - v0)) : new Vector4(0, 0, 0, 0) },
      _MarksDepth: { value: slot.marksDepth },
      _Causes: { value: causes ?? tiles.finishes },
      _HasCauses: { value: Number(Boolean(causes)) },
      _Weathers: { value: Number(surface !== 'organic' && !causes) },
      _LayerCount: { value: slot.layers.length },
      _Layers: { value: layers },
    },
    fragment: { common: layersHost(room) + asGlsl(LAYERS), ...LAYERS_FRAGMENT },
  };
}

const DETAIL_HOST = /* glsl */ `
uniform highp sampler2DArray _Detail;
uniform vec4 _DetailScale;
vec4 mkDetailAt( vec2 at, vec2 dx, vec2 dy ) { return textureGrad( _Detail, vec3( at, 0.0 ), dx, dy ); }
vec4 mkCoarseDetailAt( vec2 at, float mip ) { return textureLod( _Detail, vec3( at, 0.0 ), mip ); }`;

const DETAIL_FRAGMENT = {
  common: DETAIL_HOST + asGlsl(DETAIL),
  metalnessmap_fragment: /* glsl */ `
MkLook mkDetailed = mkBlank();
mkDetailed.color = diffuseColor.rgb;
mkDetailed.roughness = roughnessFactor;
mkDetailed = mkAddDetail( mkDetailed, mkHere );
diffuseColor.rgb = mkDetailed.color;
roughnessFactor = mkDetailed.roughness;`,
  normal_fragment_maps: 'normal = mkEmboss( normal, nonPerturbedNormal, mkDetailed.rise, - vViewPosition, mkHere );',
};

/** It follows `patternPatch`, and `layersPatch` where there is one. */
export const detailPatch = (manifest: Manifest, slot: Slot, detail: DataArrayTexture): Patch => ({
  name: 'detail',
  uniforms: { _Detail: { value: detail }, _DetailScale: { value: detailScaleOf(manifest, slot) } },
  fragment: DETAIL_FRAGMENT,
});
