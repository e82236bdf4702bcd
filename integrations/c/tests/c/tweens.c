// Tweens from code, and the callbacks for their ends.
#include "support.h"

#include <math.h>

#define X(...) ANIMSCRIPT_ANIMATION(.name = "x", __VA_ARGS__)
#define KIND(name) .kind = ANIMSCRIPT_ANIMATION_KIND_##name

// The animation must move `x` just as the script does.
static void moves_like(const char *source, const AnimscriptAnimation *animation) {
    Stage script = stage_new(NULL, source), code = stage_new(NULL, "wait 0");
    AnimscriptAnimation whole = *animation;
    whole.actor = code.actor;
    start(script, NULL);
    OK(animscript_animate(code.runtime, &whole, NULL));
    for (int frame = 0; frame < 16; frame++) {
        OK(animscript_tick(script.runtime, 0.3));
        OK(animscript_tick(code.runtime, 0.3));
        expect(number_of(code, "x") == number_of(script, "x"), source, __FILE__, __LINE__);
    }
    stage_free(script);
    stage_free(code);
}

static void each_field_means_what_its_word_does(void) {
    AnimscriptValue two = number(2);
    moves_like("tween x from 2 to 9 delay 1 hold ease BackOut pingpong 2",
               X(.start = &two, .goal = number(9), .seconds = 1, .delay = 1, .hold = true,
                 .ease = ANIMSCRIPT_EASE_BACK_OUT, .pingpong = true, .loops = 2));
    moves_like("tween x to 350 over 2 shortest ease bezier(0.2, 0, 0.1, 1) loop",
               X(.goal = number(350), .seconds = 2, .shortest = true, .loops = -1,
                 .ease = ANIMSCRIPT_EASE_BEZIER, .ease_arguments = {0.2, 0, 0.1, 1}));
    moves_like("spring x from 2 to 9 period 2 bounce 0.5",
               X(KIND(SPRING), .start = &two, .goal = number(9), .period = 2, .bounce = 0.5));
    moves_like("spring x to 9 stiffness 20 damping 3",
               X(KIND(SPRING), .goal = number(9), .stiffness = 20, .damping = 3));

    const AnimscriptAnimation *parts[] = {
        X(KIND(BY), .goal = two, .seconds = 1, .ease = ANIMSCRIPT_EASE_STEPS,
          .ease_arguments = {3}),
        ANIMSCRIPT_ANIMATION(KIND(WAIT), .seconds = 0.5),
    };
    moves_like("wait 1; loop 2 { tween x by 2 ease steps(3); wait 0.5 }",
               ANIMSCRIPT_ANIMATION(KIND(SEQUENCE), .parts = parts, .count = 2, .loops = 2,
                                    .delay = 1));
    parts[1] = X(.goal = number(9), .seconds = 1);
    moves_like("fork tween x by 2 ease steps(3); tween x to 9 delay 0.5",
               ANIMSCRIPT_ANIMATION(KIND(PARALLEL), .parts = parts, .count = 2, .seconds = 0.5));
}

static void a_handle_takes_values_of_its_type(void) {
    Stage stage = stage_new(NULL, "wait 0");
    AnimscriptProperty place, label;
    AnimscriptText typed;
    OK(animscript_property(stage.runtime, stage.actor, "place", ANIMSCRIPT_PROPERTY_TYPE_VEC2,
                           &place));
    OK(animscript_property(stage.runtime, stage.actor, "label", ANIMSCRIPT_PROPERTY_TYPE_TEXT,
                           &label));
    AnimscriptValue goal = {.kind = ANIMSCRIPT_VALUE_KIND_VEC2, .data.components = {4, 8}};
    const AnimscriptAnimation *parts[] = {
        ANIMSCRIPT_ANIMATION(.property = place, .goal = goal, .seconds = 2),
        ANIMSCRIPT_ANIMATION(.property = label, .goal = text("Wins"), .seconds = 2),
    };
    OK(animscript_set_time_scale(stage.runtime, 0));
    OK(animscript_animate(
        stage.runtime,
        ANIMSCRIPT_ANIMATION(KIND(PARALLEL), .parts = parts, .count = 2, .realtime = true), NULL));
    OK(animscript_tick(stage.runtime, 1));
    OK(animscript_get_text(stage.runtime, label, &typed));
    EXPECT(number_of(stage, "place.y") == 4 && is(typed, "Wi"));
    FAILS(WRONG_TYPE, "property's type",
          animscript_animate(stage.runtime,
                             ANIMSCRIPT_ANIMATION(.property = place, .goal = number(1)), NULL));
    stage_free(stage);
}

