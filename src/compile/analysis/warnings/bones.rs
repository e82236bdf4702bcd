//! A `mask` that names no bone of the actor's model.

use crate::compile::analysis::speller::Speller;
use crate::compile::analysis::uses::Uses;
use crate::compile::report::Report;
use crate::diagnostic::{Code, Problem, closest, listed, quoted};
use crate::program::Program;

pub(super) fn check(program: &Program, uses: &Uses, report: &mut Report) {
    let mut speller = Speller::default();
    let specs: Vec<_> = program.actor_specs().collect();
    for played in &uses.clips {
        let Some(mask) = played.play.and_then(|play| play.mask.as_ref()) else { continue };
        let Some(bone) = mask.as_constant().and_then(|it| it.as_text()) else { continue };
        let actors = played.actors.iter().map(|actor| &specs[actor as usize].bones);
        let models = actors.clone().flatten();
        // An actor with no imported model has the game's.
        if actors.clone().any(Vec::is_empty)
            || !speller.can_afford(models.clone())
            || models.clone().any(|it| it.binary_search_by_key(&bone, String::as_str).is_ok())
        {
            continue;
        }
        let known = models.flat_map(|bones| bones.iter()).map(String::as_str);
        if known.clone().next().is_none() || !speller.can_afford(known.clone()) {
            continue;
        }
        let message = format!("this actor's model has no bone {}", quoted(bone));
        let problem = Problem::new(Code::MissingBone, message).at(mask.span);
        let is_literal = program.sources.slice(mask.span).starts_with('"');
        report.add(
            match closest(bone, known.clone()).or_else(|| with_prefix(bone, known.clone())) {
                Some(meant) if is_literal => problem.replace_with(format!("{meant:?}")),
                Some(meant) => problem.help(format!("did you mean {}?", quoted(meant))),
                None => problem.help(format!("its bones are {}", listed(known))),
            },
        );
    }
}

/// Exporters put the rig's name first, as in `mixamorig:Spine`.
fn with_prefix<'a>(bone: &str, mut known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    known.find(|name| {
        name.rsplit([':', '_', '-', '|']).next().is_some_and(|it| it.eq_ignore_ascii_case(bone))
    })
}
