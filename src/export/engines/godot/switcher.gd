extends Node
## Chooses its asset's level by how large the viewport's camera sees it, with hysteresis, and fades to it.
## It works by moving the meshes' visibility ranges, which it sets a little wide. So Godot itself still switches on a
## cut, for any other camera, and while the game is paused.

const Fade := preload("fade.gd")

## How far past a switch the ranges lie, as a factor. A camera that gets further than this between two checks has cut.
const SLACK := 1.25
## The share by which a zoom may put the ranges out before they are set again. The slack covers it.
const DRIFT := 0.05
## A larger scene takes turns.
const CHECKS_PER_FRAME := 256

## Metres at which each level gives way, for an unscaled asset at `field_of_view`.
@export var distances: Array[float] = []
@export var hysteresis: Array[float] = []
@export var field_of_view := 0.0
## Of the asset's bounds.
@export var middle := Vector3.ZERO
## For each level, the paths of its meshes.
@export var paths := []

## Multiplies the distances of every asset.
static var lod_bias := 1.0
## At 0, levels switch at once.
static var fade_seconds := 0.3

static var _all := []
static var _turn := 0

## Multiplies this asset's distances. A scene sets it.
var own_bias := 1.0
## The level that shows, or is fading in. It is past the last where the asset is culled.
var level := 0

var _place := 0
## Metres in the world for each metre of `distances`; 0 before the first check.
var _reach := 0.0
var _fade: Fade
## A level, plus the share of the pixels that the next one draws.
var _blend := 0.0


func _enter_tree() -> void:
	if _all.is_empty():
		RenderingServer.frame_pre_draw.connect(_check_some)
	_place = _all.size()
	_all.append(self)


func _exit_tree() -> void:
	_all[_place] = _all.back()
	_all[_place]._place = _place
	_all.pop_back()
	if _all.is_empty():
		RenderingServer.frame_pre_draw.disconnect(_check_some)


func _ready() -> void:
	set_process(false)
	for index in paths.size():
		for part in _parts_of(index):
			Fade.prepare(part)


static func _check_some() -> void:
	for _count in mini(CHECKS_PER_FRAME, _all.size()):
		_turn = (_turn + 1) % _all.size()
		_all[_turn]._check()


## A game may have freed some.
func _parts_of(index: int) -> Array:
	return paths[index].map(get_node_or_null).filter(is_instance_valid) if index < paths.size() else []


func _check() -> void:
	var camera := get_viewport().get_camera_3d()
	if not camera:
		return
	var pose: Transform3D = get_parent().global_transform
	var size := pose.basis.get_scale().abs()
	var lens := camera.get_camera_projection().y.y * tan(deg_to_rad(field_of_view / 2))
	var metres := camera.global_position.distance_to(pose * middle)
	var reach := lens * size[size.max_axis_index()] * lod_bias * own_bias
	if camera.projection == Camera3D.PROJECTION_ORTHOGONAL:
		reach *= metres
	if reach <= 0.0:
		return
	var distance := metres / reach
	var wanted := 0
	while wanted < distances.size() and distance >= _edge(wanted):
		wanted += 1
	if wanted == level and absf(reach - _reach) < _reach * DRIFT:
		return
	var is_seen := distance < _range_end(ceili(_blend)) and distance >= _range_end(floori(_blend) - 1)
	var fades := _reach > 0.0 and is_seen and fade_seconds > 0.0 and can_process()
	level = wanted
	_reach = reach
	_show(_blend if fades else float(level))


## Where a level gives way to the next, from the side that the camera is on.
func _edge(index: int) -> float:
	return distances[index] + hysteresis[index] * (-0.5 if index < level else 0.5)


## Where Godot itself would give a level up for the next.
func _range_end(index: int) -> float:
	if index < 0:
		return 0.0
	if index >= distances.size():
		return INF
	if index < _blend:
		return maxf(0.0, distances[index] - hysteresis[index] / 2) / SLACK
	return (distances[index] + hysteresis[index] / 2) * SLACK


func _process(delta: float) -> void:
	_show(move_toward(_blend, level, delta / fade_seconds) if fade_seconds > 0.0 else float(level))


func _show(blend: float) -> void:
	_blend = blend
	set_process(blend != level)
	var finer := floori(blend)
	var coarser := ceili(blend)
	if _fade and (finer == coarser or _fade.level != finer):
		_fade.end()
		_fade = null
	if finer != coarser:
		if not _fade:
			_fade = Fade.new(finer, _parts_of(finer), _parts_of(coarser))
		_fade.show(blend - finer)
	for index in paths.size():
		# A fade's two levels have one range between them.
		var is_shown := index == finer or index == coarser
		for part: MeshInstance3D in _parts_of(index):
			part.visibility_parent = NodePath()
			part.visibility_range_begin_margin = 0.0
			part.visibility_range_end_margin = 0.0
			part.visibility_range_begin = _range_end((finer if is_shown else index) - 1) * _reach
			part.visibility_range_end = minf(_range_end(coarser if is_shown else index) * _reach, 1e9)
