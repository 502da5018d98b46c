// The signatures of what the package uses of Unity's editor and of NUnit, and no behaviour.
using System;
using System.Collections;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public sealed class MenuItem : Attribute
    {
        public MenuItem(string itemName) { }
        public MenuItem(string itemName, bool isValidateFunction) { }
    }
    public sealed class Menu { public static extern void SetChecked(string menuPath, bool isChecked); }
    public sealed class FilePathAttribute : Attribute
    {
        public enum Location { ProjectFolder }
        public FilePathAttribute(string relativePath, Location location) { }
    }
    public class ScriptableSingleton<T> : ScriptableObject where T : ScriptableObject
    {
        public static T instance { get; }
        protected virtual void Save(bool saveAsText) { }
    }
    public sealed class EditorApplication
    {
        public delegate void CallbackFunction();
        public static CallbackFunction delayCall;
        public static bool isPlayingOrWillChangePlaymode { get; }
    }
    public class AssetPostprocessor { }
    public class Editor : ScriptableObject { }
    public class EditorUtility { public static extern void SetDirty(Object target); }
    public sealed class PrefabUtility
    {
        public static extern GameObject SaveAsPrefabAsset(GameObject instanceRoot, string assetPath, out bool success);
        public static extern Object InstantiatePrefab(Object assetComponentOrGameObject, Transform parent);
        public static extern Object InstantiatePrefab(Object assetComponentOrGameObject, Scene destinationScene);
        public static extern void RecordPrefabInstancePropertyModifications(Object targetObject);
    }
    public sealed class ShaderUtil
    {
        public static extern void CompilePass(Material material, int pass, bool forceSync = false);
        public static extern bool ShaderHasError(Shader shader);
    }
    public enum AssetPathToGUIDOptions { }
    public sealed class AssetDatabase
    {
        public static extern string[] GetAllAssetPaths();
        public static extern T LoadAssetAtPath<T>(string assetPath) where T : Object;
        public static extern Object[] LoadAllAssetsAtPath(string assetPath);
        public static extern void CreateAsset(Object asset, string path);
        public static extern bool IsValidFolder(string path);
        public static extern string CreateFolder(string parentFolder, string newFolderName);
        public static extern void SaveAssets();
        public static extern bool Contains(Object obj);
        public static extern string GetAssetPath(Object assetObject);
        public static extern string AssetPathToGUID(string path);
        public static extern string AssetPathToGUID(string path, AssetPathToGUIDOptions options);
        public static extern string[] GetDependencies(string pathName, bool recursive);
    }
    public class SerializedObject
    {
        public SerializedObject(Object obj) { }
        public extern SerializedProperty FindProperty(string propertyPath);
        public extern bool ApplyModifiedPropertiesWithoutUndo();
    }
    public class SerializedProperty
    {
        public int arraySize { get; set; }
        public string stringValue { get; set; }
        public bool boolValue { get; set; }
        public Bounds boundsValue { get; set; }
        public extern SerializedProperty GetArrayElementAtIndex(int index);
    }

    public enum TextureImporterType { Default, NormalMap }
    public enum TextureImporterShape { Texture2D, Texture2DArray }
    public enum TextureImporterNPOTScale { None }
    public enum TextureImporterCompression { Uncompressed, CompressedHQ }
    public class AssetImporter : Object
    {
        public string userData { get; set; }
        public static extern AssetImporter GetAtPath(string path);
        public extern void SaveAndReimport();
    }
    public sealed class TextureImporter : AssetImporter
    {
        public int maxTextureSize { get; set; }
        public bool sRGBTexture { get; set; }
        public TextureImporterCompression textureCompression { get; set; }
        public extern void ReadTextureSettings(TextureImporterSettings dest);
        public extern void SetTextureSettings(TextureImporterSettings src);
    }
    public sealed class TextureImporterSettings
    {
        public TextureImporterType textureType { get; set; }
        public TextureImporterShape textureShape { get; set; }
        public int flipbookColumns { get; set; }
        public int flipbookRows { get; set; }
        public bool sRGBTexture { get; set; }
        public bool alphaIsTransparency { get; set; }
        public TextureImporterNPOTScale npotScale { get; set; }
        public bool mipmapEnabled { get; set; }
        public bool mipMapsPreserveCoverage { get; set; }
        public float alphaTestReferenceValue { get; set; }
        public FilterMode filterMode { get; set; }
        public int aniso { get; set; }
        public TextureWrapMode wrapModeU { get; set; }
        public TextureWrapMode wrapModeV { get; set; }
    }

    public struct EditorCurveBinding { public static extern EditorCurveBinding FloatCurve(string inPath, Type inType, string inPropertyName); }
    public class AnimationClipSettings { public bool loopTime; }
    public class AnimationUtility
    {
        public static extern void SetEditorCurves(AnimationClip clip, EditorCurveBinding[] bindings, AnimationCurve[] curves);
        public static extern AnimationClipSettings GetAnimationClipSettings(AnimationClip clip);
        public static extern void SetAnimationClipSettings(AnimationClip clip, AnimationClipSettings srcClipInfo);
    }
}

namespace UnityEditor.AssetImporters
{
    public class ScriptedImporterAttribute : Attribute { public ScriptedImporterAttribute(int version, string[] exts) { } }
    public abstract class ScriptedImporter : AssetImporter { public abstract void OnImportAsset(AssetImportContext ctx); }
    public class AssetImportContext
    {
        public extern void AddObjectToAsset(string identifier, Object obj);
        public extern void SetMainObject(Object obj);
    }
}

namespace UnityEditor.SceneManagement
{
    public enum NewSceneSetup { EmptyScene }
    public enum NewSceneMode { Single, Additive }
    public sealed class EditorSceneManager : SceneManager
    {
        public static extern Scene NewScene(NewSceneSetup setup, NewSceneMode mode);
        public static extern bool SaveScene(Scene scene, string dstScenePath);
        public static extern bool CloseScene(Scene scene, bool removeScene);
    }
}

namespace UnityEditor.Animations
{
    public sealed class AnimatorState : Object { }
    public sealed class AnimatorController : RuntimeAnimatorController
    {
        public static extern AnimatorController CreateAnimatorControllerAtPath(string path);
        public extern AnimatorState AddMotion(Motion motion);
    }
}

namespace NUnit.Framework
{
    public class TestAttribute : Attribute { }
    public class TestCaseSourceAttribute : Attribute { public TestCaseSourceAttribute(string sourceName) { } }
    public class Assert
    {
        public static extern void IsTrue(bool condition, string message, params object[] args);
        public static extern void IsFalse(bool condition, string message, params object[] args);
        public static extern void AreEqual(object expected, object actual);
        public static extern void AreEqual(object expected, object actual, string message, params object[] args);
        public static extern void AreEqual(double expected, double actual, double delta);
        public static extern void AreEqual(double expected, double actual, double delta, string message, params object[] args);
        // Never called, but a call must not be ambiguous with them.
        public static extern void AreEqual(double expected, double? actual, double delta);
        public static extern void AreEqual(double expected, double? actual, double delta, string message, params object[] args);
    }
    public class CollectionAssert
    {
        public static extern void AreEqual(IEnumerable expected, IEnumerable actual);
        public static extern void AreEquivalent(IEnumerable expected, IEnumerable actual);
    }
}
