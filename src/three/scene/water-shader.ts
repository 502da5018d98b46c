// The water of src/kernels/assembly/water/, on a GPU and in motion. Change them together.
import type { Patch } from '../patch.js';
import { CANOPY_BLURS } from './canopy.js';
import { MOST_LAMPS } from './lamps.js';

/** Places and directions are in the scene's space. */
const MEDIUM = /* glsl */ `
struct MkWater {
  vec3 toSun; vec3 above; vec3 around; vec3 below; vec3 absorption;
  float visibility; float caustics; float causticMetres; float shafts; float reach;
};
uniform MkWater mkWater;
uniform mat4 mkViewToScene;
uniform vec2 mkLens;
uniform float mkWaterTime;
uniform bool mkFilm;

float mkSlope( ivec2 cell, vec2 offset, int seed ) {
  uint bits = uint( cell.x ) * 0x9e3779b1u ^ uint( cell.y ) * 0x85ebca77u ^ uint( seed ) * 0xc2b2ae3du;
  bits = ( bits ^ bits >> 15 ) * 0x2c1b3c6du;
  bits ^= bits >> 13;
  return dot( vec2( bits & 1023u, bits >> 10 & 1023u ) / 511.5 - 1.0, offset );
}

float mkRipple( vec2 at, int seed ) {
  ivec2 cell = ivec2( floor( at ) );
  vec2 within = fract( at );
  vec2 eased = within * within * within * ( within * ( 6.0 * within - 15.0 ) + 10.0 );
  return 1.75 * mix(
    mix( mkSlope( cell, within, seed ), mkSlope( cell + ivec2( 1, 0 ), within - vec2( 1.0, 0.0 ), seed ), eased.x ),
    mix( mkSlope( cell + ivec2( 0, 1 ), within - vec2( 0.0, 1.0 ), seed ), mkSlope( cell + 1, within - 1.0, seed ), eased.x ),
    eased.y );
}

vec2 mkUnderSun( vec3 place ) {
  return place.xz - mkWater.toSun.xz * place.y / mkWater.toSun.y;
}

vec3 mkDepthsToward( vec3 way ) {
  float sunward = 0.5 + 0.5 * dot( way, mkWater.toSun );
  return mkWater.around * ( 0.45 + 0.75 * smoothstep( - 0.55, 0.35, way.y ) )
    + mkWater.above * 0.7 * sunward * sunward * smoothstep( - 0.1, 0.9, way.y );
}

float mkShaftsAlong( vec3 way, float metres ) {
  float strength = mkWater.shafts * smoothstep( - 0.25, 0.3, way.y );
  float sum = 0.0;
  for ( int part = 1; part <= 3; part ++ ) {
    float along = 0.2 * mkWater.visibility * float( part );
    float shown = smoothstep( 0.6 * along, 1.6 * along, metres );
    if ( shown * strength == 0.0 ) break;
    vec2 at = mkUnderSun( mkViewToScene[ 3 ].xyz + way * along ) * 9.0 / along;
    sum += shown * smoothstep( 0.0, 0.8, mkRipple( at + 0.05 * mkWaterTime * vec2( part - 2, 1 ), 6 + part ) );
  }
  return 1.0 + strength * ( sum - 0.3 );
}

// The share that haze leaves. The last of it is taken before the reach, where things are culled.
float mkClearOver( float metres ) {
  float share = metres / mkWater.visibility;
  return exp( - share * ( 0.5 + 0.5 * share ) ) * ( 1.0 - smoothstep( 0.85, 1.0, metres / mkWater.reach ) );
}

vec3 mkThroughWater( vec3 light, vec3 way, float metres ) {
  vec3 haze = mkDepthsToward( way ) * mkShaftsAlong( way, metres );
  return mix( haze, light * exp( - mkWater.absorption * metres ), mkClearOver( metres ) );
}

vec3 mkExposed( vec3 light ) {
  return light * ( 2.51 * light + 0.1 ) / ( light * ( 2.43 * light + 0.72 ) + 0.2 );
}

// A renderer's own tone mapping takes its place.
vec3 mkDeveloped( vec3 light, vec3 inView ) {
  #ifndef TONE_MAPPING
    if ( mkFilm ) {
      vec2 place = 0.5 * mkLens * inView.xy / inView.z;
      light = max( vec3( 0.0 ), light * ( 1.0 - 0.55 * dot( place, place ) ) );
      vec3 grey = vec3( dot( light, vec3( 0.3, 0.55, 0.15 ) ) + 1e-6 );
      return min( vec3( 1.0 ), mix( mkExposed( light ), light * mkExposed( grey ) / grey, 0.3 ) );
    }
  #endif
  return light;
}`;

