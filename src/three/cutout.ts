import type { DataArrayTexture } from 'three';
import { CUTOUT } from '../shader/cutout.js';
import { asGlsl } from '../shader/language.js';
import type { Patch } from './patch.js';

export const CUTOUT_PATCH: Patch = {
  name: 'cutout',
  fragment: {
    common: asGlsl(CUTOUT),
    map_fragment:
      'diffuseColor.a = mkCutoutAlpha( diffuseColor.a, vMapUv * vec2( textureSize( map, 0 ) ), gl_FragCoord.xy );',
  },
};

/** On tiles the alpha is the first mark of a painter's sheet, which is `side` metres square. */
export const cutSheetPatch = (marks: DataArrayTexture, side: number): Patch => ({
  name: 'cut sheet',
  uniforms: { mkCutSheet: { value: marks }, mkCutSide: { value: side } },
  vertex: { common: 'varying vec2 vMkCut;\nuniform float mkCutSide;', begin_vertex: 'vMkCut = uv / mkCutSide;' },
  fragment: {
    common: `varying vec2 vMkCut;\nuniform highp sampler2DArray mkCutSheet;${asGlsl(CUTOUT)}`,
    map_fragment: `
vec2 mkCutTexel = vMkCut * vec2( textureSize( mkCutSheet, 0 ).xy );
diffuseColor.a = mkCutoutAlpha( texture( mkCutSheet, vec3( vMkCut, 0.0 ) ).r, mkCutTexel, gl_FragCoord.xy );`,
  },
});
