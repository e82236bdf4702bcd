//! The compiler and the formatter do with each word what the table of words says.

use animscript::tools::words::{ModifierWord, Operand, StatementWord};
use animscript::{CompileError, Compiler, LoadedFile, Runtime, Script};

use crate::generate::examples::{self, Example, HOOK};

fn compile(example: &Example, modifier: &str) -> Result<Script, CompileError> {
    let source = examples::script(&example.with(modifier).replace(HOOK, ""));
    let compiler = Compiler::new().loader(|_: &str, path: &str| Ok(LoadedFile::new(path, "")));
    compiler.compile("a.anim", &source)
}

/// Hot reload starts an anim again just when its compiled form has changed.
fn is_changed(old: &Script, new: &Script) -> bool {
    let mut runtime = Runtime::new();
    let actor = runtime.add_actor();
    runtime.start(&old.anim("probe").unwrap(), actor).unwrap();
    runtime.tick(0.5).unwrap();
    runtime.drain_events().for_each(drop);
    runtime.reload(new).unwrap();
    runtime.tick(0.0).unwrap();
    runtime.drain_events().next().is_some()
}

/// With an anim `probe` that says when it starts, and whose compiled form takes in that of `main`.
fn probed(example: &Example, modifier: &str) -> Option<Script> {
    let body = example.with(modifier).replace(HOOK, "");
    let source =
        examples::script(&format!("anim probe {{ emit began; wait 9; run main }}; {body}"));
    Script::compile("a.anim", &source).ok()
}

#[test]
fn every_statement_compiles_where_it_may_stand() {
    for &word in StatementWord::ALL {
        let examples = examples::of_statement(word);
        // A `tween` with no way, for one, is an example only together with a modifier.
        assert!(examples.iter().any(|example| compile(example, "").is_ok()), "{word:?}");
    }
}

#[test]
fn a_modifier_changes_the_program_wherever_it_fits() {
    for &word in StatementWord::ALL {
        let examples = examples::of_statement(word);
        for is_arm in [false, true] {
            let examples: Vec<_> = examples.iter().filter(|it| it.is_arm == is_arm).collect();
            for modifier in word.modifiers(is_arm).filter(|_| !examples.is_empty()) {
                let mut versions = examples::of_modifier(modifier);
                if !matches!(modifier.operand(), Operand::Needed(_)) {
                    versions.insert(0, String::new());
                }
                let tells_apart = |example: &&Example| {
                    let scripts: Option<Vec<_>> =
                        versions.iter().map(|version| probed(example, version)).collect();
                    scripts.is_some_and(|all| {
                        assert!(!is_changed(&all[0], &all[0]));
                        all.windows(2).all(|pair| is_changed(&pair[0], &pair[1]))
                    })
                };
                assert!(examples.iter().any(tells_apart), "{word:?} ignores {modifier:?}");
            }
        }
    }
}

#[test]
fn a_modifier_is_an_error_wherever_it_does_not_fit() {
    for &word in StatementWord::ALL {
        for example in examples::of_statement(word) {
            let is_unfit =
                |modifier: &&_| !word.modifiers(example.is_arm).any(|it| it == **modifier);
            for &modifier in ModifierWord::ALL.iter().filter(is_unfit) {
                let written = examples::of_modifier(modifier).pop().unwrap();
                assert!(compile(&example, &written).is_err(), "{}", example.with(&written));
            }
        }
    }
}

#[test]
fn the_formatter_knows_every_word() {
    for &word in StatementWord::ALL {
        for example in examples::of_statement(word) {
            let modifiers = word.modifiers(example.is_arm).flat_map(examples::of_modifier);
            for modifier in modifiers.chain([String::new()]) {
                let source = example.with(&modifier).replace(HOOK, "");
                let shout = |text: String, word: &str| {
                    text.replace(&format!("{word} "), &format!("{}  ", word.to_uppercase()))
                };
                let words = [word.spelling()].into_iter().chain(modifier.split(' ').next());
                let loud = words.filter(|it| !it.is_empty()).fold(source.clone(), shout);
                let [tidy, from_loud] = [&source, &loud].map(|it| animscript::format("a.anim", it));
                assert_eq!(from_loud.unwrap(), tidy.unwrap(), "{loud}");
            }
        }
    }
}
