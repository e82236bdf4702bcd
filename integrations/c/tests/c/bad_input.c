// Null pointers, stale handles, bad UTF-8 and numbers out of range, in each place that takes them.
#include "support.h"

#include <math.h>

// The arguments that the calls below draw on. A test spoils one of them at a time.
typedef struct Inputs {
    AnimscriptRuntime *runtime;
    AnimscriptScript *script;
    AnimscriptCompiler *compiler;
    AnimscriptSnapshot *snapshot;
    AnimscriptActor actor;
    AnimscriptPlayback playback;
    AnimscriptProperty x, label;
} Inputs;

// Somewhere for each kind of output to go.
static struct {
    AnimscriptScript *script;
    AnimscriptSnapshot *snapshot;
    AnimscriptActor actor;
    AnimscriptProperty property;
    AnimscriptValue value;
    AnimscriptText text;
    const AnimscriptActor *actors;
    const AnimscriptCastMember *const *cast;
    const AnimscriptClip *const *clips;
    const AnimscriptDiagnostic *const *diagnostics;
    const AnimscriptEvent *event;
    const AnimscriptPlayback *playbacks;
    const AnimscriptText *texts;
    const AnimscriptTimelineState *state;
    const float *floats;
    const uint32_t *tags;
    const uint8_t *bytes;
    size_t count;
    uint64_t bits;
    int64_t flicks;
    double number;
    float row[1];
    bool truth;
} out;

static const AnimscriptPropertyType NUMBER = ANIMSCRIPT_PROPERTY_TYPE_NUMBER;
static const AnimscriptValue ONE = {.kind = ANIMSCRIPT_VALUE_KIND_NUMBER, .data.number = 1};

static void refuse_timeline(AnimscriptStatus status, AnimscriptRuntime *runtime,
                            const AnimscriptTimeline *timeline) {
    GIVES(status, animscript_timeline_forward(runtime, timeline, NULL));
    GIVES(status, animscript_timeline_reverse(runtime, timeline, NULL));
    GIVES(status, animscript_timeline_toggle(runtime, timeline, NULL));
    GIVES(status, animscript_timeline_reset(runtime, timeline));
    GIVES(status, animscript_timeline_seek(runtime, timeline, 0));
    GIVES(status, animscript_timeline_seek_progress(runtime, timeline, 0));
    GIVES(status, animscript_timeline_state(runtime, timeline, &out.state));
}

static void refuse_start(AnimscriptStatus status, Inputs in, const char *anim) {
    GIVES(status, animscript_start(in.runtime, in.script, anim, in.actor, NULL, 0, NULL));
    AnimscriptTimeline timeline = {in.actor, in.script, anim, {NULL, 0}};
    refuse_timeline(status, in.runtime, &timeline);
}

// The calls that take an actor and a name.
static void refuse_name(AnimscriptStatus status, Inputs in, const char *name) {
    GIVES(status, animscript_bind(in.runtime, in.actor, name, in.actor));
    GIVES(status, animscript_bind_group(in.runtime, in.actor, name, NULL, 0));
    GIVES(status, animscript_signal(in.runtime, in.actor, name, NULL, 0));
    GIVES(status, animscript_property(in.runtime, in.actor, name, NUMBER, &out.property));
    GIVES(status, animscript_value(in.runtime, in.actor, name, &out.value));
    GIVES(status, animscript_set_value(in.runtime, in.actor, name, &ONE));
    GIVES(status, animscript_declare_clip(in.runtime, in.actor, name, 1));
    GIVES(status, animscript_set_base_clip(in.runtime, in.actor, name, NULL));
    GIVES(status, animscript_play_clip(in.runtime, in.actor, name, NULL, NULL));
    GIVES(status, animscript_queue_clip(in.runtime, in.actor, name, NULL, 0, NULL));
}

