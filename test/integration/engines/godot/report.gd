extends SceneTree
## Writes what Godot made of each asset to report.json. Poses are 12 numbers: three axes, then the origin.


func _initialize() -> void:
	await process_frame
	var frames: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://frames.json"))
	var report := {}
	for folder in DirAccess.get_directories_at("res://meshkiln"):
		if folder.begins_with("GEN_"):
			var asset: Node3D = load("res://meshkiln/%s/%s.meshkiln" % [folder, folder]).instantiate()
			root.add_child(asset)
			report[folder] = await _asset(asset, frames[folder])
			asset.free()
	report.complaints = [[4, 3], [4, 4], [5, 0]].map(func(version: Array) -> String:
		var info := {"major": version[0], "minor": version[1], "hex": version[0] << 16 | version[1] << 8}
		return load("res://addons/meshkiln/version.gd").complaint(info))
	FileAccess.open("res://report.json", FileAccess.WRITE).store_string(JSON.stringify(report))
	quit()


## `frames_of` counts each clip's frames, so that it can be stopped on a key: the one nearest a third of the way through.
func _asset(asset: Node3D, frames_of: Dictionary) -> Dictionary:
	await physics_frame
	await physics_frame
	var report := {
		"name": asset.name,
		"parts": _each(asset, "MeshInstance3D", _part),
		"colliders": _each(asset, "CollisionShape3D", _collider),
		"sockets": _each(asset, "Node3D", func(node: Node) -> Array: return [node.get_meta("type", ""), node.get_meta("mates", [])]),
		"poses": _poses(asset),
		"clips": {},
	}
	for player: AnimationPlayer in asset.find_children("*", "AnimationPlayer"):
		for name in player.get_animation_list():
			var clip := player.get_animation(name)
			player.play(name)
			var frames: float = frames_of[name]
			player.seek(clip.length * roundf(frames / 3) / frames, true)
			player.pause()
			await process_frame
			await process_frame
			report.clips[name] = {
				"seconds": clip.length,
				"loops": clip.loop_mode == Animation.LOOP_LINEAR,
				"poses": _poses(asset),
				"frames": _each(asset, "MeshInstance3D", func(part: Node) -> Variant: return part.get_instance_shader_parameter("_Frame")),
				"shapes": _each(asset, "MeshInstance3D", _shapes),
			}
	return report


func _each(asset: Node, type: String, describe: Callable) -> Dictionary:
	var found := {}
	for node in asset.find_children("*", type):
		found[node.name] = describe.call(node)
	return found


func _numbers(vectors: Array) -> Array:
	var numbers := []
	for vector: Vector3 in vectors:
		numbers.append_array([vector.x, vector.y, vector.z])
	return numbers


func _pose(pose: Transform3D) -> Array:
	return _numbers([pose.basis.x, pose.basis.y, pose.basis.z, pose.origin])


func _poses(asset: Node) -> Dictionary:
	var poses := _each(asset, "Node3D", func(node: Node3D) -> Array: return _pose(node.global_transform))
	for skeleton: Skeleton3D in asset.find_children("*", "Skeleton3D"):
		for bone in skeleton.get_bone_count():
			poses[skeleton.get_bone_name(bone)] = _pose(skeleton.global_transform * skeleton.get_bone_global_pose(bone))
	return poses


func _shapes(part: MeshInstance3D) -> Array:
	return range(part.get_blend_shape_count()).map(part.get_blend_shape_value)


func _stock(material: StandardMaterial3D) -> Dictionary:
	var linear := material.albedo_color.srgb_to_linear()
	return {
		"color": [linear.r, linear.g, linear.b, linear.a],
		"clips": material.transparency == BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR,
		"blends": material.transparency == BaseMaterial3D.TRANSPARENCY_ALPHA,
		"twoSided": material.cull_mode == BaseMaterial3D.CULL_DISABLED,
		"unlit": material.shading_mode == BaseMaterial3D.SHADING_MODE_UNSHADED,
		"nearest": material.texture_filter == BaseMaterial3D.TEXTURE_FILTER_NEAREST_WITH_MIPMAPS,
		"tinted": material.vertex_color_use_as_albedo,
		"maps": [material.albedo_texture != null, material.normal_texture != null],
	}


func _part(part: MeshInstance3D) -> Dictionary:
	var surfaces := []
	for surface in part.mesh.get_surface_count():
		var arrays := part.mesh.surface_get_arrays(surface)
		var material := part.mesh.surface_get_material(surface)
		var masks := [0, 0, 0, 0]
		for corner: int in arrays[Mesh.ARRAY_INDEX]:
			for channel in 4:
				masks[channel] += roundi(255 * arrays[Mesh.ARRAY_COLOR][corner][channel])
		surfaces.append({
			"triangles": arrays[Mesh.ARRAY_INDEX].size() / 3,
			"masks": masks,
			"material": material.resource_path,
			"compiled": material is ShaderMaterial and not material.shader.get_shader_uniform_list().is_empty(),
			"stock": _stock(material) if material is StandardMaterial3D else {},
		})
	return {
		"surfaces": surfaces,
		"shapes": _shapes(part),
		"begin": [part.visibility_range_begin, part.visibility_range_begin_margin],
		"end": [part.visibility_range_end, part.visibility_range_end_margin],
		"coarser": part.get_node(part.visibility_parent).name if part.visibility_parent else "",
		"middle": _numbers([part.global_transform * part.custom_aabb.get_center()]),
		"skinned": part.skin != null and part.get_node(part.skeleton) is Skeleton3D,
	}


func _collider(node: CollisionShape3D) -> Dictionary:
	var body: CollisionObject3D = node.get_parent()
	var shape := node.shape
	var inside := Vector3.ZERO
	var size := []
	if shape is BoxShape3D:
		size = _numbers([shape.size])
	elif shape is SphereShape3D:
		size = [shape.radius]
	elif shape is CapsuleShape3D:
		size = [shape.radius, shape.height]
	elif shape is ConcavePolygonShape3D:
		size = _numbers(Array(shape.get_faces()))
	else:
		size = _numbers(Array(shape.points))
		for point: Vector3 in shape.points:
			inside += point / shape.points.size()
	var query := PhysicsPointQueryParameters3D.new()
	query.position = node.global_transform * inside
	query.collide_with_areas = true
	var hits := node.get_world_3d().direct_space_state.intersect_point(query, 64)
	if shape is ConcavePolygonShape3D:
		# It has no inside, and is felt only from its front.
		var ray := PhysicsRayQueryParameters3D.create(query.position + Vector3(0.3, 99, 0.1), query.position - Vector3(0, 99, 0))
		ray.hit_back_faces = false
		hits.append(node.get_world_3d().direct_space_state.intersect_ray(ray))
	return {
		"shape": shape.get_class(),
		"size": size,
		"body": body.get_class(),
		"bodyScale": _numbers([body.global_basis.get_scale()]),
		"layer": body.collision_layer,
		"felt": hits.any(func(hit: Dictionary) -> bool: return hit.get("collider") == body),
	}
