//! `animscript.functions`, in the commands and in the editor.

use crate::client::Editor;
use crate::folder::Folder;

const DECLARED: &str = "\u{feff}// Plays a sound.\r\nsound(name)\r\nsound(name, volume); // louder\r\n\r\n\
    coins() = 6 * 2 // so far; more later\r\nspawn(a, b, c, d, e, f) = (1, 2)";
const SCRIPT: &str = "emit got(coins(), spawn(1, 2, 3, 4, 5, 6)) on finish { sound(\"a\"); sound(\"b\", 1) }\n\
    wait 1; emit again(coins())";

#[test]
fn the_nearest_file_gives_the_commands_their_stand_ins() {
    let folder = Folder::with_script(SCRIPT)
        .with("animscript.functions", DECLARED)
        .with("deep/er/b.anim", SCRIPT)
        .with("own/c.anim", "emit got(coins())")
        .with("own/animscript.functions", r#"coins() = "none; \"//"; // yet"#);
    assert!(folder.stdout("check a.anim deep/er/b.anim").contains("0 errors"));
    assert!(
        folder.stdout("run deep/er/b.anim --save 0.5:deep/half.save").contains("got(12, (1, 2))")
    );
    assert!(folder.stdout("run --resume deep/half.save").contains("again(12)"));
    assert!(folder.stdout("run own/c.anim").contains(r#"got("none; "//")"#));
}

#[test]
fn a_call_must_fit_its_declaration() {
    let folder = Folder::with_script("wait coins(1)").with("animscript.functions", DECLARED);
    assert!(folder.transcript(&["check a.anim"]).contains("error[arguments]"));
}

#[test]
fn a_fault_in_the_file_names_its_place() {
    for (line, expected) in [
        ("sound", "2:6: expected `(`, as in `sound()`"),
        ("fn sound(name)", "2:1: leave out `fn`"),
        ("声音(name: String)", "2:8: expected `,` or `)`"),
        ("sound(a, ", "2:9: expected the name of a parameter"),
        ("sound(a, a)", "2:10: two parameters are named `a`"),
        ("coins() -> 12", "2:9: expected the end of the line"),
        ("coins() = #12", "2:11: in the stand-in result, `#12` is not a colour"),
        ("coins() =", "2:10: in the stand-in result, expected a value"),
        ("  first()", "2:3: `first` is declared twice"),
        ("f(a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q)", "2:35: a game's function has at most 16"),
    ] {
        let folder = Folder::with_script("wait 1")
            .with("animscript.functions", format!("first()\r\n{line}"));
        let shown = folder.transcript(&["run a.anim"]);
        assert!(shown.contains(&format!("error: animscript.functions:{expected}")), "{shown}");
        assert!(shown.ends_with("[exit 2]\n"));
    }
}

#[test]
fn the_editor_follows_the_file_and_keeps_its_good_lines() {
    let mut editor = Editor::new();
    assert_eq!(editor.check("ui/a.anim", "wait coins()"), ["unknown-function coins"]);

    assert_eq!(editor.check("animscript.functions", "coins() = 1\nsound name"), ["- name"]);
    let [fault] = &editor.published("ui/a.anim")[..] else { panic!() };
    assert!(fault["message"].as_str().unwrap().starts_with("animscript.functions:2: expected `(`"));

    editor.write("animscript.functions", "coins() = 1");
    assert!(editor.published("ui/a.anim").is_empty());
}
