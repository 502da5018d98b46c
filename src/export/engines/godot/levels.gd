@tool
extends RefCounted
## Each level says only where it begins, and is shown while the next is too near to be. With a range of its own at both
## ends, an asset that is first seen inside a hysteresis band would show no level at all.


static func build(root: Node, asset: Dictionary, distance_scale: float) -> void:
	var least := Vector3(asset.boundsMin[0], asset.boundsMin[1], asset.boundsMin[2])
	var most := Vector3(asset.boundsMax[0], asset.boundsMax[1], asset.boundsMax[2])
	var levels: Array = asset.levels
	var meshes := {}
	var coarser: MeshInstance3D = null
	for index in range(levels.size() - 1, -1, -1):
		var parts: Array[MeshInstance3D] = []
		for name: String in levels[index].nodes:
			var part := _dress(root.find_child(name, true, false), asset.materials, meshes)
			# Distance is measured to the middle of this box, so parts that share it switch together.
			# It also holds every sway and every frame.
			var pose := _pose_in(root, part)
			if pose.basis.determinant() != 0:
				part.custom_aabb = pose.affine_inverse() * AABB(least, most - least)
			var weights: Array = asset.get("morphs", {}).get(name, [])
			for shape in mini(weights.size(), part.get_blend_shape_count()):
				part.set_blend_shape_value(shape, weights[shape])
			if index > 0:
				part.visibility_range_begin = levels[index - 1].distance * distance_scale
				part.visibility_range_begin_margin = levels[index - 1].hysteresis / 2
			if coarser:
				part.visibility_parent = part.get_path_to(coarser)
			else:
				part.visibility_range_end = levels[index].distance * distance_scale
				part.visibility_range_end_margin = levels[index].hysteresis / 2
			parts.append(part)
		coarser = parts[0]


static func _pose_in(root: Node, node: Node3D) -> Transform3D:
	return Transform3D.IDENTITY if node == root else _pose_in(root, node.get_parent()) * node.transform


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
