using System;
using Animscript.Native;

namespace Animscript
{
    /// <summary>
    /// A tween of one property, for <see cref="Runtime.Animate"/>. It comes from a property or an actor, and
    /// each method gives a changed copy.
    /// </summary>
    public struct Tween<T>
    {
        private readonly Func<T, PropertyType, Value> convert;
        private Part part;

        internal Tween(in Part part, Func<T, PropertyType, Value> convert) =>
            (this.part, this.convert) = (part, convert);

        /// <summary>A group of this alone.</summary>
        public static implicit operator TweenGroup(Tween<T> tween) => new TweenGroup(tween.part);

        /// <summary>Starts there, and not from the value that the property has then.</summary>
        public readonly Tween<T> From(T start)
        {
            Tween<T> copy = this;
            copy.part.Start = convert(start, part.Raw.Property.Type);
            return copy;
        }

        /// <summary>Gives it another ease than <see cref="Easing.Linear"/>.</summary>
        public readonly Tween<T> Ease(Easing easing) => Eased(easing);

        /// <summary>Eases it as CSS's <c>cubic-bezier</c> does.</summary>
        public readonly Tween<T> Bezier(double x1, double y1, double x2, double y2) =>
            Eased(RawAnimation.Bezier, x1, y1, x2, y2);

        /// <summary>Has it move in so many even steps.</summary>
        public readonly Tween<T> Steps(int count) => Eased(RawAnimation.Steps, count);

        /// <summary>Waits first, and leaves the property alone meanwhile.</summary>
        public readonly Tween<T> Delay(double seconds)
        {
            Tween<T> copy = this;
            copy.part.Raw.Delay = seconds;
            return copy;
        }

        /// <summary>Takes the property at once, and shows the start during any delay or stagger.</summary>
        public readonly Tween<T> Hold()
        {
            Tween<T> copy = this;
            copy.part.Raw.Hold = 1;
            return copy;
        }

        /// <summary>Makes the same pass, or round trip, so many times.</summary>
        public readonly Tween<T> Loops(int count)
        {
            Tween<T> copy = this;
            copy.part.Raw.Loops = (int)Part.Positive(count, nameof(count));
            return copy;
        }

        /// <summary>Repeats until it is stopped or taken over.</summary>
        public readonly Tween<T> Endless()
        {
            Tween<T> copy = this;
            copy.part.Raw.Loops = Runtime.Endless;
            return copy;
        }

        /// <summary>Goes there and retraces its way, which takes twice as long.</summary>
        public readonly Tween<T> PingPong()
        {
            Tween<T> copy = this;
            copy.part.Raw.PingPong = 1;
            return copy;
        }

        /// <summary>Treats the number as degrees, and turns by 180 at most.</summary>
        public readonly Tween<T> Shortest()
        {
            Tween<T> copy = this;
            copy.part.Raw.Shortest = 1;
            return copy;
        }

        /// <summary>Has the whole playback ignore the time scale.</summary>
        public readonly Tween<T> Realtime()
        {
            Tween<T> copy = this;
            copy.part.Raw.Realtime = 1;
            return copy;
        }

        /// <inheritdoc cref="TweenGroup.Then"/>
        public readonly TweenGroup Then(TweenGroup next) => new TweenGroup(part).Then(next);

        /// <inheritdoc cref="TweenGroup.And"/>
        public readonly TweenGroup And(TweenGroup other) => new TweenGroup(part).And(other);

        private readonly Tween<T> Eased(Easing ease, double x1 = 0, double y1 = 0, double x2 = 0, double y2 = 0)
        {
            Tween<T> copy = this;
            ref RawAnimation raw = ref copy.part.Raw;
            (raw.Ease, raw.X1, raw.Y1, raw.X2, raw.Y2) = (ease, x1, y1, x2, y2);
            return copy;
        }
    }
}
