using System;
using System.Runtime.InteropServices;

namespace Animscript.Native
{
    /// <summary>The functions of animscript.h, in its order.</summary>
    internal static unsafe class Api
    {
#if (UNITY_IOS || UNITY_TVOS || UNITY_WEBGL) && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "animscript_c";
#endif
        private const CallingConvention Cdecl = CallingConvention.Cdecl;

        static Api() => LibrarySearch.AddBaseDirectory();

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern uint animscript_abi_version();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte* animscript_last_error();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_last_diagnostics(out RawDiagnostic** diagnostics, out nuint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern double animscript_widen(float number);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_reply_value(IntPtr reply, RawValue* value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_reply_file(IntPtr reply, byte* name, void* bytes, nuint length);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_reply_error(IntPtr reply, byte* message);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_script_free(IntPtr script);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_script_warnings(
            ScriptHandle script, out RawDiagnostic** warnings, out nuint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_script_anims(ScriptHandle script, out RawText* names, out nuint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_script_main(ScriptHandle script, out RawText name);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_script_parameters(
            ScriptHandle script, byte* anim, out RawText* names, out nuint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_compiler_new(out CompilerHandle compiler);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_compiler_free(IntPtr compiler);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_compiler_set_loader(
            CompilerHandle compiler, IntPtr loader, IntPtr userData, IntPtr release);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_compiler_add_function(
            CompilerHandle compiler, byte* name, uint arity, IntPtr function, IntPtr userData, IntPtr release);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_compile(
            CompilerHandle compiler, byte* name, byte* source, nuint length, out ScriptHandle script);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_runtime_new(ulong seed, out RuntimeHandle runtime);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_runtime_free(IntPtr runtime);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_tick(RuntimeHandle runtime, double seconds);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_tick_flicks(RuntimeHandle runtime, long flicks);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_now(RuntimeHandle runtime, out long flicks);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_next_due(RuntimeHandle runtime, out long flicks);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_time_scale(RuntimeHandle runtime, out double scale);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_set_time_scale(RuntimeHandle runtime, double scale);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_is_idle(RuntimeHandle runtime, out byte idle);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_add_actor(RuntimeHandle runtime, out Actor actor);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_remove_actor(RuntimeHandle runtime, Actor actor);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_has_actor(RuntimeHandle runtime, Actor actor, out byte exists);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_set_actor_speed(RuntimeHandle runtime, Actor actor, double speed);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_actor_speed(RuntimeHandle runtime, Actor actor, out double speed);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_actors(RuntimeHandle runtime, out Actor* actors, out nuint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_bind(RuntimeHandle runtime, Actor actor, byte* name, Actor member);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_bind_group(
            RuntimeHandle runtime, Actor actor, byte* name, Actor* members, nuint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_cast(
            RuntimeHandle runtime, Actor actor, out RawCastMember** members, out nuint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_signal(
            RuntimeHandle runtime, Actor actor, byte* name, RawValue* args, nuint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_property(
            RuntimeHandle runtime, Actor actor, byte* name, PropertyType type, out RawProperty property);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_get(
            RuntimeHandle runtime, RawProperty property, float* floats, nuint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_set(
            RuntimeHandle runtime, RawProperty property, float* floats, nuint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_get_text(RuntimeHandle runtime, RawProperty property, out RawText text);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_typed_text(
            RuntimeHandle runtime, RawProperty property, out RawTypedText* typed);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_set_text(RuntimeHandle runtime, RawProperty property, byte* text);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_watch(RuntimeHandle runtime, RawProperty property, uint tag);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_unwatch(RuntimeHandle runtime, RawProperty property);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_properties(
            RuntimeHandle runtime, Actor actor, out RawText* names, out nuint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_value(
            RuntimeHandle runtime, Actor actor, byte* name, out RawValue value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_set_value(
            RuntimeHandle runtime, Actor actor, byte* name, RawValue* value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_animate(
            RuntimeHandle runtime, RawAnimation* animation, out Playback playback);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_changed(
            RuntimeHandle runtime, PropertyType type, out uint* tags, out float* floats, out nuint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_changed_texts(
            RuntimeHandle runtime, out uint* tags, out RawText* texts, out nuint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_clips(
            RuntimeHandle runtime, Actor actor, out RawClip** clips, out nuint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_declare_clip(
            RuntimeHandle runtime, Actor actor, byte* clip, double seconds);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_set_base_clip(
            RuntimeHandle runtime, Actor actor, byte* clip, RawClipOptions* options);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_clear_base_clip(RuntimeHandle runtime, Actor actor);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_play_clip(
            RuntimeHandle runtime, Actor actor, byte* clip, RawClipOptions* options, out Playback playback);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_queue_clip(
            RuntimeHandle runtime, Actor actor, byte* clip, RawClipOptions* options,
            double delay, out Playback playback);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_release_clip(RuntimeHandle runtime, Actor actor, uint track);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_next_event(RuntimeHandle runtime, out RawEvent* next);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_inspect(RuntimeHandle runtime, Actor actor, out RawText report);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_inspect_playback(
            RuntimeHandle runtime, Playback playback, out RawText report);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_limit(RuntimeHandle runtime, Limit limit, out ulong value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_set_limit(RuntimeHandle runtime, Limit limit, ulong value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_compiler_set_limit(CompilerHandle compiler, Limit limit, ulong value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_set_limits_for_mods(RuntimeHandle runtime);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_compiler_set_limits_for_mods(CompilerHandle compiler);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_drain_steps(
            RuntimeHandle runtime, out RawScriptSteps** scripts, out nuint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_start(
            RuntimeHandle runtime, ScriptHandle script, byte* anim, Actor actor,
            RawValue* args, nuint count, out Playback playback);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_on_end(
            RuntimeHandle runtime, Playback playback, IntPtr callback, IntPtr userData);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_stop(RuntimeHandle runtime, Playback playback);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_skip(RuntimeHandle runtime, Playback playback);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_pause(RuntimeHandle runtime, Playback playback);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_resume(RuntimeHandle runtime, Playback playback);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_is_paused(RuntimeHandle runtime, Playback playback, out byte paused);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_is_running(RuntimeHandle runtime, Playback playback, out byte running);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_set_speed(RuntimeHandle runtime, Playback playback, double speed);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_speed(RuntimeHandle runtime, Playback playback, out double speed);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_playbacks(
            RuntimeHandle runtime, Actor actor, out Playback* playbacks, out nuint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_watch_clips(RuntimeHandle runtime, Actor actor);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_unwatch_clips(RuntimeHandle runtime, Actor actor);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_drain_played_clips(
            RuntimeHandle runtime, Actor actor, out RawPlayedClip** clips, out nuint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_reload(RuntimeHandle runtime, ScriptHandle script);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_snapshot(RuntimeHandle runtime, out SnapshotHandle snapshot);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_snapshot_free(IntPtr snapshot);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_restore(RuntimeHandle runtime, SnapshotHandle snapshot);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_checksum(RuntimeHandle runtime, out ulong checksum);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_save(RuntimeHandle runtime, out byte* bytes, out nuint length);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_load(
            RuntimeHandle runtime, CompilerHandle compiler, void* bytes, nuint length);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_stop_all(RuntimeHandle runtime);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_stop_all_on(RuntimeHandle runtime, Actor actor);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_stop_anim(RuntimeHandle runtime, Actor actor, byte* name);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_is_playing(
            RuntimeHandle runtime, Actor actor, byte* name, out byte playing);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_reset_actor(
            RuntimeHandle runtime, Actor actor, IntPtr* scripts, nuint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_timeline_forward(
            RuntimeHandle runtime, RawTimeline* timeline, out Playback playback);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_timeline_reverse(
            RuntimeHandle runtime, RawTimeline* timeline, out Playback playback);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_timeline_toggle(
            RuntimeHandle runtime, RawTimeline* timeline, out Playback playback);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_timeline_reset(RuntimeHandle runtime, RawTimeline* timeline);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_timeline_seek(
            RuntimeHandle runtime, RawTimeline* timeline, double seconds);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_timeline_seek_progress(
            RuntimeHandle runtime, RawTimeline* timeline, double progress);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_timeline_seek_mark(
            RuntimeHandle runtime, RawTimeline* timeline, byte* name);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_timeline_marks(
            RuntimeHandle runtime, RawTimeline* timeline, out RawMark** marks, out nuint count);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status animscript_timeline_state(
            RuntimeHandle runtime, RawTimeline* timeline, out RawTimelineState* state);
    }
}
