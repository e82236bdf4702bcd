// Scripts, diagnostics, and the game's loader and functions.
#include "support.h"

#include <string.h>

static void a_script_tells_what_it_has(void) {
    AnimscriptScript *script = compile(NULL, "anim hop(height, spare = 1) { tween y by height }");
    const AnimscriptText *names;
    const AnimscriptDiagnostic *const *warnings;
    AnimscriptText name;
    size_t count;
    OK(animscript_script_anims(script, &names, &count));
    EXPECT(count == 1 && is(names[0], "hop"));
    OK(animscript_script_main(script, &name));
    EXPECT(is(name, "hop"));
    OK(animscript_script_parameters(script, "hop", &names, &count));
    EXPECT(count == 2 && is(names[0], "height") && is(names[1], "spare"));
    FAILS(NOT_FOUND, "`hop`", animscript_script_parameters(script, "hopp", &names, &count));
    OK(animscript_script_warnings(script, &warnings, &count));
    EXPECT(count == 1 && !warnings[0]->is_error && is(warnings[0]->code, "unused"));
    OK(animscript_script_free(script));
}

static void every_error_has_its_place(void) {
    const char source[] = "wait 1\ntween x to 1 ease BounceOt\nrun nothing";
    AnimscriptScript *script = NULL;
    FAILS(SCRIPT, "bad.anim:2:19", animscript_compile(NULL, "bad.anim", source, 45, &script));
    EXPECT(script == NULL);

    const AnimscriptDiagnostic *const *errors;
    size_t count;
    OK(animscript_last_diagnostics(&errors, &count));
    EXPECT(count == 2 && errors[1]->line == 3);
    const AnimscriptDiagnostic *slip = errors[0];
    EXPECT(slip->is_error && is(slip->code, "unknown-ease") && is(slip->file, "bad.anim"));
    EXPECT(slip->line == 2 && slip->column == 19 && slip->start == 25 && slip->end == 33);
    EXPECT(slip->has_replacement && is(slip->replacement, "BounceOut"));
    EXPECT(strstr(slip->summary.data, slip->message.data) && slip->help.length > 0);

    FAILS(NULL_POINTER, "", animscript_tick(NULL, 1));
    OK(animscript_last_diagnostics(&errors, &count));
    EXPECT(count == 0);
}

static void source_is_read_as_it_was_saved(void) {
    AnimscriptScript *script;
    OK(animscript_compile(NULL, "utf16.anim", "\xff\xfes\0k\0i\0p\0", 10, &script));
    OK(animscript_script_free(script));
    OK(animscript_compile(NULL, "part.anim", "wait 1 and what is not counted", 6, &script));
    OK(animscript_script_free(script));
    FAILS(SCRIPT, "latin.anim:1:5",
          animscript_compile(NULL, "latin.anim", "// a\xe9 ", 6, &script));
}

static void count_release(void *releases) {
    ++*(int *)releases;
}

static void load(void *user_data, const AnimscriptText *importer, const AnimscriptText *path,
                 AnimscriptReply *reply) {
    const char fade[] = "anim fade { tween alpha to 0 }";
    AnimscriptValue value = number(1);
    EXPECT(user_data != NULL && is(*importer, "test.anim"));
    FAILS(INVALID, "with a file", animscript_reply_value(reply, &value));
    FAILS(NULL_POINTER, "`name`", animscript_reply_file(reply, NULL, fade, 1));
    FAILS(NULL_POINTER, "`bytes`", animscript_reply_file(reply, "a", NULL, 1));
    FAILS(BAD_UTF8, "`name`", animscript_reply_file(reply, "\xff", fade, 1));
    if (is(*path, "fade.anim")) OK(animscript_reply_file(reply, path->data, fade, strlen(fade)));
    if (is(*path, "locked.anim")) OK(animscript_reply_error(reply, "the disc is out"));
}

static AnimscriptStatus try_compile(const AnimscriptCompiler *compiler, const char *source) {
    AnimscriptScript *script = NULL;
    AnimscriptStatus status =
        animscript_compile(compiler, "test.anim", source, strlen(source), &script);
    OK(animscript_script_free(script));
    return status;
}

