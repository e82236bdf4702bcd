using System;
using System.Collections.Generic;
using System.Linq;
using Animscript.Native;

namespace Animscript
{
    /// <summary>
    /// Tweens, springs and waits, in sequence and in parallel, on any number of actors. A tween or a
    /// spring converts into one.
    /// </summary>
    public readonly struct TweenGroup
    {
        internal readonly Part Part;

        internal TweenGroup(in Part part) => Part = part;

        /// <summary>Runs each part when the one before it has ended.</summary>
        public static TweenGroup Sequence(params TweenGroup[] parts) => Of(AnimationKind.Sequence, parts);

        /// <summary>Runs all the parts at once, and ends when the last of them has.</summary>
        public static TweenGroup Parallel(params TweenGroup[] parts) => Of(AnimationKind.Parallel, parts);

        /// <summary>Runs what <paramref name="animate"/> makes of each item, each some seconds later.</summary>
        public static TweenGroup Stagger<T>(double seconds, IEnumerable<T> items, Func<T, TweenGroup> animate) =>
            Of(AnimationKind.Parallel, items.Select(animate), seconds);

        /// <summary>Lets time pass.</summary>
        public static TweenGroup Wait(double seconds) => Of(AnimationKind.Wait, Array.Empty<TweenGroup>(), seconds);

        /// <summary>Runs <paramref name="next"/> after all of this.</summary>
        public TweenGroup Then(TweenGroup next) => Join(AnimationKind.Sequence, next);

        /// <summary>Runs <paramref name="other"/> beside all of this.</summary>
        public TweenGroup And(TweenGroup other) => Join(AnimationKind.Parallel, other);

        /// <summary>Starts later.</summary>
        public TweenGroup Delay(double seconds) => Within(new RawAnimation { Delay = seconds });

        /// <summary>Runs all of this so many times, each from the values that the last has left.</summary>
        public TweenGroup Loops(int count) =>
            Within(new RawAnimation { Loops = (int)Part.Positive(count, nameof(count)) });

        /// <summary>Like <see cref="Loops"/>, until it is stopped.</summary>
        public TweenGroup Endless() => Within(new RawAnimation { Loops = Runtime.Endless });

        /// <summary>Says whom the playback belongs to, which is otherwise the first actor that comes up.</summary>
        public TweenGroup On(Actor actor) => Within(new RawAnimation { Actor = actor });

        /// <summary>Has the whole playback ignore the time scale.</summary>
        public TweenGroup Realtime() => Within(new RawAnimation { Realtime = 1 });

        private static TweenGroup Of(AnimationKind kind, IEnumerable<TweenGroup> parts, double seconds = 0)
        {
            PartList? all = null;
            foreach (TweenGroup next in Checks.NotNull(parts, nameof(parts))) all = new PartList(all, next.Part);
            return new TweenGroup(Part.Of(kind, all, seconds));
        }

        private TweenGroup Within(RawAnimation options)
        {
            options.Kind = AnimationKind.Sequence;
            return new TweenGroup(new Part { Raw = options, Parts = new PartList(null, Part) });
        }

        /// <summary>A row of the same joins makes one group. One with options has a single part.</summary>
        private TweenGroup Join(AnimationKind kind, TweenGroup other)
        {
            bool goesOn = Part.Raw.Kind == kind && Part.Raw.Seconds == 0 && Part.Parts?.Count > 1;
            PartList? earlier = goesOn ? Part.Parts : new PartList(null, Part);
            return new TweenGroup(Part.Of(kind, new PartList(earlier, other.Part)));
        }
    }
}
