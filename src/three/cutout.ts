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
