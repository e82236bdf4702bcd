// Actors, their properties and their signals.
#include "support.h"

#include <string.h>

static void names_are_bound_or_made(void) {
    Stage stage = stage_new(NULL, "actor door; actor lamps[5]; actor ghost\n"
                                  "set door.x = 1; set lamps.x = 2; set ghost.x = 3");
    AnimscriptRuntime *runtime = stage.runtime;
    AnimscriptActor others[3];
    for (size_t i = 0; i < COUNT(others); i++) OK(animscript_add_actor(runtime, &others[i]));
    OK(animscript_bind(runtime, stage.actor, "door", others[0]));
    OK(animscript_bind_group(runtime, stage.actor, "lamps", others + 1, 2));
    start(stage, NULL);
    OK(animscript_tick(runtime, 0));

    const AnimscriptCastMember *const *cast;
    size_t count;
    OK(animscript_cast(runtime, stage.actor, &cast, &count));
    EXPECT(count == 4);
    for (size_t i = 0; i < count; i++) {
        double x = number_of((Stage){runtime, NULL, cast[i]->actor}, "x");
        if (is(cast[i]->name, "lamps")) {
            EXPECT(x == 2 && cast[i]->actor.bits == others[1 + cast[i]->index].bits);
        } else {
            EXPECT(x == (is(cast[i]->name, "door") ? 1 : 3) && cast[i]->index == -1);
        }
    }

    const AnimscriptActor *actors;
    bool exists;
    OK(animscript_has_actor(runtime, stage.actor, &exists));
    EXPECT(exists);
    OK(animscript_remove_actor(runtime, stage.actor));
    OK(animscript_has_actor(runtime, stage.actor, &exists));
    EXPECT(!exists);
    OK(animscript_actors(runtime, &actors, &count));
    EXPECT(count == 3 && memcmp(actors, others, sizeof others) == 0);
    stage_free(stage);
}

static void a_child_knows_its_parent(void) {
    Stage stage = stage_new(NULL, "actor panel { actor title; actor stars[2] }; set stars.x = 1");
    AnimscriptActor panel, title;
    OK(animscript_add_actor(stage.runtime, &title));
    OK(animscript_bind(stage.runtime, stage.actor, "title", title));
    OK(animscript_add_actor(stage.runtime, &panel));
    OK(animscript_bind(stage.runtime, stage.actor, "panel", panel));
    start(stage, NULL);

    const AnimscriptCastMember *const *cast;
    size_t count;
    OK(animscript_cast(stage.runtime, stage.actor, &cast, &count));
    EXPECT(count == 4);
    for (size_t i = 0; i < count; i++) {
        EXPECT(cast[i]->parent.bits == (is(cast[i]->name, "panel") ? 0 : panel.bits));
    }
    stage_free(stage);
}

static void every_type_reads_back_what_was_written(void) {
    const struct {
        const char *name;
        AnimscriptPropertyType type;
        unsigned width;
        float floats[4];
    } cases[] = {
        {"a", ANIMSCRIPT_PROPERTY_TYPE_NUMBER, 1, {0.7f}},
        {"b", ANIMSCRIPT_PROPERTY_TYPE_VEC2, 2, {1, 2}},
        {"c", ANIMSCRIPT_PROPERTY_TYPE_VEC3, 3, {3, 4, 5}},
        {"d", ANIMSCRIPT_PROPERTY_TYPE_VEC4, 4, {6, 7, 8, 9}},
        {"e", ANIMSCRIPT_PROPERTY_TYPE_COLOR, 4, {0.1f, 0.2f, 0.3f, 0.4f}},
        {"f", ANIMSCRIPT_PROPERTY_TYPE_QUAT, 4, {0, 1, 0, 0}},
        {"g", ANIMSCRIPT_PROPERTY_TYPE_BOOL, 1, {1}},
    };
    Stage stage = stage_new(NULL, "");
    AnimscriptRuntime *runtime = stage.runtime;
    for (size_t i = 0; i < COUNT(cases); i++) {
        AnimscriptProperty property;
        AnimscriptText words;
        float read[4] = {0};
        OK(animscript_property(runtime, stage.actor, cases[i].name, cases[i].type, &property));
        OK(animscript_set(runtime, property, cases[i].floats, cases[i].width));
        FAILS(WRONG_TYPE, "`count`", animscript_set(runtime, property, read, cases[i].width - 1));
        FAILS(WRONG_TYPE, "`count`", animscript_get(runtime, property, read, cases[i].width - 1));
        FAILS(WRONG_TYPE, "text", animscript_get_text(runtime, property, &words));
        FAILS(WRONG_TYPE, "text", animscript_set_text(runtime, property, "words"));
        OK(animscript_get(runtime, property, read, cases[i].width));
        EXPECT(memcmp(read, cases[i].floats, sizeof read) == 0);
    }

    const AnimscriptText *names;
    size_t count;
    OK(animscript_properties(runtime, stage.actor, &names, &count));
    EXPECT(count == COUNT(cases) && is(names[0], "a") && is(names[6], "g"));
    AnimscriptProperty other;
    FAILS(WRONG_TYPE, "`a`",
          animscript_property(runtime, stage.actor, "a", ANIMSCRIPT_PROPERTY_TYPE_TEXT, &other));

    AnimscriptValue nine = number(9);
    OK(animscript_set_value(runtime, stage.actor, "c.y", &nine));
    EXPECT(number_of(stage, "c.x") == 3 && number_of(stage, "c.y") == 9);
    EXPECT(number_of(stage, "a") == 0.7 && animscript_widen(0.7f) == 0.7);
    FAILS(NOT_FOUND, "absent", animscript_value(runtime, stage.actor, "absent", &nine));
    stage_free(stage);
}

