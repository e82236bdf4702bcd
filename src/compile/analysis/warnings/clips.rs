//! Clips that are played and not there, and clips that are declared by mistake.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use crate::compile::analysis::speller::Speller;
use crate::compile::analysis::uses::{ClipUse, Uses};
use crate::compile::lower::{NewClip, Notes};
use crate::compile::report::Report;
use crate::diagnostic::{Code, Problem, Span, listed, quoted};
use crate::program::{AnimId, Op, Program};
use crate::syntax::as_name;

pub(super) fn check(
    program: &Program,
    notes: &Notes,
    uses: &Uses,
    speller: &mut Speller,
    report: &mut Report,
) {
    check_played(program, uses, speller, report);
    let played: LazyCell<FxHashSet<_>, _> =
        LazyCell::new(|| uses.clips.iter().filter_map(ClipUse::name).collect());
    for clip in &notes.new_clips {
        if let Some(warning) = phantom(clip, |name| played.contains(name), speller) {
            report.add(warning);
        }
    }
}

fn check_played(program: &Program, uses: &Uses, speller: &mut Speller, report: &mut Report) {
    let sets: Vec<_> = program.actor_specs().map(|actor| &*actor.clips).collect();
    // A clip with no length shows that the game gives this actor clips.
    let is_complete: Vec<_> =
        sets.iter().map(|set| !set.is_empty() && set.iter().all(|it| it.gives_length)).collect();
    let anyones: LazyCell<FxHashSet<_>, _> =
        LazyCell::new(|| sets.iter().flat_map(|set| set.iter()).map(|it| &*it.name).collect());
    // In `anim jump { play jump }`, the name is a clip's too.
    let wrappers: LazyCell<FxHashSet<_>, _> = LazyCell::new(|| {
        let is_named_so = |it: &&ClipUse| it.name() == Some(program.anim_name(it.anim));
        uses.clips.iter().filter(is_named_so).map(|it| it.anim).collect()
    });

    for played in &uses.clips {
        let (Some(name), span) = (played.name(), played.choice.name.span) else { continue };
        let own_sets = played.actors.iter().map(|actor| sets[actor as usize]);
        if own_sets.clone().any(|set| set.get(name).is_some()) {
            continue;
        }
        let known = own_sets.clone().flat_map(|set| set.iter()).map(|clip| &*clip.name);
        if !speller.can_afford(known.clone()) {
            return;
        }
        let is_random = played.choice.random.is_some();
        let mut variants = own_sets.flat_map(|set| set.variants(name));
        if variants.any(|(_, is_variant)| is_random || !is_variant) {
            continue;
        }

        let message = format!("there is no clip {} in this script", quoted(name));
        if let Some(anim) = program.find_anim(name).filter(|anim| !wrappers.contains(anim)) {
            report.add(anim_for_clip(program, played, anim));
        } else if let Some(meant) = speller.slip_for(name, known.clone()) {
            let problem = Problem::new(Code::SimilarName, message).at(span);
            report.add(problem.replace_with(as_name(meant)));
        } else if known.clone().next().is_some()
            && played.actors.iter().all(|actor| is_complete[actor as usize])
            // The game may start an anim on another actor, which has the clip.
            && (&**program.anim_name(played.anim) == "main" || !anyones.contains(name))
        {
            let message = format!("this actor has no clip {}", quoted(name));
            report.add(Problem::new(Code::MissingClip, message).at(span).help(format!(
                "its clips are {}. If the game gives it more, say so with `clip {}`",
                listed(known),
                as_name(name)
            )));
        }
    }
}

fn anim_for_clip(program: &Program, played: &ClipUse, anim: AnimId) -> Problem {
    let (name, command) = (program.anim_name(anim), &program[played.command]);
    let message = format!("{} is an anim, and no clip has that name", quoted(name));
    let problem = Problem::new(Code::MissingClip, message).help(format!(
        "write `run {name}`. If the game gives such a clip, say so with `clip {name}`"
    ));
    let span = played.choice.name.span;
    let is_plain = matches!(command.op, Op::Play(_))
        && command.span.end == span.end
        && command.hooks.is_empty()
        && !program.sources.slice(span).starts_with('(')
        && program.anim(anim).parameters.iter().all(|it| it.default.is_some());
    if !is_plain {
        return problem.at(span);
    }
    let path = Span { start: command.span.start + "play".len() as u32, ..command.span };
    problem.at(command.span).replace_with(format!("run{}", program.sources.slice(path)))
}

fn phantom(
    new: &NewClip,
    is_played: impl Fn(&str) -> bool,
    speller: &mut Speller,
) -> Option<Problem> {
    let clip = new.among.get(&new.name)?;
    let only_adds_marks = !clip.gives_length && !clip.marks.is_empty();
    let rivals = new.among.iter().take(if only_adds_marks { usize::MAX } else { new.imported });
    let rivals = rivals.map(|it| if it.gives_length { &*it.name } else { "" });
    let meant = speller.slip_for(&new.name, rivals).filter(|meant| {
        only_adds_marks
            || meant.eq_ignore_ascii_case(&new.name)
            || !clip.marks.is_empty() && !is_played(&new.name)
    });
    let problem = || {
        let message = format!("this makes a new clip, as no other is called {}", quoted(&new.name));
        Problem::new(Code::PhantomClip, message).at(new.span)
    };
    let imported = new.among.iter().take(new.imported).map(|it| &*it.name);
    match meant {
        // A second declaration of a name would be an error.
        Some(meant) if new.declared.contains(meant) => Some(
            problem().help(format!("put what it gives in the declaration of {}", quoted(meant))),
        ),
        Some(meant) => Some(problem().replace_with(as_name(meant))),
        None if only_adds_marks && new.imported > 0 && speller.can_afford(imported.clone()) => {
            let (clips, advice) = (listed(imported), "If it is another, give it a length");
            Some(problem().help(format!("the imported clips are {clips}. {advice}")))
        }
        None => None,
    }
}
