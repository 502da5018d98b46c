using System.IO;
using System.Linq;
using Meshkiln.Core;
using UnityEditor;
using UnityEngine;

namespace Meshkiln.Editor
{
    sealed class Materials
    {
        const int VectorsPerLayer = 5;
        const int FirstCutoutQueue = 2450, FirstBlendedQueue = 3000;
        const float CullOff = 0;

        readonly Folder folder;
        readonly bool usesStockLit;

        public Materials(Folder folder, bool usesStockLit)
        {
            this.folder = folder;
            this.usesStockLit = usesStockLit;
        }

        Setup SetupOf(Look look) => usesStockLit ? look.Stock : look.Ours;

        public void Check(Asset asset)
        {
            foreach (var setup in asset.Materials.Values.Select(SetupOf))
            {
                if (Shader.Find(setup.Shader) == null) throw new InvalidDataException($"the shader {setup.Shader} is missing; is URP installed?");
                foreach (var path in setup.Maps.Values.Select(map => folder.Resolve(map.Path)))
                {
                    if (!(AssetImporter.GetAtPath(path) is TextureImporter))
                        throw new InvalidDataException($"its texture {path} is missing; export it again");
                }
            }
        }

        public Material Save(Look look)
        {
            var shader = Shader.Find(SetupOf(look).Shader);
            return folder.Save(look.Path, () => new Material(shader), material => Fill(material, shader, look));
        }

        void Fill(Material material, Shader shader, Look look)
        {
            var setup = SetupOf(look);
            material.shader = shader;
            material.shaderKeywords = setup.Keywords;
            foreach (var pair in setup.Floats) material.SetFloat(pair.Key, pair.Value);
            foreach (var pair in setup.Vectors) material.SetVector(pair.Key, Vector(pair.Value));
            foreach (var pair in setup.Maps) material.SetTexture(pair.Key, Textures.Load(folder.Resolve(pair.Value.Path), pair.Value));
            material.SetTextureScale("_BaseMap", new Vector2(setup.Tiling, setup.Tiling));
            if (!usesStockLit && look.Layers.Any()) material.SetTexture("_Layers", SaveLayers(look));

            var isBlended = look.Queue >= FirstBlendedQueue;
            material.renderQueue = look.Queue;
            material.SetOverrideTag("RenderType", isBlended ? "Transparent" : look.Queue >= FirstCutoutQueue ? "TransparentCutout" : "Opaque");
            material.SetShaderPassEnabled("ShadowCaster", !isBlended);
            material.SetShaderPassEnabled("DepthOnly", !isBlended);
            // With the pass off, Unity still draws it for a skin, and for an object that has moved.
            material.SetShaderPassEnabled("MotionVectors", !isBlended && setup.Moves);
            // URP turns Lit's emission off unless these flags say that there is some.
            material.globalIlluminationFlags = MaterialGlobalIlluminationFlags.BakedEmissive;
            // Else a lightmapper throws away the texels that see a leaf from behind.
            material.doubleSidedGI = setup.Floats["_Cull"] == CullOff;
            material.enableInstancing = true;
        }

        /// <summary>A material cannot save an array, so the layers' figures are a texture, with a row for each.</summary>
        Texture2D SaveLayers(Look look)
        {
            var rows = look.Layers.Length / (4 * VectorsPerLayer);
            var path = look.Path.Replace("materials/MAT_", "materials/TX_").Replace(".mat", "_Layers.asset");
            return folder.Save(path, () => new Texture2D(VectorsPerLayer, rows, TextureFormat.RGBAFloat, false, true), texture =>
            {
                texture.Reinitialize(VectorsPerLayer, rows);
                texture.filterMode = FilterMode.Point;
                texture.SetPixelData(look.Layers, 0);
                texture.Apply(false);
            });
        }

        public static Vector4 Vector(float[] values) => new Vector4(values[0], values[1], values[2], values[3]);
    }
}
