@tool
extends RefCounted
## Makes the clips loop, and lets them play the vertex animation textures, in step with the hitboxes.


static func finish(root: Node, asset: Dictionary, autoplay: bool) -> void:
	if asset.clips.is_empty():
		return
	var player: AnimationPlayer = root.find_children("*", "AnimationPlayer", false, false)[0]
	for clip: Dictionary in asset.clips:
		var animation := player.get_animation(clip.name)
		animation.length = clip.seconds
		animation.loop_mode = Animation.LOOP_LINEAR
		for level: Dictionary in asset.levels:
			for name: String in level.nodes if level.hasVat else []:
				_add_frames(animation, root.get_path_to(root.find_child(name, true, false)), clip)
	if autoplay:
		player.autoplay = asset.clips[0].name


static func _add_frames(animation: Animation, part: NodePath, clip: Dictionary) -> void:
	var track := animation.add_track(Animation.TYPE_VALUE)
	animation.track_set_path(track, "%s:instance_shader_parameters/_Frame" % part)
	animation.track_set_interpolation_loop_wrap(track, false)
	animation.track_insert_key(track, 0.0, clip.firstFrame)
	animation.track_insert_key(track, clip.seconds, clip.firstFrame + clip.frames)
