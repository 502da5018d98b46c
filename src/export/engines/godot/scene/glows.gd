@tool
extends Node3D
## The light that glowing things cast. A few lamps go to those that are largest as the camera sees them.

const Field := preload("field.gd")
const Water := preload("water.gd")

const STEP_METRES := 0.5
## Only Forward+ lights a mesh with more than eight lamps, and the diver has one.
const MOST_UNCLUSTERED := 7

@export var most := 48
## How many of them cast shadows, in Forward+. Each draws what stands round it up to six times more.
@export var shadowed := 0

## For each glow. A ball is a place and a reach.
@export_storage var balls := PackedVector4Array()
@export_storage var colors := PackedVector3Array()

var _eye := Vector3.INF
var _lamps: Array[OmniLight3D] = []


func add(place: Vector3, color: Array, reach: float) -> void:
	balls.append(Vector4(place.x, place.y, place.z, reach))
	colors.append(Vector3(color[0], color[1], color[2]))


func _ready() -> void:
	var is_clustered := RenderingServer.get_current_rendering_method() == "forward_plus"
	for _count in mini(balls.size(), most if is_clustered else mini(most, MOST_UNCLUSTERED)):
		_lamps.append(OmniLight3D.new())
		_lamps[-1].physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
		_lamps[-1].shadow_enabled = is_clustered and _lamps.size() <= shadowed
		add_child(_lamps[-1])


func _process(_delta: float) -> void:
	var camera := Field.camera_of(self)
	if not camera or to_local(camera.global_position).distance_to(_eye) < STEP_METRES:
		return
	_eye = to_local(camera.global_position)
	# Each glow's distance over its reach, and its place in the list.
	var ranks := PackedVector2Array()
	for at in balls.size():
		var ball := balls[at]
		ranks.append(Vector2(sqrt(_eye.distance_squared_to(Vector3(ball.x, ball.y, ball.z)) + 1) / ball.w, at))
	ranks.sort()
	var first_unlit := ranks[_lamps.size()].x if ranks.size() > _lamps.size() else INF
	for at in _lamps.size():
		var ball := balls[int(ranks[at].y)]
		# One that is about to lose its lamp is dim already.
		var share := 1.0 - smoothstep(0.75, 1.0, ranks[at].x / first_unlit)
		_lamps[at].position = Vector3(ball.x, ball.y, ball.z)
		Water.light_lamp(_lamps[at], colors[int(ranks[at].y)] * share, ball.w)