// The calls that take the handle of something in a runtime.
static void refuse_contents(AnimscriptStatus status, Inputs in) {
    refuse_name(status, in, "x");
    refuse_start(status, in, "slide");
    GIVES(status, animscript_remove_actor(in.runtime, in.actor));
    GIVES(status, animscript_cast(in.runtime, in.actor, &out.cast, &out.count));
    GIVES(status, animscript_properties(in.runtime, in.actor, &out.texts, &out.count));
    GIVES(status, animscript_playbacks(in.runtime, in.actor, &out.playbacks, &out.count));
    GIVES(status, animscript_clips(in.runtime, in.actor, &out.clips, &out.count));
    GIVES(status, animscript_clear_base_clip(in.runtime, in.actor));
    GIVES(status, animscript_release_clip(in.runtime, in.actor, 0));
    GIVES(status, animscript_get(in.runtime, in.x, out.row, 1));
    GIVES(status, animscript_set(in.runtime, in.x, out.row, 1));
    GIVES(status, animscript_get_text(in.runtime, in.label, &out.text));
    GIVES(status, animscript_set_text(in.runtime, in.label, "words"));
    GIVES(status, animscript_watch(in.runtime, in.x, 0));
    GIVES(status, animscript_unwatch(in.runtime, in.x));
    GIVES(status, animscript_stop(in.runtime, in.playback));
    GIVES(status, animscript_skip(in.runtime, in.playback));
    GIVES(status, animscript_pause(in.runtime, in.playback));
    GIVES(status, animscript_resume(in.runtime, in.playback));
    GIVES(status, animscript_is_paused(in.runtime, in.playback, &out.truth));
    GIVES(status, animscript_set_speed(in.runtime, in.playback, 1));
    GIVES(status, animscript_speed(in.runtime, in.playback, &out.number));
}

static void refuse_runtime(AnimscriptStatus status, Inputs in, AnimscriptRuntime *runtime) {
    in.runtime = runtime;
    refuse_contents(status, in);
    GIVES(status, animscript_tick(runtime, 1));
    GIVES(status, animscript_tick_flicks(runtime, 1));
    GIVES(status, animscript_now(runtime, &out.flicks));
    GIVES(status, animscript_next_due(runtime, &out.flicks));
    GIVES(status, animscript_time_scale(runtime, &out.number));
    GIVES(status, animscript_set_time_scale(runtime, 1));
    GIVES(status, animscript_is_idle(runtime, &out.truth));
    GIVES(status, animscript_limit(runtime, ANIMSCRIPT_LIMIT_CHAINS, &out.bits));
    GIVES(status, animscript_set_limit(runtime, ANIMSCRIPT_LIMIT_CHAINS, 1));
    GIVES(status, animscript_add_actor(runtime, &out.actor));
    GIVES(status, animscript_has_actor(runtime, in.actor, &out.truth));
    GIVES(status, animscript_is_running(runtime, in.playback, &out.truth));
    GIVES(status, animscript_actors(runtime, &out.actors, &out.count));
    GIVES(status, animscript_changed(runtime, NUMBER, &out.tags, &out.floats, &out.count));
    GIVES(status, animscript_changed_texts(runtime, &out.tags, &out.texts, &out.count));
    GIVES(status, animscript_next_event(runtime, &out.event));
    GIVES(status, animscript_reload(runtime, in.script));
    GIVES(status, animscript_snapshot(runtime, &out.snapshot));
    GIVES(status, animscript_restore(runtime, in.snapshot));
    GIVES(status, animscript_checksum(runtime, &out.bits));
    GIVES(status, animscript_save(runtime, &out.bytes, &out.count));
    GIVES(status, animscript_load(runtime, NULL, NULL, 0));
}

// `handle` is neither a runtime, a script, a compiler, a snapshot nor a reply.
static void refuse_handle(AnimscriptStatus status, Inputs in, void *handle) {
    refuse_runtime(status, in, handle);
    in.script = handle;
    refuse_start(status, in, "slide");
    GIVES(status, animscript_script_warnings(handle, &out.diagnostics, &out.count));
    GIVES(status, animscript_script_anims(handle, &out.texts, &out.count));
    GIVES(status, animscript_script_main(handle, &out.text));
    GIVES(status, animscript_script_parameters(handle, NULL, &out.texts, &out.count));
    GIVES(status, animscript_reload(in.runtime, handle));
    GIVES(status, animscript_restore(in.runtime, handle));
    GIVES(status, animscript_compiler_add_function(handle, "echo", 1, echo, NULL, NULL));
    GIVES(status, animscript_reply_value(handle, &ONE));
    GIVES(status, animscript_reply_file(handle, "name", NULL, 0));
    GIVES(status, animscript_reply_error(handle, "message"));

    AnimscriptStatus unless_null = handle ? status : ANIMSCRIPT_STATUS_OK;
    GIVES(unless_null, animscript_runtime_free(handle));
    GIVES(unless_null, animscript_script_free(handle));
    GIVES(unless_null, animscript_compiler_free(handle));
    GIVES(unless_null, animscript_snapshot_free(handle));
    if (handle) GIVES(status, animscript_compile(handle, "name", NULL, 0, &out.script));
    if (handle) GIVES(status, animscript_load(in.runtime, handle, NULL, 0));
}

