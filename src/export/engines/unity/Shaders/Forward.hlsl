#include "Input.hlsl"

struct Varyings
{
    float4 positionCS : SV_POSITION;
    // The surface's coordinates, then the atlas's.
    float4 uvs : TEXCOORD0;
    float4 positionAndFog : TEXCOORD1;
    float3 normal : TEXCOORD2;
    float4 tangent : TEXCOORD3;
    float4 mask : TEXCOORD4;
    float4 facing : TEXCOORD5;
    float4 pattern : TEXCOORD6;
    float4 broad : TEXCOORD7;
    float3 vertexLight : TEXCOORD8;
    UNITY_VERTEX_INPUT_INSTANCE_ID
    UNITY_VERTEX_OUTPUT_STEREO
};

Varyings ForwardVertex(Attributes input)
{
    Varyings output = (Varyings)0;
    UNITY_SETUP_INSTANCE_ID(input);
    UNITY_TRANSFER_INSTANCE_ID(input, output);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output);
    mkJoinHalves(input);
#ifdef MK_IMPOSTOR
    mkFaceCamera(input);
#endif
    mkMove(input, _Time.y);
    float3 position = TransformObjectToWorld(input.position);
    output.positionCS = TransformWorldToHClip(position);
    output.positionAndFog = float4(position, ComputeFogFactor(output.positionCS.z));
    output.normal = TransformObjectToWorldNormal(input.normal);
    output.tangent = float4(TransformObjectToWorldDir(input.tangent.xyz), input.tangent.w * GetOddNegativeScale());
    output.uvs.xy = input.uv.xy;
    output.uvs.zw = input.atlas;
    output.mask = input.mask;
    output.facing = mkFacing(input.motion);
    output.pattern = input.pattern;
    output.broad = input.broad;
    output.vertexLight = VertexLighting(position, output.normal);
    return output;
}

float3 mkNormalAt(Varyings input, MkPixel here, MkLook look, float side)
{
    float3 plain = side * normalize(input.normal);
    float3 bent = plain;
#ifndef MK_LAYERS
    float3 tilt = UnpackNormal(SAMPLE_TEXTURE2D(_BumpMap, sampler_BumpMap, input.uvs.xy));
    float3 bitangent = input.tangent.w * cross(input.normal, input.tangent.xyz);
    bent = side * normalize(tilt.x * input.tangent.xyz + tilt.y * bitangent + tilt.z * input.normal);
#endif
#if defined(MK_LAYERS) || defined(MK_DETAIL)
    // From the camera, where floats are finest.
    bent = mkEmboss(bent, plain, look.rise, input.positionAndFog.xyz - GetCameraPositionWS(), here);
#endif
    return bent;
}

InputData mkLighting(Varyings input, float3 normal)
{
    InputData data = (InputData)0;
    data.positionWS = input.positionAndFog.xyz;
    data.positionCS = input.positionCS;
    data.normalWS = normal;
    data.viewDirectionWS = GetWorldSpaceNormalizeViewDir(data.positionWS);
    data.normalizedScreenSpaceUV = GetNormalizedScreenSpaceUV(input.positionCS);
#if defined(_MAIN_LIGHT_SHADOWS_SCREEN) && !defined(_SURFACE_TYPE_TRANSPARENT)
    data.shadowCoord = float4(data.normalizedScreenSpaceUV, 0.0, 1.0);
#elif defined(MAIN_LIGHT_CALCULATE_SHADOWS)
    data.shadowCoord = TransformWorldToShadowCoord(data.positionWS);
#endif
    data.fogCoord = InitializeInputDataFog(float4(data.positionWS, 1.0), input.positionAndFog.w);
    data.vertexLighting = input.vertexLight;
    float2 onLightmap = input.uvs.zw;
#ifdef LIGHTMAP_ON
    onLightmap = onLightmap * unity_LightmapST.xy + unity_LightmapST.zw;
#endif
    data.shadowMask = SAMPLE_SHADOWMASK(onLightmap);
    // Probes are read for each pixel, so nothing comes from the vertex.
    half3 fromVertex = half3(0.0, 0.0, 0.0);
#if !defined(LIGHTMAP_ON) && (defined(PROBE_VOLUMES_L1) || defined(PROBE_VOLUMES_L2))
    float4 vertexOcclusion = float4(1.0, 1.0, 1.0, 1.0);
    data.bakedGI = SAMPLE_GI(fromVertex, GetAbsolutePositionWS(data.positionWS), data.normalWS, data.viewDirectionWS,
        input.positionCS.xy, vertexOcclusion, data.shadowMask);
#else
    data.bakedGI = SAMPLE_GI(onLightmap, fromVertex, data.normalWS);
#endif
    return data;
}

