//! The committed header says what the code does, and the tests and the C# wrapper keep up with it.

use std::path::Path;
use std::{env, fs};

#[test]
fn the_header_is_up_to_date() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(root.join("src/lib.rs"));
    let mut generated = Vec::new();
    builder.generate().unwrap().write(&mut generated);
    // cbindgen takes `const char *` for the name of a type, and puts a space after it.
    let generated = String::from_utf8(generated).unwrap().replace("char * ", "char *");

    let path = root.join("include/animscript.h");
    if env::var_os("UPDATE_HEADER").is_some() {
        fs::write(&path, &generated).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap().lines().eq(generated.lines()),
        "include/animscript.h is out of date: run `UPDATE_HEADER=1 cargo test --test header`"
    );
}

#[test]
fn every_function_is_tested_in_c_and_used_in_csharp() {
    let header = include_str!("../include/animscript.h");
    let declarations = header.lines().filter(|line| !line.trim_start().starts_with("//"));
    let functions: Vec<_> = declarations
        .filter_map(|line| Some(&line[line.find("animscript_")?..=line.find('(')?]))
        .collect();
    assert!(functions.contains(&"animscript_tick("));

    let (c, csharp) = (text_under("tests/c".as_ref()), text_under("csharp/Animscript".as_ref()));
    for function in functions {
        assert!(c.contains(function), "no test in tests/c calls {function})");
        assert!(csharp.contains(&format!("Api.{function}")), "C# never calls {function})");
    }
}

#[test]
fn csharp_has_the_same_enums() {
    let header = include_str!("../include/animscript.h");
    let csharp = text_under("csharp/Animscript".as_ref());
    let enums: Vec<_> = header.split("\nenum Animscript").skip(1).collect();
    assert!(!enums.is_empty());
    // C# has methods in place of the eases that take arguments.
    let methods = ["ANIMSCRIPTEASEBEZIER ", "ANIMSCRIPTEASESTEPS "];
    for in_c in enums {
        let name = in_c.lines().next().unwrap();
        let csharp_name = if name == "Ease" { "Easing" } else { name };
        let (_, in_csharp) = csharp.split_once(&format!(" enum {csharp_name}\n")).expect(name);
        let prefix = format!("ANIMSCRIPT{name}").to_uppercase();
        let prefixed: Vec<_> = variants(in_csharp).map(|it| format!("{prefix}{it}")).collect();
        let in_c = variants(in_c).filter(|it| !methods.iter().any(|name| it.starts_with(name)));
        assert_eq!(prefixed, in_c.collect::<Vec<_>>());
    }
}

/// The variants of the enum with which `code` starts, each spelt like `BADUTF8 = 3,`.
fn variants(code: &str) -> impl Iterator<Item = String> {
    let lines = code.lines().map(str::trim).take_while(|line| !line.starts_with('}'));
    let variants = lines.filter(|line| line.contains(" = ") && !line.starts_with("//"));
    variants.map(|line| line.replace('_', "").to_uppercase())
}

fn text_under(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| text_under(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap_or_default(),
    }
}
