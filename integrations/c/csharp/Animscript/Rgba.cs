using System;

namespace Animscript
{
    /// <summary>An sRGB colour with straight alpha, from 0 to 1.</summary>
    public readonly struct Rgba : IEquatable<Rgba>
    {
        /// <summary>A colour from its components.</summary>
        public Rgba(float r, float g, float b, float a = 1) => (R, G, B, A) = (r, g, b, a);

        /// <summary>Red.</summary>
        public float R { get; }

        /// <summary>Green.</summary>
        public float G { get; }

        /// <summary>Blue.</summary>
        public float B { get; }

        /// <summary>Opacity.</summary>
        public float A { get; }

        /// <summary>Whether they are the same.</summary>
        public static bool operator ==(Rgba left, Rgba right) => left.Equals(right);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Rgba left, Rgba right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Rgba other) => (R, G, B, A).Equals((other.R, other.G, other.B, other.A));

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Rgba other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(R, G, B, A);

        /// <inheritdoc/>
        public override string ToString() => ((Value)this).ToString();
    }
}
