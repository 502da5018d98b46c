using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Meshkiln.Editor
{
    /// <summary>The .unity file that holds a scene's prefab and a diver. It is written once, and is the user's from then on.</summary>
    static class UsersScene
    {
        public static void Ensure(string prefabPath, string path)
        {
            if (File.Exists(path)) return;
            var open = Enumerable.Range(0, SceneManager.sceneCount).Select(SceneManager.GetSceneAt).ToArray();
            // Unity adds no new scene beside an untitled one. That may be closed only if nothing is lost.
            var isAlone = open.Any(scene => string.IsNullOrEmpty(scene.path));
            if (EditorApplication.isPlayingOrWillChangePlaymode || (isAlone && open.Any(scene => scene.isDirty)))
                throw new IOException($"{path} cannot be made yet; stop playing, save the open scenes, and run Tools > Meshkiln > Import All");
            var active = SceneManager.GetActiveScene();
            var made = EditorSceneManager.NewScene(NewSceneSetup.EmptyScene, isAlone ? NewSceneMode.Single : NewSceneMode.Additive);
            try
            {
                // Closing a scene unloads assets, so it is loaded only now.
                var prefab = AssetDatabase.LoadAssetAtPath<GameObject>(prefabPath);
                var route = ((GameObject)PrefabUtility.InstantiatePrefab(prefab, made)).GetComponent<MeshkilnRoute>();
                var diver = new GameObject("Diver") { tag = "MainCamera" };
                SceneManager.MoveGameObjectToScene(diver, made);
                diver.AddComponent<Camera>().nearClipPlane = 0.05f;
                diver.AddComponent<MeshkilnDiver>().route = route;
                route.Pose(diver.transform, 0);
                if (!EditorSceneManager.SaveScene(made, path)) throw new IOException($"Unity could not save {path}");
            }
            finally
            {
                if (!isAlone)
                {
                    SceneManager.SetActiveScene(active);
                    EditorSceneManager.CloseScene(made, true);
                }
            }
        }
    }
}
