@tool
extends Node3D
## Draws all that has no moving parts, with one MultiMesh for each mesh of each asset's level. As the camera moves, it
## refills them from the cells in sight, and chooses each copy's level by the size that it is seen at.
## A MultiMesh for each cell would need no script, but takes many times the draws, and has one level for all its copies.

const Batch := preload("batch.gd")
const Levels := preload("../levels.gd")
const Switcher := preload("../switcher.gd")

## How far the camera may move and turn between two refills. The frustum is wider by as much.
const STEP_METRES := 0.15
const STEP_RADIANS := 0.015
## A longer move is a cut, after which no hysteresis applies.
const CUT_METRES := 2.0
## How far from its middle a thing's shadow may fall, in radii.
const SHADOW_RADII := 2.5

## Multiplies the distances at which the scene's levels switch.
@export var lod_bias := 1.0
## What is just out of sight still casts its shadow, within this many metres.
@export var casters_within := 16.0

## For each kind: its asset, and where its levels give way at a lens of 90 degrees.
@export_storage var kinds: Array[Dictionary] = []
## For each copy, cell by cell. A ball is a middle and a radius.
@export_storage var kind_of := PackedInt32Array()
@export_storage var poses: Array[Transform3D] = []
@export_storage var balls := PackedVector4Array()
## For each cell: its first copy, and a box round its balls.
@export_storage var firsts := PackedInt32Array()
@export_storage var boxes: Array[AABB] = []
## The instances that draw themselves, and the clip that each plays, if any.
@export_storage var movers: Array[NodePath] = []
@export_storage var clips := PackedStringArray()

## For each kind and level, those in sight and then those that only cast shadows.
var _batches: Array[Batch] = []
var _first_batch := PackedInt32Array()
## For each kind: where each level gives way as the camera leaves, and is taken again as it nears.
var _leaving: Array[PackedFloat32Array] = []
var _nearing: Array[PackedFloat32Array] = []
var _levels := PackedByteArray()
var _eye := Transform3D.IDENTITY
var _lens := Vector4.ZERO


func add_kind(scene: PackedScene, distances: Array, hysteresis: Array) -> int:
	kinds.append({"scene": scene, "distances": distances, "hysteresis": hysteresis})
	return kinds.size() - 1


func begin_cell() -> void:
	firsts.append(poses.size())
	boxes.append(AABB())


func place(kind: int, pose: Transform3D, middle: Vector3, radius: float) -> void:
	var box := AABB(middle, Vector3.ZERO).grow(radius)
	boxes[-1] = box if firsts[-1] == poses.size() else boxes[-1].merge(box)
	kind_of.append(kind)
	poses.append(pose)
	balls.append(Vector4(middle.x, middle.y, middle.z, radius))


## The camera that a scene is drawn for.
static func camera_of(node: Node) -> Camera3D:
	if Engine.is_editor_hint():
		return Engine.get_singleton("EditorInterface").get_editor_viewport_3d(0).get_camera_3d()
	return node.get_viewport().get_camera_3d()


func _enter_tree() -> void:
	RenderingServer.frame_pre_draw.connect(follow)


func _exit_tree() -> void:
	RenderingServer.frame_pre_draw.disconnect(follow)


func _ready() -> void:
	_levels.resize(poses.size())
	var bounds: AABB = boxes.reduce(func(all: AABB, box: AABB) -> AABB: return all.merge(box), AABB())
	for kind in kinds:
		_add_batches(kind, bounds)
	if not Engine.is_editor_hint():
		_wake_movers()


## A game may have freed some.
func _wake_movers() -> void:
	for at in movers.size():
		var switcher := get_node_or_null("%s/LEVELS" % movers[at])
		if switcher:
			switcher.own_bias = lod_bias
		var player: AnimationPlayer = get_node_or_null("%s/AnimationPlayer" % movers[at])
		if player and clips[at]:
			player.play(clips[at])
			player.seek(player.current_animation_length * fposmod(at * 0.618, 1.0))


