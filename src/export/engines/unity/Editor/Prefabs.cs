using System.Collections.Generic;
using System.Linq;
using Meshkiln.Core;
using UnityEditor;
using UnityEngine;

namespace Meshkiln.Editor
{
    sealed class Prefabs
    {
        const int AlongY = 1;

        readonly Asset asset;
        readonly Folder folder;
        readonly GameObject root;
        readonly Dictionary<string, Transform> nodes = new Dictionary<string, Transform>();

        Prefabs(Asset asset, Folder folder, GameObject root)
        {
            this.asset = asset;
            this.folder = folder;
            this.root = root;
            nodes[""] = root.transform;
        }

        public static GameObject Save(Asset asset, string path, Folder folder, Materials materials) =>
            Save($"GEN_{asset.Id}", path, root => new Prefabs(asset, folder, root).Build(materials));

        /// <summary>Unity matches the objects of a prefab that is saved again by name, so scenes keep their references.</summary>
        public static GameObject Save(string name, string path, System.Action<GameObject> build)
        {
            var root = new GameObject(name);
            try
            {
                build(root);
                bool isSaved;
                var prefab = PrefabUtility.SaveAsPrefabAsset(root, path, out isSaved);
                if (!isSaved) throw new System.IO.IOException($"Unity could not save {path}");
                return prefab;
            }
            finally
            {
                Object.DestroyImmediate(root);
            }
        }

        void Build(Materials materials)
        {
            foreach (var node in asset.Nodes) Place(node);
            AddLevels(asset.Materials.ToDictionary(pair => pair.Key, pair => materials.Save(pair.Value)));
            foreach (var shape in asset.Colliders)
            {
                var child = Place(shape);
                child.layer = Layers.IndexOf(shape.Layer);
                AddCollider(child, shape).isTrigger = shape.IsTrigger;
            }
            foreach (var source in asset.Sockets)
            {
                var socket = nodes[source.Name].gameObject.AddComponent<MeshkilnSocket>();
                socket.type = source.Type;
                socket.mates = source.Mates;
                socket.hidden = source.IsHidden;
            }
            if (asset.Clips.Any()) root.AddComponent<Animator>().runtimeAnimatorController = Clips.Save(asset, folder);
            // Colliders that move belong to a body, or physics would take them for scenery.
            if (asset.Colliders.Any(shape => shape.Parent != "")) root.AddComponent<Rigidbody>().isKinematic = true;
        }

        GameObject Place(Placed item)
        {
            var child = new GameObject(item.Name);
            child.transform.SetParent(nodes[item.Parent], false);
            child.transform.localPosition = Meshes.Vector(item.Position);
            child.transform.localRotation = new Quaternion(item.Rotation[0], item.Rotation[1], item.Rotation[2], item.Rotation[3]);
            child.transform.localScale = Meshes.Vector(item.Scale);
            nodes[item.Name] = child.transform;
            return child;
        }

        void AddLevels(Dictionary<string, Material> materials)
        {
            var meshes = asset.Meshes.Select(geometry => Meshes.Save(geometry, folder)).ToArray();
            var renderers = asset.Nodes.Where(node => node.Mesh >= 0).ToDictionary(node => node.Name, node =>
            {
                var geometry = asset.Meshes[node.Mesh];
                var renderer = AddRenderer(node, meshes[node.Mesh], geometry);
                renderer.sharedMaterials = geometry.SubMeshes.Select(part => materials[part.Material]).ToArray();
                return renderer;
            });
            var group = root.AddComponent<LODGroup>();
            group.fadeMode = LODFadeMode.CrossFade;
            // The GPU Resident Drawer does not animate fades.
            group.animateCrossFading = false;
            group.SetLODs(asset.Levels.Select(level =>
                new LOD(level.ScreenHeight, level.Nodes.Select(name => renderers[name]).ToArray()) { fadeTransitionWidth = level.FadeWidth }).ToArray());
            // After the levels, in case setting them works these out again.
            group.localReferencePoint = Meshes.BoundsOf(asset.Bounds).center;
            group.size = Settings.instance.LodBias.GroupSizeOf(asset);
        }

        Renderer AddRenderer(Node node, Mesh mesh, Geometry geometry)
        {
            var owner = nodes[node.Name].gameObject;
            var isSkinned = geometry.BindPoses != null;
            if (!isSkinned && !geometry.BlendShapes.Any())
            {
                owner.AddComponent<MeshFilter>().sharedMesh = mesh;
                return owner.AddComponent<MeshRenderer>();
            }
            var skin = owner.AddComponent<SkinnedMeshRenderer>();
            skin.sharedMesh = mesh;
            for (var at = 0; at < node.Weights.Length && at < geometry.BlendShapes.Count; at++) skin.SetBlendShapeWeight(at, node.Weights[at]);
            skin.bones = node.Bones.Select(bone => nodes[bone]).ToArray();
            // Bounds are in the root bone's space, and ours hold every frame in the asset's.
            if (isSkinned) skin.rootBone = root.transform;
            // Unity's reference says that localBounds is not saved in a prefab, so these are set, as its Inspector does.
            var saved = new SerializedObject(skin);
            saved.FindProperty("m_AABB").boundsValue = Meshes.BoundsOf(isSkinned ? asset.Bounds : geometry.Bounds);
            saved.FindProperty("m_DirtyAABB").boolValue = false;
            saved.ApplyModifiedPropertiesWithoutUndo();
            return skin;
        }

        Collider AddCollider(GameObject owner, Shape shape)
        {
            switch (shape.Type)
            {
                case "box":
                    var box = owner.AddComponent<BoxCollider>();
                    box.size = Meshes.Vector(shape.Size);
                    return box;
                case "sphere":
                    var sphere = owner.AddComponent<SphereCollider>();
                    sphere.radius = shape.Radius;
                    return sphere;
                case "capsule":
                    var capsule = owner.AddComponent<CapsuleCollider>();
                    capsule.direction = AlongY;
                    capsule.radius = shape.Radius;
                    capsule.height = shape.Height;
                    return capsule;
                default:
                    var hull = owner.AddComponent<MeshCollider>();
                    hull.convex = shape.Type == "convex";
                    hull.sharedMesh = Meshes.Save(shape.Hull, folder);
                    return hull;
            }
        }
    }
}
