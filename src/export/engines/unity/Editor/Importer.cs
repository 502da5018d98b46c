using System;
using System.IO;
using System.Linq;
using Meshkiln.Core;
using UnityEditor;
using UnityEngine;

namespace Meshkiln.Editor
{
    /// <summary>Makes the meshes, materials, clips and prefab of each .meshkiln file beside it, and the prefab and scene of each .meshkilnscene.</summary>
    public sealed class Importer : AssetPostprocessor
    {
        const string Extension = ".meshkiln", SceneExtension = ".meshkilnscene";

        public static string[] Sources() => Ending(Extension, AssetDatabase.GetAllAssetPaths());

        public static string[] Scenes() => Ending(SceneExtension, AssetDatabase.GetAllAssetPaths());

        public static string PrefabPathOf(string source) => Path.ChangeExtension(source, ".prefab");

        /// <summary>Returns the prefab. Where the file is unsound it throws an InvalidDataException, and has saved nothing.</summary>
        public static GameObject Import(string source)
        {
            var asset = Reader.Read(File.ReadAllBytes(source));
            var folder = new Folder(source);
            var materials = new Materials(folder, Settings.instance.UsesStockLit);
            materials.Check(asset);
            Layers.Ensure(asset.Colliders.Select(collider => collider.Layer));

            var prefab = Prefabs.Save(asset, PrefabPathOf(source), folder, materials);
            AssetDatabase.SaveAssets();
            return prefab;
        }

        /// <summary>Replaces a scene's prefab, once its assets have theirs. Its .unity file is made only where there is none.</summary>
        public static void ImportScene(string source)
        {
            ScenePrefab.Save(Layout.Read(File.ReadAllText(source)), PrefabPathOf(source), new Folder(source));
            AssetDatabase.SaveAssets();
            UsersScene.Ensure(PrefabPathOf(source), Path.ChangeExtension(source, ".unity"));
        }

        /// <summary>In batch mode, for -executeMethod, it fails if any file does.</summary>
        [MenuItem("Tools/Meshkiln/Import All")]
        public static void ImportAll()
        {
            var failed = ImportEach(AssetDatabase.GetAllAssetPaths());
            if (failed > 0 && Application.isBatchMode) throw new InvalidDataException($"{failed} meshkiln files were not imported");
        }

        static string[] Ending(string extension, string[] paths) => paths
            .Where(path => path.StartsWith("Assets/", StringComparison.Ordinal) && path.EndsWith(extension, StringComparison.Ordinal))
            .OrderBy(path => path, StringComparer.Ordinal).ToArray();

        /// <summary>Those that are ours. Scenes come after the assets that they place.</summary>
        static string[] InOrder(string[] paths) => Ending(Extension, paths).Concat(Ending(SceneExtension, paths)).ToArray();

        static int ImportEach(string[] paths)
        {
            var failed = 0;
            foreach (var source in InOrder(paths).Where(File.Exists))
            {
                try
                {
                    if (source.EndsWith(SceneExtension, StringComparison.Ordinal)) ImportScene(source);
                    else Import(source);
                }
                catch (Exception error) when (error is InvalidDataException || error is IOException)
                {
                    Debug.LogError($"{source}: {error.Message}");
                    failed++;
                }
            }
            return failed;
        }

        // Put off until the refresh has ended, since Unity wants no assets created during one.
        static void OnPostprocessAllAssets(string[] imported, string[] deleted, string[] moved, string[] movedFrom, bool didDomainReload)
        {
            // A call that was put off is lost if scripts reload or the editor quits first.
            var missed = didDomainReload ? Sources().Concat(Scenes()).Where(source => !File.Exists(PrefabPathOf(source))) : new string[0];
            var sources = InOrder(imported).Union(missed).ToArray();
            if (sources.Any()) EditorApplication.delayCall += () => ImportEach(sources);
        }
    }
}
