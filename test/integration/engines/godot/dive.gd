extends RefCounted
## Plays the project's main scene, draws each of its views to NAME.png, and writes what it finds to dive.json.


static func run(tree: SceneTree) -> void:
	# The shape of the profile's picture.
	tree.root.size = Vector2i(192, 108)
	var level: Node = load(ProjectSettings.get_setting("application/run/main_scene")).instantiate()
	var scene := level.get_node("SCN_cove")
	# This renderer counts the draws of a shadow with the rest.
	scene.get_node("Sun").shadow_enabled = false
	tree.root.add_child(level)
	var diver: Camera3D = level.get_node("Diver")
	diver.progress = 1.0
	diver.metres_per_second = 0.0
	await tree.physics_frame
	await tree.physics_frame
	await RenderingServer.frame_post_draw
	var door := scene.find_child("door_1")
	var found := {
		"diver": _numbers(diver.global_position) + [diver.fov, diver.far],
		"children": level.get_children().map(func(node: Node) -> String: return node.name),
		"chestCurrent": _numbers(_material_of(level.get_node("Chest")).get_shader_parameter("_Current")),
		"door": [door.scene_file_path, door.get_node("LEVELS").own_bias],
		"playing": scene.find_child("baked_fish_1").get_node("AnimationPlayer").current_animation,
		"glows": scene.get_node("Glows").get_children().map(func(lamp: Node3D) -> Array: return _numbers(lamp.position)),
		"felt": [],
		"views": {},
	}
	for spot: Array in JSON.parse_string(FileAccess.get_file_as_string("res://spots.json")):
		var ray := PhysicsRayQueryParameters3D.create(Vector3(spot[0], 99, spot[2]), Vector3(spot[0], -99, spot[2]))
		var hit := diver.get_world_3d().direct_space_state.intersect_ray(ray)
		found.felt.append(str(scene.get_path_to(hit.collider)).get_slice("/", 1) if hit else "")
	level.get_node("Chest").free()
	diver.set_process(false)
	for view: Node3D in scene.get_node("Views").get_children():
		diver.global_transform = view.global_transform
		await RenderingServer.frame_post_draw
		await RenderingServer.frame_post_draw
		found.views[view.name] = {
			"triangles": tree.root.get_render_info(Viewport.RENDER_INFO_TYPE_VISIBLE, Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME),
			"draws": tree.root.get_render_info(Viewport.RENDER_INFO_TYPE_VISIBLE, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME),
		}
		tree.root.get_texture().get_image().save_png("res://%s.png" % view.name)
	FileAccess.open("res://dive.json", FileAccess.WRITE).store_string(JSON.stringify(found))
	level.free()


static func _material_of(asset: Node) -> ShaderMaterial:
	return asset.find_children("*", "MeshInstance3D")[0].get_active_material(0)


static func _numbers(vector: Vector3) -> Array:
	return [vector.x, vector.y, vector.z]