static void bad_handles_are_refused(Inputs in) {
    const AnimscriptStatus stale = ANIMSCRIPT_STATUS_STALE_HANDLE;
    AnimscriptRuntime *freed, *newer;
    OK(animscript_runtime_new(0, &freed));
    OK(animscript_runtime_free(freed));
    OK(animscript_runtime_new(0, &newer));
    refuse_handle(ANIMSCRIPT_STATUS_NULL_POINTER, in, NULL);
    refuse_handle(stale, in, freed);
    refuse_handle(stale, in, &out);
    OK(animscript_runtime_free(newer));

    refuse_runtime(stale, in, (void *)in.script);
    FAILS(STALE_HANDLE, "not a script", animscript_script_free((void *)in.runtime));

    in.actor.bits = in.playback.bits = in.x.bits = in.label.bits = 0;
    refuse_contents(stale, in);
    in.actor.bits = in.playback.bits = in.x.bits = in.label.bits = UINT64_MAX;
    refuse_contents(stale, in);
}

static void refuse_text(AnimscriptStatus status, Inputs in, const char *words) {
    refuse_name(status, in, words);
    GIVES(status, animscript_set_text(in.runtime, in.label, words));
    GIVES(status, animscript_compile(NULL, words, NULL, 0, &out.script));
    GIVES(status, animscript_compiler_add_function(in.compiler, words, 1, echo, NULL, NULL));
    if (words) refuse_start(status, in, words);
    if (words)
        GIVES(status, animscript_script_parameters(in.script, words, &out.texts, &out.count));
}

static void refuse_value(AnimscriptStatus status, Inputs in, const AnimscriptValue *value) {
    GIVES(status, animscript_set_value(in.runtime, in.actor, "x", value));
    GIVES(status, animscript_signal(in.runtime, in.actor, "go", value, 1));
    GIVES(status, animscript_start(in.runtime, in.script, "slide", in.actor, value, 1, NULL));
    AnimscriptTimeline timeline = {in.actor, in.script, "slide", {value, 1}};
    GIVES(status, animscript_timeline_forward(in.runtime, &timeline, NULL));
}

static void bad_texts_and_values_are_refused(Inputs in) {
    // A stray byte, a letter cut short, an overlong form and half of a surrogate pair.
    const char *const broken[] = {"\xff", "caf\xc3", "\xc0\xaf", "\xed\xa0\x80"};
    for (size_t i = 0; i < COUNT(broken); i++) {
        AnimscriptValue value = text(broken[i]);
        refuse_text(ANIMSCRIPT_STATUS_BAD_UTF8, in, broken[i]);
        refuse_value(ANIMSCRIPT_STATUS_BAD_UTF8, in, &value);
    }
    FAILS(BAD_UTF8, "`text` is not UTF-8 at byte 3",
          animscript_set_text(in.runtime, in.label, broken[1]));
    refuse_text(ANIMSCRIPT_STATUS_NULL_POINTER, in, NULL);

    const AnimscriptValue no_text = {.kind = ANIMSCRIPT_VALUE_KIND_TEXT, .data.text = {NULL, 1}};
    const AnimscriptValue no_list = {.kind = ANIMSCRIPT_VALUE_KIND_LIST, .data.list = {NULL, 1}};
    refuse_value(ANIMSCRIPT_STATUS_NULL_POINTER, in, NULL);
    refuse_value(ANIMSCRIPT_STATUS_NULL_POINTER, in, &no_text);
    refuse_value(ANIMSCRIPT_STATUS_NULL_POINTER, in, &no_list);

    const AnimscriptValue invalid[] = {
        {.kind = ANIMSCRIPT_VALUE_KIND_LIST, .data.list = {invalid, 1}},
        {.kind = ANIMSCRIPT_VALUE_KIND_LIST, .data.list = {&ONE, SIZE_MAX}},
        {.kind = 99},
        number((double)NAN),
    };
    for (size_t i = 0; i < COUNT(invalid); i++) {
        refuse_value(ANIMSCRIPT_STATUS_INVALID, in, &invalid[i]);
    }
}

#define IS_NULL(name, call) FAILS(NULL_POINTER, "`" name "` is NULL", call)

