@tool
extends EditorPlugin

var _importers := [preload("importer.gd").new(), preload("scene/importer.gd").new()]


func _enter_tree() -> void:
	for importer: EditorImportPlugin in _importers:
		add_import_plugin(importer)


func _exit_tree() -> void:
	for importer: EditorImportPlugin in _importers:
		remove_import_plugin(importer)
