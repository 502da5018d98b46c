extends SceneTree
## Draws each shot of shots.json to NAME.png, and writes the triangles that each drew to drawn.json.
## A shot may keep the asset of the one before it, so that it is seen to come and go.

const Switcher := preload("res://addons/meshkiln/switcher.gd")

var _camera := Camera3D.new()
var _sun := DirectionalLight3D.new()
var _asset: Node3D


func _initialize() -> void:
	await process_frame
	_light_the_stage()
	# At 30 frames a second, a shot that begins a fade ends half way through it.
	Switcher.fade_seconds = 2.0 / 30
	var drawn := {}
	for shot: Dictionary in JSON.parse_string(FileAccess.get_file_as_string("res://shots.json")):
		_stage(shot)
		await RenderingServer.frame_post_draw
		await RenderingServer.frame_post_draw
		drawn[shot.name] = root.get_render_info(Viewport.RENDER_INFO_TYPE_VISIBLE, Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME)
		root.get_texture().get_image().save_png("res://%s.png" % shot.name)
	FileAccess.open("res://drawn.json", FileAccess.WRITE).store_string(JSON.stringify(drawn))
	_asset.free()
	_camera.free()
	_sun.free()
	Switcher.lod_bias = 1.0
	Switcher.fade_seconds = 0.0
	await preload("dive.gd").run(self)
	quit()


func _light_the_stage() -> void:
	_camera.environment = Environment.new()
	_camera.environment.background_mode = Environment.BG_COLOR
	_camera.environment.background_color = Color(0.35, 0.4, 0.45)
	_camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	_camera.environment.ambient_light_color = Color(0.6, 0.6, 0.6)
	_camera.fov = 35
	root.add_child(_camera)
	_sun.rotation_degrees = Vector3(-40, -10, 0)
	root.add_child(_sun)


func _stage(shot: Dictionary) -> void:
	if shot.has("id"):
		if _asset:
			_asset.free()
		_asset = load("res://meshkiln/GEN_%s/GEN_%s.meshkiln" % [shot.id, shot.id]).instantiate()
		if not shot.get("switches", false):
			_asset.get_node("LEVELS").free()
		root.add_child(_asset)
	var parts := _asset.find_children("*", "MeshInstance3D")
	var bounds: AABB = parts[0].global_transform * parts[0].custom_aabb
	var eye := Vector3(0.75, 0.35, 0.6).normalized() * float(shot.get("distance", 1.5 * bounds.size.length()))
	if shot.has("as"):
		# From close by, the levels are those of that many metres at 60 degrees.
		Switcher.lod_bias = eye.length() / shot["as"] * tan(deg_to_rad(_camera.fov / 2)) / tan(deg_to_rad(30))
	_camera.look_at_from_position(bounds.get_center() + eye, bounds.get_center())
	for part: MeshInstance3D in parts:
		for surface in part.mesh.get_surface_count():
			var material := part.mesh.surface_get_material(surface) as ShaderMaterial
			if not material:
				continue
			material.set_shader_parameter("_Current", Vector3(shot.get("current", 0.0), 0, 0))
			material.set_shader_parameter("_Glow", shot.get("glow", 1.0))
			if shot.has("layers"):
				material.set_shader_parameter("_LayerCount", shot.layers)
	if shot.has("clip"):
		var player: AnimationPlayer = _asset.get_node("AnimationPlayer")
		player.play(shot.clip)
		player.seek(shot.seconds, true)
		player.pause()
