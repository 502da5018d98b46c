// What meshkiln's shaders do in every engine. Unity reads this as HLSL; Godot reads it with HLSL's names defined as its
// own. So it keeps to what both take: no matrices, no struct constructors, and no vector made from one number.
// It works in glTF's space, with v growing downward. Its host declares the properties, and the mk...At functions.

// Vertices. streams.ts says what the three streams hold.

// Where the current pushes a point of the world. The waves' weights keep it under 1, so a plant stays in its bounds.
float3 mkPush(float3 place, float seconds) {
    float3 flow = _Current.xyz / max(1.0, length(_Current.xyz));
    float phase = 1.1 * seconds - 0.6 * dot(place, flow) - 0.7 * place.y;
    return flow * (0.2 + 0.55 * sin(phase) + 0.15 * sin(2.3 * phase + 1.3))
        + float3(flow.z, 0.0, -flow.x) * 0.35 * sin(0.71 * phase + 0.4 * place.x);
}

// The normal in the pattern; and 1 where the vertex has surface coordinates.
float4 mkFacing(float4 stream) {
    float3 facing = float3(stream.zw, 1.0 - abs(stream.z) - abs(stream.w));
    float fold = max(-facing.z, 0.0);
    facing.x += facing.x < 0.0 ? fold : -fold;
    facing.y += facing.y < 0.0 ? fold : -fold;
    return float4(normalize(facing), float(int(stream.y) & 1));
}

#ifdef MK_VAT
// With no clip playing, the material's loop runs, and assets that stand apart are out of step.
float mkVatFrame(float playing, float3 origin, float seconds) {
    float played = frac(seconds * _Loop.z + dot(origin, float3(0.61, 0.37, 0.83)) * _Loop.w);
    return playing < 0.0 ? _Loop.x + played * _Loop.y : playing;
}

float3 mkVatPart(int part, float4 stream, float frame) {
    uint texel = uint(stream.y) >> 1u;
    uint width = uint(_VatLayout.x);
    int column = int(texel % width) + part * int(width);
    int row = int(texel / width);
    int rows = int(_VatLayout.z);
    float3 before = mkVatAt(column, row + int(floor(frame)) * rows);
    return lerp(before, mkVatAt(column, row + int(ceil(frame)) * rows), frac(frame));
}

float3 mkVatOffset(float4 stream, float frame) {
    return lerp(_VatMin.xyz, _VatMax.xyz, (256.0 * mkVatPart(0, stream, frame) + mkVatPart(1, stream, frame)) / 257.0);
}

float3 mkVatNormal(float4 stream, float frame) {
    return normalize(2.0 * mkVatPart(2, stream, frame) - 1.0);
}
#endif

// Pixels.

struct MkPixel {
    float2 uv;
    float4 mask;
    float4 facing;
    float4 pattern;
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
    float3 kept = max(sharp - 0.04 * (sharp.x + sharp.y + sharp.z), 0.0);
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
    place.at = mkAlong(frame.at, axis) + float2(axis == 2 ? 0.37 / tilesPerMetre : 0.0, 0.0);
    place.dx = mkAlong(frame.dx, axis);
    place.dy = mkAlong(frame.dy, axis);
    return place;
}

float2 mkRise(float2 encoded, MkPlace place) {
    float2 bend = 2.0 * encoded - 1.0;
    float2 slope = float2(-bend.x, bend.y) / sqrt(max(0.04, 1.0 - dot(bend, bend)));
    return float2(dot(slope, place.dx), dot(slope, place.dy));
}

// Mikkelsen, "Bump mapping unparametrized surfaces on the GPU". `position` is in the space of the normals.
float3 mkEmboss(float3 bent, float3 plain, float2 rise, float3 position, MkPixel here) {
    float3 dx = ddx(position);
    float3 acrossY = cross(ddy(position), plain);
    float area = dot(dx, acrossY);
    float scale = length(dx) / (length(ddx(here.pattern.xyz)) + 1e-12);
    float3 slope = (rise.x * acrossY + rise.y * cross(plain, dx)) * scale * sign(area) / (abs(area) + 1e-20);
    return normalize(bent - slope / max(1.0, length(slope) / 1.5));
}

#ifdef MK_DETAIL
// The page holds the pattern's coarse relief already, so only what is finer than the page is added.
float2 mkDetailRise(MkPixel here) {
    MkFrame frame = mkFrame(here);
    float tiles = _DetailScale.x;
    float2 rise = float2(0.0, 0.0);
    for (int axis = 0; axis < 3; axis++) {
        MkPlace place = mkProject(frame, axis, tiles);
        float2 fine = mkRise(mkDetailAt(place.at * tiles, place.dx * tiles, place.dy * tiles), place);
        float2 coarse = mkRise(mkCoarseDetailAt(place.at * tiles, _DetailScale.y), place);
        float nearness = 1.0 - smoothstep(0.5, 1.0, min(length(place.dx), length(place.dy)) * _DetailScale.z);
        rise += frame.weights[axis] * nearness * (fine - coarse);
    }
    return rise;
}
#endif

#ifdef MK_LAYERS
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
    return 1.6 * lerp(ends.x, ends.y, eased.y);
}

// The painter's three marks. Their relief goes to `rise`.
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

// A surface's layers, from the top down, as kernels/assembly/material.ts blends them for each texel.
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
    float grime = here.mask.g - _Weathers * cavity * (0.45 + 0.25 * up);
    float4 weather = clamp(float4(here.mask.r, grime, cavity, up), 0.0, 1.0);
    float patches = mkNoise(here.broad.xyz, 1) + 0.5 * mkNoise(here.broad.xyz * 2.7, 2);
    float4 growth = float4(here.pattern.w, here.mask.a, patches, 1.0);

    float uncovered = 1.0;
    float conforming = 0.0;
    float height = 0.0;
    MK_LOOP for (int layer = int(_LayerCount) - 1; layer >= 0; layer--) {
        // The weights of the marks, and 1 where the layer has a relief of its own.
        float4 marking = mkLayerAt(layer, 2);
        float amount = dot(mkLayerAt(layer, 0), weather) + dot(mkLayerAt(layer, 1), growth) + dot(marking.xyz, marks);
        if (layer > 0 ? (amount <= 0.0 || uncovered < 0.002) : uncovered + conforming < 0.002) {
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
    look.occlusion = 0.12 + 0.88 * here.mask.b;
    return look;
}
#endif

// A baked page's look, from its three maps.
MkLook mkPage(MkPixel here, float3 color, float4 mrao, float3 emission) {
    MkLook look = mkBlank();
    look.color = color;
    look.emission = emission;
    look.metal = mrao.r;
    look.roughness = mrao.g;
    look.occlusion = mrao.b;
    look.translucency = _Translucency;
#ifdef MK_DETAIL
    look.rise = mkDetailRise(here);
#endif
    return look;
}

// Living light pulses, and thick tissue lets less light through.
MkLook mkLiven(MkLook look, float4 mask, float seconds) {
    look.emission *= _Glow * _Brightness * (1.0 + 0.45 * _Pulses * mask.g * sin(1.7 * seconds));
    look.translucency *= 1.0 - 0.8 * _HasThickness * mask.a;
    return look;
}

// How much of what lies behind it glass hides. It hides most where it is seen edge on.
float mkGlassCover(float3 normal, float3 toEye) {
    float grazing = 1.0 - abs(dot(normal, toEye));
    return 1.0 - 0.95 * _Transmission * (1.0 - grazing * grazing * grazing * grazing);
}
