extends SceneTree
## Draws the cameras of route.json, and writes what Godot reports of each to drawn.json. It may save their pictures.


func _initialize() -> void:
	await process_frame
	var order: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://route.json"))
	var level: Node = load(order.scene).instantiate()
	root.add_child(level)
	var diver: Camera3D = level.get_node("Diver")
	var field: Node = diver.scene.get_node("Field")
	var sun: Light3D = diver.scene.get_node("Sun")
	diver.set_process(false)
	preload("res://addons/meshkiln/switcher.gd").fade_seconds = 0.0
	# Time stands still, so the water's patterns are those of the scene's own pictures.
	Engine.time_scale = 0.0
	var frames := []
	for camera: Dictionary in order.cameras:
		diver.look_at_from_position(_vector(camera.position), _vector(camera.target))
		var start := Time.get_ticks_usec()
		field.follow()
		var frame := {"refillMs": (Time.get_ticks_usec() - start) / 1000.0}
		await RenderingServer.frame_post_draw
		# The lamps follow a frame later.
		await RenderingServer.frame_post_draw
		frame.shadows = _counts(Viewport.RENDER_INFO_TYPE_SHADOW)
		if order.pictures:
			root.get_texture().get_image().save_png(order.pictures.path_join(camera.name + ".png"))
		frame.seen = _counts(Viewport.RENDER_INFO_TYPE_VISIBLE)
		if RenderingServer.get_current_rendering_method() == "gl_compatibility":
			# It counts the draws of a shadow with the rest.
			sun.shadow_enabled = false
			await RenderingServer.frame_post_draw
			frame.shadows.draws = frame.seen.draws - _counts(Viewport.RENDER_INFO_TYPE_VISIBLE).draws
			frame.seen = _counts(Viewport.RENDER_INFO_TYPE_VISIBLE)
			sun.shadow_enabled = true
		frames.append(frame)
	FileAccess.open("res://drawn.json", FileAccess.WRITE).store_string(JSON.stringify(frames))
	quit()


func _counts(pass_type: Viewport.RenderInfoType) -> Dictionary:
	return {
		"triangles": root.get_render_info(pass_type, Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME),
		"draws": root.get_render_info(pass_type, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME),
	}


func _vector(values: Array) -> Vector3:
	return Vector3(values[0], values[1], values[2])
