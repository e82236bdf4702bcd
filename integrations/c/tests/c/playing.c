// Time, playbacks, timelines and clips.
#include "support.h"

static void the_clock_is_exact(void) {
    Stage stage = stage_new(NULL, "tween x to 8 over 2");
    AnimscriptRuntime *runtime = stage.runtime;
    int64_t flicks;
    double scale;
    bool idle;
    OK(animscript_next_due(runtime, &flicks));
    EXPECT(flicks == -1);
    start(stage, NULL);
    OK(animscript_set_time_scale(runtime, 0.5));
    OK(animscript_time_scale(runtime, &scale));
    for (int frame = 0; frame < 60; frame++) OK(animscript_tick_flicks(runtime, SECOND / 60));
    OK(animscript_now(runtime, &flicks));
    EXPECT(scale == 0.5 && flicks == SECOND && number_of(stage, "x") == 2);
    OK(animscript_next_due(runtime, &flicks));
    OK(animscript_is_idle(runtime, &idle));
    EXPECT(flicks == 4 * SECOND && !idle);
    OK(animscript_tick(runtime, 3));
    OK(animscript_is_idle(runtime, &idle));
    EXPECT(idle);
    stage_free(stage);
}

static void a_playback_obeys(void) {
    Stage stage = stage_new(NULL, "tween x to 8 over 8; emit arrived");
    AnimscriptRuntime *runtime = stage.runtime;
    AnimscriptPlayback walk = start(stage, NULL);
    const AnimscriptPlayback *playbacks;
    size_t count;
    bool paused, running;
    double speed;
    OK(animscript_playbacks(runtime, stage.actor, &playbacks, &count));
    EXPECT(count == 1 && playbacks[0].bits == walk.bits);

    OK(animscript_pause(runtime, walk));
    OK(animscript_tick(runtime, 1));
    OK(animscript_is_paused(runtime, walk, &paused));
    OK(animscript_is_running(runtime, walk, &running));
    EXPECT(paused && running && number_of(stage, "x") == 0);
    OK(animscript_resume(runtime, walk));
    OK(animscript_set_speed(runtime, walk, 2));
    OK(animscript_speed(runtime, walk, &speed));
    OK(animscript_tick(runtime, 1));
    EXPECT(speed == 2 && number_of(stage, "x") == 2);

    OK(animscript_stop(runtime, walk));
    OK(animscript_tick(runtime, 1));
    OK(animscript_is_running(runtime, walk, &running));
    EXPECT(!running && number_of(stage, "x") == 2);
    take(stage, ANIMSCRIPT_EVENT_KIND_STOPPED, "");

    OK(animscript_skip(runtime, start(stage, NULL)));
    OK(animscript_tick(runtime, 0));
    EXPECT(number_of(stage, "x") == 8);
    take(stage, ANIMSCRIPT_EVENT_KIND_EMIT, "arrived");
    take(stage, ANIMSCRIPT_EVENT_KIND_FINISHED, "");
    stage_free(stage);
}

static void a_timeline_turns_round(void) {
    Stage stage = stage_new(NULL, "anim open(wide) { tween angle from 0 to wide over 2 }\n"
                                  "anim ask { wait for answer }");
    AnimscriptRuntime *runtime = stage.runtime;
    AnimscriptValue wide = number(80);
    AnimscriptTimeline door = {stage.actor, stage.script, "open", {&wide, 1}};
    const AnimscriptTimelineState *state;
    AnimscriptPlayback move;
    OK(animscript_timeline_state(runtime, &door, &state));
    EXPECT(state->length == -1 && state->playback.bits == 0);

    OK(animscript_timeline_forward(runtime, &door, NULL));
    OK(animscript_tick(runtime, 1));
    EXPECT(number_of(stage, "angle") == 40);
    OK(animscript_timeline_toggle(runtime, &door, &move));
    OK(animscript_tick(runtime, 0.5));
    OK(animscript_timeline_state(runtime, &door, &state));
    EXPECT(state->position == SECOND / 2 && state->length == 2 * SECOND && state->progress == 0.25);
    EXPECT(state->is_reversing && move.bits != 0 && state->playback.bits == move.bits);

    OK(animscript_timeline_seek(runtime, &door, 1.5));
    EXPECT(number_of(stage, "angle") == 60);
    OK(animscript_timeline_seek_progress(runtime, &door, 0.125));
    EXPECT(number_of(stage, "angle") == 10);
    OK(animscript_timeline_reset(runtime, &door));
    OK(animscript_timeline_reverse(runtime, &door, &move));
    EXPECT(number_of(stage, "angle") == 0 && move.bits == 0);

    AnimscriptTimeline ask = {stage.actor, stage.script, "ask", {NULL, 0}};
    FAILS(SCRIPT, "test.anim:2", animscript_timeline_forward(runtime, &ask, NULL));
    stage_free(stage);
}

