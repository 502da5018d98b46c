using System;
using System.IO;
using UnityEditor;

namespace Meshkiln.Editor
{
    /// <summary>The folder of one .meshkiln file.</summary>
    public sealed class Folder
    {
        readonly string path;

        public Folder(string source) { path = ParentOf(source); }

        public string Resolve(string relative) =>
            relative.StartsWith("../", StringComparison.Ordinal) ? ParentOf(path) + relative.Substring(2) : $"{path}/{relative}";

        /// <summary>The asset's path, once its folder is there.</summary>
        public string Prepare(string relative)
        {
            var whole = Resolve(relative);
            var folder = ParentOf(whole);
            if (!AssetDatabase.IsValidFolder(folder)) AssetDatabase.CreateFolder(ParentOf(folder), Path.GetFileName(folder));
            return whole;
        }

        /// <summary>Fills the asset that is there, so that it keeps its GUID; or else a new one.</summary>
        public T Save<T>(string relative, Func<T> make, Action<T> fill) where T : UnityEngine.Object
        {
            var whole = Prepare(relative);
            var known = AssetDatabase.LoadAssetAtPath<T>(whole);
            var asset = known != null ? known : make();
            fill(asset);
            if (known != null) EditorUtility.SetDirty(asset);
            else AssetDatabase.CreateAsset(asset, whole);
            return asset;
        }

        static string ParentOf(string path) => path.Substring(0, Math.Max(0, path.LastIndexOf('/')));
    }
}
