import {
  CAVITY_DIRT,
  CAVITY_DIRT_UP,
  MIN_AMBIENT,
  MIN_VISIBLE_SHARE,
  PATCH_GAIN,
  PATCH_LACUNARITY,
} from './constants.js';
import { hlsl } from './language.js';
import { NOISE } from './noise.js';

/**
 * The layer blend. It follows PATTERN, and what its host declares: `_MarksArea`, `_MarksDepth`, `_Weathers`, `_LayerCount`,
 * `mkLayerAt`, `mkColorsAt`, `mkFinishesAt` and `mkMarksAt`.
 */
export const LAYERS =
  NOISE +
  hlsl`
// The painter's three marks. Their relief goes to rise.
float3 mkMarks(MkPlace surface, out float2 rise) {
    float2 at = (surface.at - _MarksArea.xy) * _MarksArea.zw;
    float2 dx = surface.dx * _MarksArea.zw;
    float2 dy = surface.dy * _MarksArea.zw;
    float3 marks = float3(0.0, 0.0, 0.0);
    rise = float2(0.0, 0.0);
    if (min(at.x, at.y) > 0.0 && max(at.x, at.y) < 1.0) {
        float4 mark = mkMarksAt(at, dx, dy);
        marks = mark.rgb;
        rise = (float2(mkMarksAt(at + dx, dx, dy).a, mkMarksAt(at + dy, dx, dy).a) - mark.a) * 2.0 * _MarksDepth;
    }
    return marks;
}

// A surface's layers, from the top down, as kernels/assembly/blend.ts blends them on the CPU.
MkLook mkBlend(MkPixel here) {
    MkLook look = mkBlank();
    MkFrame frame = mkFrame(here);
    MkPlace surface;
    surface.at = here.uv;
    surface.dx = ddx(here.uv);
    surface.dy = ddy(here.uv);
    bool charted = here.facing.w > 0.001;
    float3 marks = float3(0.0, 0.0, 0.0);
    float2 relief = float2(0.0, 0.0);
    if (charted) {
        marks = mkMarks(surface, relief);
    }

    float up = here.broad.w;
    float cavity = 1.0 - here.mask.b;
    // The green mask adds the dirt of hollows to the grime, which layers weigh apart.
    float grime = here.mask.g - _Weathers * cavity * (${CAVITY_DIRT} + ${CAVITY_DIRT_UP} * up);
    float4 weather = clamp(float4(here.mask.r, grime, cavity, up), 0.0, 1.0);
    float patches = mkNoise(here.broad.xyz, 1) + ${PATCH_GAIN} * mkNoise(here.broad.xyz * ${PATCH_LACUNARITY}, 2);
    float4 growth = float4(here.pattern.w, here.mask.a, patches, 1.0);

    float uncovered = 1.0;
    float conforming = 0.0;
    float height = 0.0;
    MK_LOOP for (int layer = int(_LayerCount) - 1; layer >= 0; layer--) {
        // The weights of the marks, and 1 where the layer has a relief of its own.
        float4 marking = mkLayerAt(layer, 2);
        float amount = dot(mkLayerAt(layer, 0), weather) + dot(mkLayerAt(layer, 1), growth) + dot(marking.xyz, marks);
        if (layer > 0 ? (amount <= 0.0 || uncovered < ${MIN_VISIBLE_SHARE}) : uncovered + conforming < ${MIN_VISIBLE_SHARE}) {
            continue;
        }
        // Softness, opacity, tiles per metre, and 1 where it follows the surface's coordinates.
        float4 laying = mkLayerAt(layer, 3);
        // Glow, thickness and translucency.
        float4 body = mkLayerAt(layer, 4);
        bool follows = charted && laying.w > 0.5;
        float3 weights = follows ? float3(1.0, 0.0, 0.0) : frame.weights;

        float4 color = float4(0.0, 0.0, 0.0, 0.0);
        float2 finish = float2(0.0, 0.0);
        float2 rise = float2(0.0, 0.0);
        for (int axis = 0; axis < 3; axis++) {
            if (weights[axis] > 0.0) {
                MkPlace place = surface;
                if (!follows) {
                    place = mkProject(frame, axis, laying.z);
                }
                float3 at = float3(place.at * laying.z, float(layer));
                float4 fields = mkFinishesAt(at, place.dx * laying.z, place.dy * laying.z);
                color += weights[axis] * mkColorsAt(at, place.dx * laying.z, place.dy * laying.z);
                finish += weights[axis] * fields.zw;
                rise += weights[axis] * mkRise(fields.xy, place);
            }
        }

        float edge = smoothstep(0.0, laying.x, amount * (1.0 + laying.x) - color.a);
        float share = layer > 0 ? uncovered * edge * laying.y : uncovered;
        look.color += share * color.rgb;
        look.emission += share * body.x * color.rgb;
        look.roughness += share * finish.x;
        look.metal += share * finish.y;
        look.translucency += share * body.z;
        relief += (layer > 0 ? share : share + conforming) * marking.w * rise;
        height += share * body.y;
        conforming += share * (1.0 - marking.w);
        uncovered -= share;
    }
    look.rise = relief + float2(ddx(height), ddy(height));
    look.occlusion = lerp(${MIN_AMBIENT}, 1.0, here.mask.b);
    return look;
}
`;
