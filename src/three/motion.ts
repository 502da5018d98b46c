// What moves a vertex in the shader: the current, and vertex animation textures.

import type { DataArrayTexture, Material, Matrix4, Vector3, Vector4 } from 'three';
import { asGlsl } from '../shader/language.js';
import { SWAY } from '../shader/tissue.js';
import type { Ambience } from './ambience.js';
import { addDither } from './dither.js';
import { applyPatch, live } from './patch.js';

export interface VertexAnimation {
  /** The slices are the high bytes, the low bytes and the normals. */
  readonly maps: DataArrayTexture;
  readonly rowsPerFrame: number;
  readonly min: Vector3;
  readonly max: Vector3;
}

export interface Motion {
  readonly ambience: Ambience;
  /** Metres. */
  readonly sway: number;
  /** From the mesh to its asset, at rest. */
  readonly rest: Matrix4;
  readonly vat?: VertexAnimation;
  /** The clip's first frame, its frames, the share of it that has played, and 1 if there is a clip. */
  readonly playhead: Vector4;
}

const DECLARATIONS = /* glsl */ `
attribute vec4 _mask;
varying vec4 vMask;
uniform float mkTime;
uniform float mkSway;
uniform vec3 _Current;
uniform mat4 mkRest;
${asGlsl(SWAY)}`;

const SWAY_POSITION = /* glsl */ `
vMask = _mask;
if ( mkSway > 0.0 ) {
  mat4 toWorld = modelMatrix;
  #ifdef USE_INSTANCING
    toWorld *= instanceMatrix;
  #endif
  vec3 push = mkPush( ( toWorld * vec4( transformed, 1.0 ) ).xyz, mkTime );
  transformed += push * mat3( toWorld ) * mkSway * _mask.r / ( length( toWorld[ 0 ].xyz ) * length( mkRest[ 0 ].xyz ) );
}`;

const VAT = /* glsl */ `
#ifndef USE_UV2
  attribute vec2 uv2;
#endif
uniform highp sampler2DArray mkVat;
uniform int mkVatRows;
uniform vec3 mkVatMin;
uniform vec3 mkVatMax;
uniform vec4 mkPlayhead;

vec3 mkVatAt( int slice ) {
  float played = mkPlayhead.z + mkInstance().z;
  float frame = mkPlayhead.x + fract( played ) * mkPlayhead.y;
  ivec3 texel = ivec3( uv2 * vec2( textureSize( mkVat, 0 ).xy ), slice ) + ivec3( 0, int( frame ) * mkVatRows, 0 );
  return mix( texelFetch( mkVat, texel, 0 ), texelFetch( mkVat, texel + ivec3( 0, mkVatRows, 0 ), 0 ), fract( frame ) ).xyz;
}`;

const VAT_NORMAL = /* glsl */ `
objectNormal = normalize( mix( objectNormal, 2.0 * mkVatAt( 2 ) - 1.0, mkPlayhead.w ) );
#ifdef USE_TANGENT
  objectTangent -= objectNormal * dot( objectTangent, objectNormal );
#endif`;

const VAT_POSITION = /* glsl */ `
transformed += mkPlayhead.w * mix( mkVatMin, mkVatMax, ( 256.0 * mkVatAt( 0 ) + mkVatAt( 1 ) ) / 257.0 );`;

/** Also makes it fade with its mesh's level, and gives both shaders the vertex mask, as `vMask`. */
export function addMotion<M extends Material>(material: M, { ambience, sway, rest, vat, playhead }: Motion): M {
  applyPatch(addDither(material), {
    name: 'motion',
    uniforms: {
      mkTime: live(() => ambience.time),
      _Current: { value: ambience.current },
      mkSway: { value: sway },
      mkRest: { value: rest },
    },
    vertex: { common: DECLARATIONS, skinning_vertex: SWAY_POSITION },
    fragment: { common: 'varying vec4 vMask;' },
  });
  if (!vat) return material;
  return applyPatch(material, {
    name: 'vat',
    uniforms: {
      mkVat: { value: vat.maps },
      mkVatRows: { value: vat.rowsPerFrame },
      mkVatMin: { value: vat.min },
      mkVatMax: { value: vat.max },
      mkPlayhead: { value: playhead },
    },
    vertex: { common: VAT, beginnormal_vertex: VAT_NORMAL, begin_vertex: VAT_POSITION },
  });
}