/** Eight bits would show the haze as bands. */
const GRAIN =
  'gl_FragColor.rgb += ( fract( 52.98292 * fract( dot( gl_FragCoord.xy, vec2( 0.0671106, 0.0058372 ) ) ) ) - 0.5 ) / 255.0;';

const LIGHT = /* glsl */ `
uniform sampler2D mkCanopy;
// The scale from metres to the canopy's coordinates.
uniform float mkCanopyScale;
uniform vec4 mkLamps[ ${2 * MOST_LAMPS} ];
uniform int mkLampCount;
uniform vec3 mkSun;
// The middle of the sun's shadow map, and its radius.
uniform vec4 mkShadowed;
vec3 mkPlace;
float mkCaustics;

float mkCausticsAt( float pixelMetres ) {
  float strength = mkWater.caustics * ( 1.0 - smoothstep( 0.05, 0.3, pixelMetres / mkWater.causticMetres ) );
  if ( strength == 0.0 ) return 1.0;
  vec2 at = mkUnderSun( mkPlace ) / mkWater.causticMetres;
  float bend = mkRipple( 1.7 * at + mkWaterTime * vec2( 0.5, - 0.3 ), 3 );
  vec2 ridges = 1.0 - abs( vec2(
    mkRipple( at + bend * vec2( 0.22, - 0.18 ) + mkWaterTime * vec2( 0.16, 0.1 ), 4 ),
    mkRipple( 1.3 * at.yx + bend * vec2( - 0.2, 0.2 ) - mkWaterTime * vec2( 0.07, 0.2 ), 5 ) ) );
  ridges *= ridges;
  ridges *= ridges;
  ridges *= ridges;
  return 1.0 + strength * ( 0.8 * ( ridges.x + ridges.y ) + 2.0 * ridges.x * ridges.y - 0.5 );
}

vec3 mkAmbientOn( vec3 facing ) {
  vec3 level = 0.36 * ( mkWater.above + mkWater.below + mkWater.around );
  return mix( level, facing.y > 0.0 ? mkWater.above : mkWater.below, abs( facing.y ) );
}

vec3 mkMirroredToward( vec3 way, float rough ) {
  float blur = rough * rough;
  vec3 window = mkWater.above * ( 2.4 - 1.3 * rough );
  vec3 upper = mix( mix( mkWater.around, mkWater.above, 0.3 ), window, smoothstep( 0.3 - blur, 0.75 + 0.3 * blur, way.y ) );
  return mix( mkWater.below, upper, smoothstep( - 0.25 - blur, blur, way.y ) );
}

float mkSkylightOn( vec3 facing ) {
  vec2 blurs = vec2( ${CANOPY_BLURS.join(', ')} );
  vec2 over = max( vec2( 0.0 ), vec2(
    textureLod( mkCanopy, 0.5 + mkCanopyScale * ( mkPlace.xz + facing.xz * blurs.x ), 0.0 ).r,
    textureLod( mkCanopy, 0.5 + mkCanopyScale * ( mkPlace.xz + facing.xz * blurs.y ), 0.0 ).g ) - mkPlace.y );
  vec2 open = 1.0 - 0.5 * over / ( over + blurs );
  return open.x * open.y;
}

// The sun is known among three's lights by its direction. Its shadows end softly, before their map does.
void mkWaterDirect( IncidentLight light, const in vec3 point, const in vec3 normal, const in vec3 toEye, const in vec3 coatNormal, const in PhysicalMaterial material, inout ReflectedLight reflected ) {
  if ( dot( mat3( mkViewToScene ) * light.direction, mkWater.toSun ) > 0.999999 ) {
    float outward = length( cross( mkPlace - mkShadowed.xyz, mkWater.toSun ) ) / mkShadowed.w;
    light.color = mkCaustics * mix( light.color, mkSun, smoothstep( 0.8, 1.0, outward ) );
  }
  RE_Direct( light, point, normal, toEye, coatNormal, material, reflected );
}
#undef RE_Direct
#define RE_Direct mkWaterDirect`;

