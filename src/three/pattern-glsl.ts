// How tiles are laid on a surface and bend its normal. It follows kernels/assembly/material.ts and noise.ts.

export const PATTERN_VARYINGS = /* glsl */ `
varying vec3 vMkPoint;
varying vec3 vMkNormal;`;

export const PATTERN_VERTEX = /* glsl */ `
vMkPoint = ( mkRest * vec4( position, 1.0 ) ).xyz;
vMkNormal = mat3( mkRest ) * normal;`;

export const PATTERN = /* glsl */ `
uniform mat3 mkPatternTurn;
uniform vec3 mkPatternOffset;

// A place on a tile, in metres, and how it changes from one pixel to the next.
struct MkPlace { vec2 at; vec2 dx; vec2 dy; };
struct MkFrame { vec3 point; vec3 dx; vec3 dy; vec3 weights; };

MkFrame mkFrame() {
  vec3 point = mkPatternTurn * vMkPoint + mkPatternOffset;
  vec3 sharp = mkPatternTurn * normalize( vMkNormal );
  sharp *= sharp;
  sharp *= sharp;
  sharp *= sharp;
  vec3 kept = max( sharp - 0.04 * dot( sharp, vec3( 1.0 ) ), 0.0 );
  return MkFrame( point, dFdx( point ), dFdy( point ), kept / ( dot( kept, vec3( 1.0 ) ) + 1e-20 ) );
}

vec2 mkAlong( vec3 vector, int axis ) {
  return axis == 0 ? vector.zy : axis == 1 ? vector.xz : vector.xy;
}

MkPlace mkProject( MkFrame frame, int axis, float tilesPerMetre ) {
  vec2 shift = vec2( axis == 2 ? 0.37 / tilesPerMetre : 0.0, 0.0 );
  return MkPlace( mkAlong( frame.point, axis ) + shift, mkAlong( frame.dx, axis ), mkAlong( frame.dy, axis ) );
}

vec4 mkSample( highp sampler2DArray tiles, int slice, MkPlace place, float tilesPerMetre ) {
  return textureGrad( tiles, vec3( place.at * tilesPerMetre, slice ), place.dx * tilesPerMetre, place.dy * tilesPerMetre );
}

// Metres that a normal map's surface rises from one pixel to the next, across and up the screen.
vec2 mkRise( vec2 encoded, MkPlace place ) {
  vec2 bend = 2.0 * encoded - 1.0;
  vec2 slope = vec2( - bend.x, bend.y ) * inversesqrt( max( 0.04, 1.0 - dot( bend, bend ) ) );
  return vec2( dot( slope, place.dx ), dot( slope, place.dy ) );
}

// Mikkelsen, "Bump mapping unparametrized surfaces on the GPU".
vec3 mkEmboss( vec3 normal, vec3 smoothNormal, vec2 rise, vec3 viewPoint, MkFrame frame ) {
  vec3 dx = dFdx( viewPoint );
  vec3 dy = dFdy( viewPoint );
  vec3 acrossY = cross( dy, smoothNormal );
  float area = dot( dx, acrossY );
  float scale = length( dx ) / ( length( frame.dx ) + 1e-12 );
  vec3 slope = ( rise.x * acrossY + rise.y * cross( smoothNormal, dx ) ) * scale * sign( area ) / ( abs( area ) + 1e-20 );
  return normalize( normal - slope / max( 1.0, length( slope ) / 1.5 ) );
}`;

export const NOISE = /* glsl */ `
vec4 mkSlopes( ivec3 cell, vec3 within, int seed ) {
  uvec4 bits = uvec4( cell.x + ivec4( 0, 1, 0, 1 ) ) * 0x27d4eb2du + uvec4( cell.y + ivec4( 0, 0, 1, 1 ) ) * 0x165667b1u
    + uint( seed * 4099 + cell.z ) * 0x3c6ef372u;
  bits = ( bits ^ ( bits >> 15 ) ) * 0x2c1b3c6du;
  bits = ( bits ^ ( bits >> 13 ) ) * 0x297a2d39u;
  bits ^= bits >> 16;
  return ( vec4( ivec4( bits << 22 ) >> 22 ) * ( within.x - vec4( 0, 1, 0, 1 ) )
    + vec4( ivec4( bits << 12 ) >> 22 ) * ( within.y - vec4( 0, 0, 1, 1 ) )
    + vec4( ivec4( bits << 2 ) >> 22 ) * within.z ) / 512.0;
}

float mkNoise( vec3 point, int seed ) {
  ivec3 cell = ivec3( floor( point ) );
  vec3 within = fract( point );
  vec3 eased = within * within * within * ( within * ( within * 6.0 - 15.0 ) + 10.0 );
  vec4 square = mix( mkSlopes( cell, within, seed ), mkSlopes( cell + ivec3( 0, 0, 1 ), within - vec3( 0, 0, 1 ), seed ), eased.z );
  vec2 line = mix( square.xz, square.yw, eased.x );
  return 1.6 * mix( line.x, line.y, eased.y );
}`;
