using Meshkiln.Core;
using UnityEditor;
using UnityEngine;

namespace Meshkiln.Editor
{
    static class Textures
    {
        /// <summary>A row of tiles is this wide at most, and must not be scaled down before it is cut.</summary>
        const int MaxSize = 16384;
        const string Stamp = "meshkiln 1";

        /// <summary>Settings are given once, so that what the user changes afterwards stays.</summary>
        public static Texture Load(string path, Map map)
        {
            var importer = (TextureImporter)AssetImporter.GetAtPath(path);
            var stamp = $"{Stamp} {map.Kind} {map.Slices}";
            if (importer.userData != stamp)
            {
                Configure(importer, map);
                importer.userData = stamp;
                importer.SaveAndReimport();
            }
            return AssetDatabase.LoadAssetAtPath<Texture>(path);
        }

        static TextureWrapMode WrapOf(string wrap) =>
            wrap == "clamp" ? TextureWrapMode.Clamp : wrap == "mirror" ? TextureWrapMode.Mirror : TextureWrapMode.Repeat;

        static void Configure(TextureImporter importer, Map map)
        {
            var settings = new TextureImporterSettings();
            importer.ReadTextureSettings(settings);
            settings.textureType = map.Kind == "normal" ? TextureImporterType.NormalMap : TextureImporterType.Default;
            settings.textureShape = map.Slices > 0 ? TextureImporterShape.Texture2DArray : TextureImporterShape.Texture2D;
            settings.flipbookColumns = Mathf.Max(1, map.Slices);
            settings.flipbookRows = 1;
            settings.sRGBTexture = map.IsSrgb;
            // Alpha is data, or clips a page that is bled already.
            settings.alphaIsTransparency = false;
            settings.npotScale = TextureImporterNPOTScale.None;
            settings.mipmapEnabled = !map.IsExact;
            settings.mipMapsPreserveCoverage = map.Kind == "cutout";
            settings.alphaTestReferenceValue = 0.5f;
            settings.filterMode = map.IsExact || map.IsNearest ? FilterMode.Point : FilterMode.Trilinear;
            settings.aniso = map.IsExact || map.IsNearest ? 0 : 8;
            settings.wrapModeU = WrapOf(map.Wrap[0]);
            settings.wrapModeV = WrapOf(map.Wrap[1]);
            importer.SetTextureSettings(settings);
            importer.maxTextureSize = MaxSize;
            importer.textureCompression = map.IsExact || map.IsNearest ? TextureImporterCompression.Uncompressed : TextureImporterCompression.CompressedHQ;
        }
    }
}
