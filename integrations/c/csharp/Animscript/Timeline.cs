using System;
using Animscript.Native;

namespace Animscript
{
    /// <summary>A moment of a timeline that a <c>mark</c> names.</summary>
    public readonly struct Mark
    {
        internal Mark(in RawMark raw) => (Name, Position) = (raw.Name.Read(), new Flicks(raw.Position));

        /// <summary>Its name in the script.</summary>
        public string Name { get; }

        /// <summary>How far into the timeline it is.</summary>
        public Flicks Position { get; }
    }

    /// <summary>An actor's timeline of one anim: the one that scripts steer with <c>forward</c> and the rest.</summary>
    /// <remarks>A move gives its playback, to pause, skip or speed up, or null if it is there already.</remarks>
    public readonly unsafe struct Timeline
    {
        private readonly Runtime? runtime;
        private readonly Anim anim;
        private readonly Actor actor;
        private readonly ReadOnlyMemory<Value> args;

        internal Timeline(Runtime runtime, Anim anim, Actor actor, ReadOnlyMemory<Value> args) =>
            (this.runtime, this.anim, this.actor, this.args) = (runtime, anim, actor, args);

        private enum Order { Forward, Reverse, Toggle, Reset, Seek, SeekProgress, SeekMark, Report }

        /// <summary>Where the playhead is.</summary>
        public Flicks Position => new Flicks(Give(Order.Report).Position);

        /// <summary>Its length, or null if it is endless or has not been laid out. A seek lays it out.</summary>
        public Flicks? Length => Flicks.UnlessNegative(Give(Order.Report).Length);

        /// <summary>The position as a share of the length, or 0 if there is no length.</summary>
        public double Progress => Give(Order.Report).Progress;

        /// <summary>Whether it is moving towards the start.</summary>
        public bool IsReversing => Give(Order.Report).IsReversing != 0;

        /// <summary>The move that is under way, if one is.</summary>
        public Playback? Playback => Move(Order.Report);

        private RuntimeHandle Handle =>
            runtime?.Handle ?? throw new InvalidOperationException("this timeline did not come from a runtime");

        /// <summary>Moves towards the end.</summary>
        public Playback? Forward() => Move(Order.Forward);

        /// <summary>Moves towards the start.</summary>
        public Playback? Reverse() => Move(Order.Reverse);

        /// <summary>Turns round. From the start that is forward, and from the end it is back.</summary>
        public Playback? Toggle() => Move(Order.Toggle);

        /// <summary>Stops, with the playhead and its values at the start.</summary>
        public void Reset() => Give(Order.Reset);

        /// <summary>Puts the playhead and its values at a time. No event or hook fires.</summary>
        public void Seek(double seconds) => Give(Order.Seek, seconds);

        /// <summary>Like <see cref="Seek"/>, to a share of the length from 0 to 1.</summary>
        public void SeekProgress(double progress) => Give(Order.SeekProgress, progress);

        /// <summary>Like <see cref="Seek"/>, to the first <c>mark</c> of this name.</summary>
        public void SeekMark(string name) => Give(Order.SeekMark, name: name);

        /// <summary>The first mark of each name, in order. There are none until it is laid out, as by a seek.</summary>
        public Mark[] GetMarks()
        {
            RuntimeHandle handle = Handle;
            using var scratch = Scratch.Rent();
            RawTimeline raw = ToRaw(scratch);
            Status status = Api.animscript_timeline_marks(handle, &raw, out var found, out var count);
            GC.KeepAlive(anim.Script);
            status.Check();
            var marks = new Mark[count];
            for (int i = 0; i < marks.Length; i++) marks[i] = new Mark(*found[i]);
            return marks;
        }

        // Should another thread dispose of the script meanwhile, the library finds its handle stale.
        private RawTimeline ToRaw(Scratch scratch) => new RawTimeline
        {
            Actor = actor,
            Script = anim.Script.Handle.DangerousGetHandle(),
            Anim = scratch.CText(anim.Name, nameof(anim)),
            Args = scratch.List(args.Span),
        };

        private Playback? Move(Order order) => Give(order).Playback is { Bits: not 0 } move ? move : default(Playback?);

        private RawTimelineState Give(Order order, double place = 0, string name = "")
        {
            RuntimeHandle handle = Handle;
            using var scratch = Scratch.Rent();
            RawTimeline raw = ToRaw(scratch);
            RawTimelineState result = default;
            RawTimelineState* state = &result;
            Status status = order switch
            {
                Order.Forward => Api.animscript_timeline_forward(handle, &raw, out result.Playback),
                Order.Reverse => Api.animscript_timeline_reverse(handle, &raw, out result.Playback),
                Order.Toggle => Api.animscript_timeline_toggle(handle, &raw, out result.Playback),
                Order.Reset => Api.animscript_timeline_reset(handle, &raw),
                Order.Seek => Api.animscript_timeline_seek(handle, &raw, place),
                Order.SeekProgress => Api.animscript_timeline_seek_progress(handle, &raw, place),
                Order.SeekMark => Api.animscript_timeline_seek_mark(handle, &raw, scratch.CText(name, nameof(name))),
                _ => Api.animscript_timeline_state(handle, &raw, out state),
            };
            GC.KeepAlive(anim.Script);
            status.Check();
            return *state;
        }
    }
}
