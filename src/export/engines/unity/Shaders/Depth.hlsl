// Shadows, depth and normals, which move and fade as the mesh does.
#include "Input.hlsl"

// URP sets these for the light whose shadows it is drawing.
float3 _LightDirection;
float3 _LightPosition;

struct Varyings
{
    float4 positionCS : SV_POSITION;
    float2 uv : TEXCOORD0;
    float3 normal : TEXCOORD1;
#ifdef MK_IMPOSTOR
    float3 spot : TEXCOORD2;
    float3 toEye : TEXCOORD3;
#endif
    UNITY_VERTEX_INPUT_INSTANCE_ID
    UNITY_VERTEX_OUTPUT_STEREO
};

Varyings mkPlaced(Attributes input, out float3 position)
{
    Varyings output = (Varyings)0;
    UNITY_SETUP_INSTANCE_ID(input);
    UNITY_TRANSFER_INSTANCE_ID(input, output);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output);
    mkMove(input, _Time.y);
    position = TransformObjectToWorld(input.position);
    output.positionCS = TransformWorldToHClip(position);
    output.uv = input.uv.xy;
#ifdef MK_IMPOSTOR
    output.spot = input.pattern.xyz;
    output.toEye = input.broad.xyz;
#endif
    output.normal = TransformObjectToWorldNormal(input.normal);
    return output;
}

Varyings DepthVertex(Attributes input)
{
    mkJoinHalves(input);
#ifdef MK_IMPOSTOR
    UNITY_SETUP_INSTANCE_ID(input);
    mkFaceCamera(input);
#endif
    float3 position;
    return mkPlaced(input, position);
}

float3 mkToLight(float3 position)
{
#ifdef _CASTING_PUNCTUAL_LIGHT_SHADOW
    return normalize(_LightPosition - position);
#else
    return _LightDirection;
#endif
}

Varyings ShadowVertex(Attributes input)
{
    mkJoinHalves(input);
#ifdef MK_IMPOSTOR
    UNITY_SETUP_INSTANCE_ID(input);
    mkFaceLight(input, mkToLight(mkMiddle()));
#endif
    float3 position;
    Varyings output = mkPlaced(input, position);
    output.positionCS = TransformWorldToHClip(ApplyShadowBias(position, output.normal, mkToLight(position)));
    // What lies before the sun's near plane is pressed onto it. What lies behind a lamp must be clipped.
#ifndef _CASTING_PUNCTUAL_LIGHT_SHADOW
    float nearest = UNITY_NEAR_CLIP_VALUE * output.positionCS.w;
    #if UNITY_REVERSED_Z
        output.positionCS.z = min(output.positionCS.z, nearest);
    #else
        output.positionCS.z = max(output.positionCS.z, nearest);
    #endif
#endif
    return output;
}

void mkClipDepth(Varyings input)
{
    mkClip(input.uv, input.positionCS);
#ifdef MK_IMPOSTOR
    mkClippedSheet(input.spot, input.toEye, input.positionCS);
#endif
}

float4 DepthFragment(Varyings input) : SV_Target
{
    UNITY_SETUP_INSTANCE_ID(input);
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input);
    mkClipDepth(input);
    return input.positionCS.zzzz;
}

half4 NormalsFragment(Varyings input, FRONT_FACE_TYPE face : FRONT_FACE_SEMANTIC) : SV_Target
{
    UNITY_SETUP_INSTANCE_ID(input);
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input);
    mkClip(input.uv, input.positionCS);
    float3 normal = IS_FRONT_VFACE(face, 1.0, -1.0) * normalize(input.normal);
#ifdef MK_IMPOSTOR
    normal = mkClippedSheet(input.spot, input.toEye, input.positionCS).normal;
#endif
#ifdef _GBUFFER_NORMALS_OCT
    normal = PackFloat2To888(saturate(0.5 + 0.5 * PackNormalOctQuadEncode(normal)));
#endif
    return half4(normal, 0.0);
}