static void a_timeline_has_marks(void) {
    Stage stage = stage_new(NULL, "anim show { tween x from 0 to 8; mark up; wait 2; mark gone }");
    AnimscriptRuntime *runtime = stage.runtime;
    AnimscriptTimeline toast = {stage.actor, stage.script, "show", {NULL, 0}};
    const AnimscriptMark *const *marks;
    size_t count;
    OK(animscript_timeline_marks(runtime, &toast, &marks, &count));
    EXPECT(count == 0);

    OK(animscript_timeline_seek_mark(runtime, &toast, "up"));
    FAILS(SCRIPT, "`down`", animscript_timeline_seek_mark(runtime, &toast, "down"));
    EXPECT(number_of(stage, "x") == 8);
    OK(animscript_timeline_marks(runtime, &toast, &marks, &count));
    EXPECT(count == 2 && is(marks[0]->name, "up") && marks[0]->position == SECOND);
    EXPECT(is(marks[1]->name, "gone") && marks[1]->position == 3 * SECOND);
    stage_free(stage);
}

// The only clip that shows after a tick of this length, or NULL if none does.
static const AnimscriptClip *shown_after(Stage stage, double seconds) {
    const AnimscriptClip *const *clips;
    size_t count;
    OK(animscript_tick(stage.runtime, seconds));
    OK(animscript_clips(stage.runtime, stage.actor, &clips, &count));
    EXPECT(count <= 1);
    return count ? clips[0] : NULL;
}

static bool shows(const AnimscriptClip *clip, const char *name, uint32_t track, int64_t time) {
    return clip && is(clip->name, name) && clip->track == track && clip->time == time;
}

static void clips_need_no_script(void) {
    Stage stage = stage_new(NULL, "");
    AnimscriptRuntime *runtime = stage.runtime;
    AnimscriptActor hero = stage.actor;
    AnimscriptClipOptions options = ANIMSCRIPT_CLIP_OPTIONS_INIT;
    AnimscriptPlayback jump;
    OK(animscript_declare_clip(runtime, hero, "idle", 2));
    OK(animscript_declare_clip(runtime, hero, "jump", 1));
    OK(animscript_declare_clip(runtime, hero, "aim", 0.5));
    FAILS(NOT_FOUND, "`jump`", animscript_play_clip(runtime, hero, "jumb", NULL, NULL));

    options.speed = 2;
    OK(animscript_set_base_clip(runtime, hero, "idle", NULL));
    OK(animscript_play_clip(runtime, hero, "jump", &options, &jump));
    OK(animscript_queue_clip(runtime, hero, "aim", NULL, 0.25, NULL));
    EXPECT(jump.bits != 0 && shows(shown_after(stage, 0.25), "jump", 0, SECOND / 2));
    EXPECT(shows(shown_after(stage, 0.75), "aim", 0, SECOND / 4));
    EXPECT(shows(shown_after(stage, 0.5), "idle", 0, SECOND / 4));
    OK(animscript_clear_base_clip(runtime, hero));
    EXPECT(!shown_after(stage, 1));

    options = (AnimscriptClipOptions)ANIMSCRIPT_CLIP_OPTIONS_INIT;
    options.track = 3;
    options.hold = true;
    OK(animscript_play_clip(runtime, hero, "aim", &options, NULL));
    EXPECT(shows(shown_after(stage, 5), "aim", 3, SECOND / 2));
    OK(animscript_release_clip(runtime, hero, 3));
    EXPECT(!shown_after(stage, 0));

    options.hold = false;
    options.passes = -1;
    options.fade = 20;
    OK(animscript_play_clip(runtime, hero, "idle", &options, NULL));
    const AnimscriptClip *clip = shown_after(stage, 5);
    EXPECT(shows(clip, "idle", 3, SECOND) && clip->weight == 0.25f);
    EXPECT(clip->length == 2 * SECOND && clip->frame == -1);
    stage_free(stage);
}

void test_playing(void) {
    the_clock_is_exact();
    a_playback_obeys();
    a_timeline_turns_round();
    a_timeline_has_marks();
    clips_need_no_script();
}
