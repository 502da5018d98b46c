// Godot's side of an impostor. It follows surface.gdshaderinc, and takes the place of the usual two stages.

varying vec3 spot;
varying flat vec3 to_eye;
varying flat mat3 to_view;

void vertex() {
	bool is_parallel = PROJECTION_MATRIX[3][3] != 0.0;
	mat3 from_view = inverse(mat3(MODELVIEW_MATRIX));
	vec3 eye = from_view * (is_parallel ? vec3(0.0, 0.0, 1.0) : -(MODELVIEW_MATRIX * vec4(_Sphere.xyz, 1.0)).xyz);
	to_eye = normalize(eye);
	to_view = transpose(from_view);
	spot = mkQuadCorner(CUSTOM1.xy, to_eye);
	// A shadow is cast from the asset's middle, so that it falls behind the quad that is seen.
	VERTEX = IN_SHADOW_PASS ? _Sphere.xyz + _Sphere.w * spot : mkQuadPlace(spot, to_eye, is_parallel ? 0.0 : 1.0 / length(eye));
	NORMAL = to_eye;
	COLOR = CUSTOM2;
	vec3 push = mkPush((MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz, TIME);
	VERTEX += push * mat3(MODEL_MATRIX) / length(MODEL_MATRIX[0].xyz) * CUSTOM0.x;
}

void fragment() {
	MkSheet sheet = mkSheet(spot, to_eye, FRAGCOORD.xy);
	MkLook look = mkLiven(mkSheetLook(sheet), COLOR, TIME);
	ALPHA = step(0.0, sheet.cover);
	ALPHA_SCISSOR_THRESHOLD = 0.5;
	NORMAL = normalize(to_view * sheet.normal);
#ifdef MK_WATER
	MK_SUBMERGE(look, NORMAL)
#endif
	ALBEDO = from_light(look.color);
	EMISSION = from_light(look.emission);
	ROUGHNESS = look.roughness;
	METALLIC = look.metal;
	AO = look.occlusion;
	// Its occlusion stands for the shadows that the mesh would cast on itself.
	AO_LIGHT_AFFECT = 1.0;
	BACKLIGHT = vec3(look.translucency);
#ifdef MK_FADE
	if (mkIsDitheredOut(FRAGCOORD.xy, _Range)) {
		discard;
	}
#endif
}