func _add_batches(kind: Dictionary, bounds: AABB) -> void:
	var model: Node = kind.scene.instantiate()
	# The meshes of one level begin to show at one distance.
	var begins := {}
	for part: MeshInstance3D in model.find_children("*", "MeshInstance3D"):
		begins.get_or_add(part.visibility_range_begin, []).append(part)
	begins.sort()
	_first_batch.append(_batches.size())
	_leaving.append(PackedFloat32Array())
	_nearing.append(PackedFloat32Array())
	for level in kind.distances.size():
		_leaving[-1].append(kind.distances[level] + kind.hysteresis[level] / 2)
		_nearing[-1].append(kind.distances[level] - kind.hysteresis[level] / 2)
		var pair: Array[Batch] = [Batch.new(), Batch.new()]
		for part: MeshInstance3D in begins.values()[level]:
			var mesh := _submerged(part.mesh)
			var rest := Levels.pose_in(model, part)
			pair[0].add_part(_add_part(mesh, bounds, GeometryInstance3D.SHADOW_CASTING_SETTING_ON), rest)
			pair[1].add_part(_add_part(mesh, bounds, GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY), rest)
		_batches.append_array(pair)
	model.free()


## A MultiMesh can wear no material for each surface but its mesh's, and other scenes share that mesh.
func _submerged(mesh: Mesh) -> Mesh:
	var copy: Mesh = mesh.duplicate()
	for surface in mesh.get_surface_count():
		copy.surface_set_material(surface, $"../Water".submerged(mesh.surface_get_material(surface)))
	return copy


func _add_part(mesh: Mesh, bounds: AABB, shadows: GeometryInstance3D.ShadowCastingSetting) -> MultiMeshInstance3D:
	var part := MultiMeshInstance3D.new()
	part.multimesh = MultiMesh.new()
	part.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	part.multimesh.mesh = mesh
	part.multimesh.custom_aabb = bounds
	part.cast_shadow = shadows
	part.visible = false
	part.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	add_child(part)
	return part


## Called before each frame is drawn.
func follow() -> void:
	var camera := camera_of(self)
	if not camera or not is_node_ready():
		return
	var eye := global_transform.affine_inverse() * camera.get_camera_transform()
	var projection := camera.get_camera_projection()
	var lens := Vector4(projection.x.x, projection.y.y, camera.far, lod_bias * Switcher.lod_bias)
	var moved := eye.origin.distance_to(_eye.origin)
	var turned := eye.basis.get_rotation_quaternion().angle_to(_eye.basis.get_rotation_quaternion())
	if lens == _lens and moved < STEP_METRES and turned < STEP_RADIANS:
		return
	if moved > CUT_METRES:
		_levels.fill(0)
	_eye = eye.orthonormalized()
	_lens = lens
	_refill(projection.is_orthogonal())


## A point in view space lies outside a pair of the frustum's sides by this, times (its distance from the axis, its z, 1).
func _side(zoom: float, is_parallel: bool) -> Vector3:
	if is_parallel:
		return Vector3(1.0, STEP_RADIANS, -1.0 / zoom - STEP_METRES)
	var half := atan(1.0 / zoom) + STEP_RADIANS
	return Vector3(cos(half), sin(half), -STEP_METRES)


func _refill(is_parallel: bool) -> void:
	var to_view := _eye.inverse()
	var across := _side(_lens.x, is_parallel)
	var down := _side(_lens.y, is_parallel)
	var far := _lens.z + STEP_METRES
	var reach := _lens.y * _lens.w
	for cell in firsts.size():
		var middle := to_view * boxes[cell].get_center()
		var half := boxes[cell].size.length() / 2
		var outside := maxf(across.dot(Vector3(absf(middle.x), middle.z, 1)), down.dot(Vector3(absf(middle.y), middle.z, 1)))
		if maxf(outside, -middle.z - far) > half and middle.length() > casters_within + half:
			continue
		for copy in range(firsts[cell], firsts[cell + 1] if cell + 1 < firsts.size() else poses.size()):
			var ball := balls[copy]
			var at := to_view * Vector3(ball.x, ball.y, ball.z)
			var metres := at.length()
			var aside := maxf(across.x * absf(at.x) + across.y * at.z + across.z, down.x * absf(at.y) + down.y * at.z + down.z)
			var is_seen := aside < ball.w and -at.z - far < ball.w and at.z < ball.w
			if not is_seen and (aside > SHADOW_RADII * ball.w or metres > casters_within + ball.w):
				continue
			var kind := kind_of[copy]
			var pose := poses[copy]
			var seeming := (1.0 if is_parallel else metres) / (reach * pose.basis.x.length())
			var leaving := _leaving[kind]
			var level := _levels[copy]
			while level < leaving.size() and seeming >= leaving[level]:
				level += 1
			while level > 0 and seeming < _nearing[kind][level - 1]:
				level -= 1
			_levels[copy] = level
			if level < leaving.size():
				_batches[_first_batch[kind] + 2 * level + int(not is_seen)].add(pose)
	for batch in _batches:
		batch.flush()
