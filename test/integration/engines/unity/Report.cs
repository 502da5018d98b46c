// Reads each .meshkiln or .meshkilnscene file that it is given as the importer would, and prints a line of JSON for it.
using System;
using System.Collections;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Threading;
using Meshkiln.Core;

static class Report
{
    static void Main(string[] paths)
    {
        // An editor takes the user's culture, and in this one 1.500 is a whole number.
        Thread.CurrentThread.CurrentCulture = new CultureInfo("de-DE");
        foreach (var path in paths)
        {
            try { Console.WriteLine(Text(Read(path))); }
            catch (InvalidDataException error) { Console.WriteLine(Text(new { Refused = error.Message })); }
        }
    }

    /// <summary>In a project of the URP template, whose LOD bias is 2.</summary>
    static object Read(string path)
    {
        var bias = new LodBias(2);
        if (path.EndsWith("scene"))
        {
            var layout = Layout.Read(File.ReadAllText(path));
            return With(layout, "BiasWhilePlaying", bias.WhilePlaying(layout));
        }
        var asset = Reader.Read(File.ReadAllBytes(path));
        return With(asset, "GroupSize", bias.GroupSizeOf(asset));
    }

    static object With(object value, string name, float figure)
    {
        var members = MembersOf(value);
        members[name] = figure;
        return members;
    }

    static string Text(object value)
    {
        if (value == null) return "null";
        if (value is bool) return (bool)value ? "true" : "false";
        if (value is float) return ((float)value).ToString("G9", CultureInfo.InvariantCulture);
        if (value is int) return value.ToString();
        if (value is string || value is Enum) return $"\"{string.Concat(value.ToString().Select(Escaped))}\"";
        if (value is byte[]) return $"\"{Convert.ToBase64String((byte[])value)}\"";
        if (value is Geometry) return Text(AsUnityGetsIt((Geometry)value));
        var pairs = value as IDictionary;
        if (pairs != null) return "{" + string.Join(",", pairs.Keys.Cast<string>().Select(key => Text(key) + ":" + Text(pairs[key]))) + "}";
        if (value is IEnumerable) return "[" + string.Join(",", ((IEnumerable)value).Cast<object>().Select(Text)) + "]";
        return Text(MembersOf(value));
    }

    static IDictionary MembersOf(object value)
    {
        var members = value.GetType().GetFields().ToDictionary(field => field.Name, field => field.GetValue(value));
        foreach (var property in value.GetType().GetProperties()) members[property.Name] = property.GetValue(value);
        return members;
    }

    static string Escaped(char letter) => letter < ' ' || letter > '~' || letter == '"' || letter == '\\' ? $"\\u{(int)letter:x4}" : letter.ToString();

    static object AsUnityGetsIt(Geometry mesh) => new
    {
        mesh.Name, mesh.VertexCount, mesh.SubMeshes, mesh.Bounds, mesh.BindPoses, mesh.BlendShapes, mesh.HasWideIndices, mesh.MustStayReadable,
        Layout = mesh.Channels.Select(channel => new { channel.Usage, channel.Format, channel.Width, channel.Stream }),
        Streams = Enumerable.Range(0, mesh.StreamCount).Select(mesh.VertexBuffer),
        Indices = mesh.IndexBuffer(),
    };
}
