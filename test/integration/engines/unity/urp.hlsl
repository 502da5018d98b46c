// The signatures of what the shader uses of URP's library. Their bodies mean nothing.
#ifndef URP_STUB
#define URP_STUB

#define CBUFFER_START(name) cbuffer name {
#define CBUFFER_END };
#define TEXTURE2D(name) Texture2D name
#define TEXTURE2D_FLOAT(name) Texture2D name
#define TEXTURE2D_ARRAY(name) Texture2DArray name
#define SAMPLER(name) SamplerState name
#define LOAD_TEXTURE2D(map, at) map.Load(int3(at, 0))
#define SAMPLE_TEXTURE2D(map, state, at) map.Sample(state, at)
#define SAMPLE_TEXTURE2D_LOD(map, state, at, mip) map.SampleLevel(state, at, mip)
#define SAMPLE_TEXTURE2D_GRAD(map, state, at, dx, dy) map.SampleGrad(state, at, dx, dy)
#define SAMPLE_TEXTURE2D_ARRAY_GRAD(map, state, at, slice, dx, dy) map.SampleGrad(state, float3(at, slice), dx, dy)
#define FRONT_FACE_TYPE bool
#define FRONT_FACE_SEMANTIC SV_IsFrontFace
#define IS_FRONT_VFACE(face, front, back) ((face) ? (front) : (back))
#define UNITY_NEAR_CLIP_VALUE 1.0
#define UNITY_REVERSED_Z 1

#define UNITY_VERTEX_INPUT_INSTANCE_ID
#define UNITY_VERTEX_OUTPUT_STEREO
#define UNITY_SETUP_INSTANCE_ID(input)
#define UNITY_TRANSFER_INSTANCE_ID(input, output)
#define UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output)
#define UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input)
#ifdef DOTS_INSTANCING_ON
    #define UNITY_DOTS_INSTANCING_ENABLED
    #define UNITY_DOTS_INSTANCING_START(name) cbuffer name {
    #define UNITY_DOTS_INSTANCED_PROP(type, name) uint instanced##name;
    #define UNITY_DOTS_INSTANCING_END(name) };
    #define UNITY_ACCESS_DOTS_INSTANCED_PROP_WITH_DEFAULT(type, name) (instanced##name > 0 ? name : name)
#endif

#if defined(_MAIN_LIGHT_SHADOWS) || defined(_MAIN_LIGHT_SHADOWS_CASCADE) || defined(_MAIN_LIGHT_SHADOWS_SCREEN)
    #define MAIN_LIGHT_CALCULATE_SHADOWS
#endif
#define SAMPLE_SHADOWMASK(uv) half4(uv, 1, 1);
#if !defined(LIGHTMAP_ON) && (defined(PROBE_VOLUMES_L1) || defined(PROBE_VOLUMES_L2))
    #define SAMPLE_GI(sh, position, normal, view, pixel, vertexOcclusion, occlusion) (sh + position + normal + view)
#else
    #define SAMPLE_GI(lightmapUv, sh, normal) (sh + normal)
#endif

float4 _Time;
float4 _LastTimeParameters;
float4 unity_MotionVectorsParams;
float4x4 _NonJitteredViewProjMatrix;
float4x4 _PrevViewProjMatrix;
float4x4 unity_MatrixPreviousM;
#define UNITY_PREV_MATRIX_M unity_MatrixPreviousM
float4 unity_LightmapST;

struct InputData
{
    float3 positionWS;
    float4 positionCS;
    float3 normalWS;
    half3 viewDirectionWS;
    float4 shadowCoord;
    half fogCoord;
    half3 vertexLighting;
    half3 bakedGI;
    float2 normalizedScreenSpaceUV;
    half4 shadowMask;
};

struct SurfaceData
{
    half3 albedo;
    half metallic;
    half smoothness;
    half3 normalTS;
    half3 emission;
    half occlusion;
    half alpha;
    half clearCoatMask;
    half clearCoatSmoothness;
};

struct Light { half3 direction; half3 color; float distanceAttenuation; half shadowAttenuation; uint layerMask; };
struct MetaInput { half3 Albedo; half3 Emission; };

float3 TransformObjectToWorld(float3 position) { return position; }
float3 TransformObjectToWorldNormal(float3 normal) { return normal; }
float3 TransformObjectToWorldDir(float3 direction, bool normalized = true) { return direction; }
float3 TransformWorldToObjectDir(float3 direction, bool normalized = true) { return direction; }
float4 TransformWorldToHClip(float3 position) { return position.xyzz; }
float4 TransformWorldToShadowCoord(float3 position) { return position.xyzz; }
float3 GetAbsolutePositionWS(float3 position) { return position; }
float3 GetCameraPositionWS() { return _Time.xyz; }
float3 GetWorldSpaceViewDir(float3 position) { return position; }
bool IsPerspectiveProjection() { return _Time.x > 0; }
half3 GetWorldSpaceNormalizeViewDir(float3 position) { return position; }
float2 GetNormalizedScreenSpaceUV(float4 positionCS) { return positionCS.xy; }
float GetOddNegativeScale() { return 1; }
float Pow4(float x) { return x; }
float3 UnpackNormal(float4 packed) { return packed.xyz; }
float2 PackNormalOctQuadEncode(float3 normal) { return normal.xy; }
float3 PackFloat2To888(float2 value) { return value.xyy; }
float ComputeFogFactor(float depth) { return depth; }
float InitializeInputDataFog(float4 position, float factor) { return factor; }
half3 MixFog(half3 color, half factor) { return color; }
half3 VertexLighting(float3 position, half3 normal) { return normal; }
Light GetMainLight(float4 shadowCoord, float3 position, half4 shadowMask) { return (Light)0; }
uint GetMeshRenderingLayer() { return 1; }
bool IsMatchingLightLayer(uint lightLayers, uint renderingLayers) { return lightLayers == renderingLayers; }
float3 ApplyShadowBias(float3 position, float3 normal, float3 toLight) { return position; }
half4 UniversalFragmentPBR(InputData data, SurfaceData surface) { return half4(surface.albedo * data.normalWS, 1); }
void LODFadeCrossFade(float4 positionCS) { clip(positionCS.x); }
void ApplyMotionVectorZBias(inout float4 positionCS) { }
float2 CalcNdcMotionVectorFromCsPositions(float4 now, float4 before) { return now.xy - before.xy; }
float4 UnityMetaVertexPosition(float3 position, float2 uv1, float2 uv2) { return position.xyzz; }
half4 UnityMetaFragment(MetaInput seen) { return half4(seen.Albedo + seen.Emission, 1); }

#endif
