// What a lightmapper sees.
#include "Input.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/MetaInput.hlsl"

struct Varyings
{
    float4 positionCS : SV_POSITION;
    // The surface's coordinates, then the atlas's.
    float4 uvs : TEXCOORD0;
    float4 mask : TEXCOORD1;
    float4 facing : TEXCOORD2;
    float4 pattern : TEXCOORD3;
    float4 broad : TEXCOORD4;
};

Varyings MetaVertex(Attributes input)
{
    Varyings output;
    mkJoinHalves(input);
    output.positionCS = UnityMetaVertexPosition(input.position, input.atlas, input.realtimeAtlas);
    output.uvs = float4(input.uv.xy, input.atlas);
    output.mask = input.mask;
    output.facing = mkFacing(input.motion);
    output.pattern = input.pattern;
    output.broad = input.broad;
    return output;
}

half4 MetaColors(Varyings input) : SV_Target
{
    MkPixel here = mkPixel(input.uvs.xy, input.mask, input.facing, input.pattern, input.broad);
    MkLook look = mkLiven(mkLookAt(here, input.uvs.zw), input.mask, 0.0);
    MetaInput seen = (MetaInput)0;
    seen.Albedo = look.color;
    seen.Emission = look.emission;
    return UnityMetaFragment(seen);
}