static void a_missing_pointer_is_named(Inputs in) {
    AnimscriptRuntime *runtime = in.runtime;
    AnimscriptTimeline timeline = {in.actor, in.script, "slide", {NULL, 0}};
    refuse_timeline(ANIMSCRIPT_STATUS_NULL_POINTER, runtime, NULL);
    IS_NULL("diagnostics", animscript_last_diagnostics(NULL, &out.count));
    IS_NULL("count", animscript_last_diagnostics(&out.diagnostics, NULL));
    IS_NULL("warnings", animscript_script_warnings(in.script, NULL, &out.count));
    IS_NULL("names", animscript_script_anims(in.script, NULL, &out.count));
    IS_NULL("name", animscript_script_main(in.script, NULL));
    IS_NULL("names", animscript_script_parameters(in.script, NULL, NULL, &out.count));
    IS_NULL("compiler", animscript_compiler_new(NULL));
    IS_NULL("function", animscript_compiler_add_function(in.compiler, "f", 0, NULL, NULL, NULL));
    IS_NULL("source", animscript_compile(NULL, "name", NULL, 1, &out.script));
    IS_NULL("script", animscript_compile(NULL, "name", "", 0, NULL));
    IS_NULL("runtime", animscript_runtime_new(0, NULL));
    IS_NULL("flicks", animscript_now(runtime, NULL));
    IS_NULL("flicks", animscript_next_due(runtime, NULL));
    IS_NULL("scale", animscript_time_scale(runtime, NULL));
    IS_NULL("idle", animscript_is_idle(runtime, NULL));
    IS_NULL("value", animscript_limit(runtime, ANIMSCRIPT_LIMIT_CHAINS, NULL));
    IS_NULL("actor", animscript_add_actor(runtime, NULL));
    IS_NULL("exists", animscript_has_actor(runtime, in.actor, NULL));
    IS_NULL("actors", animscript_actors(runtime, NULL, &out.count));
    IS_NULL("members", animscript_bind_group(runtime, in.actor, "group", NULL, 1));
    IS_NULL("members", animscript_cast(runtime, in.actor, NULL, &out.count));
    IS_NULL("property", animscript_property(runtime, in.actor, "new", NUMBER, NULL));
    IS_NULL("floats", animscript_get(runtime, in.x, NULL, 1));
    IS_NULL("floats", animscript_set(runtime, in.x, NULL, 1));
    IS_NULL("text", animscript_get_text(runtime, in.label, NULL));
    IS_NULL("names", animscript_properties(runtime, in.actor, NULL, &out.count));
    IS_NULL("value", animscript_value(runtime, in.actor, "x", NULL));
    IS_NULL("tags", animscript_changed(runtime, NUMBER, NULL, &out.floats, &out.count));
    IS_NULL("floats", animscript_changed(runtime, NUMBER, &out.tags, NULL, &out.count));
    IS_NULL("count", animscript_changed(runtime, NUMBER, &out.tags, &out.floats, NULL));
    IS_NULL("tags", animscript_changed_texts(runtime, NULL, &out.texts, &out.count));
    IS_NULL("texts", animscript_changed_texts(runtime, &out.tags, NULL, &out.count));
    IS_NULL("count", animscript_changed_texts(runtime, &out.tags, &out.texts, NULL));
    IS_NULL("clips", animscript_clips(runtime, in.actor, NULL, &out.count));
    IS_NULL("event", animscript_next_event(runtime, NULL));
    IS_NULL("paused", animscript_is_paused(runtime, in.playback, NULL));
    IS_NULL("running", animscript_is_running(runtime, in.playback, NULL));
    IS_NULL("speed", animscript_speed(runtime, in.playback, NULL));
    IS_NULL("playbacks", animscript_playbacks(runtime, in.actor, NULL, &out.count));
    IS_NULL("snapshot", animscript_snapshot(runtime, NULL));
    IS_NULL("checksum", animscript_checksum(runtime, NULL));
    IS_NULL("bytes", animscript_save(runtime, NULL, &out.count));
    IS_NULL("length", animscript_save(runtime, &out.bytes, NULL));
    IS_NULL("bytes", animscript_load(runtime, NULL, NULL, 1));
    IS_NULL("state", animscript_timeline_state(runtime, &timeline, NULL));
}

