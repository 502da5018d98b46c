using System.IO;
using System.Linq;
using Meshkiln.Core;
using Meshkiln.Editor;
using NUnit.Framework;
using UnityEditor;
using UnityEngine;

namespace Meshkiln.Tests
{
    /// <summary>Imports every .meshkiln file of the project, and compares what Unity made of it with what it holds.</summary>
    public sealed class ImportTests
    {
        const float Millimetre = 0.001f;

        public static string[] Sources() => Importer.Sources();

        static Asset Read(string source) => Reader.Read(File.ReadAllBytes(source));

        static Transform Child(GameObject root, string name) => root.GetComponentsInChildren<Transform>(true).Single(child => child.name == name);

        static Mesh MeshOf(Renderer renderer) =>
            renderer is SkinnedMeshRenderer ? ((SkinnedMeshRenderer)renderer).sharedMesh : renderer.GetComponent<MeshFilter>().sharedMesh;

        static float[] Flat(params Vector3[] vectors) => vectors.SelectMany(vector => new[] { vector.x, vector.y, vector.z }).ToArray();

        static string[] Guids(string source) => AssetDatabase.GetDependencies(Importer.PrefabPathOf(source), true).Select(AssetDatabase.AssetPathToGUID).ToArray();

        [Test]
        public void ThereIsSomethingToImport() => Assert.IsTrue(Sources().Any(), "run `meshkiln export` into this project first");

        [TestCaseSource(nameof(Sources))]
        public void TheExtensionIsOurs(string source) => Assert.IsTrue(AssetImporter.GetAtPath(source) is SourceImporter, source);

        [TestCaseSource(nameof(Sources))]
        public void LevelsHaveTheirMeshes(string source)
        {
            var asset = Read(source);
            var group = Importer.Import(source).GetComponent<LODGroup>();
            Assert.AreEqual(LODFadeMode.CrossFade, group.fadeMode);
            Assert.AreEqual(Settings.instance.LodBias.GroupSizeOf(asset), group.size, Millimetre);
            CollectionAssert.AreEqual(asset.Levels.Select(level => level.ScreenHeight), group.GetLODs().Select(lod => lod.screenRelativeTransitionHeight));
            CollectionAssert.AreEqual(asset.Levels.SelectMany(level => level.Nodes), group.GetLODs().SelectMany(lod => lod.renderers).Select(each => each.name));
            foreach (var renderer in group.GetComponentsInChildren<Renderer>(true))
            {
                var mesh = MeshOf(renderer);
                var geometry = asset.Meshes.Single(each => each.Name == mesh.name);
                var bounds = geometry.BindPoses == null ? geometry.Bounds : asset.Bounds;
                Assert.AreEqual(bounds.Max[0] - bounds.Min[0], renderer.localBounds.size.x, Millimetre, mesh.name);
                Assert.IsTrue(AssetDatabase.Contains(mesh), mesh.name);
                Assert.AreEqual(geometry.MustStayReadable || Settings.instance.KeepsMeshesReadable, mesh.isReadable, mesh.name);
                CollectionAssert.AreEqual(geometry.Indices, mesh.triangles);
                CollectionAssert.AreEqual(geometry.Find<float>(Usage.Position), Flat(mesh.vertices));
                CollectionAssert.AreEqual(geometry.Find<float>(Usage.Normal), Flat(mesh.normals));
                CollectionAssert.AreEqual(geometry.Find<byte>(Usage.Color), mesh.colors32.SelectMany(mask => new[] { mask.r, mask.g, mask.b, mask.a }));
                CollectionAssert.AreEqual(geometry.SubMeshes.Select(part => part.Material), renderer.sharedMaterials.Select(each => each.name));
            }
        }

