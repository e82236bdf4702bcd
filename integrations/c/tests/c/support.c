#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void expect(bool holds, const char *code, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, code);
    exit(EXIT_FAILURE);
}

void expect_status(AnimscriptStatus wanted, const char *words, AnimscriptStatus got,
                   const char *code, const char *file, int line) {
    if (got == wanted && strstr(animscript_last_error(), words)) return;
    fprintf(stderr, "%s:%d: %s\n  wanted %d \"%s\"\n  got %d \"%s\"\n", file, line, code,
            (int)wanted, words, (int)got, got ? animscript_last_error() : "");
    exit(EXIT_FAILURE);
}

Stage stage_new(const AnimscriptCompiler *compiler, const char *source) {
    Stage stage = {.script = compile(compiler, source)};
    OK(animscript_runtime_new(0, &stage.runtime));
    OK(animscript_add_actor(stage.runtime, &stage.actor));
    return stage;
}

void stage_free(Stage stage) {
    OK(animscript_script_free(stage.script));
    OK(animscript_runtime_free(stage.runtime));
}

AnimscriptPlayback start(Stage stage, const char *anim) {
    AnimscriptPlayback playback;
    OK(animscript_start(stage.runtime, stage.script, anim, stage.actor, NULL, 0, &playback));
    return playback;
}

double number_of(Stage stage, const char *property) {
    AnimscriptValue value;
    OK(animscript_value(stage.runtime, stage.actor, property, &value));
    EXPECT(value.kind == ANIMSCRIPT_VALUE_KIND_NUMBER);
    return value.data.number;
}

const AnimscriptEvent *take(Stage stage, AnimscriptEventKind kind, const char *words) {
    const AnimscriptEvent *event;
    OK(animscript_next_event(stage.runtime, &event));
    if (event && event->kind == kind && strstr(event->text.data, words)) return event;
    fprintf(stderr, "wanted event %u \"%s\"\ngot %d \"%s\"\n", (unsigned)kind, words,
            event ? (int)event->kind : -1, event ? event->text.data : "");
    exit(EXIT_FAILURE);
}

AnimscriptScript *compile(const AnimscriptCompiler *compiler, const char *source) {
    AnimscriptScript *script;
    OK(animscript_compile(compiler, "test.anim", source, strlen(source), &script));
    return script;
}

AnimscriptValue number(double value) {
    return (AnimscriptValue){.kind = ANIMSCRIPT_VALUE_KIND_NUMBER, .data.number = value};
}

AnimscriptValue text(const char *value) {
    AnimscriptText bytes = {value, strlen(value)};
    return (AnimscriptValue){.kind = ANIMSCRIPT_VALUE_KIND_TEXT, .data.text = bytes};
}

bool is(AnimscriptText actual, const char *wanted) {
    return actual.length == strlen(wanted) && strcmp(actual.data, wanted) == 0;
}

void echo(void *user_data, const AnimscriptValue *args, size_t count, AnimscriptReply *reply) {
    EXPECT(user_data == NULL && count == 1);
    OK(animscript_reply_value(reply, args));
}
