import { NOISE_SCALE } from './constants.js';
import { hlsl } from './language.js';

/** Both the layers and the water bring it, so it is guarded. */
export const NOISE = hlsl`
#ifndef MK_NOISE
#define MK_NOISE
// The baker's noise: kernels/assembly/noise.ts.
float4 mkSlopes(int3 cell, float3 within, int seed) {
    uint4 bits = uint4(int4(0, 1, 0, 1) + cell.x) * 0x27d4eb2du + uint4(int4(0, 0, 1, 1) + cell.y) * 0x165667b1u
        + uint(seed * 4099 + cell.z) * 0x3c6ef372u;
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 13u)) * 0x297a2d39u;
    bits = bits ^ (bits >> 16u);
    return (float4(int4(bits << 22u) >> 22) * (within.x - float4(0.0, 1.0, 0.0, 1.0))
        + float4(int4(bits << 12u) >> 22) * (within.y - float4(0.0, 0.0, 1.0, 1.0))
        + float4(int4(bits << 2u) >> 22) * within.z) / 512.0;
}

float mkNoise(float3 at, int seed) {
    int3 cell = int3(floor(at));
    float3 within = frac(at);
    float3 eased = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
    float4 above = mkSlopes(cell + int3(0, 0, 1), within - float3(0.0, 0.0, 1.0), seed);
    float4 square = lerp(mkSlopes(cell, within, seed), above, eased.z);
    float2 ends = lerp(square.xz, square.yw, eased.x);
    return ${NOISE_SCALE} * lerp(ends.x, ends.y, eased.y);
}
#endif
`;
