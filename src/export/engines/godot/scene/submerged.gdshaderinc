// A surface under a scene's water: hazed, and lit as the scene's pictures are, with caustics in the sunlight alone.

render_mode ambient_light_disabled;

#include "uniforms.gdshaderinc"

uniform bool _HasShadows;

// Multiplies the sun's light, and a lamp's.
varying vec2 lit_by;
// All that the pixel shows but for the lights, and the share of its own light that gets through the haze.
varying vec4 sunless;

// What a surface mirrors: the bright window of the surface, the water around, and the ground.
vec3 mkMirrored(vec3 normal, vec3 way, float roughness, vec3 tint) {
	float up = reflect(way, normal).y;
	float blur = roughness * roughness;
	vec3 window = _WaterAbove.rgb * (2.4 - 1.3 * roughness);
	vec3 upper = mix(mix(_WaterAround.rgb, _WaterAbove.rgb, 0.3), window, smoothstep(0.3 - blur, 0.75 + 0.3 * blur, up));
	float grazing = pow(1.0 - clamp(-dot(normal, way), 0.0, 1.0), 5.0) * (1.0 - roughness) * (1.0 - roughness);
	return mix(_WaterBelow.rgb, upper, smoothstep(-0.25 - blur, blur + 1e-3, up)) * mix(tint, vec3(1.0), grazing);
}

// What a surface gives back of the water's own light. About a fifth of that water is hidden by whatever stands near.
vec3 mkSkylit(MkLook look, vec3 normal, vec3 way) {
	vec3 matte = look.color * (1.0 - look.metal) * (mkAmbient(normal) + 0.5 * look.translucency * mkAmbient(-normal));
	vec3 mirrored = mkMirrored(normal, way, look.roughness, mix(vec3(0.04), look.color, look.metal));
#ifdef MK_COAT
	mirrored += _Coat * mkMirrored(normal, way, 0.1, vec3(0.04));
#endif
	return 0.8 * look.occlusion * (matte + mirrored);
}

// A macro, since only fragment() may write these.
#define MK_SUBMERGE(look, normal) { \
	vec3 way = mat3(INV_VIEW_MATRIX) * normalize(VERTEX); \
	vec3 eye = INV_VIEW_MATRIX[3].xyz; \
	float metres = length(VERTEX); \
	float pixel = 2.0 * metres / abs(PROJECTION_MATRIX[1][1] * VIEWPORT_SIZE.y); \
	look.emission = (look.emission + mkSkylit(look, mat3(INV_VIEW_MATRIX) * normal, way)) * mkUnabsorbed(metres); \
	look.color *= mkUnabsorbed(metres); \
	FOG = vec4(mkHaze(eye, way, metres, TIME), 1.0 - mkClearness(metres)); \
	lit_by = vec2((0.55 + 0.45 * look.occlusion) * mkCaustics(eye + way * metres, pixel, TIME), 0.25 + 0.75 * look.occlusion); \
	sunless = vec4(mix(look.emission, FOG.rgb, FOG.a), 1.0 - FOG.a); \
}

// GGX, as wide at the least as waves spread the sun.
vec3 mkHighlight(vec3 normal, vec3 to_eye, vec3 to_lamp, float roughness, vec3 tint) {
	vec3 halfway = normalize(to_eye + to_lamp);
	float lit = max(0.0, dot(normal, to_lamp));
	float seen = max(0.03, dot(normal, to_eye));
	float aligned = max(0.0, dot(normal, halfway));
	float alpha = roughness * roughness;
	float squared = alpha * alpha + 0.0012;
	float bell = aligned * aligned * (squared - 1.0) + 1.0;
	float masking = 2.0 * mix(2.0 * lit * seen, lit + seen, alpha);
	vec3 fresnel = mix(tint, vec3(1.0), pow(1.0 - clamp(dot(halfway, to_eye), 0.0, 1.0), 5.0));
	return min(vec3(2.5), fresnel * squared * lit / (bell * bell * masking + 1e-9));
}

void light() {
	vec3 falling = LIGHT_COLOR / PI * ATTENUATION * (LIGHT_IS_DIRECTIONAL ? lit_by.x : lit_by.y);
	float facing = dot(NORMAL, LIGHT);
	float through = max(0.0, 0.25 - 0.75 * facing) * (0.8 + pow(max(0.0, -dot(VIEW, LIGHT)), 4.0));
	vec3 diffuse = falling * (max(0.0, facing) + BACKLIGHT * through);
	vec3 specular = falling * mkHighlight(NORMAL, VIEW, LIGHT, ROUGHNESS, mix(vec3(0.04), ALBEDO, METALLIC));
#ifdef MK_COAT
	specular += falling * _Coat * mkHighlight(NORMAL, VIEW, LIGHT, 0.1, vec3(0.04));
#endif
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	// This renderer adds a light that casts shadows to the rest as sRGB, so it is given only what that sum lacks.
	if (LIGHT_IS_DIRECTIONAL && _HasShadows) {
		vec3 sunlit = sunless.rgb + sunless.a * (diffuse * ALBEDO * (1.0 - METALLIC) + specular);
		diffuse = vec3(0.0);
		specular = to_light(from_light(sunlit) - from_light(sunless.rgb)) / max(sunless.a, 1e-3);
	}
#endif
	DIFFUSE_LIGHT += diffuse;
	SPECULAR_LIGHT += specular;
}
