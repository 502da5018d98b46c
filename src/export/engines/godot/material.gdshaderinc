// Godot's side of surface.gdshaderinc. A shader defines its MK_ features, and then includes this.

#ifdef MK_TWO_SIDED
render_mode cull_disabled;
#endif
#ifdef MK_GLASS
render_mode blend_premul_alpha;
#endif

/** In the world. At length 1 a plant sways as far as its manifest allows. */
uniform vec3 _Current = vec3(0.8, 0.0, 0.6);
/** Multiplies the light that the surface gives off. */
uniform float _Glow = 1.0;

#ifdef MK_FADE
/** The ranks of the dither that it draws. */
uniform vec2 _Range = vec2(0.0, 1.0);
#endif

group_uniforms exported;
uniform float _Cutoff;
uniform float _Transmission;
uniform float _Coat;
uniform float _Brightness = 1.0;
uniform float _Translucency;
uniform float _Pulses;
uniform float _HasThickness;
uniform float _Sways;

// The Compatibility renderer samples colours, and takes them, as sRGB. Layers must be blended as light.
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
vec3 to_light(vec3 color) {
	return mix(color / 12.92, pow((color + 0.055) / 1.055, vec3(2.4)), step(0.04045, color));
}

vec3 from_light(vec3 light) {
	return mix(light * 12.92, 1.055 * pow(max(light, 0.0), vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}
#else
#define to_light(color) (color)
#define from_light(light) (light)
#endif

#ifdef MK_LAYERS
uniform sampler2DArray _Colors : source_color, filter_linear_mipmap_anisotropic;
uniform sampler2DArray _Finishes : filter_linear_mipmap_anisotropic;
uniform sampler2D _Marks : filter_linear_mipmap_anisotropic;
uniform sampler2D _Causes : filter_linear_mipmap;
uniform float _HasCauses;
uniform vec4 _MarksArea;
uniform float _MarksDepth;
uniform float _Weathers;
uniform float _LayerCount;
uniform vec4 _Layers[160];

vec4 mkLayerAt(int layer, int part) {
	return _Layers[layer * 5 + part];
}

vec4 mkColorsAt(vec3 at, vec2 dx, vec2 dy) {
	vec4 color = textureGrad(_Colors, at, dx, dy);
	return vec4(to_light(color.rgb), color.a);
}

vec4 mkFinishesAt(vec3 at, vec2 dx, vec2 dy) {
	return textureGrad(_Finishes, at, dx, dy);
}

vec4 mkMarksAt(vec2 at, vec2 dx, vec2 dy) {
	return textureGrad(_Marks, at, dx, dy);
}
#else
uniform sampler2D _BaseMap : source_color, filter_linear_mipmap_anisotropic;
uniform sampler2D _BumpMap : hint_normal, filter_linear_mipmap_anisotropic;
uniform sampler2D _Mrao : filter_linear_mipmap_anisotropic;
uniform sampler2D _EmissionMap : source_color, hint_default_black, filter_linear_mipmap_anisotropic;

float mkPageGreenAt(vec2 at) {
	return to_light(textureLod(_BaseMap, at, 0.0).rgb).g;
}

float mkPageRoughnessAt(vec2 at) {
	return textureLod(_Mrao, at, 0.0).g;
}
#endif

#ifdef MK_DETAIL
uniform sampler2D _Detail : filter_linear_mipmap_anisotropic;
uniform vec4 _DetailScale;

vec4 mkDetailAt(vec2 at, vec2 dx, vec2 dy) {
	return textureGrad(_Detail, at, dx, dy);
}

vec4 mkCoarseDetailAt(vec2 at, float mip) {
	return textureLod(_Detail, at, mip);
}
#endif

#ifdef MK_IMPOSTOR
uniform sampler2D _SheetNormal : filter_linear_mipmap;
uniform sampler2D _SheetOrm : filter_linear_mipmap;
uniform vec4 _Sphere;
uniform vec4 _Extents;
uniform vec4 _Views;
uniform vec4 _Cutoffs;

vec4 mkSheetColorAt(vec2 at, float mip) {
	vec4 color = textureLod(_BaseMap, at, mip);
	return vec4(to_light(color.rgb), color.a);
}

vec4 mkSheetNormalAt(vec2 at, float mip) {
	return textureLod(_SheetNormal, at, mip);
}

vec4 mkSheetOrmAt(vec2 at, float mip) {
	return textureLod(_SheetOrm, at, mip);
}

vec3 mkSheetEmissionAt(vec2 at, float mip) {
	return to_light(textureLod(_EmissionMap, at, mip).rgb);
}
#endif

#ifdef MK_VAT
uniform sampler2D _Vat : filter_nearest;
uniform vec4 _VatLayout;
uniform vec4 _VatMin;
uniform vec4 _VatMax;
uniform vec4 _Loop;
instance uniform float _Frame = -1.0;

vec3 mkVatAt(int column, int row) {
	return texelFetch(_Vat, ivec2(column, row), 0).xyz;
}
#endif
group_uniforms;

#include "surface.gdshaderinc"
#ifdef MK_WATER
#include "scene/submerged.gdshaderinc"
#endif

#ifdef MK_IMPOSTOR
#include "impostor.gdshaderinc"
#else
varying vec4 facing_in_pattern;
varying vec4 point_in_pattern;
varying vec4 point_in_patches;

void vertex() {
	facing_in_pattern = mkFacing(CUSTOM0);
	point_in_pattern = CUSTOM1;
	point_in_patches = CUSTOM2;
#ifdef MK_VAT
	float frame = mkVatFrame(_Frame, MODEL_MATRIX[3].xyz, TIME);
	VERTEX += mkVatOffset(CUSTOM0, frame);
	vec3 turned = mkVatNormal(CUSTOM0, frame);
	float handedness = sign(dot(cross(NORMAL, TANGENT), BINORMAL));
	NORMAL = turned;
	TANGENT = normalize(TANGENT - turned * dot(TANGENT, turned));
	BINORMAL = cross(turned, TANGENT) * handedness;
#endif
	if (_Sways > 0.0) {
		vec3 push = mkPush((MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz, TIME);
		VERTEX += push * mat3(MODEL_MATRIX) / length(MODEL_MATRIX[0].xyz) * CUSTOM0.x;
	}
}

void fragment() {
	MkPixel here = MkPixel(UV, COLOR, facing_in_pattern, point_in_pattern, point_in_patches);
	vec3 plain = normalize(NORMAL);
#ifdef MK_LAYERS
	here.mask.rgb = mix(here.mask.rgb, texture(_Causes, UV2).gbr, _HasCauses);
	MkLook look = mkBlend(here);
	vec3 bent = plain;
#ifdef MK_CUTOUT
	vec2 on_sheet = UV * _MarksArea.zw;
	ALPHA = mkCutoutAlpha(texture(_Marks, on_sheet).r, on_sheet * vec2(textureSize(_Marks, 0)), FRAGCOORD.xy);
	ALPHA_SCISSOR_THRESHOLD = _Cutoff;
#endif
#else
	vec2 at = UV;
#ifdef MK_DETAIL
	at += min(1.0, _DetailScale.w) * mkCrispShift(UV, float(textureSize(_BaseMap, 0).x));
#endif
	vec4 base = texture(_BaseMap, at);
	MkLook look = mkPage(to_light(base.rgb), texture(_Mrao, at), to_light(texture(_EmissionMap, UV).rgb));
	vec2 tilt = 2.0 * texture(_BumpMap, UV).xy - 1.0;
	vec3 bent = normalize(TANGENT * tilt.x + BINORMAL * tilt.y + plain * sqrt(max(0.0, 1.0 - dot(tilt, tilt))));
#ifdef MK_CUTOUT
	ALPHA = mkCutoutAlpha(base.a, UV * vec2(textureSize(_BaseMap, 0)), FRAGCOORD.xy);
	ALPHA_SCISSOR_THRESHOLD = _Cutoff;
#endif
#endif
#ifdef MK_DETAIL
	look = mkAddDetail(look, here);
#endif
#if defined(MK_LAYERS) || defined(MK_DETAIL)
	bent = mkEmboss(bent, plain, look.rise, VERTEX, here);
#endif
	look = mkLiven(look, COLOR, TIME);
#ifdef MK_GLASS
	ALPHA = mkGlassCover(plain, VIEW);
	look.color *= 1.0 - _Transmission;
#endif
#ifdef MK_COAT
	CLEARCOAT = _Coat;
	CLEARCOAT_ROUGHNESS = 0.1;
#endif
#ifdef MK_WATER
	MK_SUBMERGE(look, bent)
#endif
	NORMAL = bent;
	ALBEDO = from_light(look.color);
	EMISSION = from_light(look.emission);
	ROUGHNESS = look.roughness;
	METALLIC = look.metal;
	AO = look.occlusion;
	BACKLIGHT = vec3(look.translucency);
#if defined(MK_WATER) && defined(MK_GLASS)
	// What lies behind has its own haze, so glass adds only the share that it hides.
	FOG.rgb *= ALPHA;
#endif
#ifdef MK_FADE
	if (mkIsDitheredOut(FRAGCOORD.xy, _Range)) {
		discard;
	}
#endif
}
#endif
