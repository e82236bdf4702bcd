//! Digests that tell hot reload which anims have changed.

mod fingerprint;

use std::hash::{DefaultHasher, Hash, Hasher};

use super::graph;
use super::load::is_rhai_name;
use crate::diagnostic::Span;
use crate::program::{Imported, Program};
use crate::syntax::{self, ast::StatementKind};
use fingerprint::{Blends, Fingerprint, Functions};

/// One number for each anim, which changes when what the anim does changes.
///
/// A digest covers the anims, curves, blends and Rhai functions that the anim uses, but not clip
/// lengths or `prop` values. Digests are the same only within one build, and so are not for saving.
pub(crate) fn digests(program: &Program) -> Vec<u64> {
    let functions = functions(program);
    let curves =
        program.curves.iter().map(|curve| hash(format!("{curve:?}"))).fold(0, u64::wrapping_add);
    let blends = blends(program, &functions);
    let blank = || Fingerprint::new(program, &functions, curves, &blends);
    let anims = program.anims.iter().map(|(name, anim)| blank().of_anim(name, anim));
    let rhai = functions.values().map(|overloads| blank().of_rhai(overloads.iter().flatten()));
    let (own, uses): (Vec<u64>, Vec<Vec<usize>>) = anims.chain(rhai).unzip();

    let mut digests = vec![0; own.len()];
    for circle in graph::circles(&uses) {
        // Within the circle the digests are still 0. A sum does not depend on the file's order.
        let with_used = |&node: &usize| {
            hash((own[node], uses[node].iter().map(|&used| digests[used]).collect::<Vec<_>>()))
        };
        let shared = circle.iter().map(with_used).fold(0, u64::wrapping_add);
        circle.iter().for_each(|&node| digests[node] = hash((own[node], shared)));
    }
    digests.truncate(program.anims.len());
    digests
}

fn blends<'p>(program: &'p Program, functions: &Functions<'p>) -> Blends<'p> {
    let (none, mut blends) = (Blends::default(), Blends::default());
    let cast = program.cast.keys().map(|&name| Some(program.name(name)));
    for (actor, spec) in [None].into_iter().chain(cast).zip(program.actor_specs()) {
        for blend in spec.blends.values().map(|&id| program.blend(id)) {
            let own = hash((actor, Fingerprint::new(program, functions, 0, &none).of_blend(blend)));
            let namesakes = blends.by_name.entry(&blend.name).or_default();
            (*namesakes, blends.all) = (namesakes.wrapping_add(own), blends.all.wrapping_add(own));
        }
    }
    blends
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn functions(program: &Program) -> Functions<'_> {
    let mut functions = Functions::new();
    for code in shared_rhai(program) {
        let tokens = syntax::rhai_tokens(program.sources.slice(code));
        let mut rest = &tokens[..];
        while let Some(start) = rest.iter().position(|&token| token == "fn") {
            let (function, after) = rest[start..].split_at(length_of_function(&rest[start..]));
            functions.entry(function.get(1).unwrap_or(&"")).or_default().push(function.to_vec());
            rest = after;
        }
    }
    functions.values_mut().for_each(|overloads| overloads.sort_unstable());
    functions
}

/// How many tokens there are up to the end of the first pair of braces.
fn length_of_function(tokens: &[&str]) -> usize {
    let mut depth = 0;
    let is_last = |&token: &&str| {
        depth += i32::from(token == "{") - i32::from(token == "}");
        token == "}" && depth == 0
    };
    tokens.iter().position(is_last).map_or(tokens.len(), |last| last + 1)
}

/// The `.rhai` files and top-level `rhai` blocks. A program does not keep track of them.
fn shared_rhai(program: &Program) -> Vec<Span> {
    let files = &program.sources.files;
    let mut is_rhai = vec![false; files.len()];
    for import in &program.sources.imports {
        if let Imported::File(file @ 1..) = import.content {
            is_rhai[file as usize] = is_rhai_name(&import.path);
        }
    }
    let mut spans = Vec::new();
    for ((index, file), is_rhai) in (0..).zip(files).zip(is_rhai) {
        if is_rhai {
            spans.push(Span::new(index, 0..file.text.len()));
        } else if file.text.contains("fn") {
            let statements = syntax::parse(&file.text, index).statements.into_iter();
            spans.extend(statements.filter_map(|statement| match statement.kind {
                StatementKind::Rhai(code) => Some(code),
                _ => None,
            }));
        }
    }
    spans
}