static void imports_come_from_the_loader(void) {
    AnimscriptCompiler *compiler;
    int releases = 0;
    OK(animscript_compiler_new(&compiler));
    FAILS(SCRIPT, "no loader", try_compile(compiler, "import \"fade.anim\""));
    OK(animscript_compiler_set_loader(compiler, load, &releases, count_release));
    OK(try_compile(compiler, "import \"fade.anim\"; run fade"));
    FAILS(SCRIPT, "the disc is out", try_compile(compiler, "import \"locked.anim\""));
    FAILS(SCRIPT, "absent.anim", try_compile(compiler, "import \"absent.anim\""));
    EXPECT(releases == 0);
    OK(animscript_compiler_set_loader(compiler, load, &releases, count_release));
    EXPECT(releases == 1);
    FAILS(NULL_POINTER, "`loader`",
          animscript_compiler_set_loader(compiler, NULL, &releases, count_release));
    EXPECT(releases == 2);
    OK(animscript_compiler_free(compiler));
    EXPECT(releases == 3);
}

static AnimscriptReply *last_reply;

static void divide(void *user_data, const AnimscriptValue *args, size_t count,
                   AnimscriptReply *reply) {
    EXPECT(user_data != NULL && count == 2);
    last_reply = reply;
    FAILS(INVALID, "with a value", animscript_reply_file(reply, "a", NULL, 0));
    FAILS(NULL_POINTER, "`value`", animscript_reply_value(reply, NULL));
    FAILS(NULL_POINTER, "`message`", animscript_reply_error(reply, NULL));
    FAILS(BAD_UTF8, "`message`", animscript_reply_error(reply, "\xff"));
    if (args[1].data.number == 0) {
        OK(animscript_reply_error(reply, "nobody to share with"));
    } else {
        AnimscriptValue share = number(args[0].data.number / args[1].data.number);
        OK(animscript_reply_value(reply, &share));
    }
}

static void functions_last_as_long_as_their_scripts_run(void) {
    AnimscriptCompiler *compiler;
    int releases = 0;
    OK(animscript_compiler_new(&compiler));
    FAILS(INVALID, "255",
          animscript_compiler_add_function(compiler, "f", 256, divide, &releases, count_release));
    EXPECT(releases == 1);
    OK(animscript_compiler_add_function(compiler, "share", 2, divide, &releases, count_release));
    FAILS(SCRIPT, "share", try_compile(compiler, "set x = share(1)"));
    Stage stage = stage_new(compiler, "set x = share(6, 4)\nset x = share(1, 0)");
    start(stage, NULL);
    OK(animscript_compiler_free(compiler));
    OK(animscript_script_free(stage.script));
    EXPECT(releases == 1);

    OK(animscript_tick(stage.runtime, 0));
    EXPECT(number_of(stage, "x") == 1.5);
    EXPECT(take(stage, ANIMSCRIPT_EVENT_KIND_DIAGNOSTIC, "nobody to share")->diagnostic->line == 2);
    take(stage, ANIMSCRIPT_EVENT_KIND_FAILED, "");
    FAILS(STALE_HANDLE, "reply", animscript_reply_error(last_reply, "too late"));
    OK(animscript_runtime_free(stage.runtime));
    EXPECT(releases == 2);
}

static void a_compiler_keeps_each_of_its_limits(void) {
    AnimscriptCompiler *compiler;
    OK(animscript_compiler_new(&compiler));
    OK(animscript_compiler_set_limit(compiler, ANIMSCRIPT_LIMIT_GROUP_SIZE, 3));
    OK(animscript_compiler_set_limit(compiler, ANIMSCRIPT_LIMIT_SOURCE_SIZE, 10));
    FAILS(SCRIPT, "to 3 members", try_compile(compiler, "actor g[4]"));
    FAILS(SCRIPT, "more than 10 bytes", try_compile(compiler, "actor g[ 3]"));
    OK(animscript_compiler_free(compiler));
}

void test_compiling(void) {
    a_script_tells_what_it_has();
    every_error_has_its_place();
    source_is_read_as_it_was_saved();
    imports_come_from_the_loader();
    functions_last_as_long_as_their_scripts_run();
    a_compiler_keeps_each_of_its_limits();
}
