@tool
extends EditorPlugin

const Version := preload("version.gd")

var _importers := []


func _enter_tree() -> void:
	var complaint := Version.complaint(Engine.get_version_info())
	if complaint:
		push_error(complaint)
	# Loaded only now, so that a Godot too old to parse them has said why.
	var folder: String = get_script().resource_path.get_base_dir()
	_importers = [load(folder.path_join("importer.gd")).new(), load(folder.path_join("scene/importer.gd")).new()]
	for importer in _importers:
		add_import_plugin(importer)


func _exit_tree() -> void:
	for importer in _importers:
		remove_import_plugin(importer)
