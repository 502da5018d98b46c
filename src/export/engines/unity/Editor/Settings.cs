using Meshkiln.Core;
using UnityEditor;
using UnityEngine;

namespace Meshkiln.Editor
{
    [FilePath("ProjectSettings/Meshkiln.asset", FilePathAttribute.Location.ProjectFolder)]
    public sealed class Settings : ScriptableSingleton<Settings>
    {
        const string StockLitItem = "Tools/Meshkiln/Use Stock URP Lit";
        const string ReadableItem = "Tools/Meshkiln/Keep Meshes Readable";

        [SerializeField] bool usesStockLit;
        [SerializeField] bool keepsMeshesReadable;
        [SerializeField] float correctedLodBias;

        /// <summary>Materials use URP's own Lit, which knows no layers, sway, detail or vertex animation.</summary>
        public bool UsesStockLit
        {
            get { return usesStockLit; }
            set
            {
                usesStockLit = value;
                Save(true);
            }
        }

        public bool KeepsMeshesReadable => keepsMeshesReadable;

        /// <summary>That of the quality level at the first import. It is saved, so that every machine makes the same prefabs.</summary>
        public LodBias LodBias
        {
            get
            {
                if (correctedLodBias <= 0) CorrectFor(QualitySettings.lodBias);
                return new LodBias(correctedLodBias);
            }
        }

        void CorrectFor(float lodBias)
        {
            correctedLodBias = lodBias > 0 ? lodBias : 1;
            Save(true);
        }

        [MenuItem("Tools/Meshkiln/LOD Bias/Correct For This Quality Level")]
        static void CorrectLodBias()
        {
            instance.CorrectFor(QualitySettings.lodBias);
            Importer.ImportAll();
        }

        [MenuItem("Tools/Meshkiln/LOD Bias/Do Not Correct")]
        static void LeaveLodBias()
        {
            instance.CorrectFor(1);
            Importer.ImportAll();
        }

        [MenuItem(ReadableItem)]
        static void ToggleReadable()
        {
            instance.keepsMeshesReadable = !instance.keepsMeshesReadable;
            instance.Save(true);
            Importer.ImportAll();
        }

        [MenuItem(ReadableItem, true)]
        static bool TickReadable()
        {
            Menu.SetChecked(ReadableItem, instance.keepsMeshesReadable);
            return true;
        }

        [MenuItem(StockLitItem)]
        static void ToggleStockLit()
        {
            instance.UsesStockLit = !instance.UsesStockLit;
            Importer.ImportAll();
        }

        [MenuItem(StockLitItem, true)]
        static bool TickStockLit()
        {
            Menu.SetChecked(StockLitItem, instance.UsesStockLit);
            return true;
        }
    }
}