// What URP does not make of the main light: its way through thin tissue, and a scene's caustics.
float3 mkThrough(InputData data, MkLook look)
{
    Light sun = GetMainLight(data.shadowCoord, data.positionWS, data.shadowMask);
    // URP leaves it to the caller to drop a light that a mask or a rendering layer keeps off this object.
    float reach = sun.distanceAttenuation * sun.shadowAttenuation;
#ifdef _LIGHT_LAYERS
    if (!IsMatchingLightLayer(sun.layerMask, GetMeshRenderingLayer())) reach = 0.0;
#endif
    float behind = saturate(0.25 - 0.75 * dot(data.normalWS, sun.direction));
    float towards = Pow4(saturate(-dot(data.viewDirectionWS, sun.direction)));
    float pixel = length(ddx(data.positionWS));
    float caustics = mkIsSubmerged() ? mkCaustics(data.positionWS, pixel, _Time.y) : 1.0;
    float gathered = (caustics - 1.0) * saturate(dot(data.normalWS, sun.direction)) * (1.0 - look.metal) * (1.0 - _Transmission);
    return sun.color * reach * look.color * (look.translucency * behind * (0.8 + towards) + gathered);
}

// Light as it reaches the eye. What lies behind has its own haze, so glass adds only the share that it covers.
half3 mkHazed(half3 color, InputData data, half cover)
{
    if (!mkIsSubmerged()) return MixFog(color, data.fogCoord) - (1.0 - cover) * MixFog(half3(0.0, 0.0, 0.0), data.fogCoord);
    float metres = distance(data.positionWS, GetCameraPositionWS());
    float3 haze = mkHaze(GetCameraPositionWS(), -data.viewDirectionWS, metres, _Time.y);
    return lerp(cover * haze, color * mkUnabsorbed(metres), mkClearness(metres));
}

half4 ForwardFragment(Varyings input, FRONT_FACE_TYPE face : FRONT_FACE_SEMANTIC) : SV_Target
{
    UNITY_SETUP_INSTANCE_ID(input);
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input);
#ifdef MK_IMPOSTOR
    MkSheet sheet = mkClippedSheet(input.pattern.xyz, input.broad.xyz, input.positionCS);
    MkLook look = mkLiven(mkSheetLook(sheet), input.mask, _Time.y);
    InputData data = mkLighting(input, sheet.normal);
#else
    MkPixel here = mkPixel(input.uvs.xy, input.mask, input.facing, input.pattern, input.broad);
    MkLook look = mkLiven(mkLookAt(here, input.uvs.zw), input.mask, _Time.y);
    InputData data = mkLighting(input, mkNormalAt(input, here, look, IS_FRONT_VFACE(face, 1.0, -1.0)));
#endif
    mkClip(input.uvs.xy, input.positionCS);

    SurfaceData surface = (SurfaceData)0;
    surface.albedo = look.color * (1.0 - _Transmission);
    surface.metallic = look.metal;
    surface.smoothness = 1.0 - look.roughness;
    surface.occlusion = look.occlusion;
    surface.normalTS = half3(0.0, 0.0, 1.0);
    surface.emission = look.emission + mkThrough(data, look);
    surface.alpha = 1.0;
    surface.clearCoatMask = _Coat;
    surface.clearCoatSmoothness = 0.9;
#ifdef _SURFACE_TYPE_TRANSPARENT
    half cover = mkGlassCover(normalize(input.normal), data.viewDirectionWS);
#else
    half cover = 1.0;
#endif
    return half4(mkHazed(UniversalFragmentPBR(data, surface).rgb, data, cover), cover);
}
