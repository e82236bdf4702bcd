use serde_json::{Value, json};

use crate::client::{Editor, SHEET, bytes, list};

fn editor() -> Editor {
    Editor::with_files(&[
        (
            "lib/my lib.anim",
            "import \"maths.rhai\"\ncurve snap = steps(2)\nactor door { prop x = 0 }\nanim pop(size = 1) { set scale = size }\nanim open { }",
        ),
        ("lib/maths.rhai", "// Halves.\nfn half(x) { x / 2.0 }"),
        ("closed.anim", "\u{feff}import \"lib/my lib.anim\"; /* 😀 */ run pop"),
        ("unrelated.anim", "anim pop { }; run pop"),
        ("hero.json", SHEET),
        ("animscript.functions", "\nsound(name)"),
    ])
}

const IMPORTS: &str = "import \"lib/my lib.anim\"; import \"hero.json\"\n";

#[test]
fn definitions() {
    let mut editor = editor();
    for (marked, expected) in [
        ("run door.pop‸", "lib/my lib.anim:4 pop"),
        ("run ‸door.pop", "lib/my lib.anim:3 door"),
        ("run pop(si‸ze = 2)", "lib/my lib.anim:4 size"),
        ("tween x to 1 ease sn‸ap", "lib/my lib.anim:2 snap"),
        ("prop x = 1\ntween ‸x to 1", "a.anim:2 x"),
        ("prop x = 1\ntween door.‸x to 1", "lib/my lib.anim:3 x"),
        ("prop x = 1\nwith door { tween ‸x to 1 }", "lib/my lib.anim:3 x"),
        ("prop x = 1\nrhai { get(\"door.‸x\") }", "lib/my lib.anim:3 x"),
        ("wait ha‸lf(1)", "lib/maths.rhai:2 half"),
        ("wait 1 on finish { sou‸nd(1) }", "animscript.functions:2 sound"),
        ("play ID‸LE", "a.anim:1 \"hero.json\""),
        ("clip hit 1 { mark ouch at 0 }\nwait for ou‸ch", "a.anim:2 ouch"),
        ("signal g‸o\nwhen go { }", "a.anim:3 go"),
        ("let n = 1\n{ let n = 2 }\nwait ‸n", "a.anim:2 n"),
        ("let n = 1\nlet n = ‸n + 1", "a.anim:2 n"),
        ("let door = 1\nwait do‸or", "a.anim:2 door"),
        ("prop n = 1\nlet n = 2\nanim a { wait ‸n }", "a.anim:2 n"),
        ("when hit(n)\n  if ‸n > 0 { }", "a.anim:2 n"),
        ("import \"closed‸.anim\"", "closed.anim:1 "),
        ("let t = 1\ntween x = ‸t", ""),
        ("tween x to 1 ease Quad‸Out", ""),
    ] {
        let found = editor.ask("definition", &format!("{IMPORTS}{marked}"));
        assert_eq!(editor.places(&found).join(", "), expected, "{marked}");
    }
}

#[test]
fn references_reach_closed_importers_and_no_namesakes() {
    let mut editor = editor();
    let marked = format!(
        "{IMPORTS}run p‸op\nwait until playing(pop) on finish {{ start(\"pop\") }}\nplay pop"
    );
    let mut find = |declarations| {
        let context = json!({ "context": { "includeDeclaration": declarations } });
        let found = editor.ask_with("references", &marked, context).unwrap();
        editor.places(&found).join(", ")
    };
    let uses = "a.anim:2 pop, a.anim:3 pop, a.anim:3 pop, closed.anim:1 pop";
    assert_eq!(find(false), uses);
    assert_eq!(find(true), format!("{uses}, lib/my lib.anim:4 pop"));
    assert_eq!(list(&editor.ask("documentHighlight", &marked)).len(), 3);
}

#[test]
fn a_files_symbols_nest() {
    fn tree(symbols: &Value, text: &str) -> String {
        let branch = |it: &Value| {
            let (whole, name) = (bytes(text, &it["range"]), bytes(text, &it["selectionRange"]));
            assert!(whole.start <= name.start && name.end <= whole.end);
            assert_eq!(it["name"], text[name]);
            format!("{}[{}]", it["detail"].as_str().unwrap(), tree(&it["children"], text))
        };
        list(symbols).iter().map(branch).collect::<Vec<_>>().join(" ")
    }
    let text = "prop 血 = 1\nactor coins[3] {\n  clip \"spin up\" 1 { mark top at 0.5 }\n}\ntween x to\n\
        anim pop(n) slot a { let m = n } on finish { }\nrhai { fn half(x) { x / 2 } }";
    let expected = "prop 血 = 1[] actor coins[3][clip \"spin up\" 1[mark top at 0.5[]]] anim pop(n) slot a[] fn half(x)[]";
    assert_eq!(tree(&Editor::new().ask("documentSymbol", text), text), expected);
}

#[test]
fn workspace_symbols_match_loosely_in_saved_and_unsaved_files() {
    let mut editor = editor();
    editor.write("new.anim", "anim PumpUp { }");
    for (query, expected) in [
        ("pp", "lib/my lib.anim:4 pop, new.anim:1 PumpUp, unrelated.anim:1 pop"),
        ("HALF", "lib/maths.rhai:2 half"),
    ] {
        let found = editor.request("workspace/symbol", json!({ "query": query })).unwrap();
        let locations = list(&found).iter().map(|it| it["location"].clone()).collect();
        assert_eq!(editor.places(&locations).join(", "), expected);
    }
}

#[cfg(unix)]
#[test]
fn a_folder_that_is_a_link_keeps_its_spelling() {
    let mut editor = Editor::uninitialised(&[("real/lib.anim", "anim pop { }")]);
    std::os::unix::fs::symlink("real", editor.folder.path().join("link")).unwrap();
    let folders = json!({ "workspaceFolders": [{ "uri": editor.uri("link"), "name": "" }] });
    editor.request("initialize", folders).unwrap();
    let at = editor.write("link/a.anim", "import \"lib.anim\"; run p‸op");
    let found = editor.request("textDocument/definition", at).unwrap();
    assert_eq!(editor.places(&found), ["link/lib.anim:1 pop"]);
}
