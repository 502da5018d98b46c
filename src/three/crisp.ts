// three's side of src/shader/crisp.ts.
import { CRISP } from '../shader/crisp.js';
import { asGlsl } from '../shader/language.js';
import type { Patch } from './patch.js';

const withPage = (code: string): string => `
#if defined( USE_MAP ) && defined( USE_ROUGHNESSMAP )${code}
#endif`;

const HOST = /* glsl */ `
float mkPageGreenAt( vec2 at ) { return textureLod( map, at, 0.0 ).g; }
float mkPageRoughnessAt( vec2 at ) { return textureLod( roughnessMap, at, 0.0 ).g; }`;

/** A local of the varying's name, which three's own chunks then read in its place. */
const shifted = (map: string): string => /* glsl */ `
#ifdef USE_${map.toUpperCase()}
  vec2 mk${map}Uv = v${map}Uv + mkShift;
  vec2 v${map}Uv = mk${map}Uv;
#endif`;

export const CRISP_PATCH: Patch = {
  name: 'crisp',
  fragment: {
    roughnessmap_pars_fragment: withPage(HOST + asGlsl(CRISP)),
    logdepthbuf_fragment: withPage(/* glsl */ `
vec2 mkShift = mkCrispShift( vMapUv, float( textureSize( map, 0 ).x ) );
${['Map', 'RoughnessMap', 'MetalnessMap', 'AoMap'].map(shifted).join('')}`),
  },
};
