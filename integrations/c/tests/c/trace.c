// Does what tests/scene/trace.rs does, and must print the same.
#include "support.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { FRAMES = 120, EVENT_LIMIT = 30, FILE_ROOM = 4096 };

static const struct {
    const char *name;
    AnimscriptPropertyType type;
    unsigned width;
} PROPERTIES[] = {
    {"rotation", ANIMSCRIPT_PROPERTY_TYPE_NUMBER, 1},
    {"position", ANIMSCRIPT_PROPERTY_TYPE_VEC2, 2},
    {"scale", ANIMSCRIPT_PROPERTY_TYPE_VEC3, 3},
    {"bounds", ANIMSCRIPT_PROPERTY_TYPE_VEC4, 4},
    {"color", ANIMSCRIPT_PROPERTY_TYPE_COLOR, 4},
    {"turn", ANIMSCRIPT_PROPERTY_TYPE_QUAT, 4},
    {"visible", ANIMSCRIPT_PROPERTY_TYPE_BOOL, 1},
    {"label", ANIMSCRIPT_PROPERTY_TYPE_TEXT, 0},
};

static const char *const VALUE_KINDS[] = {
    [ANIMSCRIPT_VALUE_KIND_NUMBER] = "Number", [ANIMSCRIPT_VALUE_KIND_VEC2] = "Vec2",
    [ANIMSCRIPT_VALUE_KIND_VEC3] = "Vec3",     [ANIMSCRIPT_VALUE_KIND_VEC4] = "Vec4",
    [ANIMSCRIPT_VALUE_KIND_RGB] = "Rgb",       [ANIMSCRIPT_VALUE_KIND_RGBA] = "Rgba",
    [ANIMSCRIPT_VALUE_KIND_QUAT] = "Quat",     [ANIMSCRIPT_VALUE_KIND_BOOL] = "Bool",
    [ANIMSCRIPT_VALUE_KIND_TEXT] = "Text",     [ANIMSCRIPT_VALUE_KIND_LIST] = "List",
    [ANIMSCRIPT_VALUE_KIND_RANGE] = "Range",   [ANIMSCRIPT_VALUE_KIND_ACTOR] = "Actor",
};

static const char *const EVENT_KINDS[] = {
    [ANIMSCRIPT_EVENT_KIND_EMIT] = "Emit",
    [ANIMSCRIPT_EVENT_KIND_PRINT] = "Print",
    [ANIMSCRIPT_EVENT_KIND_CLIP] = "Clip",
    [ANIMSCRIPT_EVENT_KIND_FINISHED] = "Finished",
    [ANIMSCRIPT_EVENT_KIND_STOPPED] = "Stopped",
    [ANIMSCRIPT_EVENT_KIND_FAILED] = "Failed",
    [ANIMSCRIPT_EVENT_KIND_DIAGNOSTIC] = "Diagnostic",
    [ANIMSCRIPT_EVENT_KIND_DROPPED] = "Dropped",
};

static void print_float(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    printf(" %" PRIx32, bits);
}

static void print_values(AnimscriptList values) {
    for (size_t i = 0; i < values.count; i++) {
        const AnimscriptValueData *data = &values.items[i].data;
        uint64_t bits[4];
        printf(" %s", VALUE_KINDS[values.items[i].kind]);
        switch (values.items[i].kind) {
        case ANIMSCRIPT_VALUE_KIND_BOOL:
            printf(":%" PRIu32, data->truth);
            break;
        case ANIMSCRIPT_VALUE_KIND_TEXT:
            printf(":%s", data->text.data);
            break;
        case ANIMSCRIPT_VALUE_KIND_ACTOR:
            printf(":%" PRIx64, data->actor.bits);
            break;
        case ANIMSCRIPT_VALUE_KIND_LIST:
            printf(":[");
            print_values(data->list);
            printf(" ]");
            break;
        default:
            memcpy(bits, data->components, sizeof bits);
            for (size_t part = 0; part < COUNT(bits); part++) printf(":%" PRIx64, bits[part]);
        }
    }
}

static void print_event(const AnimscriptEvent *event) {
    const AnimscriptDiagnostic *fault = event->diagnostic;
    printf("event %" PRId64 " %" PRIx64 " %" PRIx64 " %s", event->time, event->actor.bits,
           event->playback.bits, EVENT_KINDS[event->kind]);
    if (event->text.length) printf(" %s", event->text.data);
    if (event->kind == ANIMSCRIPT_EVENT_KIND_CLIP) printf(" %" PRIu32, event->track);
    if (event->dropped) printf(" %" PRIu64, event->dropped);
    if (fault) printf(" %s %zu..%zu", fault->code.data, fault->start, fault->end);
    print_values(event->args);
    printf("\n");
}

