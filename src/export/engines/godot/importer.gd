@tool
extends EditorImportPlugin
## Turns a .meshkiln file into a scene. It is not left to Godot's scene importer, which would make levels of its own,
## quantise the meshes, and read meanings into the ends of names.

const Levels := preload("levels.gd")
const Fittings := preload("fittings.gd")
const Clips := preload("clips.gd")

## The latest that it reads.
const FORMAT := 2
## Of the scenes that it makes. Godot imports every asset again when this rises.
const SCENE_VERSION := 3
const KEYS_PER_SECOND := 60.0


func _get_importer_name() -> String:
	return "meshkiln.scene"


func _get_visible_name() -> String:
	return "Meshkiln Scene"


func _get_recognized_extensions() -> PackedStringArray:
	return ["meshkiln"]


func _get_save_extension() -> String:
	return "scn"


func _get_resource_type() -> String:
	return "PackedScene"


func _get_format_version() -> int:
	return SCENE_VERSION


func _get_priority() -> float:
	return 1.0


## After the textures that its materials name.
func _get_import_order() -> int:
	return IMPORT_ORDER_SCENE


func _can_import_threaded() -> bool:
	return false


func _get_preset_count() -> int:
	return 0


func _get_import_options(_path: String, _preset: int) -> Array[Dictionary]:
	return [
		{"name": "distance_scale", "default_value": 1.0, "property_hint": PROPERTY_HINT_RANGE, "hint_string": "0.1,10"},
		{"name": "cross_fade", "default_value": true},
		{"name": "autoplay", "default_value": false},
	]


func _get_option_visibility(_path: String, _option: StringName, _options: Dictionary) -> bool:
	return true


func _import(source: String, save_path: String, options: Dictionary, _variants: Array[String], _made: Array[String]) -> Error:
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	var flags := EditorSceneFormatImporter.IMPORT_FORCE_DISABLE_MESH_COMPRESSION
	var bytes := FileAccess.get_file_as_bytes(source)
	var is_whole := bytes.size() > 12 and bytes.decode_u32(8) == bytes.size()
	if not is_whole or document.append_from_buffer(bytes, "", state, flags) != OK:
		return _refuse(source, "it is damaged; export it again")
	var asset: Dictionary = state.json.get("extras", {}).get("meshkiln", {})
	if int(asset.get("format", 0)) not in range(1, FORMAT + 1):
		return _refuse(source, "another version of meshkiln wrote it; export it again")
	for entry: Dictionary in asset.materials.values():
		var path := source.get_base_dir().path_join(entry.path).simplify_path()
		entry.material = load(path) if ResourceLoader.exists(path) else null
		if not entry.material:
			return _refuse(source, "its material %s is missing or damaged; export it again" % path)

	var root := document.generate_scene(state, KEYS_PER_SECOND, false, false)
	root.name = "GEN_" + asset.id
	Levels.build(root, asset, options.distance_scale, options.cross_fade)
	Fittings.add_colliders(root, asset)
	Fittings.describe_sockets(root, asset)
	Clips.finish(root, asset, options.autoplay)
	for node in root.find_children("*", "", true, false):
		node.owner = root
	var scene := PackedScene.new()
	var error := scene.pack(root)
	root.free()
	return error if error != OK else ResourceSaver.save(scene, "%s.%s" % [save_path, _get_save_extension()])


func _refuse(source: String, cause: String) -> Error:
	push_error("%s: %s" % [source, cause])
	return ERR_FILE_CORRUPT
