// The water of kernels/assembly/water/medium.ts, in motion. At 0 seconds its patterns are those of a scene's pictures.
import { hlsl } from './language.js';
import { NOISE } from './noise.js';

/**
 * Its host declares five vectors, each with one more figure in its w: `_WaterToSun` and the visibility, `_WaterAbove` and
 * the caustics, `_WaterAround` and their metres, `_WaterBelow` and the shafts, `_WaterAbsorption` and the reach.
 */
export const WATER =
  NOISE +
  hlsl`
// Where the sunlight that reaches a point passed through the plane y = 0.
float2 mkUnderSun(float3 place) {
    return place.xz - _WaterToSun.xz * place.y / _WaterToSun.y;
}

// Multiplies the sunlight. pixel is the metres that one covers there.
float mkCaustics(float3 place, float pixel, float seconds) {
    float strength = _WaterAbove.w * (1.0 - smoothstep(0.05, 0.3, pixel / _WaterAround.w));
    if (strength <= 0.0) return 1.0;
    float2 at = mkUnderSun(place) / _WaterAround.w;
    float bend = mkNoise(float3(1.7 * at.x, 0.5 + 0.5 * seconds, 1.7 * at.y), 3);
    float2 ridges = 1.0 - abs(float2(
        mkNoise(float3(at.x + 0.22 * bend, 0.3 + 0.35 * seconds, at.y - 0.18 * bend), 4),
        mkNoise(float3(1.3 * at.y - 0.2 * bend, 0.7 + 0.3 * seconds, 1.3 * at.x + 0.2 * bend), 5)));
    ridges *= ridges;
    ridges *= ridges;
    ridges *= ridges;
    return 1.0 + strength * (0.8 * (ridges.x + ridges.y) + 2.0 * ridges.x * ridges.y - 0.5);
}

// The light that falls on a matte face, other than the sun's.
float3 mkAmbient(float3 normal) {
    float3 level = 0.36 * (_WaterAbove.xyz + _WaterBelow.xyz + _WaterAround.xyz);
    return lerp(level, normal.y > 0.0 ? _WaterAbove.xyz : _WaterBelow.xyz, abs(normal.y));
}

// The colour of the haze along a ray, with the shafts of sunlight that it crosses.
float3 mkHaze(float3 eye, float3 way, float metres, float seconds) {
    float sunward = 0.5 + 0.5 * dot(way, _WaterToSun.xyz);
    float3 depths = _WaterAround.xyz * (0.45 + 0.75 * smoothstep(-0.55, 0.35, way.y))
        + _WaterAbove.xyz * 0.7 * sunward * sunward * smoothstep(-0.1, 0.9, way.y);
    float strength = _WaterBelow.w * smoothstep(-0.25, 0.3, way.y);
    float shafts = 0.0;
    for (int part = 1; part <= 3; part++) {
        float along = 0.2 * _WaterToSun.w * float(part);
        float shown = smoothstep(0.6 * along, 1.6 * along, metres);
        if (shown * strength <= 0.0) break;
        float2 at = mkUnderSun(eye + way * along) * 9.0 / along;
        shafts += shown * smoothstep(0.0, 0.8, mkNoise(float3(at.x, 0.5 + 0.12 * seconds, at.y), 6 + part));
    }
    return depths * (1.0 + strength * (shafts - 0.3));
}

// The share that haze leaves. The last of it goes before the reach, so that nothing is seen to be cut off there.
float mkClearness(float metres) {
    float share = metres / _WaterToSun.w;
    return exp(-share * (0.5 + 0.5 * share)) * (1.0 - smoothstep(0.85, 1.0, metres / _WaterAbsorption.w));
}

float3 mkUnabsorbed(float metres) {
    return exp(-_WaterAbsorption.xyz * metres);
}

// A swell, and two sizes of chop with sharp crests. The smaller counts for rippled of itself.
float mkWaves(float2 at, float rippled, float seconds) {
    float swell = mkNoise(float3(0.5 * at.x, 0.2 + 0.2 * seconds, 0.8 * at.y), 15);
    float chop = mkNoise(float3(at.x + at.y + 0.25 * swell, 0.6 + 0.35 * seconds, 1.5 * (at.y - at.x)), 16);
    float ripple = mkNoise(float3(2.9 * at.x, 0.4 + 0.6 * seconds, 4.3 * at.y + 0.3 * chop), 17);
    return 0.07 * swell - 0.04 * sqrt(chop * chop + 0.02) - 0.017 * sqrt(ripple * ripple + 0.02) * rippled;
}

// Open water, and the underside of the waves.
float3 mkOpenWater(float3 eye, float3 way, float seconds) {
    float3 haze = mkHaze(eye, way, _WaterAbsorption.w, seconds);
    if (way.y < 0.15 || _WaterAbove.w <= 0.0) return haze;
    float metres = 13.0 / way.y;
    float2 at = (eye.xz + way.xz * metres) / 2.6;
    float rippled = smoothstep(0.18, 0.45, way.y);
    float tilt = (mkWaves(at, rippled, seconds) - mkWaves(at + 0.03 * way.xz, rippled, seconds)) / 0.03;
    float sunward = smoothstep(0.3, 1.0, dot(way, _WaterToSun.xyz));
    float sky = smoothstep(0.15, 0.45, 0.45 * way.y + tilt) * (0.8 + 1.2 * sunward);
    float glitter = smoothstep(0.15, 0.42, tilt + 0.13 * sunward);
    float mirrored = 0.4 * (1.0 - smoothstep(-0.2, 0.05, tilt));
    float3 passed = mkUnabsorbed(0.5 * metres) * mkClearness(0.5 * metres) * smoothstep(0.15, 0.4, way.y) * _WaterAbove.w;
    return haze + passed * (_WaterAbove.xyz * (sky + 8.0 * glitter * glitter * sunward) - haze * mirrored);
}
`;
