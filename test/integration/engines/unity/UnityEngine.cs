// The signatures of what the package uses of Unity's runtime, and no behaviour. They prove that it compiles, and no more.
using System;
using Unity.Collections;
using UnityEngine.Rendering;

namespace Unity.Collections
{
    public struct NativeArray<T> where T : struct { public extern void CopyFrom(T[] array); }
}

namespace UnityEngine.Rendering
{
    public enum VertexAttribute
    {
        Position, Normal, Tangent, Color, TexCoord0, TexCoord1, TexCoord2, TexCoord3, TexCoord4, TexCoord5, TexCoord6, TexCoord7,
        BlendWeight, BlendIndices,
    }
    public enum VertexAttributeFormat { Float32, Float16, UNorm8, UInt32 }
    public enum AmbientMode { Trilight }
    public enum IndexFormat { UInt16, UInt32 }
    public enum MeshUpdateFlags { Default, DontRecalculateBounds }
    public struct VertexAttributeDescriptor
    {
        public VertexAttributeDescriptor(VertexAttribute attribute, VertexAttributeFormat format, int dimension, int stream) { }
    }
    public struct SubMeshDescriptor
    {
        public SubMeshDescriptor(int indexStart, int indexCount) : this() { }
        public int firstVertex { get; set; }
        public int vertexCount { get; set; }
        public Bounds bounds { get; set; }
    }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene
    {
        public string path { get; }
        public bool isDirty { get; }
        public static bool operator ==(Scene lhs, Scene rhs) => true;
        public static bool operator !=(Scene lhs, Scene rhs) => true;
        public override bool Equals(object other) => true;
        public override int GetHashCode() => 0;
    }
    public class SceneManager
    {
        public static int sceneCount { get; }
        public static extern Scene GetSceneAt(int index);
        public static extern Scene GetActiveScene();
        public static extern bool SetActiveScene(Scene scene);
        public static extern void MoveGameObjectToScene(GameObject go, Scene scene);
    }
}

namespace UnityEngine
{
    public sealed class HideInInspector : Attribute { }
    public sealed class ExecuteAlways : Attribute { }
    public sealed class RequireComponent : Attribute { public RequireComponent(Type requiredComponent) { } }
    public sealed class SerializeField : Attribute { }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
    public class Application
    {
        public static bool isBatchMode { get; }
        public static extern bool IsPlaying(Object obj);
    }
    public class Time { public static float deltaTime { get; } }
    public class Debug { public static extern void LogError(object message); }
    public struct Mathf
    {
        public static extern int Max(int a, int b);
        public static extern float Max(params float[] values);
        public static extern int Clamp(int value, int min, int max);
        public static extern float InverseLerp(float a, float b, float value);
        public static extern float Abs(float f);
    }
    public struct LayerMask { public static extern string LayerToName(int layer); }