static void print_changes(AnimscriptRuntime *runtime) {
    const uint32_t *tags;
    const float *floats;
    const AnimscriptText *texts;
    size_t count;
    for (size_t kind = 0; PROPERTIES[kind].width; kind++) {
        OK(animscript_changed(runtime, PROPERTIES[kind].type, &tags, &floats, &count));
        for (size_t i = 0; i < count; i++) {
            printf("change %" PRIu32, tags[i]);
            for (size_t part = 0; part < PROPERTIES[kind].width; part++) print_float(*floats++);
            printf("\n");
        }
    }
    OK(animscript_changed_texts(runtime, &tags, &texts, &count));
    for (size_t i = 0; i < count; i++) printf("change %" PRIu32 " %s\n", tags[i], texts[i].data);
}

static void print_frame(Stage stage) {
    int64_t now;
    uint64_t checksum;
    OK(animscript_now(stage.runtime, &now));
    OK(animscript_checksum(stage.runtime, &checksum));
    printf("frame %" PRId64 " %" PRIx64 "\n", now, checksum);
    print_changes(stage.runtime);

    const AnimscriptClip *const *clips;
    size_t count;
    OK(animscript_clips(stage.runtime, stage.actor, &clips, &count));
    for (size_t i = 0; i < count; i++) {
        printf("clip %s %" PRIu32 " %" PRId64 " %" PRId64 " %" PRId64, clips[i]->name.data,
               clips[i]->track, clips[i]->time, clips[i]->length, clips[i]->frame);
        print_float(clips[i]->weight);
        printf("\n");
    }

    const AnimscriptEvent *event;
    while (OK(animscript_next_event(stage.runtime, &event)), event) print_event(event);
}

static size_t read_file(const char *path, char bytes[FILE_ROOM]) {
    FILE *file = fopen(path, "rb");
    EXPECT(file != NULL);
    size_t length = fread(bytes, 1, FILE_ROOM, file);
    EXPECT(fclose(file) == 0 && length < FILE_ROOM);
    return length;
}

static void load(void *user_data, const AnimscriptText *importer, const AnimscriptText *path,
                 AnimscriptReply *reply) {
    char bytes[FILE_ROOM];
    EXPECT(user_data == NULL && is(*importer, "scene.anim"));
    size_t length = read_file(path->data, bytes);
    OK(animscript_reply_file(reply, path->data, bytes, length));
}

static AnimscriptRuntime *new_runtime(uint64_t seed) {
    AnimscriptRuntime *runtime;
    OK(animscript_runtime_new(seed, &runtime));
    OK(animscript_set_limit(runtime, ANIMSCRIPT_LIMIT_EVENTS, EVENT_LIMIT));
    return runtime;
}

static AnimscriptRuntime *save_and_load(AnimscriptRuntime *old,
                                        const AnimscriptCompiler *compiler) {
    AnimscriptRuntime *runtime = new_runtime(0);
    const uint8_t *save;
    size_t length;
    OK(animscript_save(old, &save, &length));
    OK(animscript_load(runtime, compiler, save, length));
    OK(animscript_runtime_free(old));
    return runtime;
}

void print_trace(void) {
    AnimscriptCompiler *compiler;
    Stage stage = {.runtime = new_runtime(7)};
    char source[FILE_ROOM];
    size_t length = read_file("scene.anim", source);
    OK(animscript_compiler_new(&compiler));
    OK(animscript_compiler_set_loader(compiler, load, NULL, NULL));
    OK(animscript_compiler_add_function(compiler, "echo", 1, echo, NULL, NULL));
    OK(animscript_compile(compiler, "scene.anim", source, length, &stage.script));

    OK(animscript_add_actor(stage.runtime, &stage.actor));
    for (uint32_t tag = 0; tag < COUNT(PROPERTIES); tag++) {
        AnimscriptProperty property;
        OK(animscript_property(stage.runtime, stage.actor, PROPERTIES[tag].name,
                               PROPERTIES[tag].type, &property));
        OK(animscript_watch(stage.runtime, property, tag));
    }
    AnimscriptValue args[] = {number(animscript_widen(80.7f)), text("héros")};
    AnimscriptValue force = number(animscript_widen(0.7f));
    AnimscriptPlayback show;
    OK(animscript_start(stage.runtime, stage.script, "show", stage.actor, args, 2, &show));
    AnimscriptPlayback listen = start(stage, "listen");
    start(stage, "fail");

    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame == 10) OK(animscript_signal(stage.runtime, stage.actor, "poke", &force, 1));
        if (frame == 20) OK(animscript_set_speed(stage.runtime, show, 1.25));
        if (frame == 30) stage.runtime = save_and_load(stage.runtime, compiler);
        if (frame == 40) OK(animscript_stop(stage.runtime, listen));
        OK(animscript_tick(stage.runtime, animscript_widen(1 / (float)(30 + frame % 7 * 11))));
        print_frame(stage);
    }
    OK(animscript_compiler_free(compiler));
    stage_free(stage);
}
