@tool
extends RefCounted
## The shader asks which renderer draws it, which Godot has told since 4.4.

const EARLIEST := 0x040400


## Empty where `version`, as Engine.get_version_info gives it, will do.
static func complaint(version: Dictionary) -> String:
	if version.hex >= EARLIEST:
		return ""
	return "Meshkiln needs Godot 4.4 or later, and this is %d.%d. Its materials will not draw as they should." % [version.major, version.minor]
