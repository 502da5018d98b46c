// Godot's side of water.gdshaderinc.

uniform vec4 _WaterToSun;
uniform vec4 _WaterAbove;
uniform vec4 _WaterAround;
uniform vec4 _WaterBelow;
uniform vec4 _WaterAbsorption;

#include "water.gdshaderinc"
