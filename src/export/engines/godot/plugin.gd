@tool
extends EditorPlugin

var _importer := preload("importer.gd").new()


func _enter_tree() -> void:
	add_import_plugin(_importer)


func _exit_tree() -> void:
	remove_import_plugin(_importer)