        [TestCaseSource(nameof(Sources))]
        public void CollidersAndSocketsAreInPlace(string source)
        {
            var asset = Read(source);
            var prefab = Importer.Import(source);
            Assert.AreEqual(asset.Colliders.Length, prefab.GetComponentsInChildren<Collider>(true).Length);
            foreach (var shape in asset.Colliders)
            {
                var child = Child(prefab, shape.Name);
                Assert.AreEqual(shape.Layer == "" ? LayerMask.LayerToName(0) : shape.Layer, LayerMask.LayerToName(child.gameObject.layer));
                Assert.AreEqual(shape.IsTrigger, child.GetComponent<Collider>().isTrigger);
                CollectionAssert.AreEqual(shape.Position, Flat(child.localPosition));
            }
            foreach (var socket in asset.Sockets) Assert.AreEqual(socket.Type, Child(prefab, socket.Name).GetComponent<MeshkilnSocket>().type);
        }

        [TestCaseSource(nameof(Sources))]
        public void MaterialsCompileAndHaveTheirMaps(string source)
        {
            var wasStock = Settings.instance.UsesStockLit;
            try
            {
                foreach (var isStock in new[] { !wasStock, wasStock })
                {
                    Settings.instance.UsesStockLit = isStock;
                    Importer.Import(source);
                    foreach (var look in Read(source).Materials.Values)
                        CheckMaterial(AssetDatabase.LoadAssetAtPath<Material>(new Folder(source).Resolve(look.Path)), isStock ? look.Stock : look.Ours);
                }
            }
            finally
            {
                Settings.instance.UsesStockLit = wasStock;
            }
        }

        static void CheckMaterial(Material material, Setup setup)
        {
            Assert.AreEqual(setup.Shader, material.shader.name);
            for (var pass = 0; pass < material.passCount; pass++) ShaderUtil.CompilePass(material, pass, true);
            Assert.IsFalse(ShaderUtil.ShaderHasError(material.shader), setup.Shader);
            Assert.AreEqual(setup.Moves && material.renderQueue < 3000, material.GetShaderPassEnabled("MotionVectors"), material.name);
            foreach (var keyword in setup.Keywords) Assert.IsTrue(material.IsKeywordEnabled(keyword), keyword);
            foreach (var pair in setup.Maps)
            {
                var texture = material.GetTexture(pair.Key);
                var importer = (TextureImporter)AssetImporter.GetAtPath(AssetDatabase.GetAssetPath(texture));
                Assert.AreEqual(pair.Value.IsSrgb, importer.sRGBTexture, texture.name);
                Assert.AreEqual(pair.Value.IsExact, texture.mipmapCount == 1, texture.name);
                Assert.AreEqual(pair.Value.Slices, texture is Texture2DArray ? ((Texture2DArray)texture).depth : 0, texture.name);
            }
        }

        [TestCaseSource(nameof(Sources))]
        public void ClipsLoopAndPoseTheirNodes(string source)
        {
            var copy = Object.Instantiate(Importer.Import(source));
            try
            {
                foreach (var wanted in Read(source).Clips)
                {
                    var clip = copy.GetComponent<Animator>().runtimeAnimatorController.animationClips.Single(each => each.name == wanted.Name);
                    Assert.IsTrue(clip.isLooping, clip.name);
                    Assert.AreEqual(wanted.Seconds, clip.length, 0.001);
                    foreach (var curve in wanted.Curves.Where(each => each.Property == "m_LocalRotation.w"))
                    {
                        var key = curve.Times.Length / 3;
                        clip.SampleAnimation(copy, curve.Times[key]);
                        Assert.AreEqual(Mathf.Abs(curve.Values[key]), Mathf.Abs(copy.transform.Find(curve.Path).localRotation.w), 0.001, curve.Path);
                    }
                }
            }
            finally
            {
                Object.DestroyImmediate(copy);
            }
        }

        [TestCaseSource(nameof(Sources))]
        public void AReimportKeepsGuids(string source)
        {
            Importer.Import(source);
            var before = Guids(source);
            Importer.Import(source);
            CollectionAssert.AreEquivalent(before, Guids(source));
        }
    }
}
