using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;

namespace Meshkiln.Editor
{
    /// <summary>Physics layers, by name.</summary>
    static class Layers
    {
        const int FirstFree = 6;

        /// <summary>Gives each name that the project lacks a free layer; or, if there are too few, none of them.</summary>
        public static void Ensure(IEnumerable<string> names)
        {
            var missing = names.Distinct().Where(name => IndexOf(name) < 0).ToArray();
            if (!missing.Any()) return;
            var manager = new SerializedObject(AssetDatabase.LoadAllAssetsAtPath("ProjectSettings/TagManager.asset")[0]);
            var layers = manager.FindProperty("layers");
            var free = Enumerable.Range(FirstFree, layers.arraySize - FirstFree).Select(layers.GetArrayElementAtIndex)
                .Where(layer => layer.stringValue == "").ToArray();
            if (free.Length < missing.Length)
                throw new InvalidDataException($"the project has no free layers for {string.Join(", ", missing)}");
            for (var at = 0; at < missing.Length; at++) free[at].stringValue = missing[at];
            manager.ApplyModifiedPropertiesWithoutUndo();
        }

        public static int IndexOf(string name) => name == "" ? 0 : UnityEngine.LayerMask.NameToLayer(name);
    }
}
