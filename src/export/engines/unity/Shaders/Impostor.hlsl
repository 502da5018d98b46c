// Unity's side of an impostor, whose sheet is in glTF's space.

float3 mkMirrored(float3 way) { return float3(-way.x, way.y, way.z); }

float3 mkMiddle() { return TransformObjectToWorld(mkMirrored(_Sphere.xyz)); }

// Turns a vertex of the cards into its corner of the quad, and leaves what mkSheet needs in `pattern` and `broad`.
// Returns the eye's distance, in the asset's space.
float mkFace(inout Attributes input, float3 toEyeInWorld)
{
    float3 eye = mkMirrored(TransformWorldToObjectDir(toEyeInWorld, false));
    input.mask = input.broad;
    input.broad.xyz = normalize(eye);
    input.pattern.xyz = mkQuadCorner(input.pattern.xy, input.broad.xyz);
    input.normal = mkMirrored(input.broad.xyz);
    return length(eye);
}

void mkFaceCamera(inout Attributes input)
{
    float away = mkFace(input, GetWorldSpaceViewDir(mkMiddle()));
    float nearness = IsPerspectiveProjection() ? 1.0 / away : 0.0;
    input.position = mkMirrored(mkQuadPlace(input.pattern.xyz, input.broad.xyz, nearness));
}

// A shadow is cast from the asset's middle, so that it falls behind the quad that is seen.
void mkFaceLight(inout Attributes input, float3 toLight)
{
    mkFace(input, toLight);
    input.position = mkMirrored(_Sphere.xyz + _Sphere.w * input.pattern.xyz);
}

MkSheet mkClippedSheet(float3 spot, float3 toEye, float4 positionCS)
{
    MkSheet sheet = mkSheet(spot, toEye, positionCS.xy);
    clip(sheet.cover);
    sheet.normal = TransformObjectToWorldNormal(mkMirrored(sheet.normal));
    return sheet;
}
