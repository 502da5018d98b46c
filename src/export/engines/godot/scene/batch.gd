@tool
extends RefCounted
## The copies of one level of one asset: a MultiMesh for each of its meshes.

var _poses: Array[Transform3D] = []
var _parts: Array[MultiMeshInstance3D] = []
var _rests: Array[Transform3D] = []


func add_part(part: MultiMeshInstance3D, rest: Transform3D) -> void:
	_parts.append(part)
	_rests.append(rest)


func add(pose: Transform3D) -> void:
	_poses.append(pose)


## Draws those that were added since the last call, and no others.
func flush() -> void:
	for at in _parts.size():
		var multimesh := _parts[at].multimesh
		var rest := _rests[at]
		_parts[at].visible = not _poses.is_empty()
		if multimesh.instance_count < _poses.size():
			multimesh.instance_count = nearest_po2(_poses.size())
		multimesh.visible_instance_count = _poses.size()
		for copy in _poses.size():
			multimesh.set_instance_transform(copy, _poses[copy] * rest)
	_poses.clear()
