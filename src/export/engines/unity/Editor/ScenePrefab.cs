using System.Collections.Generic;
using System.IO;
using System.Linq;
using Meshkiln.Core;
using UnityEditor;
using UnityEngine;

namespace Meshkiln.Editor
{
    /// <summary>A scene as one prefab: its assets' prefabs by cell, its water, its light and its route.</summary>
    static class ScenePrefab
    {
        const string SkyShader = "Meshkiln/Open Water";

        /// <summary>Where an asset has no prefab it throws an InvalidDataException, and has saved nothing.</summary>
        public static GameObject Save(Layout layout, string path, Folder folder)
        {
            var prefabs = layout.Kinds.Select(kind => PrefabOf(kind, folder)).ToArray();
            var shader = Shader.Find(SkyShader);
            if (shader == null) throw new InvalidDataException($"the shader {SkyShader} is missing; export it again");
            return Prefabs.Save($"SCN_{layout.Id}", path, root =>
            {
                AddCells(root, layout, prefabs);
                AddWater(root, layout).sky = folder.Save("Sky.mat", () => new Material(shader), material => material.shader = shader);
                AddRoute(root, layout);
            });
        }

        static GameObject PrefabOf(Layout.Kind kind, Folder folder)
        {
            var path = folder.Resolve($"../GEN_{kind.Id}/GEN_{kind.Id}.prefab");
            var prefab = AssetDatabase.LoadAssetAtPath<GameObject>(path);
            return prefab != null ? prefab : throw new InvalidDataException($"its asset {path} is missing; export it again");
        }

        static GameObject Child(GameObject parent, string name)
        {
            var child = new GameObject(name);
            child.transform.SetParent(parent.transform, false);
            return child;
        }

        static void AddCells(GameObject root, Layout layout, GameObject[] prefabs)
        {
            var counts = new int[prefabs.Length];
            var glowing = new List<KeyValuePair<Layout.Kind, Transform>>();
            foreach (var cell in layout.Cells)
            {
                var parent = Child(root, cell.Name).transform;
                foreach (var placement in cell.Placements)
                {
                    var kind = layout.Kinds[placement.Kind];
                    var copy = (GameObject)PrefabUtility.InstantiatePrefab(prefabs[placement.Kind], parent);
                    // Unity matches a prefab's objects by name when it is saved again, so no two are called alike.
                    copy.name = $"{kind.Id}_{++counts[placement.Kind]}";
                    Pose(copy, placement, kind.Plays);
                    if (kind.GlowPosition != null) glowing.Add(new KeyValuePair<Layout.Kind, Transform>(kind, copy.transform));
                }
            }
            var glows = root.AddComponent<MeshkilnGlows>();
            glows.places = glowing.Select(pair => pair.Value.TransformPoint(Meshes.Vector(pair.Key.GlowPosition))).ToArray();
            glows.colors = glowing.Select(pair => Meshes.Vector(pair.Key.GlowColor)).ToArray();
            glows.reaches = glowing.Select(pair => pair.Key.GlowReach * pair.Value.localScale.x).ToArray();
        }

        static void Pose(GameObject copy, Layout.Placement placement, bool plays)
        {
            var turn = placement.Rotation;
            copy.transform.localPosition = Meshes.Vector(placement.Position);
            copy.transform.localRotation = new Quaternion(turn[0], turn[1], turn[2], turn[3]);
            copy.transform.localScale = new Vector3(placement.Scale, placement.Scale, placement.Scale);
            PrefabUtility.RecordPrefabInstancePropertyModifications(copy);
            PrefabUtility.RecordPrefabInstancePropertyModifications(copy.transform);
            var animator = copy.GetComponent<Animator>();
            if (animator == null || plays) return;
            // A door then waits for the game, and a vertex animation plays in the shader, each copy at its own phase.
            animator.enabled = false;
            PrefabUtility.RecordPrefabInstancePropertyModifications(animator);
        }

        static MeshkilnWater AddWater(GameObject root, Layout layout)
        {
            var water = root.AddComponent<MeshkilnWater>();
            water.toSun = Materials.Vector(layout.Vectors["_WaterToSun"]);
            water.above = Materials.Vector(layout.Vectors["_WaterAbove"]);
            water.around = Materials.Vector(layout.Vectors["_WaterAround"]);
            water.below = Materials.Vector(layout.Vectors["_WaterBelow"]);
            water.absorption = Materials.Vector(layout.Vectors["_WaterAbsorption"]);
            water.current = Meshes.Vector(layout.Current);
            water.lodBias = Settings.instance.LodBias.WhilePlaying(layout);
            water.sun = Child(root, "Sun").AddComponent<Light>();
            water.sun.type = LightType.Directional;
            water.sun.shadows = LightShadows.Soft;
            water.sun.transform.LookAt((Vector3)water.toSun * -1);
            MeshkilnWater.Tint(water.sun, Meshes.Vector(layout.Sun));
            return water;
        }

        static void AddRoute(GameObject root, Layout layout)
        {
            var route = root.AddComponent<MeshkilnRoute>();
            route.positions = layout.Route.Select(view => Meshes.Vector(view.Position)).ToArray();
            route.targets = layout.Route.Select(view => Meshes.Vector(view.Target)).ToArray();
            route.fieldOfView = layout.FieldOfView;
            route.reach = layout.Reach;
            route.lamp = Meshes.Vector(layout.Lamp);
            route.lampReach = layout.LampReach;
            var views = Child(root, "Views");
            foreach (var view in layout.Views)
            {
                var eye = Child(views, view.Name).transform;
                eye.localPosition = Meshes.Vector(view.Position);
                eye.LookAt(Meshes.Vector(view.Target));
            }
        }
    }
}