static void text_has_calls_of_its_own(void) {
    Stage stage = stage_new(NULL, "");
    AnimscriptRuntime *runtime = stage.runtime;
    AnimscriptProperty label;
    AnimscriptText read;
    OK(animscript_property(runtime, stage.actor, "label", ANIMSCRIPT_PROPERTY_TYPE_TEXT, &label));
    OK(animscript_watch(runtime, label, UINT32_MAX));
    OK(animscript_set_text(runtime, label, "café"));
    OK(animscript_get_text(runtime, label, &read));
    EXPECT(is(read, "café"));

    const uint32_t *tags;
    const AnimscriptText *texts;
    const float *floats;
    float one = 1;
    size_t count;
    OK(animscript_changed_texts(runtime, &tags, &texts, &count));
    EXPECT(count == 1 && tags[0] == UINT32_MAX && is(texts[0], "café"));
    FAILS(WRONG_TYPE, "animscript_get_text", animscript_get(runtime, label, &one, 1));
    FAILS(WRONG_TYPE, "animscript_set_text", animscript_set(runtime, label, &one, 1));
    FAILS(WRONG_TYPE, "animscript_changed_texts",
          animscript_changed(runtime, label.type, &tags, &floats, &count));
    stage_free(stage);
}

static void a_typed_text_is_known_whole(void) {
    Stage stage = stage_new(NULL, "tween line to \"Héllo\" speed 10");
    AnimscriptRuntime *runtime = stage.runtime;
    AnimscriptProperty line, size;
    const AnimscriptTypedText *typed;
    OK(animscript_property(runtime, stage.actor, "line", ANIMSCRIPT_PROPERTY_TYPE_TEXT, &line));
    OK(animscript_property(runtime, stage.actor, "size", ANIMSCRIPT_PROPERTY_TYPE_NUMBER, &size));
    start(stage, NULL);
    OK(animscript_tick(runtime, 0.25));
    OK(animscript_typed_text(runtime, line, &typed));
    EXPECT(typed && is(typed->whole, "Héllo") && is(typed->shown, "Hé") && typed->clusters == 2);
    FAILS(WRONG_TYPE, "text", animscript_typed_text(runtime, size, &typed));

    OK(animscript_tick(runtime, 1));
    OK(animscript_typed_text(runtime, line, &typed));
    EXPECT(typed == NULL);
    stage_free(stage);
}

static void many_values_are_read_at_once(void) {
    enum { SPRITES = 300 };
    Stage stage = stage_new(NULL, "anim slide(far) { tween position to (far, -far) }");
    AnimscriptRuntime *runtime = stage.runtime;
    const AnimscriptPropertyType vec2 = ANIMSCRIPT_PROPERTY_TYPE_VEC2;
    AnimscriptProperty position;
    for (uint32_t tag = 0; tag <= SPRITES; tag++) {
        AnimscriptActor sprite;
        AnimscriptValue far = number(2 * tag);
        OK(animscript_add_actor(runtime, &sprite));
        OK(animscript_property(runtime, sprite, "position", vec2, &position));
        OK(animscript_watch(runtime, position, tag));
        OK(animscript_start(runtime, stage.script, "slide", sprite, &far, 1, NULL));
    }
    OK(animscript_unwatch(runtime, position));
    OK(animscript_tick(runtime, 0.5));

    const uint32_t *tags, *other_tags;
    const float *floats, *other_floats;
    size_t count, other_count;
    bool seen[SPRITES] = {false};
    OK(animscript_changed(runtime, vec2, &tags, &floats, &count));
    // Asking for another type leaves these where they are.
    OK(animscript_changed(runtime, ANIMSCRIPT_PROPERTY_TYPE_NUMBER, &other_tags, &other_floats,
                          &other_count));
    EXPECT(count == SPRITES && other_count == 0);
    for (size_t i = 0; i < count; i++) {
        EXPECT(tags[i] < SPRITES && !seen[tags[i]]);
        EXPECT(floats[2 * i] == (float)tags[i] && floats[2 * i + 1] == -(float)tags[i]);
        seen[tags[i]] = true;
    }
    stage_free(stage);
}

static void a_signal_is_answered_at_its_exact_time(void) {
    Stage stage = stage_new(NULL, "when ring(times, who) { wait 0.25; emit rung(who, times + 1) }");
    AnimscriptPlayback playback = start(stage, NULL);
    AnimscriptValue args[] = {number(3), text("a\tb")};
    OK(animscript_signal(stage.runtime, stage.actor, "ring", args, COUNT(args)));
    OK(animscript_tick(stage.runtime, 1));

    const AnimscriptEvent *event = take(stage, ANIMSCRIPT_EVENT_KIND_EMIT, "rung");
    // The event outlasts other calls, and even its runtime.
    OK(animscript_stop(stage.runtime, playback));
    stage_free(stage);
    EXPECT(event->time == SECOND / 4 && event->diagnostic == NULL);
    EXPECT(event->actor.bits == stage.actor.bits && event->playback.bits == playback.bits);
    EXPECT(event->args.count == 2 && is(event->args.items[0].data.text, "a\tb"));
    EXPECT(event->args.items[1].data.number == 4);
}

void test_actors(void) {
    names_are_bound_or_made();
    a_child_knows_its_parent();
    every_type_reads_back_what_was_written();
    text_has_calls_of_its_own();
    a_typed_text_is_known_whole();
    many_values_are_read_at_once();
    a_signal_is_answered_at_its_exact_time();
}