const LIT = {
  lights_physical_pars_fragment: LIGHT,
  lights_physical_fragment: /* glsl */ `
mkPlace = ( mkViewToScene * vec4( vMkInView, 1.0 ) ).xyz;
mkCaustics = mkCausticsAt( sqrt( length( dFdx( mkPlace ) ) * length( dFdy( mkPlace ) ) ) );`,
  lights_fragment_maps: /* glsl */ `
#ifdef STANDARD
  vec3 mkFacing = mat3( mkViewToScene ) * geometryNormal;
  vec3 mkMirrored = reflect( - mat3( mkViewToScene ) * geometryViewDir, mkFacing );
  float mkSkylight = mkSkylightOn( mat3( mkViewToScene ) * nonPerturbedNormal );
  irradiance += PI * mkSkylight * mkAmbientOn( mkFacing );
  radiance += mkSkylight * mkMirroredToward( mkMirrored, material.roughness );
  clearcoatRadiance += mkSkylight * mkMirroredToward( mkMirrored, 0.1 );
  for ( int lamp = 0; lamp < mkLampCount; lamp ++ ) {
    vec3 toLamp = mkLamps[ 2 * lamp ].xyz - vMkInView;
    float share = dot( toLamp, toLamp ) / pow2( mkLamps[ 2 * lamp ].w );
    if ( share >= 1.0 ) continue;
    // The first is the diver's. What shuts out the water above stands in for a glow's shadows.
    directLight = IncidentLight( PI * ( lamp == 0 ? 1.0 : mkSkylight ) * mkLamps[ 2 * lamp + 1 ].rgb * pow2( 1.0 - share ) / ( 1.0 + 12.0 * share ), normalize( toLamp ), true );
    RE_Direct( directLight, geometryPosition, geometryNormal, geometryViewDir, geometryClearcoatNormal, material, reflectedLight );
  }
#endif`,
  // Each route has its own way to occlude, so the share is read off what that did.
  lights_fragment_end: 'float mkUnoccluded = reflectedLight.indirectDiffuse.g + reflectedLight.indirectSpecular.g;',
  aomap_fragment: /* glsl */ `
#ifdef STANDARD
  float mkOpen = 0.5 + 0.5 * ( reflectedLight.indirectDiffuse.g + reflectedLight.indirectSpecular.g + 1e-7 ) / ( mkUnoccluded + 1e-7 );
  reflectedLight.directDiffuse *= mkOpen;
  reflectedLight.directSpecular *= mkOpen;
#endif`,
};

/** A pane has two faces, and both reflect. What it mirrors makes it less clear, or blending would dim that too. */
export const GLASS_FRAGMENT: Patch['fragment'] = {
  common: 'uniform float mkClearness;',
  opaque_fragment: /* glsl */ `
float mkPassed = 0.92 * mkClearness * luminance( diffuseColor.rgb ) * ( 1.0 - 0.8 * pow( 1.0 - abs( dot( normal, geometryViewDir ) ), 5.0 ) );
vec3 mkLeaving = outgoingLight + mkClearness * ( 1.5 * totalSpecular - 0.9 * totalDiffuse );
float mkCover = saturate( max( 1.0 - mkPassed, luminance( mkLeaving ) ) );
gl_FragColor = vec4( mkLeaving / mkCover, diffuseColor.a * mkCover );`,
};

