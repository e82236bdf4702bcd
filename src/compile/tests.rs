//! What only the compiled program shows.

use std::io::ErrorKind;

use super::digests;
use crate::diagnostic::SourceFile;
use crate::program::{
    ActorSpec, After, CommandId, ExprKind, Import, Imported, Op, Positions, Program, Sources,
};
use crate::{Compiler, LoadedFile, Runtime, Script, Time};

fn compile(source: &str) -> Script {
    Script::compile("test.anim", source).unwrap()
}

fn properties(program: &Program, actor: &ActorSpec) -> String {
    let described =
        actor.properties.iter().map(|it| format!("{} {:?}", program.name(it.name), it.kind));
    described.collect::<Vec<_>>().join(", ")
}

fn own_properties(source: &str) -> String {
    let script = compile(source);
    properties(script.program(), &script.program().own)
}

#[test]
fn a_property_has_the_kind_of_its_widest_use() {
    for (source, expected) in [
        ("set p.x = 4; set p = (7, 8, 9); set p = 1", "p Vec3"),
        ("emit e(x, color, visible, tint.a)", "x Number, color Color, visible Bool, tint Color"),
        ("set color = (1, 0, 0); shake color by 0.1", "color Color"),
        ("if a and not b { wait 1 }; wait until s == \"on\"", "a Bool, b Bool, s Text"),
        ("let v = (1, 2); tween p by v * 2; set q = v.x", "p Vec2, q Number"),
        ("set a = b; set b = c; set c = euler(0, 0, 1)", "a Quat, b Quat, c Quat"),
        (
            "anim go(to, tint = #fff) { tween p to to, c to tint }; run go((1, 2))",
            "p Vec2, c Color",
        ),
        ("for point in [(1, 2), (1, 2, 3)] { tween p to point }", "p Vec3"),
        ("tween p via [(1, 2)] to 0; prop n = 1", "p Vec2, n Number"),
        ("wait 1 on finish { set(\"hp\", get(\"at.z\")) }", "hp Number, at Vec3"),
    ] {
        assert_eq!(own_properties(source), expected, "in {source}");
    }
}

#[test]
fn properties_are_listed_for_the_actors_that_they_are_used_on() {
    let script = compile(
        "actor door { prop open = false }; actor coins[2]
         anim spin { tween rotation by 90, self.turns by 1 }
         anim point(at) { set at.lit = true }
         run door.spin; run point(coins[0])
         with door { tween x to 1 }
         for coin in coins { tween coin.y to 1 }",
    );
    let program = script.program();
    let cast: Vec<_> = program.cast.values().map(|it| properties(program, &it.member)).collect();
    assert_eq!(properties(program, &program.own), "turns Number");
    assert_eq!(cast, ["open Bool, rotation Number, x Number", "lit Bool, y Number"]);
}

#[test]
fn locals_count_frames_outwards() {
    let script = compile(
        "anim a(p) {
            let q = 1
            loop 2 { for i, n in 0..2 { when s(w) { emit e(p, q, i, n, w) } } }
        }",
    );
    let locals = script.program().commands.iter().flat_map(|command| match &command.op {
        Op::Emit { arguments, .. } => &arguments[..],
        _ => &[],
    });
    let found = locals.filter_map(|argument| match argument.kind {
        ExprKind::Local(local) => Some((local.frames_out, local.index)),
        _ => None,
    });
    assert_eq!(found.collect::<Vec<_>>(), [(5, 0), (4, 0), (1, 0), (1, 1), (0, 0)]);
}

