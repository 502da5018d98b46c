import type { DataArrayTexture } from 'three';
import { CUTOUT } from '../shader/cutout.js';
import { asGlsl } from '../shader/language.js';
import type { Patch } from './patch.js';

/** `samples.ts` sets ALPHA_TO_COVERAGE, and declares what is used under it. */
const clippedBy = (alpha: string, texel: string): string => /* glsl */ `
float mkCut = ${alpha};
vec2 mkTexel = ${texel};
diffuseColor.a = mkCutoutAlpha( mkCut, mkTexel, gl_FragCoord.xy );
#ifdef ALPHA_TO_COVERAGE
  if ( mkIsMultisampled ) diffuseColor.a = step( 0.1, mkSamples = mkCutoutShare( mkCut, alphaTest, mkTexel ) );
#endif`;

export const CUTOUT_PATCH: Patch = {
  name: 'cutout',
  fragment: {
    common: asGlsl(CUTOUT),
    map_fragment: clippedBy('diffuseColor.a', 'vMapUv * vec2( textureSize( map, 0 ) )'),
  },
};

/** On tiles the alpha is the first mark of a painter's sheet, which is `side` metres square. */
export const cutSheetPatch = (marks: DataArrayTexture, side: number): Patch => ({
  name: 'cut sheet',
  uniforms: { mkCutSheet: { value: marks }, mkCutSide: { value: side } },
  vertex: { common: 'varying vec2 vMkCut;\nuniform float mkCutSide;', begin_vertex: 'vMkCut = uv / mkCutSide;' },
  fragment: {
    common: `varying vec2 vMkCut;\nuniform highp sampler2DArray mkCutSheet;${asGlsl(CUTOUT)}`,
    map_fragment: clippedBy(
      'texture( mkCutSheet, vec3( vMkCut, 0.0 ) ).r',
      'vMkCut * vec2( textureSize( mkCutSheet, 0 ).xy )',
    ),
  },
});
