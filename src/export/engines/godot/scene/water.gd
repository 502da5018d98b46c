@tool
extends WorldEnvironment
## Gives meshkiln's materials the scene's haze, caustics and current. Each is copied, so other scenes stay dry.

const Fade := preload("../fade.gd")

## By name: the uniforms of water.gdshaderinc.
@export var vectors := {}
## At length 1 a plant sways as far as its manifest allows.
@export var current := Vector3.ZERO
@export var sun: DirectionalLight3D

static var _twins := {}

var _copies := {}


## Gives a light this linear colour, which may be brighter than white.
static func tint(light: Light3D, color: Vector3) -> void:
	light.light_energy = maxf(color[color.max_axis_index()], 1e-6)
	light.light_color = (Color(color.x, color.y, color.z) / light.light_energy).linear_to_srgb()
	light.light_color.a = 1.0


## As near as an OmniLight3D comes to a lamp of the scene's pictures.
static func light_lamp(lamp: OmniLight3D, color: Vector3, reach: float) -> void:
	lamp.omni_range = 0.8 * reach
	lamp.omni_attenuation = 0.7
	tint(lamp, color * 0.15 * pow(reach, lamp.omni_attenuation))


## The editor would save the copies in the user's scene.
func _ready() -> void:
	if not Engine.is_editor_hint():
		submerge(owner.owner if owner.owner else owner)


## Call it for an asset that is added while the game runs.
func submerge(node: Node) -> void:
	for part: MeshInstance3D in node.find_children("*", "MeshInstance3D", true, false):
		for surface in part.mesh.get_surface_count() if part.mesh and not part.material_override else 0:
			var material := part.get_active_material(surface)
			if submerged(material) != material:
				part.set_surface_override_material(surface, submerged(material))


## One that is not ours, or is under water already, is given back.
func submerged(material: Material) -> Material:
	if not _copies.has(material):
		var twin := _twin_of(material.shader) if material is ShaderMaterial else null
		_copies[material] = _copy_of(material, twin) if twin else material
	return _copies[material]


func _copy_of(material: ShaderMaterial, twin: Shader) -> ShaderMaterial:
	var copy: ShaderMaterial = material.duplicate()
	copy.shader = twin
	copy.set_shader_parameter("_Current", current)
	copy.set_shader_parameter("_HasShadows", sun != null and sun.shadow_enabled)
	for uniform: String in vectors:
		copy.set_shader_parameter(uniform, vectors[uniform])
	return copy


static func _twin_of(shader: Shader) -> Shader:
	if not _twins.has(shader):
		_twins[shader] = null
		if shader and shader.code.contains(Fade.HOST) and not shader.code.contains("MK_WATER"):
			_twins[shader] = Shader.new()
			_twins[shader].code = shader.code.replace(Fade.HOST, "#define MK_WATER\n" + Fade.HOST)
	return _twins[shader]
