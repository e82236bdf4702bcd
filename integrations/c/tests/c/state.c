// Snapshots, saves, reloading, limits and threads.
#include "support.h"

#include <pthread.h>
#include <string.h>

static uint64_t checksum(const AnimscriptRuntime *runtime) {
    uint64_t sum;
    OK(animscript_checksum(runtime, &sum));
    return sum;
}

static void a_snapshot_rolls_back(void) {
    Stage stage = stage_new(NULL, "tween x to 8 over 4");
    AnimscriptSnapshot *snapshot;
    start(stage, NULL);
    OK(animscript_tick(stage.runtime, 1));
    uint64_t before = checksum(stage.runtime);
    OK(animscript_snapshot(stage.runtime, &snapshot));
    OK(animscript_remove_actor(stage.runtime, stage.actor));
    EXPECT(checksum(stage.runtime) != before);
    OK(animscript_restore(stage.runtime, snapshot));
    EXPECT(checksum(stage.runtime) == before && number_of(stage, "x") == 2);
    OK(animscript_snapshot_free(snapshot));
    stage_free(stage);
}

static void a_save_needs_only_its_functions(void) {
    AnimscriptCompiler *compiler;
    OK(animscript_compiler_new(&compiler));
    OK(animscript_compiler_add_function(compiler, "echo", 1, echo, NULL, NULL));
    Stage stage = stage_new(compiler, "wait 1; tween x to echo(8) over 4");
    const uint8_t *bytes;
    size_t length;
    start(stage, NULL);
    OK(animscript_tick(stage.runtime, 0.5));
    OK(animscript_save(stage.runtime, &bytes, &length));
    stage_free(stage);

    OK(animscript_runtime_new(1, &stage.runtime));
    uint64_t empty = checksum(stage.runtime);
    FAILS(BAD_SAVE, "", animscript_load(stage.runtime, NULL, bytes, length));
    FAILS(BAD_SAVE, "", animscript_load(stage.runtime, compiler, bytes, length - 1));
    FAILS(BAD_SAVE, "", animscript_load(stage.runtime, compiler, NULL, 0));
    EXPECT(checksum(stage.runtime) == empty);
    OK(animscript_load(stage.runtime, compiler, bytes, length));
    OK(animscript_tick(stage.runtime, 1.5));
    EXPECT(number_of(stage, "x") == 2);
    OK(animscript_runtime_free(stage.runtime));
    OK(animscript_compiler_free(compiler));
}

static void a_reload_goes_on_from_the_current_values(void) {
    Stage stage = stage_new(NULL, "tween angle by 10 loop");
    AnimscriptScript *faster = compile(NULL, "tween angle by 100 loop");
    start(stage, NULL);
    OK(animscript_tick(stage.runtime, 0.5));
    OK(animscript_reload(stage.runtime, faster));
    OK(animscript_tick(stage.runtime, 0.5));
    EXPECT(number_of(stage, "angle") == 55);
    OK(animscript_script_free(faster));
    stage_free(stage);
}

static void each_limit_is_set_apart_and_holds(void) {
    Stage stage = stage_new(NULL, "loop 1000 { set x = x + 1 }");
    uint64_t value;
    for (AnimscriptLimit limit = 0; limit <= ANIMSCRIPT_LIMIT_FORMULA_STEPS; limit++) {
        OK(animscript_set_limit(stage.runtime, limit, 100 + limit));
    }
    FAILS(INVALID, "too large",
          animscript_set_limit(stage.runtime, ANIMSCRIPT_LIMIT_CALL_DEPTH, UINT64_MAX));
    for (AnimscriptLimit limit = 0; limit <= ANIMSCRIPT_LIMIT_FORMULA_STEPS; limit++) {
        OK(animscript_limit(stage.runtime, limit, &value));
        EXPECT(value == 100 + limit);
    }
    OK(animscript_set_limit(stage.runtime, ANIMSCRIPT_LIMIT_MEMORY, 1000000));
    start(stage, NULL);
    OK(animscript_tick(stage.runtime, 0));
    take(stage, ANIMSCRIPT_EVENT_KIND_DIAGNOSTIC, "100");
    take(stage, ANIMSCRIPT_EVENT_KIND_FAILED, "");
    stage_free(stage);
}

static void a_mod_is_held_to_its_share_of_a_frame(void) {
    AnimscriptCompiler *compiler;
    OK(animscript_compiler_new(&compiler));
    OK(animscript_compiler_set_limits_for_mods(compiler));
    Stage stage = stage_new(compiler, "loop 1e9 { set x = 1 }");
    OK(animscript_set_limits_for_mods(stage.runtime));
    start(stage, NULL);
    OK(animscript_tick(stage.runtime, 0));
    take(stage, ANIMSCRIPT_EVENT_KIND_DIAGNOSTIC, "in one frame");

    uint64_t limit;
    const AnimscriptScriptSteps *const *spent;
    size_t count;
    OK(animscript_limit(stage.runtime, ANIMSCRIPT_LIMIT_STEPS_PER_FRAME, &limit));
    OK(animscript_drain_steps(stage.runtime, &spent, &count));
    EXPECT(count == 1 && spent[0]->steps / limit == 1 && is(spent[0]->script, "test.anim"));
    OK(animscript_drain_steps(stage.runtime, &spent, &count));
    EXPECT(count == 0);
    stage_free(stage);
    OK(animscript_compiler_free(compiler));
}

static void *play_alone(void *script) {
    Stage stage = {.script = script};
    EXPECT(*animscript_last_error() == '\0');
    OK(animscript_runtime_new(0, &stage.runtime));
    OK(animscript_add_actor(stage.runtime, &stage.actor));
    start(stage, NULL);
    for (int frame = 1; frame <= 64; frame++) {
        OK(animscript_tick(stage.runtime, 1.0 / 64));
        EXPECT(number_of(stage, "x") == frame);
    }
    FAILS(INVALID, "", animscript_tick(stage.runtime, -1));
    OK(animscript_runtime_free(stage.runtime));
    return NULL;
}

static void threads_share_a_script_but_not_their_errors(void) {
    AnimscriptScript *script = compile(NULL, "tween x to 64 round");
    pthread_t threads[4];
    FAILS(NULL_POINTER, "`runtime`", animscript_tick(NULL, 1));
    for (size_t i = 0; i < COUNT(threads); i++) {
        EXPECT(pthread_create(&threads[i], NULL, play_alone, script) == 0);
    }
    for (size_t i = 0; i < COUNT(threads); i++) EXPECT(pthread_join(threads[i], NULL) == 0);
    EXPECT(strcmp(animscript_last_error(), "`runtime` is NULL") == 0);
    OK(animscript_script_free(script));
}

void test_state(void) {
    a_snapshot_rolls_back();
    a_save_needs_only_its_functions();
    a_reload_goes_on_from_the_current_values();
    each_limit_is_set_apart_and_holds();
    a_mod_is_held_to_its_share_of_a_frame();
    threads_share_a_script_but_not_their_errors();
}
