#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
#include "Submerged.hlsl"

struct SkyAttributes
{
    float3 position : POSITION;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct SkyVaryings
{
    float4 positionCS : SV_POSITION;
    float3 way : TEXCOORD0;
    UNITY_VERTEX_OUTPUT_STEREO
};

SkyVaryings SkyVertex(SkyAttributes input)
{
    SkyVaryings output = (SkyVaryings)0;
    UNITY_SETUP_INSTANCE_ID(input);
    UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output);
    output.positionCS = TransformWorldToHClip(TransformObjectToWorld(input.position));
    output.way = input.position;
    return output;
}

half4 SkyFragment(SkyVaryings input) : SV_Target
{
    if (!mkIsSubmerged()) return half4(0.0, 0.0, 0.0, 1.0);
    return half4(mkOpenWater(GetCameraPositionWS(), normalize(input.way), _Time.y), 1.0);
}
