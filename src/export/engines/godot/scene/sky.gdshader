shader_type sky;
render_mode use_debanding;

#include "uniforms.gdshaderinc"

void sky() {
	// The cubemap lights all materials but ours. Godot blurs it, so it changes sooner from below to above.
	COLOR = AT_CUBEMAP_PASS ? mkAmbient(normalize(EYEDIR * vec3(1.0, 3.0, 1.0))) : mkOpenWater(POSITION, EYEDIR, TIME);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	COLOR = mix(COLOR * 12.92, 1.055 * pow(max(COLOR, 0.0), vec3(1.0 / 2.4)) - 0.055, step(0.0031308, COLOR));
#endif
}
