using System;
using System.Runtime.InteropServices;
using Animscript.Native;

namespace Animscript
{
    public sealed unsafe partial class Runtime
    {
        /// <summary>Starts an anim on an actor, with its first arguments in order.</summary>
        public Playback Start(Anim anim, Actor actor, ReadOnlySpan<Value> args = default)
        {
            ScriptHandle script = anim.Script.Handle;
            using var scratch = Scratch.Rent();
            byte* name = scratch.CText(anim.Name, nameof(anim));
            RawValue* values = scratch.Values(args);
            Api.animscript_start(handle, script, name, actor, values, (nuint)args.Length, out var playback).Check();
            return playback;
        }

        /// <summary>Starts an anim with one argument.</summary>
        public Playback Start(Anim anim, Actor actor, Value arg) =>
            Start(anim, actor, MemoryMarshal.CreateReadOnlySpan(ref arg, 1));

        /// <summary>Ends a playback. Its values stay where they are, and its <c>on cancel</c> hooks run.</summary>
        public void Stop(Playback playback) => Api.animscript_stop(handle, playback).Check();

        /// <summary>Runs a playback to its end in the next tick, with all its events and hooks.</summary>
        public void Skip(Playback playback) => Api.animscript_skip(handle, playback).Check();

        /// <summary>Holds a playback where it is. It misses the signals that are sent meanwhile.</summary>
        public void Pause(Playback playback) => Api.animscript_pause(handle, playback).Check();

        /// <summary>Lets a paused playback go on.</summary>
        public void Resume(Playback playback) => Api.animscript_resume(handle, playback).Check();

        /// <summary>Whether the playback is paused.</summary>
        public bool IsPaused(Playback playback) =>
            Checked(Api.animscript_is_paused(handle, playback, out byte paused), paused) != 0;

        /// <summary>Whether the playback has yet to end. A paused one is running, and a stale one is not.</summary>
        public bool IsRunning(Playback playback) =>
            Checked(Api.animscript_is_running(handle, playback, out byte running), running) != 0;

        /// <summary>The speed that the playback was given, which is 1 at first.</summary>
        public double GetSpeed(Playback playback) =>
            Checked(Api.animscript_speed(handle, playback, out double speed), speed);

        /// <summary>Has a playback go faster or slower.</summary>
        public void SetSpeed(Playback playback, double speed) =>
            Api.animscript_set_speed(handle, playback, speed).Check();

        /// <summary>The playbacks that were started on an actor and have yet to end, oldest first.</summary>
        public Playback[] GetPlaybacks(Actor actor)
        {
            Api.animscript_playbacks(handle, actor, out var playbacks, out var count).Check();
            return ToArray(playbacks, count);
        }

        /// <summary>The actor's timeline of an anim, and the arguments with which it is laid out.</summary>
        public Timeline GetTimeline(Anim anim, Actor actor, ReadOnlyMemory<Value> args = default) =>
            new Timeline(this, anim, actor, args);
    }
}
