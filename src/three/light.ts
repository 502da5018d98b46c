// Light that tissue gives off, or lets through.

import { Vector2 } from 'three';
import type { Manifest } from '../formats/manifest.js';
import { asGlsl } from '../shader/language.js';
import { TISSUE } from '../shader/tissue.js';
import type { Ambience } from './ambience.js';
import { live, type Patch } from './patch.js';
import { DIFFUSE } from './versions.js';

const DECLARATIONS = /* glsl */ `
uniform float mkTime;
uniform float mkGlow;
uniform float mkBaseTranslucency;
// Whether the green mask is living light, and whether the alpha mask is thickness.
uniform vec2 mkTissue;
float mkTranslucency;
${asGlsl(TISSUE)}`;

const THROUGH = /* glsl */ `
void mkDirect( const in IncidentLight light, const in vec3 point, const in vec3 normal, const in vec3 toEye, const in vec3 coatNormal, const in PhysicalMaterial material, inout ReflectedLight reflected ) {
  RE_Direct_Physical( light, point, normal, toEye, coatNormal, material, reflected );
  float behind = saturate( 0.25 - 0.75 * dot( normal, light.direction ) );
  float towards = pow4( saturate( - dot( toEye, light.direction ) ) );
  reflected.directDiffuse += light.color * BRDF_Lambert( ${DIFFUSE} ) * mkTranslucency * behind * ( 0.8 + towards );
}
#undef RE_Direct
#define RE_Direct mkDirect`;

const PULSE = /* glsl */ `
mkTranslucency *= mkThinness( mkTissue.y * vMask.a );
totalEmissiveRadiance *= mkGlow * mkPulse( mkTissue.x * vMask.g, mkTime );`;

export function lightPatch(
  { surface, alphaIsThickness, kept }: Manifest,
  translucency: number,
  ambience: Ambience,
): Patch {
  const tissue = new Vector2(Number(surface === 'organic' && !kept), Number(alphaIsThickness));
  return {
    name: 'light',
    uniforms: {
      mkGlow: live(() => ambience.glow),
      mkBaseTranslucency: { value: translucency },
      mkTissue: { value: tissue },
    },
    fragment: {
      common: DECLARATIONS,
      lights_physical_pars_fragment: THROUGH,
      logdepthbuf_fragment: 'mkTranslucency = mkBaseTranslucency;',
      emissivemap_fragment: PULSE,
    },
  };
}