static void a_wrong_animation_is_refused(void) {
    Stage stage = stage_new(NULL, "wait 0");
    bool idle;
#define REFUSED(status, words, ...)                                                                \
    FAILS(status, words,                                                                           \
          animscript_animate(stage.runtime, X(.actor = stage.actor, __VA_ARGS__), NULL))
    REFUSED(INVALID, "", .seconds = (double)NAN);
    REFUSED(INVALID, "-2 loops", .loops = -2);
    REFUSED(INVALID, "`kind` is 9", .kind = 9);
    REFUSED(INVALID, "`ease` is 99", .ease = 99);
    REFUSED(INVALID, "steps", .ease = ANIMSCRIPT_EASE_STEPS, .ease_arguments = {0.5});
    REFUSED(INVALID, "takes 0 of", .ease_arguments = {0.2, 0, 0.1, 1});
    REFUSED(INVALID, "takes 0 of", .ease = ANIMSCRIPT_EASE_BACK_OUT, .ease_arguments = {3});
    REFUSED(INVALID, "takes 1 of", .ease = ANIMSCRIPT_EASE_STEPS, .ease_arguments = {3, 0, 0, 1});
    REFUSED(INVALID, "takes 0 of", KIND(SPRING), .ease_arguments = {3});
    REFUSED(INVALID, "cannot have `seconds`", KIND(SPRING), .seconds = 1);
    REFUSED(INVALID, "spring's feel", .bounce = 0.5);
    REFUSED(NULL_POINTER, "`parts`", KIND(SEQUENCE), .count = 1);

    AnimscriptAnimation circle = {KIND(SEQUENCE), .count = 1};
    const AnimscriptAnimation *itself = &circle;
    circle.parts = &itself;
    FAILS(INVALID, "`size`", animscript_animate(stage.runtime, &circle, NULL));
    circle.size = sizeof circle;
    FAILS(INVALID, "too deep", animscript_animate(stage.runtime, &circle, NULL));
    FAILS(NULL_POINTER, "`animation`", animscript_animate(stage.runtime, NULL, NULL));
    FAILS(STALE_HANDLE, "",
          animscript_animate(stage.runtime, ANIMSCRIPT_ANIMATION(.seconds = 1), NULL));
    OK(animscript_is_idle(stage.runtime, &idle));
    EXPECT(idle);
    stage_free(stage);
}

static void a_wait_or_a_group_moves_nothing(void) {
    Stage stage = stage_new(NULL, "wait 0");
    AnimscriptProperty x;
    OK(animscript_property(stage.runtime, stage.actor, "x", ANIMSCRIPT_PROPERTY_TYPE_NUMBER, &x));
    AnimscriptAnimationKind kinds[] = {ANIMSCRIPT_ANIMATION_KIND_WAIT,
                                       ANIMSCRIPT_ANIMATION_KIND_SEQUENCE,
                                       ANIMSCRIPT_ANIMATION_KIND_PARALLEL};
#define ANIMATE(...)                                                                               \
    animscript_animate(stage.runtime, ANIMSCRIPT_ANIMATION(.actor = stage.actor, __VA_ARGS__), NULL)
    for (size_t i = 0; i < COUNT(kinds); i++) {
        OK(ANIMATE(.kind = kinds[i]));
        FAILS(INVALID, "cannot have a `name`", ANIMATE(.kind = kinds[i], .name = "x"));
        FAILS(INVALID, "cannot have a `property`", ANIMATE(.kind = kinds[i], .property = x));
        FAILS(INVALID, "cannot have a `goal`", ANIMATE(.kind = kinds[i], .goal = number(2)));
    }
    stage_free(stage);
}

typedef struct Heard {
    Stage stage;
    int calls;
    AnimscriptEnding ending;
    AnimscriptValue x;
} Heard;

static void hear(void *user_data, AnimscriptPlayback playback, AnimscriptEnding ending) {
    Heard *heard = user_data;
    EXPECT(playback.bits != 0);
    heard->calls++;
    heard->ending = ending;
    // This fails only while the runtime is being freed.
    animscript_value(heard->stage.runtime, heard->stage.actor, "x", &heard->x);
}

static void each_end_is_heard_once(void) {
    Stage stage = stage_new(NULL, "anim move { tween x to 8 }; anim stay { wait forever }\n"
                                  "anim fail { set y = 1 / y }");
    Heard moved = {.stage = stage}, late = moved, failed = moved, freed = moved;
    AnimscriptPlayback move = start(stage, "move");
    FAILS(NULL_POINTER, "`callback`", animscript_on_end(stage.runtime, move, NULL, NULL));
    OK(animscript_on_end(stage.runtime, move, hear, &moved));
    OK(animscript_on_end(stage.runtime, start(stage, "fail"), hear, &failed));
    OK(animscript_on_end(stage.runtime, start(stage, "stay"), hear, &freed));
    OK(animscript_tick(stage.runtime, 0.5));
    EXPECT(moved.calls == 0 && failed.ending == ANIMSCRIPT_ENDING_FAILED);
    OK(animscript_tick_flicks(stage.runtime, SECOND));
    EXPECT(moved.ending == ANIMSCRIPT_ENDING_FINISHED && moved.x.data.number == 8);

    OK(animscript_on_end(stage.runtime, move, hear, &late));
    OK(animscript_tick(stage.runtime, 0));
    EXPECT(late.calls == 1 && late.ending == ANIMSCRIPT_ENDING_FINISHED && freed.calls == 0);
    stage_free(stage);
    EXPECT(freed.calls == 1 && freed.ending == ANIMSCRIPT_ENDING_STOPPED);
    EXPECT(moved.calls == 1 && failed.calls == 1 && late.calls == 1);
}

static void free_runtime(void *runtime, AnimscriptPlayback playback, AnimscriptEnding ending) {
    EXPECT(playback.bits != 0 && ending == ANIMSCRIPT_ENDING_FINISHED);
    OK(animscript_runtime_free(runtime));
}

static void a_callback_may_free_its_runtime(void) {
    Stage stage = stage_new(NULL, "anim go { }; anim stay { wait forever }");
    Heard heard = {.stage = stage};
    OK(animscript_on_end(stage.runtime, start(stage, "go"), free_runtime, stage.runtime));
    OK(animscript_on_end(stage.runtime, start(stage, "stay"), hear, &heard));
    OK(animscript_tick(stage.runtime, 0));
    EXPECT(heard.calls == 1 && heard.ending == ANIMSCRIPT_ENDING_STOPPED);
    OK(animscript_script_free(stage.script));
}

void test_tweens(void) {
    each_field_means_what_its_word_does();
    a_handle_takes_values_of_its_type();
    a_wrong_animation_is_refused();
    a_wait_or_a_group_moves_nothing();
    each_end_is_heard_once();
    a_callback_may_free_its_runtime();
}
