// Unity's side of Water.hlsl. MeshkilnWater sets these for every material at once.

float4 _WaterToSun;
float4 _WaterAbove;
float4 _WaterAround;
float4 _WaterBelow;
float4 _WaterAbsorption;
float4 _WaterCurrent;

bool mkIsSubmerged() { return _WaterToSun.w > 0.0; }

#include "Water.hlsl"
