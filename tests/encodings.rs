//! Files as people save them run the same as a clean one.

use animscript::{CompileError, Compiler, EventKind, LoadedFile, Runtime, Script};

const SCRIPT: &str = "// 跳 🎈\nanim hop {\n    wait 0.5; emit say(\"é跳🎈\")\n    wait 1 on finish {\n        \
                      // done\n        let n = 2;\n        emit(\"n\", n)\n    }\n}\n";
const RHAI: &str = "// 跳\nfn two() {\n    2\n}\n";

/// Each way to save `text`, with its name.
fn saved_forms(text: &str) -> Vec<(String, Vec<u8>)> {
    let layouts = [
        ("clean", text.to_owned()),
        ("BOM", format!("\u{feff}{text}")),
        ("CRLF", text.replace('\n', "\r\n")),
        ("CR", text.replace('\n', "\r")),
        ("no last newline", text.trim_end().to_owned()),
        ("tabs", text.replace("    ", "\t")),
        ("no-break spaces", text.replace(' ', "\u{a0}")),
        ("ideographic spaces", format!(" {text}").replace(' ', "\u{3000}")),
        ("doubled semicolons", text.replace(';', ";;")),
    ];
    let encoded = |(layout, text): (&str, String)| {
        let utf16 = |unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
        [
            (format!("{layout}, UTF-16LE"), utf16(u16::to_le_bytes)),
            (format!("{layout}, UTF-16BE"), utf16(u16::to_be_bytes)),
            (format!("{layout}, UTF-8"), text.into_bytes()),
        ]
    };
    layouts.into_iter().flat_map(encoded).collect()
}

fn importing(file: Vec<u8>, source: &str) -> Result<Script, CompileError> {
    let loader = move |_: &str, path: &str| Ok(LoadedFile::new(path, file.clone()));
    Compiler::new().loader(loader).compile("root.anim", source)
}

fn emitted(script: Result<Script, CompileError>, form: &str) -> String {
    let script = script.unwrap_or_else(|error| panic!("{form}: {error:?}"));
    let mut runtime = Runtime::new();
    let actor = runtime.add_actor();
    runtime.start(&script.main().unwrap(), actor).unwrap();
    runtime.tick(5.0).unwrap();
    let described = runtime.drain_events().filter_map(|event| match event.kind {
        EventKind::Emit { name, args, .. } => Some(format!("{name}({})", args[0])),
        _ => None,
    });
    described.collect::<Vec<_>>().join(" ")
}

#[test]
fn scripts() {
    let clean = emitted(Script::compile("a.anim", SCRIPT), "clean");
    assert!(clean.contains("é跳🎈") && clean.ends_with("n(2)"), "{clean}");
    for (form, bytes) in saved_forms(SCRIPT) {
        assert_eq!(
            emitted(Compiler::new().compile_bytes("a.anim", &bytes), &form),
            clean,
            "{form}"
        );
        let root = importing(bytes, "import \"my art/a b.anim\"; run hop");
        assert_eq!(emitted(root, &form), clean, "{form}");
    }
}

#[test]
fn rhai_files() {
    for (form, bytes) in saved_forms(RHAI) {
        assert_eq!(emitted(importing(bytes, "import \"a.rhai\"; emit n(two())"), &form), "n(2)");
    }
}

#[cfg(feature = "aseprite")]
#[test]
fn sprite_sheets() {
    const SHEET: &str = "{\n    \"frames\": [{\"duration\": 250}],\n    \
        \"meta\": {\"frameTags\": [{\"name\": \"跳\", \"from\": 0, \"to\": 0}]}\n}\n";
    for (form, bytes) in saved_forms(SHEET) {
        let script = importing(bytes, "import \"a.json\"; play 跳").expect(&form);
        assert_eq!(script.main().unwrap().outline()[0].length().unwrap().as_secs(), 0.25, "{form}");
    }
    let error = importing(b"{\r\"caf\xe9\": 1}".to_vec(), "import \"a.json\"").unwrap_err();
    assert!(error.to_string().contains("line 2 is in a legacy encoding"), "{error}");
}

#[test]
fn an_error_has_the_same_place_in_every_form() {
    for (form, bytes) in saved_forms("// 跳\nwait 1\nemit e(\"🎈\") oevr 2\n") {
        let error = Compiler::new().compile_bytes("a.anim", &bytes).unwrap_err();
        assert!(error.to_string().starts_with("a.anim:3:13:"), "{form}: {error}");
    }
}

#[test]
fn another_encoding_is_named_with_its_place() {
    let cases: [(&[u8], &str); 5] = [
        (b"wait 1\r// caf\xe9", "a.anim:2:7: this file is in a legacy encoding"),
        (b"emit \xcc\xf8", "a.anim:1:6: this file is in a legacy encoding"),
        (b"\xff\xfe\0\0w\0\0\0", "a.anim:1:1: this file is in UTF-32"),
        (b"/\0/\0\0\xd8x\0", "a.anim:1:3: this file is damaged UTF-16"),
        (b"/\0/\0x", "a.anim:1:3: this file is damaged UTF-16"),
    ];
    for (bytes, expected) in cases {
        let root = Compiler::new().compile_bytes("a.anim", bytes);
        for error in [root, importing(bytes.to_vec(), "import \"a.anim\"")].map(Result::unwrap_err)
        {
            assert!(error.to_string().starts_with(expected), "{error}");
        }
    }
}
