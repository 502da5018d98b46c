// The variants of every pass that draws. Each pass includes DOTS.hlsl itself, for the GPU Resident Drawer, so as not
// to depend on whether #include_with_pragmas nests.
#pragma target 3.5
#pragma shader_feature_local_vertex MK_VAT
#pragma shader_feature_local MK_IMPOSTOR
#pragma shader_feature_local_fragment _ALPHATEST_ON
#pragma multi_compile _ LOD_FADE_CROSSFADE
#pragma multi_compile_instancing
