using UnityEditor.AssetImporters;
using UnityEngine;

namespace Meshkiln.Editor
{
    /// <summary>
    /// Only claims the extensions. Unity imports files that nothing claims before it compiles scripts, so
    /// <see cref="Importer"/> would not hear of those that arrive with the package. No assets may be created from here.
    /// </summary>
    [ScriptedImporter(1, new[] { "meshkiln", "meshkilnscene" })]
    public sealed class SourceImporter : ScriptedImporter
    {
        public override void OnImportAsset(AssetImportContext context)
        {
            var note = new TextAsset("The prefab beside this file is made from it.");
            context.AddObjectToAsset("note", note);
            context.SetMainObject(note);
        }
    }
}
