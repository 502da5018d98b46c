// The variants of every pass that draws. DOTS instancing is what the GPU Resident Drawer asks of a shader.
#pragma target 3.5
#pragma shader_feature_local_vertex MK_VAT
#pragma shader_feature_local_fragment _ALPHATEST_ON
#pragma multi_compile _ LOD_FADE_CROSSFADE
#pragma multi_compile_instancing
#include_with_pragmas "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DOTS.hlsl"
