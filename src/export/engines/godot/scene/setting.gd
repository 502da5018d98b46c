@tool
extends RefCounted
## A scene's water, light and route.

const Water := preload("water.gd")
const SKY := preload("sky.gdshader")

const SHADOW_METRES := 30.0
## With these, Godot's filmic curve is near that of the scene's own pictures.
const EXPOSURE := 0.95
const WHITE := 3.0


static func build(root: Node3D, layout: Dictionary) -> void:
	var water: Water = add(root, Water.new(), "Water")
	for name: String in layout.vectors:
		var values: Array = layout.vectors[name]
		water.vectors[name] = Vector4(values[0], values[1], values[2], values[3])
	water.current = vector(layout.water.current)
	water.environment = _environment_of(layout, water.vectors)
	water.sun = add(root, _sun_of(layout.water), "Sun")
	add(root, _path_through(layout.route, "position"), "Route")
	add(root, _path_through(layout.route, "target"), "Gaze")
	var views := add(root, Node3D.new(), "Views")
	for view: Dictionary in layout.views:
		add(views, Marker3D.new(), view.name).look_at_from_position(vector(view.position), vector(view.target))
	root.set_meta("field_of_view", layout.fieldOfView)
	root.set_meta("reach", layout.reach)
	root.set_meta("lamp", vector(layout.water.lamp))
	root.set_meta("lamp_reach", layout.water.lampReach)


static func add(parent: Node, node: Node, name: String) -> Node:
	node.name = name
	parent.add_child(node, true)
	return node


static func vector(values: Array) -> Vector3:
	return Vector3(values[0], values[1], values[2])


static func _sun_of(water: Dictionary) -> DirectionalLight3D:
	var sun := DirectionalLight3D.new()
	Water.tint(sun, vector(water.sun))
	sun.basis = Basis.looking_at(-vector(water.toSun))
	sun.shadow_enabled = true
	sun.shadow_opacity = 0.9
	# A MultiMesh is drawn whole for each split, and water blurs a shadow anyway.
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	sun.directional_shadow_max_distance = SHADOW_METRES
	sun.sky_mode = DirectionalLight3D.SKY_MODE_LIGHT_ONLY
	return sun


static func _environment_of(layout: Dictionary, vectors: Dictionary) -> Environment:
	var environment := Environment.new()
	var material := ShaderMaterial.new()
	material.shader = SKY
	for name: String in vectors:
		material.set_shader_parameter(name, vectors[name])
	environment.background_mode = Environment.BG_SKY
	environment.sky = Sky.new()
	environment.sky.sky_material = material
	environment.sky.radiance_size = Sky.RADIANCE_SIZE_32
	environment.sky.process_mode = Sky.PROCESS_MODE_INCREMENTAL
	environment.tonemap_mode = Environment.TONE_MAPPER_FILMIC
	environment.tonemap_exposure = EXPOSURE
	environment.tonemap_white = WHITE
	environment.glow_enabled = true
	# Our shader has its own haze. This is the nearest to it, for any other.
	var haze := vector(layout.water.around)
	environment.fog_enabled = true
	environment.fog_mode = Environment.FOG_MODE_DEPTH
	environment.fog_light_color = Color(haze.x, haze.y, haze.z).linear_to_srgb()
	environment.fog_density = 1.0
	environment.fog_depth_begin = 0.0
	environment.fog_depth_end = layout.reach
	environment.fog_depth_curve = 0.75
	environment.fog_sky_affect = 0.0
	return environment


## A Catmull-Rom curve, with a point for each camera.
static func _path_through(cameras: Array, field: String) -> Path3D:
	var path := Path3D.new()
	path.curve = Curve3D.new()
	for at in cameras.size():
		var before := vector(cameras[maxi(at - 1, 0)][field])
		var after := vector(cameras[mini(at + 1, cameras.size() - 1)][field])
		path.curve.add_point(vector(cameras[at][field]), (before - after) / 6, (after - before) / 6)
	return path
