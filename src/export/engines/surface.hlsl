// What only the engines' shaders do. It follows the code of src/shader/, and keeps to the same subset of HLSL.

// Vertices. streams.ts says what the three streams hold.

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

// A baked page's look, from its three maps.
MkLook mkPage(float3 color, float4 mrao, float3 emission) {
    MkLook look = mkBlank();
    look.color = color;
    look.emission = emission;
    look.metal = mrao.r;
    look.roughness = mrao.g;
    look.occlusion = mrao.b;
    look.translucency = _Translucency;
    return look;
}

#ifdef MK_IMPOSTOR
MkLook mkSheetLook(MkSheet sheet) {
    MkLook look = mkBlank();
    look.color = sheet.color;
    look.emission = sheet.emission;
    look.occlusion = sheet.orm.x;
    look.roughness = sheet.orm.y;
    look.metal = sheet.orm.z;
    look.translucency = sheet.orm.w;
    return look;
}
#endif

// Living light pulses, and thick tissue lets less light through.
MkLook mkLiven(MkLook look, float4 mask, float seconds) {
    look.emission *= _Glow * _Brightness * mkPulse(_Pulses * mask.g, seconds);
    look.translucency *= mkThinness(_HasThickness * mask.a);
    return look;
}

// How much of what lies behind it glass hides. It hides most where it is seen edge on.
float mkGlassCover(float3 normal, float3 toEye) {
    float grazing = 1.0 - abs(dot(normal, toEye));
    return 1.0 - 0.95 * _Transmission * (1.0 - grazing * grazing * grazing * grazing);
}
