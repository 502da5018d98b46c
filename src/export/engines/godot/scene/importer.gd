@tool
extends EditorImportPlugin
## Turns a .meshkilnscene file into a scene. An imported scene cannot be edited, so no work is lost when it is replaced.

const Placements := preload("placements.gd")
const Setting := preload("setting.gd")

## The latest that it reads.
const FORMAT := 1
## Of the scenes that it makes. Godot imports each again when this rises.
const SCENE_VERSION := 1


func _get_importer_name() -> String:
	return "meshkiln.layout"


func _get_visible_name() -> String:
	return "Meshkiln Layout"


func _get_recognized_extensions() -> PackedStringArray:
	return ["meshkilnscene"]


func _get_save_extension() -> String:
	return "scn"


func _get_resource_type() -> String:
	return "PackedScene"


func _get_format_version() -> int:
	return SCENE_VERSION


func _get_priority() -> float:
	return 1.0


## After its assets.
func _get_import_order() -> int:
	return IMPORT_ORDER_SCENE + 1


func _can_import_threaded() -> bool:
	return false


func _get_preset_count() -> int:
	return 0


func _get_import_options(_path: String, _preset: int) -> Array[Dictionary]:
	return []


func _import(source: String, save_path: String, _options: Dictionary, _variants: Array[String], _made: Array[String]) -> Error:
	var json := JSON.new()
	if json.parse(FileAccess.get_file_as_string(source)) != OK or json.data is not Dictionary:
		return _refuse(source, "it is damaged; export it again")
	var layout: Dictionary = json.data
	if int(layout.get("format", 0)) not in range(1, FORMAT + 1):
		return _refuse(source, "another version of meshkiln wrote it; export it again")
	for asset: Dictionary in layout.assets:
		var path := source.get_base_dir().path_join("../GEN_%s/GEN_%s.meshkiln" % [asset.id, asset.id]).simplify_path()
		asset.scene = load(path) if ResourceLoader.exists(path) else null
		if not asset.scene:
			return _refuse(source, "its asset %s is missing or damaged; export it again" % path)

	var root := Node3D.new()
	root.name = "SCN_" + layout.id
	Placements.build(root, layout)
	Setting.build(root, layout)
	_own(root, root)
	var scene := PackedScene.new()
	var error := scene.pack(root)
	root.free()
	return error if error != OK else ResourceSaver.save(scene, "%s.%s" % [save_path, _get_save_extension()])


## The nodes inside an asset's instance stay that asset's.
func _own(root: Node, node: Node) -> void:
	for child in node.get_children():
		child.owner = root
		if not child.scene_file_path:
			_own(root, child)


func _refuse(source: String, cause: String) -> Error:
	push_error("%s: %s" % [source, cause])
	return ERR_FILE_CORRUPT