export const WATER_CODE: Pick<Patch, 'vertex' | 'fragment'> = {
  vertex: { common: 'varying vec3 vMkInView;', project_vertex: 'vMkInView = mvPosition.xyz;' },
  fragment: {
    common: `varying vec3 vMkInView;${MEDIUM}`,
    ...LIT,
    opaque_fragment: /* glsl */ `
gl_FragColor.rgb = mkThroughWater( gl_FragColor.rgb, mat3( mkViewToScene ) * normalize( vMkInView ), length( vMkInView ) );
gl_FragColor.rgb = mkDeveloped( gl_FragColor.rgb, vMkInView );`,
    colorspace_fragment: GRAIN,
  },
};

/** One triangle over the whole picture, as far off as can be: open water, and the underside of the waves. */
export const BACKDROP_CODE = {
  vertexShader: /* glsl */ `
varying vec3 vMkInView;
void main() {
  vMkInView = vec3( ( position.xy + projectionMatrix[ 2 ].xy ) / vec2( projectionMatrix[ 0 ].x, projectionMatrix[ 1 ].y ), - 1.0 );
  if ( projectionMatrix[ 2 ].w == 0.0 ) vMkInView.xy = vec2( 0.0 );
  gl_Position = vec4( position.xy, 1.0, 1.0 );
  #ifdef USE_REVERSED_DEPTH_BUFFER
    gl_Position.z = 0.0;
  #endif
}`,
  fragmentShader: /* glsl */ `
varying vec3 vMkInView;
${MEDIUM}
float mkWavesAt( vec2 at, float rippled ) {
  float swell = mkRipple( vec2( 0.5, 0.8 ) * at + 0.2 * mkWaterTime, 15 );
  float chop = mkRipple( vec2( at.x + at.y + 0.25 * swell, 1.5 * ( at.y - at.x ) - 0.35 * mkWaterTime ), 16 );
  float ripple = mkRipple( vec2( 2.9 * at.x, 4.3 * at.y + 0.3 * chop + 0.6 * mkWaterTime ), 17 );
  return 0.07 * swell - 0.04 * sqrt( chop * chop + 0.02 ) - 0.017 * sqrt( ripple * ripple + 0.02 ) * rippled;
}

vec3 mkWithWaves( vec3 haze, vec3 way ) {
  if ( way.y < 0.15 || mkWater.caustics == 0.0 ) return haze;
  float metres = 13.0 / way.y;
  vec2 at = ( mkViewToScene[ 3 ].xz + way.xz * metres ) / 2.6;
  float rippled = smoothstep( 0.18, 0.45, way.y );
  float tilt = ( mkWavesAt( at, rippled ) - mkWavesAt( at + 0.03 * way.xz, rippled ) ) / 0.03;
  float sunward = smoothstep( 0.3, 1.0, dot( way, mkWater.toSun ) );
  float sky = smoothstep( 0.15, 0.45, 0.45 * way.y + tilt ) * ( 0.8 + 1.2 * sunward );
  float glitter = smoothstep( 0.15, 0.42, tilt + 0.13 * sunward );
  float mirrored = 0.4 * ( 1.0 - smoothstep( - 0.2, 0.05, tilt ) );
  vec3 passed = exp( - 0.5 * metres * mkWater.absorption ) * mkClearOver( 0.5 * metres ) * smoothstep( 0.15, 0.4, way.y ) * mkWater.caustics;
  return haze + passed * ( mkWater.above * ( sky + 8.0 * glitter * glitter * sunward ) - haze * mirrored );
}

void main() {
  vec3 way = mat3( mkViewToScene ) * normalize( vMkInView );
  gl_FragColor = vec4( mkDeveloped( mkWithWaves( mkThroughWater( vec3( 0.0 ), way, mkWater.reach ), way ), vMkInView ), 1.0 );
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
  ${GRAIN}
}`,
};
