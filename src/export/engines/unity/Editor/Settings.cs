using UnityEditor;
using UnityEngine;

namespace Meshkiln.Editor
{
    [FilePath("ProjectSettings/Meshkiln.asset", FilePathAttribute.Location.ProjectFolder)]
    public sealed class Settings : ScriptableSingleton<Settings>
    {
        const string StockLitItem = "Tools/Meshkiln/Use Stock URP Lit";

        [SerializeField] bool usesStockLit;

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
