@tool
extends RefCounted
## Each level says only where it begins, and is shown while the next is too near to be. With a range of its own at both
## ends, an asset that is first seen inside a hysteresis band would show no level at all.
## These ranges serve the editor, and any game that leaves `cross_fade` off. Otherwise switcher.gd takes them over.

const Switcher := preload("switcher.gd")


static func build(root: Node, asset: Dictionary, distance_scale: float, cross_fade: bool) -> void:
	var least := Vector3(asset.boundsMin[0], asset.boundsMin[1], asset.boundsMin[2])
	var most := Vector3(asset.boundsMax[0], asset.boundsMax[1], asset.boundsMax[2])
	var levels: Array = asset.levels
	var meshes := {}
	var coarser: MeshInstance3D = null
	var by_level := []
	for index in range(levels.size() - 1, -1, -1):
		var parts: Array[MeshInstance3D] = []
		for name: String in levels[index].nodes:
			var part := _dress(root.find_child(name, true, false), asset.materials, meshes)
			# Distance is measured to the middle of this box, so parts that share it switch together.
			# It also holds every sway and every frame.
			var pose := pose_in(root, part)
			if pose.basis.determinant() != 0:
				part.custom_aabb = pose.affine_inverse() * AABB(least, most - least)
			var weights: Array = asset.get("morphs", {}).get(name, [])
			for shape in mini(weights.size(), part.get_blend_shape_count()):
				part.set_blend_shape_value(shape, weights[shape])
			if index > 0:
				part.visibility_range_begin = levels[index - 1].distance * distance_scale
				part.visibility_range_begin_margin = levels[index - 1].hysteresis * distance_scale / 2
			if coarser:
				part.visibility_parent = part.get_path_to(coarser)
			else:
				part.visibility_range_end = levels[index].distance * distance_scale
				part.visibility_range_end_margin = levels[index].hysteresis * distance_scale / 2
			parts.append(part)
		coarser = parts[0]
		by_level.push_front(parts)
	if cross_fade:
		var switcher := Switcher.new()
		switcher.name = "LEVELS"
		switcher.middle = (least + most) / 2
		switcher.field_of_view = asset.fieldOfView
		root.add_child(switcher)
		for index in levels.size():
			switcher.distances.append(levels[index].distance * distance_scale)
			switcher.hysteresis.append(levels[index].hysteresis * distance_scale)
			switcher.paths.append(by_level[index].map(switcher.get_path_to))


static func pose_in(root: Node, node: Node3D) -> Transform3D:
	return Transform3D.IDENTITY if node == root else pose_in(root, node.get_parent()) * node.transform


## `meshes` keeps those that are made, since nodes may share one.
static func _dress(imported: ImporterMeshInstance3D, materials: Dictionary, meshes: Dictionary) -> MeshInstance3D:
	var source := imported.mesh
	if not meshes.has(source):
		var mesh := source.get_mesh()
		for surface in mesh.get_surface_count():
			mesh.surface_set_material(surface, materials[source.get_surface_material(surface).resource_name].material)
		meshes[source] = mesh
	var part := MeshInstance3D.new()
	part.name = imported.name
	part.transform = imported.transform
	part.mesh = meshes[source]
	part.skin = imported.skin
	part.skeleton = imported.skeleton_path
	imported.replace_by(part)
	imported.free()
	return part