static void numbers_out_of_range_are_refused(Inputs in) {
    const AnimscriptStatus invalid = ANIMSCRIPT_STATUS_INVALID;
    AnimscriptRuntime *runtime = in.runtime;
    AnimscriptTimeline timeline = {in.actor, in.script, "slide", {NULL, 0}};
    const double bad[] = {-1, (double)NAN, (double)INFINITY};
    for (size_t i = 0; i < COUNT(bad); i++) {
        GIVES(invalid, animscript_tick(runtime, bad[i]));
        GIVES(invalid, animscript_set_time_scale(runtime, bad[i]));
        GIVES(invalid, animscript_set_speed(runtime, in.playback, bad[i]));
        GIVES(invalid, animscript_declare_clip(runtime, in.actor, "jump", bad[i]));
        GIVES(invalid, animscript_queue_clip(runtime, in.actor, "jump", NULL, bad[i], NULL));
        GIVES(invalid, animscript_timeline_seek(runtime, &timeline, bad[i]));
        GIVES(invalid, animscript_timeline_seek_progress(runtime, &timeline, bad[i]));
    }
    GIVES(invalid, animscript_tick_flicks(runtime, -1));
    GIVES(invalid, animscript_tick_flicks(runtime, INT64_MAX));
    GIVES(invalid, animscript_set(runtime, in.x, (const float[]){NAN}, 1));
    FAILS(INVALID, "`limit` is 99", animscript_set_limit(runtime, 99, 1));
    FAILS(INVALID, "`type` is 99", animscript_property(runtime, in.actor, "x", 99, &out.property));
    in.x.type = 99;
    FAILS(INVALID, "`type` is 99", animscript_get(runtime, in.x, out.row, 1));

    AnimscriptClipOptions options = {0};
    FAILS(INVALID, "OPTIONS_INIT", animscript_play_clip(runtime, in.actor, "jump", &options, NULL));
    options = (AnimscriptClipOptions)ANIMSCRIPT_CLIP_OPTIONS_INIT;
    options.track = 256;
    FAILS(INVALID, "255", animscript_play_clip(runtime, in.actor, "jump", &options, NULL));
    options.passes = -2;
    FAILS(INVALID, "-2 passes", animscript_play_clip(runtime, in.actor, "jump", &options, NULL));
}

static void meddle(void *inputs, const AnimscriptValue *args, size_t count,
                   AnimscriptReply *reply) {
    const Inputs *in = inputs;
    refuse_runtime(ANIMSCRIPT_STATUS_BUSY, *in, in->runtime);
    FAILS(BUSY, "another call", animscript_runtime_free(in->runtime));
    echo(NULL, args, count, reply);
}

void test_bad_input(void) {
    Inputs in;
    OK(animscript_compiler_new(&in.compiler));
    OK(animscript_compiler_add_function(in.compiler, "meddle", 1, meddle, &in, NULL));
    Stage stage = stage_new(in.compiler, "anim slide(far = 1) { tween x to far }\n"
                                         "set y = meddle(5); wait forever");
    in.runtime = stage.runtime;
    in.script = stage.script;
    in.actor = stage.actor;
    in.playback = start(stage, NULL);
    OK(animscript_property(in.runtime, in.actor, "x", NUMBER, &in.x));
    OK(animscript_property(in.runtime, in.actor, "label", ANIMSCRIPT_PROPERTY_TYPE_TEXT,
                           &in.label));
    OK(animscript_declare_clip(in.runtime, in.actor, "jump", 1));
    OK(animscript_snapshot(in.runtime, &in.snapshot));
    OK(animscript_tick(in.runtime, 1));
    EXPECT(number_of(stage, "y") == 5);

    uint64_t before, after;
    OK(animscript_checksum(in.runtime, &before));
    bad_handles_are_refused(in);
    bad_texts_and_values_are_refused(in);
    a_missing_pointer_is_named(in);
    numbers_out_of_range_are_refused(in);
    OK(animscript_checksum(in.runtime, &after));
    EXPECT(before == after && out.count == 0 && out.script == NULL && out.snapshot == NULL);

    // A new actor takes the old one's room, but not its handles.
    OK(animscript_remove_actor(in.runtime, in.actor));
    OK(animscript_tick(in.runtime, 0));
    OK(animscript_add_actor(in.runtime, &stage.actor));
    start(stage, "slide");
    refuse_contents(ANIMSCRIPT_STATUS_STALE_HANDLE, in);

    OK(animscript_snapshot_free(in.snapshot));
    OK(animscript_compiler_free(in.compiler));
    stage_free(stage);
}
