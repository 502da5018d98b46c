// How far each pixel has moved since the last frame, for temporal anti-aliasing and motion blur.
#include "Depth.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/MotionVectorsCommon.hlsl"

// Both are without the camera's jitter.
struct Travel
{
    float4 now : TEXCOORD4;
    float4 before : TEXCOORD5;
};

// Where a vertex was in the last frame, in its object's space.
float3 mkPlaceBefore(Attributes input)
{
    // For a skin or a blend shape, Unity gives the last frame's position in this channel.
    if (unity_MotionVectorsParams.x == 1.0) input.position = input.broadRest.xyz;
    float seconds = _LastTimeParameters.x;
#ifdef MK_VAT
    // A clip tells only its present frame, and the rows before its first are another clip's. So go back along this step.
    float frame = MK_FRAME;
    if (frame >= 0.0)
    {
        float3 stride = mkVatOffset(input.motion, ceil(frame)) - mkVatOffset(input.motion, floor(frame));
        input.position -= float3(-1.0, 1.0, 1.0) * stride * _FrameRate * (_Time.y - seconds);
    }
#endif
    mkMove(input, seconds);
    return input.position;
}

void MotionVertex(Attributes input, out Travel travel, out Varyings output)
{
    UNITY_SETUP_INSTANCE_ID(input);
    mkJoinHalves(input);
#ifdef MK_IMPOSTOR
    mkFaceCamera(input);
    input.broadRest.xyz = input.position;
#endif
    float3 position;
    output = mkPlaced(input, position);
    ApplyMotionVectorZBias(output.positionCS);
    travel.now = mul(_NonJitteredViewProjMatrix, float4(position, 1.0));
    travel.before = mul(_PrevViewProjMatrix, mul(UNITY_PREV_MATRIX_M, float4(mkPlaceBefore(input), 1.0)));
}

// Direct3D wants the instance's id, which ends Varyings, after every other input.
float4 MotionFragment(Travel travel, Varyings input) : SV_Target
{
    UNITY_SETUP_INSTANCE_ID(input);
    UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input);
    mkClipDepth(input);
    return float4(CalcNdcMotionVectorFromCsPositions(travel.now, travel.before), 0.0, 0.0);
}
