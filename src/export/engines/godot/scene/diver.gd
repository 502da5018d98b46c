extends Camera3D
## Flies a scene's route with a lamp, and starts again at its end.

const Water := preload("water.gd")

@export var scene: Node3D
@export var metres_per_second := 1.8

## The place of a point of the route, and the share of the way to the next.
var progress := 0.0


func _ready() -> void:
	fov = scene.get_meta("field_of_view")
	far = scene.get_meta("reach")
	var lamp := OmniLight3D.new()
	lamp.position = Vector3(0.75, 0.55, 0.0)
	Water.light_lamp(lamp, scene.get_meta("lamp"), scene.get_meta("lamp_reach"))
	add_child(lamp)
	_process(0.0)


func _process(delta: float) -> void:
	var route: Curve3D = scene.get_node("Route").curve
	var gaze: Curve3D = scene.get_node("Gaze").curve
	var last := route.point_count - 1
	if last > 0:
		progress = fposmod(progress + delta * metres_per_second * last / route.get_baked_length(), last)
	look_at_from_position(scene.to_global(route.samplef(progress)), scene.to_global(gaze.samplef(progress)))
