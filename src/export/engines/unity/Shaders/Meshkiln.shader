// One shader for every meshkiln material, with one layout of properties, so that the SRP Batcher can join their draws.
Shader "Meshkiln/Surface"
{
    Properties
    {
        _Current("Current (in the world; length 1 is the most)", Vector) = (0.8, 0, 0.6, 0)
        _Glow("Glow", Float) = 1

        [Header(Set by the importer)]
        [MainTexture] _BaseMap("Base colour", 2D) = "white" {}
        [NoScaleOffset][Normal] _BumpMap("Normal", 2D) = "bump" {}
        [NoScaleOffset] _Mrao("Metal, roughness, occlusion", 2D) = "white" {}
        [NoScaleOffset] _EmissionMap("Emission", 2D) = "black" {}
        [NoScaleOffset] _Detail("Detail", 2D) = "gray" {}
        [NoScaleOffset] _Colors("Layer colours", 2DArray) = "" {}
        [NoScaleOffset] _Finishes("Layer finishes", 2DArray) = "" {}
        [NoScaleOffset] _Layers("Layer figures", 2D) = "black" {}
        [NoScaleOffset] _Marks("Marks", 2D) = "black" {}
        [NoScaleOffset] _Causes("Openness, wear and grime", 2D) = "red" {}
        [NoScaleOffset] _Vat("Vertex animation", 2D) = "black" {}
        [NoScaleOffset] _SheetNormal("Impostor normal and depth", 2D) = "gray" {}
        [NoScaleOffset] _SheetOrm("Impostor finish", 2D) = "white" {}
        _Loop("Loop (first frame, frames, loops a second, scatter)", Vector) = (0, 0, 0, 0)
        [HideInInspector] _Frame("Frame", Float) = -1
        [HideInInspector] _FrameRate("Frames a second", Float) = 0
        [HideInInspector] _VatLayout("", Vector) = (1, 1, 1, 0)
        [HideInInspector] _VatMin("", Vector) = (0, 0, 0, 0)
        [HideInInspector] _VatMax("", Vector) = (0, 0, 0, 0)
        [HideInInspector] _Sphere("", Vector) = (0, 0, 0, 1)
        [HideInInspector] _Extents("", Vector) = (1, 1, 1, 0)
        [HideInInspector] _Views("", Vector) = (3, 1, 1, 0)
        [HideInInspector] _Cutoffs("", Vector) = (0.5, 0.5, 0.5, 0.5)
        [HideInInspector] _DetailScale("", Vector) = (1, 0, 1, 0)
        [HideInInspector] _MarksArea("", Vector) = (0, 0, 0, 0)
        [HideInInspector] _MarksDepth("", Float) = 0
        [HideInInspector] _LayerCount("", Float) = 0
        [HideInInspector] _Weathers("", Float) = 0
        [HideInInspector] _HasCauses("", Float) = 0
        [HideInInspector] _Cutoff("", Float) = 0.5
        [HideInInspector] _Transmission("", Float) = 0
        [HideInInspector] _Coat("", Float) = 0
        [HideInInspector] _Brightness("", Float) = 1
        [HideInInspector] _Translucency("", Float) = 0
        [HideInInspector] _Pulses("", Float) = 0
        [HideInInspector] _HasThickness("", Float) = 0
        [HideInInspector] _Sways("", Float) = 0
        [HideInInspector] _Cull("", Float) = 2
        [HideInInspector] _SrcBlend("", Float) = 1
        [HideInInspector] _DstBlend("", Float) = 0
        [HideInInspector] _ZWrite("", Float) = 1
        [HideInInspector][NoScaleOffset] unity_Lightmaps("", 2DArray) = "" {}
        [HideInInspector][NoScaleOffset] unity_LightmapsInd("", 2DArray) = "" {}
        [HideInInspector][NoScaleOffset] unity_ShadowMasks("", 2DArray) = "" {}
    }

    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" "RenderType" = "Opaque" "UniversalMaterialType" = "ComplexLit" }
        Cull [_Cull]

        // Forward only, so that the deferred path draws it too.
        Pass
        {
            Name "Forward"
            Tags { "LightMode" = "UniversalForwardOnly" }
            Blend [_SrcBlend] [_DstBlend]
            ZWrite [_ZWrite]

            HLSLPROGRAM
            #pragma vertex ForwardVertex
            #pragma fragment ForwardFragment
            #pragma shader_feature_local_fragment MK_LAYERS
            #pragma shader_feature_local_fragment MK_DETAIL
            #pragma shader_feature_local_fragment _SURFACE_TYPE_TRANSPARENT
            #pragma shader_feature_local_fragment _CLEARCOAT
            #pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE _MAIN_LIGHT_SHADOWS_SCREEN
            #pragma multi_compile _ _ADDITIONAL_LIGHTS_VERTEX _ADDITIONAL_LIGHTS
            #pragma multi_compile _ _LIGHT_LAYERS
            #pragma multi_compile _ LIGHTMAP_ON
            #pragma multi_compile _ DIRLIGHTMAP_COMBINED
            #pragma multi_compile _ USE_LEGACY_LIGHTMAPS
            #pragma multi_compile _ LIGHTMAP_SHADOW_MIXING
            #pragma multi_compile _ SHADOWS_SHADOWMASK
            #pragma multi_compile_fragment _ _ADDITIONAL_LIGHT_SHADOWS
            #pragma multi_compile_fragment _ _SHADOWS_SOFT _SHADOWS_SOFT_LOW _SHADOWS_SOFT_MEDIUM _SHADOWS_SOFT_HIGH
            #pragma multi_compile_fragment _ _REFLECTION_PROBE_BLENDING
            #pragma multi_compile_fragment _ _REFLECTION_PROBE_BOX_PROJECTION
            #pragma multi_compile_fragment _ _SCREEN_SPACE_OCCLUSION
            #pragma multi_compile_fragment _ _LIGHT_COOKIES
            #pragma multi_compile_fog
            #if UNITY_VERSION >= 60010000
                #pragma multi_compile _ _CLUSTER_LIGHT_LOOP
                #pragma multi_compile_fragment _ _REFLECTION_PROBE_ATLAS
            #else
                #pragma multi_compile _ _FORWARD_PLUS
            #endif
            #pragma instancing_options renderinglayer
            #include_with_pragmas "Packages/com.unity.render-pipelines.universal/ShaderLibrary/ProbeVolumeVariants.hlsl"
            #include_with_pragmas "Variants.hlsl"
            #include_with_pragmas "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DOTS.hlsl"
            #include "Forward.hlsl"
            ENDHLSL
        }

        Pass
        {
            Name "ShadowCaster"
            Tags { "LightMode" = "ShadowCaster" }
            ColorMask 0

            HLSLPROGRAM
            #pragma vertex ShadowVertex
            #pragma fragment DepthFragment
            #pragma multi_compile_vertex _ _CASTING_PUNCTUAL_LIGHT_SHADOW
            #include_with_pragmas "Variants.hlsl"
            #include_with_pragmas "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DOTS.hlsl"
            #include "Depth.hlsl"
            ENDHLSL
        }

        Pass
        {
            Name "DepthOnly"
            Tags { "LightMode" = "DepthOnly" }
            ColorMask R

            HLSLPROGRAM
            #pragma vertex DepthVertex
            #pragma fragment DepthFragment
            #include_with_pragmas "Variants.hlsl"
            #include_with_pragmas "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DOTS.hlsl"
            #include "Depth.hlsl"
            ENDHLSL
        }

        Pass
        {
            Name "DepthNormals"
            Tags { "LightMode" = "DepthNormalsOnly" }

            HLSLPROGRAM
            #pragma vertex DepthVertex
            #pragma fragment NormalsFragment
            #pragma multi_compile_fragment _ _GBUFFER_NORMALS_OCT
            #include_with_pragmas "Variants.hlsl"
            #include_with_pragmas "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DOTS.hlsl"
            #include "Depth.hlsl"
            ENDHLSL
        }

        Pass
        {
            Name "MotionVectors"
            Tags { "LightMode" = "MotionVectors" }
            ColorMask RG

            HLSLPROGRAM
            #pragma vertex MotionVertex
            #pragma fragment MotionFragment
            #include_with_pragmas "Variants.hlsl"
            #include_with_pragmas "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DOTS.hlsl"
            #include "Motion.hlsl"
            ENDHLSL
        }

        Pass
        {
            Name "Meta"
            Tags { "LightMode" = "Meta" }
            Cull Off

            HLSLPROGRAM
            #pragma target 3.5
            #pragma vertex MetaVertex
            #pragma fragment MetaColors
            #pragma shader_feature_local_fragment MK_LAYERS
            #include "Meta.hlsl"
            ENDHLSL
        }
    }
}
