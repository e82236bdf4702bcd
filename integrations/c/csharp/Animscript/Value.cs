using System;
using System.Numerics;
using Animscript.Native;

namespace Animscript
{
    /// <summary>
    /// An argument of an anim, an event, a signal or a function. Most types convert into one. A float
    /// becomes the short decimal that was written, so a script finds <c>0.7f</c> equal to <c>0.7</c>.
    /// </summary>
    /// <remarks>The <c>As</c> methods throw <see cref="InvalidCastException"/> for another kind.</remarks>
    public readonly struct Value : IEquatable<Value>
    {
        private readonly ulong bits;
        private readonly object? reference;

        private Value(ValueKind kind, double x, double y = 0, double z = 0, double w = 0) : this() =>
            (Kind, X, Y, Z, W) = (kind, x, y, z, w);

        private Value(ValueKind kind, object? reference, ulong bits = 0) : this() =>
            (Kind, this.reference, this.bits) = (kind, reference, bits);

        /// <summary>What it is.</summary>
        public ValueKind Kind { get; }

        /// <summary>A number, or the first component of a vector, a colour, a rotation or a range.</summary>
        public double X { get; }

        /// <summary>The second component, or 0.</summary>
        public double Y { get; }

        /// <summary>The third component, or 0.</summary>
        public double Z { get; }

        /// <summary>The fourth component, or 0.</summary>
        public double W { get; }

#pragma warning disable CS1591 // The conversions say all in their signatures.
        public static implicit operator Value(double number) => new Value(ValueKind.Number, number);
        public static implicit operator Value(long number) => new Value(ValueKind.Number, number);
        public static implicit operator Value(float number) => Widen(ValueKind.Number, number);
        public static implicit operator Value(Vector2 it) => Widen(ValueKind.Vec2, it.X, it.Y);
        public static implicit operator Value(Vector3 it) => Widen(ValueKind.Vec3, it.X, it.Y, it.Z);
        public static implicit operator Value(Vector4 it) => Widen(ValueKind.Vec4, it.X, it.Y, it.Z, it.W);
        public static implicit operator Value(Quaternion it) => Widen(ValueKind.Quat, it.X, it.Y, it.Z, it.W);
        public static implicit operator Value(Rgba it) => Widen(ValueKind.Rgba, it.R, it.G, it.B, it.A);
        public static implicit operator Value(bool truth) => new Value(ValueKind.Bool, null, truth ? 1u : 0u);
        public static implicit operator Value(Actor actor) => new Value(ValueKind.Actor, null, actor.Bits);
        public static implicit operator Value(string text) =>
            new Value(ValueKind.Text, Checks.NotNull(text, nameof(text)));

        public double AsNumber() => Expect(ValueKind.Number).X;
        public Vector2 AsVector2() => new Vector2((float)Expect(ValueKind.Vec2).X, (float)Y);
        public Vector3 AsVector3() => new Vector3((float)Expect(ValueKind.Vec3).X, (float)Y, (float)Z);
        public Vector4 AsVector4() => new Vector4((float)Expect(ValueKind.Vec4).X, (float)Y, (float)Z, (float)W);
        public Quaternion AsQuaternion() =>
            new Quaternion((float)Expect(ValueKind.Quat).X, (float)Y, (float)Z, (float)W);
        public Rgba AsRgba() =>
            new Rgba((float)X, (float)Y, (float)Z, Kind == ValueKind.Rgb ? 1 : (float)Expect(ValueKind.Rgba).W);
        public bool AsBool() => Expect(ValueKind.Bool).bits != 0;
        public Actor AsActor() => new Actor(Expect(ValueKind.Actor).bits);
        public string AsText() => (string)Expect(ValueKind.Text).reference!;
        public ReadOnlySpan<Value> AsList() => Expect(ValueKind.List).Items;
#pragma warning restore CS1591

        private Value[] Items => reference as Value[] ?? Array.Empty<Value>();

        /// <summary>A colour that leaves a property's alpha alone.</summary>
        public static Value Rgb(float r, float g, float b) => Widen(ValueKind.Rgb, r, g, b);

        /// <summary>The numbers from <paramref name="start"/> to just before <paramref name="end"/>.</summary>
        public static Value Range(double start, double end) => new Value(ValueKind.Range, start, end);

        /// <summary>A list of a copy of these items.</summary>
        public static Value List(params Value[] items) =>
            new Value(ValueKind.List, Checks.NotNull(items, nameof(items)).Clone());

        /// <summary>Whether they are the same.</summary>
        public static bool operator ==(Value left, Value right) => left.Equals(right);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Value left, Value right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Value other) =>
            (Kind, X, Y, Z, W, bits).Equals((other.Kind, other.X, other.Y, other.Z, other.W, other.bits))
            && (Kind == ValueKind.List ? AsList().SequenceEqual(other.Items) : Equals(reference, other.reference));

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Value other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(Kind, X, Y, Z, W, bits, reference as string);

        /// <summary>Much as a script would write it, but text without its quotes.</summary>
        public override string ToString() => FormattableString.Invariant(Kind switch
        {
            ValueKind.Number => (FormattableString)$"{X}",
            ValueKind.Vec2 => $"({X}, {Y})",
            ValueKind.Vec3 => $"({X}, {Y}, {Z})",
            ValueKind.Vec4 => $"({X}, {Y}, {Z}, {W})",
            ValueKind.Rgb => $"rgb({X}, {Y}, {Z})",
            ValueKind.Rgba => $"rgb({X}, {Y}, {Z}, {W})",
            ValueKind.Quat => $"quat({X}, {Y}, {Z}, {W})",
            ValueKind.Bool => $"{(AsBool() ? "true" : "false")}",
            ValueKind.Text => $"{AsText()}",
            ValueKind.List => $"[{string.Join(", ", Items)}]",
            ValueKind.Range => $"{X}..{Y}",
            ValueKind.Actor => $"{AsActor()}",
            _ => $"a value of kind {Kind}",
        });

        internal static unsafe Value Read(in RawValue raw)
        {
            switch (raw.Kind)
            {
                case ValueKind.Bool: return raw.Truth != 0;
                case ValueKind.Text: return raw.Text.Read();
                case ValueKind.Actor: return raw.Actor;
                case ValueKind.List:
                    var items = new Value[raw.List.Count];
                    for (int i = 0; i < items.Length; i++) items[i] = Read(((RawValue*)raw.List.Items)[i]);
                    return new Value(ValueKind.List, items);
                default: return new Value(raw.Kind, raw.X, raw.Y, raw.Z, raw.W);
            }
        }

        internal RawValue ToRaw(Scratch scratch) => Kind switch
        {
            ValueKind.Bool => new RawValue { Kind = Kind, Truth = (uint)bits },
            ValueKind.Text => new RawValue { Kind = Kind, Text = scratch.Text(AsText()) },
            ValueKind.Actor => new RawValue { Kind = Kind, Actor = AsActor() },
            ValueKind.List => new RawValue { Kind = Kind, List = scratch.List(Items) },
            _ => new RawValue { Kind = Kind, X = X, Y = Y, Z = Z, W = W },
        };

        private static Value Widen(ValueKind kind, float x, float y = 0, float z = 0, float w = 0)
        {
            static double Wide(float number) => number == 0 ? number : Api.animscript_widen(number);
            return new Value(kind, Wide(x), Wide(y), Wide(z), Wide(w));
        }

        private Value Expect(ValueKind kind) =>
            Kind == kind ? this : throw new InvalidCastException($"this value is of kind {Kind}, not {kind}");
    }
}