#[test]
fn the_hook_of_an_arm_reads_the_locals_around_its_states() {
    for arm in ["when hit { }", "when hit(_damage) { }", "when hit(_damage) { let _n = 2 }"] {
        let script = compile(&format!(
            "prop seen = 0; let outer = 5
             fork signal hit(1) delay 0.1
             states {{ {arm} on finish {{ set(\"seen\", outer) }} }}"
        ));
        let mut runtime = Runtime::new();
        let actor = runtime.add_actor();
        runtime.start(&script.main().unwrap(), actor).unwrap();
        runtime.tick(Time::SECOND).unwrap();
        assert_eq!(runtime.value(actor, "seen").unwrap().as_number(), Some(5.0), "{arm}");
    }
}

#[test]
fn a_weight_can_change_where_locals_are_set() {
    let script = Compiler::new().with_tests().compile(
        "test.anim",
        "anim live { let w = 1; fork play a weight w; set w = 0 }
         anim fixed { let w = 1; play a weight w }
         test live { let w = 1; fork play a weight w; set w = 0 }
         test fixed { let w = 1; play a weight w }",
    );
    let script = script.unwrap();
    let found = script.program().commands.iter().filter_map(|command| match &command.op {
        Op::Play(play) => Some(play.weight_can_change),
        _ => None,
    });
    assert_eq!(found.collect::<Vec<_>>(), [true, false, true, false]);
}

#[test]
fn a_constant_is_not_taken_for_another_tools_word() {
    for source in [
        "const forever = 1e6; loop forever { wait 1 }",
        "const end = \"end\"; tween x to 1 ease steps(4, end)",
    ] {
        assert!(compile(source).warnings().is_empty(), "in {source}");
    }
}

#[test]
fn a_clip_holds_only_for_a_play_on_its_track_that_follows_closely() {
    for (source, expected) in [
        ("play a; wait 1; emit e; set x = 1; play b track 0", After::HoldForNext),
        ("actor d; play d.a track 1; play d.b track 1", After::HoldForNext),
        ("play a hold; play b", After::Hold),
        ("play a; tween x to 1; play b", After::GiveBack),
        ("play a; play b track 1", After::GiveBack),
        ("play a; { play b }", After::GiveBack),
        ("actor d; play a; play d.b", After::GiveBack),
    ] {
        let script = compile(source);
        let first = script.program().commands.iter().find_map(|command| match &command.op {
            Op::Play(play) => Some(play.after),
            _ => None,
        });
        assert_eq!(first, Some(expected), "in {source}");
    }
}

const VERSION: &str = r#"
    prop hp = 1
    clip jump 1
    curve snap = steps(2)
    rhai { fn outer(n) { inner(n) } fn inner(n) { n + 1 } fn unused() { 0 } }
    anim eased { tween x to 1 over 0.5 ease snap }
    anim caller(size = 2) { let n = size; run eased; wait n }
    anim hooked { play jump on finish { emit("a b", outer(1)); start("eased") } }
    anim computed { wait (if(true, inner(1), outer(1))) }
    blend move by hp { jump at 0; jump at 1 free }
    anim blended { base move }
    anim named(clip) { play (clip) }
    anim ping { wait 1; run pong }
    anim pong { wait 2; run ping }
"#;

/// The anims whose digests differ once `old` is replaced with `new`.
fn changed(old: &str, new: &str) -> String {
    assert!(VERSION.contains(old));
    let [before, after] = [VERSION, &VERSION.replace(old, new)].map(compile);
    let [digests_before, digests_after] = [&before, &after].map(|it| digests(it.program()));
    let differs = |anim: &crate::Anim| {
        let successor = after.anim(anim.name()).unwrap();
        digests_before[anim.id().0 as usize] != digests_after[successor.id().0 as usize]
    };
    before.anims().filter(differs).map(|anim| anim.name().to_owned()).collect::<Vec<_>>().join(" ")
}

#[test]
fn digests_ignore_what_changes_no_anim() {
    for (old, new) in [
        ("prop hp = 1", "anim first { emit other }; prop hp = 2 // moved"),
        ("clip jump 1", "clip jump 2"),
        ("over 0.5 ease snap", "EASE snap\n /* same */ over 500ms"),
        ("let n = size; run eased; wait n", "let m = size\n run eased()\n wait m"),
        ("{ n + 1 }", "{\n n+1 // one more\n }"),
        ("{ 0 }", "{ 1 }"),
    ] {
        assert_eq!(changed(old, new), "", "with {new}");
    }
}

#[test]
fn digests_follow_what_an_anim_uses() {
    assert_eq!(changed("steps(2)", "steps(3)"), "eased caller hooked");
    assert_eq!(changed("x to 1", "x by 1"), "eased caller hooked");
    assert_eq!(changed("size = 2", "size = 3"), "caller");
    assert_eq!(changed("n + 1", "n + 2"), "hooked computed");
    assert_eq!(changed("\"a b\"", "\"ab\""), "hooked");
    assert_eq!(changed("if(true", "if(false"), "computed");
    assert_eq!(changed("on finish", "on start"), "hooked");
    assert_eq!(changed("wait 2", "wait 3"), "ping pong");
    for (old, new) in [("by hp", "by -hp"), ("at 1 free", "at 1"), ("at 1 free", "at 2 free")] {
        assert_eq!(changed(old, new), "blended named");
    }
}

#[test]
fn a_script_compiles_again_from_its_sources_alone() {
    let compiler = Compiler::new().loader(|_: &str, path: &str| match path {
        "a.anim" => Ok(LoadedFile::new("lib/a.anim", "import \"b.rhai\"; anim a { wait two() }")),
        "b.rhai" => Ok(LoadedFile::new("lib/b.rhai", "fn two() { 2 }")),
        _ => Err(ErrorKind::NotFound.into()),
    });
    let script = compiler.compile("test.anim", "import \"a.anim\"; run a").unwrap();
    let again = Compiler::new().recompile(&script.program().sources).unwrap();
    assert_eq!(digests(again.program()), digests(script.program()));
}

#[test]
fn damaged_sources_are_an_error() {
    for (from, target) in [(0, 0), (0, 7), (7, 0)] {
        let sources = Sources {
            files: vec![SourceFile::new("a.anim", "import \"b.anim\"".into())],
            imports: vec![Import { from, path: "b.anim".into(), content: Imported::File(target) }],
        };
        let error = Compiler::new().recompile(&sources).unwrap_err();
        assert_eq!(error.diagnostics()[0].code(), "import");
    }
    assert!(Compiler::new().recompile(&Sources::default()).is_err());
}

#[test]
fn positions_are_paths_through_the_script_as_written() {
    let script = compile(
        "prop hp = 1; rhai { fn f() { 1 } }; rhai { print(1) }
         if hp > 1 { emit a } else if hp > 0 { emit b } else { wait 1; fork at 1 emit c }
         choose { emit d; weight 2 { emit e } }
         anim other { loop 2 { wait for go timeout 1 else { emit f } } }
         states { when hit { emit g }; if hp > 0 { emit h }; default { emit i } }",
    );
    let program = script.program();
    let (positions, mut emits) = (Positions::of(program), Vec::new());
    for id in (0..program.commands.len() as u32).map(CommandId) {
        let (anim, path) = (program.anim_of(id), positions.path(id));
        assert_eq!(positions.follow(anim, &path), Some(id));
        if let Op::Emit { event, .. } = &program[id].op {
            emits.push(format!(
                "{} {} {path:?}",
                program.name(event.name),
                program.anim_name(anim)
            ));
        }
    }
    emits.sort();
    let expected = [
        "a main [0, 1, 0, 0]",
        "b main [0, 1, 1, 0]",
        "c main [0, 1, 2, 1, 0, 0]",
        "d main [0, 2, 0]",
        "e main [0, 2, 1, 0]",
        "f other [0, 0, 0, 0, 0, 0]",
        "g main [0, 3, 0, 0]",
        "h main [0, 3, 1, 0]",
        "i main [0, 3, 2, 0]",
    ];
    assert_eq!(emits, expected);
}
