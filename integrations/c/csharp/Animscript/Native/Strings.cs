using System;
using System.Text;

namespace Animscript.Native
{
    /// <summary>Reads the library's texts. A short one that comes again is the same string, and no garbage.</summary>
    internal static unsafe class Strings
    {
        private const int LongestKept = 256;
        private const int Slots = 8192;

        /// <summary>It refuses half of a surrogate pair, which <see cref="Encoding.UTF8"/> would replace.</summary>
        public static readonly UTF8Encoding StrictUtf8 = new UTF8Encoding(false, throwOnInvalidBytes: true);

        [ThreadStatic] private static string?[]? table;
        [ThreadStatic] private static int kept;

        public static string Read(this RawText text)
        {
            int length = checked((int)text.Length);
            if (length == 0) return "";
            if (length > LongestKept) return Encoding.UTF8.GetString(text.Data, length);
            char* chars = stackalloc char[length];
            return Intern(new ReadOnlySpan<char>(chars, Encoding.UTF8.GetChars(text.Data, length, chars, length)));
        }

        public static string[] ReadAll(RawText* texts, nuint count)
        {
            var strings = new string[count];
            for (int i = 0; i < strings.Length; i++) strings[i] = texts[i].Read();
            return strings;
        }

        // A Dictionary cannot be asked about a span in .NET Standard 2.1.
        private static string Intern(ReadOnlySpan<char> text)
        {
            string?[] slots = table ??= new string?[Slots];
            uint hash = 2166136261;
            foreach (char letter in text) hash = unchecked((hash ^ letter) * 16777619);
            uint home = hash % Slots, slot = home;
            for (; slots[slot] is string known; slot = (slot + 1) % Slots)
            {
                if (text.SequenceEqual(known.AsSpan())) return known;
            }
            if (++kept > Slots / 2)
            {
                Array.Clear(slots, 0, Slots);
                (kept, slot) = (1, home);
            }
            return slots[slot] = new string(text);
        }
    }
}
