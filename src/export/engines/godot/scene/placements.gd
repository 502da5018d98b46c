@tool
extends RefCounted
## A scene's placements. What has moving parts is an instance of its asset. The rest is drawn by the field, and has
## only its bodies in the tree.

const Field := preload("field.gd")
const Glows := preload("glows.gd")
const Setting := preload("setting.gd")

const POSE_FLOATS := 8


static func build(root: Node3D, layout: Dictionary) -> void:
	var field: Field = Setting.add(root, Field.new(), "Field")
	var glows: Glows = Setting.add(root, Glows.new(), "Glows")
	field.lod_bias = layout.lodBias
	for asset: Dictionary in layout.assets:
		asset.count = 0
		if not asset.moves:
			asset.kind = field.add_kind(asset.scene, asset.distances, asset.hysteresis)
			asset.model = asset.scene.instantiate()
	for cell: Dictionary in layout.cells:
		var node: Node3D = Setting.add(root, Node3D.new(), cell.name)
		field.begin_cell()
		for at in cell.placed.size():
			var asset: Dictionary = layout.assets[cell.placed[at]]
			var values: Array = cell.poses.slice(POSE_FLOATS * at, POSE_FLOATS * (at + 1))
			var size: float = values[7]
			var turn := Quaternion(values[3], values[4], values[5], values[6]).normalized()
			var pose := Transform3D(Basis(turn) * size, Setting.vector(values))
			if not asset.moves:
				field.place(asset.kind, pose, pose * Setting.vector(asset.middle), asset.radius * size)
			if asset.moves or asset.collides:
				asset.count += 1
				var copy := _instance_of(asset) if asset.moves else _bodies_of(asset.model)
				copy.transform = pose
				Setting.add(node, copy, "%s_%d" % [asset.id, asset.count])
				if asset.moves:
					field.movers.append(field.get_path_to(copy))
					field.clips.append(asset.clip)
			if asset.has("glow"):
				glows.add(pose * Setting.vector(asset.glow.position), asset.glow.color, asset.glow.reach * size)
	for asset: Dictionary in layout.assets:
		if not asset.moves:
			asset.model.free()


## With an edit state, the scene saves only how the instance differs from its asset.
static func _instance_of(asset: Dictionary) -> Node3D:
	return asset.scene.instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)


## The copies share their shapes.
static func _bodies_of(model: Node) -> Node3D:
	var holder := Node3D.new()
	for body: Node3D in model.find_children("*", "CollisionObject3D"):
		var copy: Node3D = body.duplicate(0)
		copy.transform = Field.Levels.pose_in(model, body)
		holder.add_child(copy, true)
	return holder
