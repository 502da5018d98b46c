extends RefCounted
## One fade between two levels. Levels and assets share materials, so its meshes wear copies for as long as it lasts.
## An instance uniform would need none, but Godot has room for as few as 256 meshes with one.

const HOST := '#include "res://addons/meshkiln/material.gdshaderinc"'
## Metres. A stock material fades by distance, and over this much the camera's own makes no difference.
const FAR := 1e7

## For each of our shaders, its twin that dithers. A shader that can discard is slower, so only a fade uses one.
static var _twins := {}

## The finer of the two.
var level: int

var _worn := []
var _has_stock := false


## Makes the shaders ahead of the first fade.
static func prepare(part: MeshInstance3D) -> void:
	for surface in part.mesh.get_surface_count():
		var material := part.get_active_material(surface) as ShaderMaterial
		if material:
			_twin_of(material.shader)


## Null for a shader that is not ours.
static func _twin_of(shader: Shader) -> Shader:
	if not _twins.has(shader):
		_twins[shader] = null
		if shader and shader.code.contains(HOST):
			_twins[shader] = Shader.new()
			_twins[shader].code = shader.code.replace(HOST, "#define MK_FADE\n" + HOST)
	return _twins[shader]


func _init(finer_level: int, finer: Array, coarser: Array) -> void:
	level = finer_level
	for part: MeshInstance3D in finer + coarser:
		for surface in part.mesh.get_surface_count():
			var copy := _dithering(part.get_active_material(surface))
			if copy:
				var own := part.get_surface_override_material(surface)
				_worn.append({"part": part, "surface": surface, "own": own, "copy": copy, "is_finer": part in finer})
				part.set_surface_override_material(surface, copy)


func _dithering(material: Material) -> Material:
	if material is BaseMaterial3D and material.distance_fade_mode == BaseMaterial3D.DISTANCE_FADE_DISABLED:
		var stock: BaseMaterial3D = material.duplicate()
		stock.distance_fade_mode = BaseMaterial3D.DISTANCE_FADE_OBJECT_DITHER
		_has_stock = true
		return stock
	if material is ShaderMaterial and _twin_of(material.shader):
		var ours: ShaderMaterial = material.duplicate()
		ours.shader = _twin_of(material.shader)
		return ours
	return null


## `share` of the pixels go to the coarser level. A stock material's dither has no complement, so where there is one,
## the coarser level comes in whole before the finer goes.
func show(share: float) -> void:
	var begin := maxf(0.0, 2 * share - 1) if _has_stock else share
	var end := minf(1.0, 2 * share) if _has_stock else share
	for worn: Dictionary in _worn:
		var ranks := Vector2(begin, 1.0) if worn.is_finer else Vector2(0.0, end)
		if worn.copy is ShaderMaterial:
			worn.copy.set_shader_parameter("_Range", ranks)
		else:
			worn.copy.distance_fade_min_distance = FAR * (ranks.x - ranks.y)
			worn.copy.distance_fade_max_distance = FAR * (ranks.x - ranks.y + 1.0)


func end() -> void:
	for worn: Dictionary in _worn:
		if is_instance_valid(worn.part) and worn.part.get_surface_override_material(worn.surface) == worn.copy:
			worn.part.set_surface_override_material(worn.surface, worn.own)
