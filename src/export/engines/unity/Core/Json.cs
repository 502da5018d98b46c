using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

namespace Meshkiln.Core
{
    /// <summary>A JSON value. Unity's own reader takes no dictionaries, and runs nowhere else.</summary>
    public sealed class Json
    {
        const int MaxDepth = 32;
        static readonly Regex Token = new Regex(@"\G\s*(""(?:[^""\\]|\\.)*""|[-+.\w]+|[{}\[\]:,])");

        readonly object value;

        Json(object value) { this.value = value; }

        public static Json Parse(string text)
        {
            var tokens = new Queue<string>(Token.Matches(text).Cast<Match>().Select(match => match.Groups[1].Value));
            return Read(tokens, 0);
        }

        public Dictionary<string, Json> Fields => As<Dictionary<string, Json>>("an object");
        public List<Json> Items => As<List<Json>>("a list");
        public string Text => As<string>("a text");
        public bool Flag => As<bool>("true or false");
        public float Float => (float)As<double>("a number");
        public int Int => (int)As<double>("a number");
        public float[] Floats => Items.Select(item => item.Float).ToArray();
        public int[] Ints => Items.Select(item => item.Int).ToArray();
        public string[] Texts => Items.Select(item => item.Text).ToArray();

        public Json this[string name] => Find(name) ?? throw Damaged($"\"{name}\" is missing");

        /// <summary>Null where there is no such field.</summary>
        public Json Find(string name) => Fields.ContainsKey(name) ? Fields[name] : null;

        /// <summary>Empty where there is no such field.</summary>
        public List<Json> List(string name) => Find(name)?.Items ?? new List<Json>();

        /// <summary>The item of this list that another value names.</summary>
        public Json At(Json index)
        {
            if (index.Int < 0 || index.Int >= Items.Count) throw Damaged($"there is no item {index.Int}");
            return Items[index.Int];
        }

        T As<T>(string wanted) => value is T ? (T)value : throw Damaged($"a value is not {wanted}");

        static Exception Damaged(string cause) => new InvalidDataException($"it is damaged: {cause}");

        static string Next(Queue<string> tokens) => tokens.Count > 0 ? tokens.Dequeue() : throw Damaged("its JSON breaks off");

        static Json Read(Queue<string> tokens, int depth)
        {
            if (depth > MaxDepth) throw Damaged("its JSON is nested too deeply");
            var token = Next(tokens);
            if (token == "[")
            {
                var items = new List<Json>();
                ReadUntil(tokens, "]", () => items.Add(Read(tokens, depth + 1)));
                return new Json(items);
            }
            if (token == "{")
            {
                var fields = new Dictionary<string, Json>();
                ReadUntil(tokens, "}", () =>
                {
                    var name = Read(tokens, depth + 1).Text;
                    if (Next(tokens) != ":") throw Damaged($"no colon follows \"{name}\"");
                    fields[name] = Read(tokens, depth + 1);
                });
                return new Json(fields);
            }
            if (token[0] == '"') return new Json(Unquoted(token));
            if (token == "true" || token == "false") return new Json(token == "true");
            if (token == "null") return new Json(null);
            double number;
            if (double.TryParse(token, NumberStyles.Float, CultureInfo.InvariantCulture, out number)) return new Json(number);
            throw Damaged($"{token} is no JSON value");
        }

        static string Unquoted(string token)
        {
            try { return Regex.Unescape(token.Substring(1, token.Length - 2)); }
            catch (ArgumentException) { throw Damaged($"{token} is no JSON text"); }
        }

        static void ReadUntil(Queue<string> tokens, string end, Action readOne)
        {
            var after = tokens.Count > 0 && tokens.Peek() == end ? Next(tokens) : ",";
            for (; after == ","; after = Next(tokens)) readOne();
            if (after != end) throw Damaged($"{after} stands in place of {end}");
        }
    }
}
