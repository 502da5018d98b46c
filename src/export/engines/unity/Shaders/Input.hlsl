// Unity's side of Surface.hlsl: its properties, and its maps, whose v grows upward here.
#ifndef MESHKILN_INPUT
#define MESHKILN_INPUT

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"
#ifdef LOD_FADE_CROSSFADE
    #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/LODCrossFade.hlsl"
#endif

// The same in every pass and variant, as the SRP Batcher demands.
CBUFFER_START(UnityPerMaterial)
    float4 _BaseMap_ST;
    float4 _BaseMap_TexelSize;
    float4 _Current;
    float4 _Loop;
    float4 _VatLayout;
    float4 _VatMin;
    float4 _VatMax;
    float4 _Sphere;
    float4 _Extents;
    float4 _Views;
    float4 _Cutoffs;
    float4 _DetailScale;
    float4 _MarksArea;
    float _Glow;
    float _Frame;
    float _FrameRate;
    float _MarksDepth;
    float _LayerCount;
    float _Weathers;
    float _HasCauses;
    float _Cutoff;
    float _Transmission;
    float _Coat;
    float _Brightness;
    float _Translucency;
    float _Pulses;
    float _HasThickness;
    float _Sways;
CBUFFER_END

// A BatchRendererGroup may give each creature of a swarm its own frame.
#ifdef UNITY_DOTS_INSTANCING_ENABLED
    UNITY_DOTS_INSTANCING_START(MaterialPropertyMetadata)
        UNITY_DOTS_INSTANCED_PROP(float, _Frame)
    UNITY_DOTS_INSTANCING_END(MaterialPropertyMetadata)
    #define MK_FRAME UNITY_ACCESS_DOTS_INSTANCED_PROP_WITH_DEFAULT(float, _Frame)
#else
    #define MK_FRAME _Frame
#endif

// Each map has its own sampler, since a variant that drops a texture drops its sampler too.
TEXTURE2D(_BaseMap); SAMPLER(sampler_BaseMap);
TEXTURE2D(_BumpMap); SAMPLER(sampler_BumpMap);
TEXTURE2D(_Mrao); SAMPLER(sampler_Mrao);
TEXTURE2D(_EmissionMap); SAMPLER(sampler_EmissionMap);
TEXTURE2D(_Detail); SAMPLER(sampler_Detail);
TEXTURE2D(_SheetNormal); SAMPLER(sampler_SheetNormal);
TEXTURE2D(_SheetOrm); SAMPLER(sampler_SheetOrm);
TEXTURE2D(_Marks); SAMPLER(sampler_Marks);
TEXTURE2D(_Causes); SAMPLER(sampler_Causes);
TEXTURE2D_ARRAY(_Colors); SAMPLER(sampler_Colors);
TEXTURE2D_ARRAY(_Finishes); SAMPLER(sampler_Finishes);
TEXTURE2D_FLOAT(_Layers);
TEXTURE2D_FLOAT(_Vat);

float2 mkFlip(float2 at) { return float2(at.x, 1.0 - at.y); }

// Gradients flip too, or anisotropic filtering would spread its taps along the wrong diagonal.
float2 mkFlipStep(float2 change) { return float2(change.x, -change.y); }

float4 mkLayerAt(int layer, int part) { return LOAD_TEXTURE2D(_Layers, int2(part, layer)); }

float4 mkColorsAt(float3 at, float2 dx, float2 dy)
{
    return SAMPLE_TEXTURE2D_ARRAY_GRAD(_Colors, sampler_Colors, mkFlip(at.xy), at.z, mkFlipStep(dx), mkFlipStep(dy));
}

float4 mkFinishesAt(float3 at, float2 dx, float2 dy)
{
    return SAMPLE_TEXTURE2D_ARRAY_GRAD(_Finishes, sampler_Finishes, mkFlip(at.xy), at.z, mkFlipStep(dx), mkFlipStep(dy));
}

float4 mkMarksAt(float2 at, float2 dx, float2 dy)
{
    return SAMPLE_TEXTURE2D_GRAD(_Marks, sampler_Marks, mkFlip(at), mkFlipStep(dx), mkFlipStep(dy));
}

float4 mkDetailAt(float2 at, float2 dx, float2 dy)
{
    return SAMPLE_TEXTURE2D_GRAD(_Detail, sampler_Detail, mkFlip(at), mkFlipStep(dx), mkFlipStep(dy));
}

float4 mkCoarseDetailAt(float2 at, float mip) { return SAMPLE_TEXTURE2D_LOD(_Detail, sampler_Detail, mkFlip(at), mip); }

float mkPageGreenAt(float2 at) { return SAMPLE_TEXTURE2D_LOD(_BaseMap, sampler_BaseMap, mkFlip(at), 0.0).g; }

float mkPageRoughnessAt(float2 at) { return SAMPLE_TEXTURE2D_LOD(_Mrao, sampler_Mrao, mkFlip(at), 0.0).g; }

float3 mkVatAt(int column, int row) { return LOAD_TEXTURE2D(_Vat, int2(column, int(_VatLayout.y) - 1 - row)).xyz; }

