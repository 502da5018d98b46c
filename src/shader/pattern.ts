// How tiles are laid on a surface and bend its normal. It works in glTF's space, with v growing downward.
import { GRIT_GAIN, MAX_SLOPE, MIN_NORMAL_Z_SQUARED, TRIPLANAR_CUTOFF, TRIPLANAR_SHIFT } from './constants.js';
import { hlsl } from './language.js';

export const PATTERN = hlsl`
struct MkPixel {
    float2 uv;
    float4 mask;
    // The normal in the pattern's frame; and 1 where the surface has coordinates of its own.
    float4 facing;
    // The point in the pattern's frame; and its growth.
    float4 pattern;
    // The point in the noise of patches; and how far it faces up.
    float4 broad;
};

struct MkLook {
    float3 color;
    float3 emission;
    float roughness;
    float metal;
    float occlusion;
    float translucency;
    // Metres that the surface rises from one pixel to the next, across and along the screen.
    float2 rise;
};

MkLook mkBlank() {
    MkLook look;
    look.color = float3(0.0, 0.0, 0.0);
    look.emission = float3(0.0, 0.0, 0.0);
    look.roughness = 0.0;
    look.metal = 0.0;
    look.occlusion = 1.0;
    look.translucency = 0.0;
    look.rise = float2(0.0, 0.0);
    return look;
}

// A place on a tile, in metres, and how it changes from one pixel to the next.
struct MkPlace {
    float2 at;
    float2 dx;
    float2 dy;
};

struct MkFrame {
    float3 at;
    float3 dx;
    float3 dy;
    float3 weights;
};

MkFrame mkFrame(MkPixel here) {
    float3 sharp = normalize(here.facing.xyz);
    sharp *= sharp;
    sharp *= sharp;
    sharp *= sharp;
    float3 kept = max(sharp - ${TRIPLANAR_CUTOFF} * (sharp.x + sharp.y + sharp.z), 0.0);
    MkFrame frame;
    frame.at = here.pattern.xyz;
    frame.dx = ddx(frame.at);
    frame.dy = ddy(frame.at);
    frame.weights = kept / (kept.x + kept.y + kept.z + 1e-20);
    return frame;
}

float2 mkAlong(float3 value, int axis) {
    return axis == 0 ? value.zy : (axis == 1 ? value.xz : value.xy);
}

MkPlace mkProject(MkFrame frame, int axis, float tilesPerMetre) {
    MkPlace place;
    place.at = mkAlong(frame.at, axis) + float2(axis == 2 ? ${TRIPLANAR_SHIFT} / tilesPerMetre : 0.0, 0.0);
    place.dx = mkAlong(frame.dx, axis);
    place.dy = mkAlong(frame.dy, axis);
    return place;
}

float2 mkRise(float2 encoded, MkPlace place) {
    float2 bend = 2.0 * encoded - 1.0;
    float2 slope = float2(-bend.x, bend.y) / sqrt(max(${MIN_NORMAL_Z_SQUARED}, 1.0 - dot(bend, bend)));
    return float2(dot(slope, place.dx), dot(slope, place.dy));
}

// Mikkelsen, "Bump mapping unparametrized surfaces on the GPU". position is in the space of the normals.
float3 mkEmboss(float3 bent, float3 plain, float2 rise, float3 position, MkPixel here) {
    float3 dx = ddx(position);
    float3 acrossY = cross(ddy(position), plain);
    float area = dot(dx, acrossY);
    float scale = length(dx) / (length(ddx(here.pattern.xyz)) + 1e-12);
    float3 slope = (rise.x * acrossY + rise.y * cross(plain, dx)) * scale * sign(area) / (abs(area) + 1e-20);
    return normalize(bent - slope / max(1.0, length(slope) / ${MAX_SLOPE}));
}
`;

/** The detail tile. It follows PATTERN, and its host's `_DetailScale`, `mkDetailAt` and `mkCoarseDetailAt`. */
export const DETAIL = hlsl`
// The surface shows the tile's coarse pattern already, so only what is finer is added.
MkLook mkAddDetail(MkLook look, MkPixel here) {
    MkFrame frame = mkFrame(here);
    float tiles = _DetailScale.x;
    float tints = min(1.0, _DetailScale.w);
    float tone = 1.0;
    float roughness = look.roughness;
    for (int axis = 0; axis < 3; axis++) {
        MkPlace place = mkProject(frame, axis, tiles);
        float nearness = 1.0 - smoothstep(0.5, 1.0, min(length(place.dx), length(place.dy)) * _DetailScale.z);
        float weight = frame.weights[axis] * nearness;
        if (weight > 0.0) {
            float4 fine = mkDetailAt(place.at * tiles, place.dx * tiles, place.dy * tiles);
            float4 coarse = mkCoarseDetailAt(place.at * tiles, _DetailScale.y);
            float grit = weight * (1.0 + ${GRIT_GAIN} * (_DetailScale.w - tints) * max(0.0, roughness - coarse.w));
            look.rise += grit * (mkRise(fine.xy, place) - mkRise(coarse.xy, place));
            tone += grit * tints * (fine.z - coarse.z) / (coarse.z + 0.01);
            look.roughness += weight * tints * (fine.w - coarse.w);
        }
    }
    look.color *= max(0.0, tone);
    look.roughness = clamp(look.roughness, 0.0, 1.0);
    return look;
}
`;