    public struct Vector2 { public Vector2(float x, float y) { } }
    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) : this() { }
        public static Vector3 operator +(Vector3 a, Vector3 b) => a;
        public static Vector3 operator -(Vector3 a, Vector3 b) => a;
        public static Vector3 operator /(Vector3 a, float d) => a;
        public static Vector3 operator *(Vector3 a, float d) => a;
        public static Vector3 positiveInfinity { get; }
        public static extern float Distance(Vector3 a, Vector3 b);
    }
    public struct Vector4
    {
        public float w;
        public Vector4(float x, float y, float z, float w) : this() { }
        public static Vector4 zero { get; }
        public static Vector4 operator +(Vector4 a, Vector4 b) => a;
        public static implicit operator Vector4(Vector3 v) => zero;
        public static implicit operator Vector3(Vector4 v) => new Vector3();
    }
    public struct Color
    {
        public Color(float r, float g, float b) { }
        public Color gamma => this;
    }
    public struct Quaternion
    {
        public float w;
        public Quaternion(float x, float y, float z, float w) : this() { }
    }
    public struct Matrix4x4 { public extern float this[int index] { get; set; } }
    public struct Color32 { public byte r, g, b, a; }
    public struct Bounds
    {
        public Bounds(Vector3 center, Vector3 size) : this() { }
        public Vector3 center { get; set; }
        public Vector3 size { get; set; }
    }

    public class Object
    {
        public string name { get; set; }
        public static extern T Instantiate<T>(T original) where T : Object;
        public static extern void DestroyImmediate(Object obj);
    }
    public class ScriptableObject : Object { }
    public class TextAsset : Object { public TextAsset(string text) { } }
    public sealed class GameObject : Object
    {
        public GameObject(string name) { }
        public int layer { get; set; }
        public string tag { get; set; }
        public SceneManagement.Scene scene { get; }
        public Transform transform { get; }
        public extern T AddComponent<T>() where T : Component;
        public extern T GetComponent<T>();
        public extern T[] GetComponentsInChildren<T>(bool includeInactive);
    }
    public class Component : Object
    {
        public GameObject gameObject { get; }
        public Transform transform { get; }
        public extern T GetComponent<T>();
        public extern T[] GetComponentsInChildren<T>(bool includeInactive);
    }
    public class Behaviour : Component { public bool enabled { get; set; } }
    public class MonoBehaviour : Behaviour { }
    public class Transform : Component
    {
        public Vector3 localPosition { get; set; }
        public Quaternion localRotation { get; set; }
        public Vector3 localScale { get; set; }
        public extern void SetParent(Transform parent, bool worldPositionStays);
        public extern Transform Find(string n);
        public Vector3 position { get; set; }
        public extern void LookAt(Vector3 worldPosition);
        public extern Vector3 TransformPoint(Vector3 position);
        public extern Vector3 InverseTransformPoint(Vector3 position);
    }

    public sealed class Camera : Behaviour
    {
        public static Camera main { get; }
        public float fieldOfView { get; set; }
        public float nearClipPlane { get; set; }
        public float farClipPlane { get; set; }
    }
    public enum LightType { Directional, Point }
    public enum LightShadows { Soft }
    public sealed class Light : Behaviour
    {
        public LightType type { get; set; }
        public LightShadows shadows { get; set; }
        public Color color { get; set; }
        public float intensity { get; set; }
        public float range { get; set; }
    }
    public enum FogMode { ExponentialSquared }
    public sealed class RenderSettings : Object
    {
        public static bool fog { get; set; }
        public static FogMode fogMode { get; set; }
        public static Color fogColor { get; set; }
        public static float fogDensity { get; set; }
        public static AmbientMode ambientMode { get; set; }
        public static Color ambientSkyColor { get; set; }
        public static Color ambientEquatorColor { get; set; }
        public static Color ambientGroundColor { get; set; }
        public static Material skybox { get; set; }
        public static Light sun { get; set; }
    }
    public sealed class QualitySettings : Object { public static float lodBias { get; set; } }

    public sealed class Mesh : Object
    {
        public struct MeshDataArray { public extern MeshData this[int index] { get; } }
        public struct MeshData
        {
            public int subMeshCount { get; set; }
            public extern void SetVertexBufferParams(int vertexCount, params VertexAttributeDescriptor[] attributes);
            public extern void SetIndexBufferParams(int indexCount, IndexFormat format);
            public extern NativeArray<T> GetVertexData<T>(int stream) where T : struct;
            public extern NativeArray<T> GetIndexData<T>() where T : struct;
            public extern void SetSubMesh(int index, SubMeshDescriptor desc, MeshUpdateFlags flags);
        }
        public Bounds bounds { get; set; }
        public bool isReadable { get; }
        public Matrix4x4[] bindposes { get; set; }
        public Vector3[] vertices { get; set; }
        public Vector3[] normals { get; set; }
        public Color32[] colors32 { get; set; }
        public int[] triangles { get; set; }
        public static extern MeshDataArray AllocateWritableMeshData(int meshCount);
        public static extern void ApplyAndDisposeWritableMeshData(MeshDataArray data, Mesh mesh, MeshUpdateFlags flags);
        public extern void ClearBlendShapes();
        public extern void AddBlendShapeFrame(string shapeName, float frameWeight, Vector3[] deltaVertices, Vector3[] deltaNormals, Vector3[] deltaTangents);
        public extern void Clear(bool keepVertexLayout);
        public extern void RecalculateUVDistributionMetrics(float uvAreaThreshold = 1e-9f);
    }
    public sealed class MeshFilter : Component { public Mesh sharedMesh { get; set; } }
    public class Renderer : Component
    {
        public Material[] sharedMaterials { get; set; }
        public Bounds localBounds { get; set; }
    }
    public class MeshRenderer : Renderer { }
    public class SkinnedMeshRenderer : Renderer
    {
        public Mesh sharedMesh { get; set; }
        public Transform[] bones { get; set; }
        public Transform rootBone { get; set; }
        public extern void SetBlendShapeWeight(int index, float value);
    }

    public enum LODFadeMode { CrossFade }
    public struct LOD
    {
        public LOD(float screenRelativeTransitionHeight, Renderer[] renderers) : this() { }
        public float screenRelativeTransitionHeight, fadeTransitionWidth;
        public Renderer[] renderers;
    }
    public class LODGroup : Component
    {
        public LODFadeMode fadeMode { get; set; }
        public bool animateCrossFading { get; set; }
        public Vector3 localReferencePoint { get; set; }
        public float size { get; set; }
        public extern void SetLODs(LOD[] lods);
        public extern LOD[] GetLODs();
    }

    public class Rigidbody : Component { public bool isKinematic { get; set; } }
    public class Collider : Component { public bool isTrigger { get; set; } }
    public class BoxCollider : Collider { public Vector3 size { get; set; } }
    public class SphereCollider : Collider { public float radius { get; set; } }
    public class CapsuleCollider : Collider
    {
        public int direction { get; set; }
        public float radius { get; set; }
        public float height { get; set; }
    }
    public class MeshCollider : Collider
    {
        public bool convex { get; set; }
        public Mesh sharedMesh { get; set; }
    }

    public enum FilterMode { Point, Trilinear }
    public enum TextureWrapMode { Repeat, Clamp, Mirror }
    public enum TextureFormat { RGBAFloat }
    public enum MaterialGlobalIlluminationFlags { BakedEmissive }
    public class Texture : Object
    {
        public FilterMode filterMode { get; set; }
        public int mipmapCount { get; }
    }
    public sealed class Texture2DArray : Texture { public int depth { get; } }
    public sealed class Texture2D : Texture
    {
        public Texture2D(int width, int height, TextureFormat textureFormat, bool mipChain, bool linear) { }
        public extern bool Reinitialize(int width, int height);
        public extern void SetPixelData<T>(T[] data, int mipLevel, int sourceDataStartIndex = 0);
        public extern void Apply(bool updateMipmaps);
    }
    public sealed class Shader : Object
    {
        public static extern Shader Find(string name);
        public static extern void SetGlobalVector(string name, Vector4 value);
    }
    public class Material : Object
    {
        public Material(Shader shader) { }
        public Shader shader { get; set; }
        public string[] shaderKeywords { get; set; }
        public int renderQueue { get; set; }
        public int passCount { get; }
        public bool doubleSidedGI { get; set; }
        public bool enableInstancing { get; set; }
        public MaterialGlobalIlluminationFlags globalIlluminationFlags { get; set; }
        public extern void SetFloat(string name, float value);
        public extern void SetVector(string name, Vector4 value);
        public extern void SetTexture(string name, Texture value);
        public extern Texture GetTexture(string name);
        public extern void SetTextureScale(string name, Vector2 value);
        public extern void SetOverrideTag(string tag, string val);
        public extern void SetShaderPassEnabled(string passName, bool enabled);
        public extern bool GetShaderPassEnabled(string passName);
        public extern bool IsKeywordEnabled(string keyword);
    }

    public struct Keyframe { public Keyframe(float time, float value, float inTangent, float outTangent) { } }
    public class AnimationCurve { public AnimationCurve(params Keyframe[] keys) { } }
    public class Motion : Object { public bool isLooping { get; } }
    public sealed class AnimationClip : Motion
    {
        public float frameRate { get; set; }
        public float length { get; }
        public extern void ClearCurves();
        public extern void SampleAnimation(GameObject go, float time);
    }
    public class RuntimeAnimatorController : Object { public AnimationClip[] animationClips { get; } }
    public class Animator : Behaviour { public RuntimeAnimatorController runtimeAnimatorController { get; set; } }
}
