//! Clips that are played and not there, and clips that are declared by mistake.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use crate::compile::analysis::speller::Speller;
use crate::compile::analysis::uses::{ClipUse, Uses};
use crate::compile::lower::{NewClip, Notes};
use crate::compile::report::Report;
use crate::diagnostic::{Code, Problem, Span, listed, quoted};
use crate::program::{ActorSpec, AnimId, Op, Program};
use crate::syntax::as_name;

pub(super) fn check(program: &Program, notes: &Notes, uses: &Uses, report: &mut Report) {
    let speller = &mut Speller::default();
    check_played(program, uses, speller, report);
    let played: LazyCell<FxHashSet<_>, _> = LazyCell::new(|| {
        let members = program.blends.iter().flat_map(|it| &it.members).map(|it| &*it.clip);
        uses.clips.iter().filter_map(ClipUse::name).chain(members).collect()
    });
    for clip in &notes.new_clips {
        if let Some(warning) = phantom(clip, |name| played.contains(name), speller) {
            report.add(warning);
        }
    }
}

fn check_played(program: &Program, uses: &Uses, speller: &mut Speller, report: &mut Report) {
    let specs: Vec<_> = program.actor_specs().collect();
    let sets: Vec<_> = specs.iter().map(|actor| &*actor.clips).collect();
    // A clip with no length shows that the game gives this actor clips.
    let is_complete: Vec<_> =
        sets.iter().map(|set| !set.is_empty() && set.iter().all(|it| it.gives_length)).collect();
    let anyones: LazyCell<FxHashSet<_>, _> =
        LazyCell::new(|| specs.iter().copied().flat_map(playable).collect());
    // In `anim jump { play jump }`, the name is a clip's too.
    let wrappers: LazyCell<FxHashSet<_>, _> = LazyCell::new(|| {
        let is_named_so = |it: &&ClipUse| it.name() == Some(program.anim_name(it.anim));
        uses.clips.iter().filter(is_named_so).map(|it| it.anim).collect()
    });

    for played in &uses.clips {
        let (Some(name), span) = (played.name(), played.clip.span) else { continue };
        let own = played.actors.iter().map(|actor| specs[actor as usize]);
        if own.clone().any(|it| it.clips.get(name).is_some() || it.blends.contains_key(name)) {
            continue;
        }
        let known = own.clone().flat_map(playable);
        if !speller.can_afford(known.clone()) {
            return;
        }
        let mut variants = own.flat_map(|it| it.clips.variants(name));
        if variants.any(|(_, is_variant)| played.is_random || !is_variant) {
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

/// The names of an actor's clips and blends.
fn playable(actor: &ActorSpec) -> impl Iterator<Item = &str> + Clone {
    actor.clips.iter().map(|clip| &*clip.name).chain(actor.blends.keys().map(|name| &**name))
}

fn anim_for_clip(program: &Program, played: &ClipUse, anim: AnimId) -> Problem {
    let (name, command) = (program.anim_name(anim), &program[played.command]);
    let message = format!("{} is an anim, and no clip has that name", quoted(name));
    let is_asked = played.play.is_none() && !matches!(command.op, Op::Base { .. });
    let meant = if is_asked { format!("playing({name})") } else { format!("run {name}") };
    let problem = Problem::new(Code::MissingClip, message)
        .help(format!("write `{meant}`. If the game gives such a clip, say so with `clip {name}`"));
    let span = played.clip.span;
    let is_plain = played.play.is_some()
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
