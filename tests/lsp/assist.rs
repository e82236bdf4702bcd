use serde_json::json;

use crate::client::{Editor, SHEET, bytes, list};

fn hover(editor: &mut Editor, marked: &str) -> String {
    editor.ask("hover", marked)["contents"]["value"].as_str().unwrap_or("nothing").to_owned()
}

#[test]
fn hovers() {
    let mut editor = Editor::with_files(&[
        (
            "lib.anim",
            "// Grows, and\n// shrinks.\nanim pop(size = 2) { tween scale to size over 0.25 pingpong 1 }\ncurve snap = steps(3)",
        ),
        ("hero.json", SHEET),
        ("animscript.functions", "// What the player has.\ncoins(player) = 12"),
    ]);
    let shown = [
        "wait 0.5; parallel { at 1 tw‸een x to 1 delay 0.25 over 2 }",
        "anim walk { wait 1; loop 3 { wait 0.5; play idle sp‸eed 2 } }",
        "wait for go; ‸wait forever",
        "run broken(; wait 2\nanim fine { wait 1; wait 2‸50ms }",
        "run p‸op",
        "play ‸\"jump up\"",
        "play id‸le",
        "tween x to 1 ease back_‸out",
        "tween x to 1 ease sn‸ap",
        "curve mine = bez‸ier(0.2, 0, 0, 1)",
        "tween x to 1 ease Ease‸In steeper",
        "tween pos‸ition to (1, 2)",
        "actor door {\n  // In degrees.\n  prop angle = 0\n}\nset door.an‸gle = 1",
        "prop speed = 1; tween x to sp‸eed",
        "wait co‸ins(1)",
        "wait 1 on fin‸ish { print(time) }",
        "wait 1 on finish { print(ti‸me) }",
        "wait 1 // tw‸een",
        "wait 1;  ‸  wait 2",
    ]
    .map(|marked| {
        let text =
            hover(&mut editor, &format!("import \"lib.anim\"; import \"hero.json\"\n{marked}"));
        format!("=== {marked}\n{text}\n")
    });
    insta::assert_snapshot!(shown.join("\n"));
}

#[test]
fn a_comment_stays_text() {
    let marked = "// ![x](http://e.test/x.png) <b>*walk_to*</b>\n// # `big`\nanim a‸b { }";
    let expected = "!\\[x\\](http://e.test/x.png) \\<b\\>\\*walk_to\\*\\</b\\>\n\\# \\`big\\`";
    assert!(hover(&mut Editor::new(), marked).contains(expected));

    let mut plain = Editor::uninitialised(&[]);
    plain.initialise(json!({}));
    assert!(hover(&mut plain, marked).starts_with("anim ab\n\n![x](http"));
}

#[test]
fn a_signature_shows_the_parameter_of_the_argument() {
    let mut editor = Editor::with_files(&[("animscript.functions", "sound(name, 音量)")]);
    for (marked, label, parameter) in [
        ("run pop(‸", "anim pop(size = (1, 2), tint)", "size = (1, 2)"),
        ("run pop((1, 2), ‸)", "anim pop(size = (1, 2), tint)", "tint"),
        ("run pop(tint = (1, ‸", "anim pop(size = (1, 2), tint)", "tint"),
        ("run pop(lerp(0, 1, ‸))", "lerp(from, to, t)", "t"),
        ("tween x to 1 ease bezier(0, ‸", "bezier(x1, y1, x2, y2)", "y1"),
        ("wait 1 on finish { sound(\"a, b\", ‸) }", "sound(name, 音量)", "音量"),
        ("rhai { emit(\"a\", 1, 2‸) }", "emit(name, …)", "…"),
    ] {
        let help =
            editor.ask("signatureHelp", &format!("anim pop(size = (1, 2), tint) {{ }}\n{marked}"));
        let signature = &help["signatures"][0];
        assert_eq!(signature["label"], label, "{marked}");
        let active =
            &signature["parameters"][help["activeParameter"].as_u64().unwrap() as usize]["label"];
        let [start, end] = [0, 1].map(|index| json!({ "line": 0, "character": active[index] }));
        assert_eq!(&label[bytes(label, &json!({ "start": start, "end": end }))], parameter);
    }
    assert!(editor.ask("signatureHelp", "wait min(1, 2) ‸").is_null());
}

#[test]
fn colours_have_swatches_and_keep_their_spelling() {
    let mut editor = Editor::new();
    let text =
        "// #123\nset 色 = \"😀#456\"; tween color from #f00 via [#0000ffff] to rgb(0, 1, 0, 0.5)";
    let mut seen = Vec::new();
    for swatch in list(&editor.ask("documentColor", text)) {
        let picked = json!({ "range": swatch["range"], "color": { "red": 1, "green": 0.5, "blue": 0, "alpha": 1 } });
        let spellings = editor.ask_with("colorPresentation", text, picked).unwrap();
        let parts =
            ["red", "green", "blue", "alpha"].map(|part| swatch["color"][part].as_f64().unwrap());
        let new = spellings[0]["textEdit"]["newText"].as_str().unwrap();
        seen.push(format!("{} {parts:?} {new}", &text[bytes(text, &swatch["range"])]));
    }
    let expected = [
        "#f00 [1.0, 0.0, 0.0, 1.0] #ff8000",
        "#0000ffff [0.0, 0.0, 1.0, 1.0] #ff8000ff",
        "rgb(0, 1, 0, 0.5) [0.0, 1.0, 0.0, 0.5] rgb(1, 0.5, 0, 1)",
    ];
    assert_eq!(seen, expected);
}
