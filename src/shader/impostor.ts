// An impostor: a quad that faces the eye, and shows the three views of a sheet that lie nearest to that direction.
// Everything here is in the asset's space, as glTF has it. src/model/impostor.ts lays the sheet out.
import { hlsl } from './language.js';

const AXES = hlsl`
float3 mkRightOf(float3 toEye) {
    float level = length(toEye.xz);
    return level > 0.0001 ? float3(toEye.z, 0.0, -toEye.x) / level : float3(1.0, 0.0, 0.0);
}
`;

/** Its host declares `_Sphere` and `_Extents`. */
const QUAD = hlsl`
// From the sphere's centre, in its radii: a corner of the rectangle that just covers the asset's box.
float3 mkQuadCorner(float2 corner, float3 toEye) {
    float3 right = mkRightOf(toEye);
    float3 up = cross(toEye, right);
    float3 extents = _Extents.xyz / _Sphere.w + 0.04;
    return right * corner.x * min(1.0, dot(abs(right), extents)) + up * corner.y * min(1.0, dot(abs(up), extents));
}

// Where that corner is drawn. Through the centre, the ground would cut off the near side of whatever stands on it, so
// the quad comes forward along the rays. 'nearness' is 1 over the eye's distance, and 0 where its rays are parallel.
float3 mkQuadPlace(float3 spot, float3 toEye, float nearness) {
    float forward = min(min(_Sphere.w, dot(abs(toEye), _Extents.xyz)), 0.5 / (nearness + 0.000001));
    return _Sphere.xyz + spot * _Sphere.w * (1.0 - forward * nearness) + toEye * forward;
}
`;

/** Its host declares `_Views`, `_Cutoffs` and the four `mkSheet...At` functions. */
const SHEET = hlsl`
struct MkSheet {
    float3 color;
    float3 normal;
    // Occlusion, roughness, metal and translucency.
    float4 orm;
    float3 emission;
    // It shows where this is above 0.
    float cover;
    // Or, with four samples to a pixel, on this share of them.
    float samples;
};

// 'cell' counts views from the middle of the sheet.
float3 mkViewOf(float2 cell) {
    float2 at = cell * 2.0 / (_Views.x - 1.0);
    float y = 1.0 - abs(at.x) - abs(at.y);
    if (y < 0.0) at = (1.0 - abs(at.yx)) * sign(at);
    return normalize(float3(at.x, y, at.y));
}

float2 mkInSheet(float2 cell, float2 at) {
    return (cell + 0.5 * (_Views.xx + clamp(at, -1.0, 1.0))) * _Views.z;
}

// Follows the ray to the depth that one view holds there, so that the three agree on where a frond is.
MkSheet mkAddView(MkSheet sum, float2 cell, float weight, float3 spot, float3 toEye, float mip) {
    float3 view = mkViewOf(cell);
    float3 right = mkRightOf(view);
    float3 down = cross(right, view);
    float2 slope = float2(dot(toEye, right), dot(toEye, down)) / dot(toEye, view);
    float2 start = float2(dot(spot, right), dot(spot, down)) - slope * dot(spot, view);
    float depth = 0.0;
    for (int turn = 0; turn < 3; turn++)
        depth = 2.0 * mkSheetNormalAt(mkInSheet(cell, start + slope * depth), 0.0).w - 1.0;
    float2 at = mkInSheet(cell, start + slope * depth);
    float4 base = mkSheetColorAt(at, mip);
    float share = weight * base.a;
    sum.color += share * base.rgb;
    sum.normal += share * (2.0 * mkSheetNormalAt(at, mip).xyz - 1.0);
    sum.orm += share * mkSheetOrmAt(at, mip);
    sum.emission += share * mkSheetEmissionAt(at, mip);
    sum.cover += share;
    return sum;
}

// 'spot' is on the quad, as mkQuadCorner gives it.
MkSheet mkSheet(float3 spot, float3 toEye, float2 pixel) {
    float texels = 0.5 * _Views.y * max(length(ddx(spot)), length(ddy(spot)));
    float mip = clamp(log2(texels) - 0.5, 0.0, 3.0);

    // One quarter of the octahedron, whose triangles have their long sides along the horizon.
    float3 way = abs(toEye) / (abs(toEye.x) + abs(toEye.y) + abs(toEye.z));
    float last = 0.5 * (_Views.x - 1.0);
    float2 grid = last * (toEye.y < 0.0 ? 1.0 - way.zx : way.xz);
    float2 mirror = float2(toEye.x < 0.0 ? -1.0 : 1.0, toEye.z < 0.0 ? -1.0 : 1.0);
    float2 cell = min(floor(grid), last - 1.0);
    float2 within = grid - cell;
    float beyond = step(1.0, within.x + within.y);
    float2 sides = lerp(within, 1.0 - within.yx, beyond);
    float3 weights = float3(abs(1.0 - within.x - within.y), sides);
    // Leaning on the nearest keeps thin things sharp.
    weights *= weights;
    weights /= weights.x + weights.y + weights.z;

    MkSheet sum;
    sum.color = float3(0.0, 0.0, 0.0);
    sum.normal = 0.0001 * toEye;
    sum.orm = float4(sum.color, 0.0);
    sum.emission = sum.color;
    sum.cover = 0.0001;
    sum.samples = 0.0;
    sum = mkAddView(sum, mirror * (cell + beyond), weights.x, spot, toEye, mip);
    sum = mkAddView(sum, mirror * (cell + float2(1.0, 0.0)), weights.y, spot, toEye, mip);
    sum = mkAddView(sum, mirror * (cell + float2(0.0, 1.0)), weights.z, spot, toEye, mip);
    // Where the blended normals disagree, their mean faces the eye and would catch more light than they do.
    sum.color *= lerp(1.0, min(1.0, length(sum.normal) / sum.cover), 0.4) / sum.cover;
    sum.normal = normalize(sum.normal);
    sum.orm /= sum.cover;
    sum.emission /= sum.cover;
    // A twig turns through many normals within a pixel, and one of them alone would sparkle.
    sum.orm.y = min(1.0, sum.orm.y + max(length(ddx(sum.normal)), length(ddy(sum.normal))));
    // One cutoff would clot lace into strands. Interleaved gradient noise is unlike the pattern of a fade.
    float grain = frac(52.9829189 * frac(dot(pixel, float2(0.06711056, 0.00583715))));
    sum.samples = floor(4.0 * sum.cover + lerp(0.5, grain, 0.8)) / 4.0;
    sum.cover -= (1.0 + min(1.2, 1.6 * texels) * (grain - 0.5)) * dot(_Cutoffs, max(1.0 - abs(float4(0.0, 1.0, 2.0, 3.0) - mip), 0.0));
    return sum;
}
`;

export const IMPOSTOR_VERTEX = AXES + QUAD;
export const IMPOSTOR_FRAGMENT = AXES + SHEET;
/** For a host whose two stages are one file. */
export const IMPOSTOR = AXES + QUAD + SHEET;