float4 mkSheetColorAt(float2 at, float mip) { return SAMPLE_TEXTURE2D_LOD(_BaseMap, sampler_BaseMap, mkFlip(at), mip); }

float4 mkSheetNormalAt(float2 at, float mip) { return SAMPLE_TEXTURE2D_LOD(_SheetNormal, sampler_SheetNormal, mkFlip(at), mip); }

float4 mkSheetOrmAt(float2 at, float mip) { return SAMPLE_TEXTURE2D_LOD(_SheetOrm, sampler_SheetOrm, mkFlip(at), mip); }

float3 mkSheetEmissionAt(float2 at, float mip) { return SAMPLE_TEXTURE2D_LOD(_EmissionMap, sampler_EmissionMap, mkFlip(at), mip).rgb; }

#include "Submerged.hlsl"

// A scene's current takes the place of the material's.
float4 mkCurrent() { return mkIsSubmerged() ? _WaterCurrent : _Current; }
#define _Current mkCurrent()

#define MK_LOOP [loop]
#include "Surface.hlsl"

struct Attributes
{
    float3 position : POSITION;
    float3 normal : NORMAL;
    float4 tangent : TANGENT;
    float4 mask : COLOR;
    float4 uv : TEXCOORD0;
    float2 atlas : TEXCOORD1;
    float2 realtimeAtlas : TEXCOORD2;
    float4 motion : TEXCOORD3;
    float4 broadRest : TEXCOORD4;
    float4 pattern : TEXCOORD5;
    float4 broad : TEXCOORD6;
    float4 rest : TEXCOORD7;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

// Puts together the numbers that Halves.cs stored as two.
void mkJoinHalves(inout Attributes input)
{
    input.motion.y += 2048.0 * input.rest.w;
    input.pattern.xyz += input.rest.xyz;
    if (_LayerCount > 0.0)
    {
        input.uv.xy += input.uv.zw;
        input.broad.xyz += input.broadRest.xyz;
    }
}

#ifdef MK_IMPOSTOR
    #include "Impostor.hlsl"
#endif

// Plays the vertex animation, which is in glTF's space, and sways.
void mkMove(inout Attributes input, float seconds)
{
#ifdef MK_VAT
    float3 mirror = float3(-1.0, 1.0, 1.0);
    float frame = mkVatFrame(MK_FRAME, TransformObjectToWorld(float3(0.0, 0.0, 0.0)), seconds);
    input.position += mirror * mkVatOffset(input.motion, frame);
    input.normal = mirror * mkVatNormal(input.motion, frame);
    input.tangent.xyz = normalize(input.tangent.xyz - input.normal * dot(input.tangent.xyz, input.normal));
#endif
    if (_Sways > 0.0)
    {
        float3 push = mkPush(TransformObjectToWorld(input.position), seconds);
        float scale = length(TransformObjectToWorldDir(float3(1.0, 0.0, 0.0), false));
        input.position += TransformWorldToObjectDir(push, false) * scale * input.motion.x;
    }
}

MkPixel mkPixel(float2 uv, float4 mask, float4 facing, float4 pattern, float4 broad)
{
    MkPixel here;
    here.uv = mkFlip(uv);
    here.mask = mask;
    here.facing = facing;
    here.pattern = pattern;
    here.broad = broad;
    return here;
}

MkLook mkLookAt(MkPixel here, float2 atlas)
{
#ifdef MK_LAYERS
    here.mask.rgb = lerp(here.mask.rgb, SAMPLE_TEXTURE2D(_Causes, sampler_Causes, atlas).gbr, _HasCauses);
    MkLook look = mkBlend(here);
#else
    float2 uv = mkFlip(here.uv);
    float3 emission = SAMPLE_TEXTURE2D(_EmissionMap, sampler_EmissionMap, uv).rgb;
#ifdef MK_DETAIL
    uv += min(1.0, _DetailScale.w) * mkFlipStep(mkCrispShift(here.uv, _BaseMap_TexelSize.z));
#endif
    float3 color = SAMPLE_TEXTURE2D(_BaseMap, sampler_BaseMap, uv).rgb;
    MkLook look = mkPage(color, SAMPLE_TEXTURE2D(_Mrao, sampler_Mrao, uv), emission);
#endif
#ifdef MK_DETAIL
    look = mkAddDetail(look, here);
#endif
    return look;
}

// Cuts out cards, and dithers between levels.
void mkClip(float2 uv, float4 positionCS)
{
#ifdef _ALPHATEST_ON
    // Layers are cut by their first mark. The depth passes have no MK_LAYERS to tell by.
    float mark = SAMPLE_TEXTURE2D(_Marks, sampler_Marks, mkFlip(mkFlip(uv) * _MarksArea.zw)).r;
    clip((_LayerCount > 0.0 ? mark : SAMPLE_TEXTURE2D(_BaseMap, sampler_BaseMap, uv).a) - _Cutoff);
#endif
#ifdef LOD_FADE_CROSSFADE
    LODFadeCrossFade(positionCS);
#endif
}

#endif
