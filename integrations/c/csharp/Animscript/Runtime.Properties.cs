using System;
using System.Runtime.InteropServices;
using Animscript.Native;

namespace Animscript
{
    /// <summary>A text that a tween is typing on.</summary>
    public readonly struct TypedText
    {
        internal TypedText(in RawTypedText raw) =>
            (Whole, Shown, Clusters) = (raw.Whole.Read(), raw.Shown.Read(), (int)raw.Clusters);

        /// <summary>The text as it will end.</summary>
        public string Whole { get; }

        /// <summary>The beginning of it that shows now.</summary>
        public string Shown { get; }

        /// <summary>How many grapheme clusters that is.</summary>
        public int Clusters { get; }
    }

    public sealed unsafe partial class Runtime
    {
        private readonly int[]?[] changedTags = new int[(int)PropertyType.Text + 1][];
        private readonly byte[]?[] changedValues = new byte[(int)PropertyType.Text][];
        private string[]? changedTexts;

        /// <summary>
        /// A handle to an actor's property, which is added if the actor lacks it. Ask before starting
        /// a script, and the script will use your type.
        /// </summary>
        /// <typeparam name="T">
        /// <see cref="float"/>, <see cref="bool"/>, <see cref="Rgba"/>, or a vector or quaternion of
        /// System.Numerics. With <paramref name="type"/>, any struct of as many floats, such as an engine's.
        /// </typeparam>
        public Property<T> GetProperty<T>(Actor actor, string name, PropertyType? type = null) where T : unmanaged =>
            new Property<T>(Find(actor, name, Layout<T>.Resolve(type)));

        /// <summary>Like <see cref="GetProperty"/>, for text.</summary>
        public TextProperty GetTextProperty(Actor actor, string name) =>
            new TextProperty(Find(actor, name, PropertyType.Text));

        /// <summary>The property's value now, with any shakes on it.</summary>
        public T Get<T>(Property<T> property) where T : unmanaged
        {
            float* floats = stackalloc float[4];
            Api.animscript_get(handle, property.Raw, floats, Layout<T>.Floats).Check();
            bool truth = floats[0] != 0;
            return Layout<T>.IsBool ? *(T*)&truth : *(T*)floats;
        }

        /// <summary>The property's text now.</summary>
        public string Get(TextProperty property) =>
            Checked(Api.animscript_get_text(handle, property.Raw, out var text), text).Read();

        /// <summary>
        /// While a tween types a text on, all of that text and how much of it shows, so that a game can lay
        /// out its markup and its lines once.
        /// </summary>
        public TypedText? GetTypedText(TextProperty property)
        {
            Api.animscript_typed_text(handle, property.Raw, out RawTypedText* typed).Check();
            return typed == null ? default(TypedText?) : new TypedText(*typed);
        }

        /// <summary>Writes a property. Whatever was moving it is cancelled.</summary>
        public void Set<T>(Property<T> property, T value) where T : unmanaged
        {
            float truth = Layout<T>.IsBool && *(bool*)&value ? 1 : 0;
            Api.animscript_set(handle, property.Raw, Layout<T>.IsBool ? &truth : (float*)&value, Layout<T>.Floats)
                .Check();
        }

        /// <summary>Writes a property's text.</summary>
        public void Set(TextProperty property, string text)
        {
            using var scratch = Scratch.Rent();
            Api.animscript_set_text(handle, property.Raw, scratch.CText(text, nameof(text))).Check();
        }

        /// <summary>Has <see cref="Changed"/> report the property under a tag, such as an index.</summary>
        public void Watch<T>(Property<T> property, int tag) where T : unmanaged =>
            Api.animscript_watch(handle, property.Raw, unchecked((uint)tag)).Check();

        /// <summary>Has <see cref="ChangedTexts"/> report the property under a tag.</summary>
        public void Watch(TextProperty property, int tag) =>
            Api.animscript_watch(handle, property.Raw, unchecked((uint)tag)).Check();

        /// <summary>Stops reporting the property.</summary>
        public void Unwatch<T>(Property<T> property) where T : unmanaged =>
            Api.animscript_unwatch(handle, property.Raw).Check();

        /// <summary>Stops reporting the property.</summary>
        public void Unwatch(TextProperty property) => Api.animscript_unwatch(handle, property.Raw).Check();

        /// <summary>
        /// The watched properties of one type that are moving, or were written since they were last
        /// reported, in no set order. This is the fast way to read values.
        /// </summary>
        public Changes<T> Changed<T>(PropertyType? type = null) where T : unmanaged
        {
            PropertyType resolved = Layout<T>.Resolve(type);
            Api.animscript_changed(handle, resolved, out uint* tags, out float* floats, out var count).Check();
            Span<byte> bytes = Reuse(ref changedValues[(int)resolved], count * (nuint)sizeof(T));
            if (Layout<T>.IsBool)
            {
                for (int i = 0; i < bytes.Length; i++) bytes[i] = floats[i] == 0 ? (byte)0 : (byte)1;
            }
            else
            {
                new ReadOnlySpan<byte>(floats, bytes.Length).CopyTo(bytes);
            }
            return new Changes<T>(CopyTags(resolved, tags, count), MemoryMarshal.Cast<byte, T>(bytes));
        }

        /// <summary>Like <see cref="Changed"/>, for text.</summary>
        public Changes<string> ChangedTexts()
        {
            Api.animscript_changed_texts(handle, out uint* tags, out var texts, out var count).Check();
            Span<string> strings = Reuse(ref changedTexts, count);
            for (int i = 0; i < strings.Length; i++) strings[i] = texts[i].Read();
            return new Changes<string>(CopyTags(PropertyType.Text, tags, count), strings);
        }

        /// <summary>Reads by a name such as <c>alpha</c> or <c>position.x</c>. Handles are much faster.</summary>
        public Value GetValue(Actor actor, string name)
        {
            using var scratch = Scratch.Rent();
            Api.animscript_value(handle, actor, scratch.CText(name, nameof(name)), out var value).Check();
            return Value.Read(value);
        }

        /// <summary>Writes by name. A property that the actor lacks is added.</summary>
        public void SetValue(Actor actor, string name, Value value)
        {
            using var scratch = Scratch.Rent();
            RawValue raw = value.ToRaw(scratch);
            Api.animscript_set_value(handle, actor, scratch.CText(name, nameof(name)), &raw).Check();
        }

        /// <summary>The names of an actor's properties.</summary>
        public string[] GetPropertyNames(Actor actor)
        {
            Api.animscript_properties(handle, actor, out var names, out var count).Check();
            return Strings.ReadAll(names, count);
        }

        private RawProperty Find(Actor actor, string name, PropertyType type)
        {
            using var scratch = Scratch.Rent();
            Api.animscript_property(handle, actor, scratch.CText(name, nameof(name)), type, out var property).Check();
            return property;
        }

        private Span<int> CopyTags(PropertyType type, uint* tags, nuint count)
        {
            Span<int> copy = Reuse(ref changedTags[(int)type], count);
            new ReadOnlySpan<int>(tags, copy.Length).CopyTo(copy);
            return copy;
        }
    }
}
