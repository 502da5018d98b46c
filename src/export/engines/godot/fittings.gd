@tool
extends RefCounted
## Colliders and sockets.


## Solids of one layer and one carrier share a body. Each trigger is an area of its own, so that its signals are too.
static func add_colliders(root: Node, asset: Dictionary) -> void:
	var bodies := {}
	for collider: Dictionary in asset.colliders:
		var key: Array = [collider.name] if collider.trigger else [collider.parent, collider.layer]
		var turn := Basis(Quaternion(collider.rotation[0], collider.rotation[1], collider.rotation[2], collider.rotation[3]))
		var pose := Transform3D(turn * Basis.from_scale(_vector(collider.get("scale", [1, 1, 1]))), _vector(collider.translation))
		if not bodies.has(key):
			bodies[key] = _body_for(collider)
			# Physics wants no scale on a body, so it undoes its carrier's.
			if collider.has("scale"):
				bodies[key].basis = pose.basis * turn.transposed()
			_carrier(root, collider.parent).add_child(bodies[key], true)
		var node := CollisionShape3D.new()
		node.name = collider.name
		node.shape = _shape_of(collider)
		node.transform = (bodies[key].transform.affine_inverse() * pose).orthonormalized()
		bodies[key].add_child(node)


static func describe_sockets(root: Node, asset: Dictionary) -> void:
	for socket: Dictionary in asset.sockets:
		var node := _carrier(root, socket.name)
		node.set_meta("type", socket.type)
		node.set_meta("mates", PackedStringArray(socket.mates))
		node.set_meta("hidden", socket.hidden)


static func _body_for(collider: Dictionary) -> CollisionObject3D:
	var body: CollisionObject3D
	if collider.trigger:
		body = Area3D.new()
	elif collider.parent:
		body = AnimatableBody3D.new()
		# With this on, a body follows only its own transform, and not its carrier's.
		body.sync_to_physics = false
	else:
		body = StaticBody3D.new()
	body.name = collider.name.replace("COL_", "AREA_") if collider.trigger else "BODY_" + collider.layer
	body.collision_layer = _layer_bit(collider.layer)
	body.set_meta("layer", collider.layer)
	return body


## The project's physics layer of that name; or else the first, which everything meets until it is told otherwise.
static func _layer_bit(name: String) -> int:
	for bit in 32:
		if name and ProjectSettings.get_setting("layer_names/3d_physics/layer_%d" % (bit + 1), "") == name:
			return 1 << bit
	return 1


## A skin's bones are no nodes, so what one carries needs an attachment.
static func _carrier(root: Node, name: String) -> Node:
	var node := root.find_child(name, true, false) if name else root
	if node:
		return node
	var skeletons := root.find_children("*", "Skeleton3D", true, false)
	var skeleton: Skeleton3D = skeletons.filter(func(each: Skeleton3D) -> bool: return each.find_bone(name) >= 0)[0]
	var attachment := BoneAttachment3D.new()
	attachment.name = name
	attachment.bone_name = name
	attachment.transform = skeleton.get_bone_global_rest(skeleton.find_bone(name))
	skeleton.add_child(attachment)
	return attachment


static func _shape_of(collider: Dictionary) -> Shape3D:
	var shape: Shape3D
	match collider.type:
		"box":
			shape = BoxShape3D.new()
			shape.size = _vector(collider.size)
		"sphere":
			shape = SphereShape3D.new()
			shape.radius = collider.radius
		"capsule":
			shape = CapsuleShape3D.new()
			shape.radius = collider.radius
			# Ours is between the caps' centres, and Godot's is from tip to tip.
			shape.height = collider.height + 2 * collider.radius
		"convex":
			var points := PackedVector3Array()
			for at in range(0, collider.positions.size(), 3):
				points.append(_vector(collider.positions.slice(at, at + 3)))
			shape = ConvexPolygonShape3D.new()
			shape.points = points
		"trimesh":
			var faces := PackedVector3Array()
			# Godot's faces run clockwise.
			for at in range(collider.indices.size() - 1, -1, -1):
				var first := 3 * int(collider.indices[at])
				faces.append(_vector(collider.positions.slice(first, first + 3)))
			shape = ConcavePolygonShape3D.new()
			shape.set_faces(faces)
	return shape


static func _vector(values: Array) -> Vector3:
	return Vector3(values[0], values[1], values[2])
