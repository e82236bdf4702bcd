//! Finding the clip that a statement names.

use std::sync::Arc;

use crate::clip::{Clip, ClipSet};
use crate::diagnostic::{Code, Fallible, Problem, Span, quoted};
use crate::handle::Actor;
use crate::interpreter::Interpreter;
use crate::interpreter::budget::suggestion_steps;
use crate::limits::SIZE_PER_STEP;
use crate::program::{ClipChoice, Context};
use crate::random::Random;
use crate::value::Value;
use crate::world::{ActorState, ScriptId, Watcher};

/// Which clip a statement asks for.
pub(crate) struct Wanted {
    pub script: ScriptId,
    pub name: Arc<str>,
    /// The weight of the plain name, if a variant is to be picked.
    pub variants: Option<f64>,
    pub span: Span,
}

impl Wanted {
    pub fn evaluate(
        context: &mut impl Context,
        script: ScriptId,
        choice: &ClipChoice,
    ) -> Fallible<Self> {
        let name = match context.value(&choice.name)? {
            Value::Text(name) => name,
            other => return Err(other.mismatch("the name of a clip").at(choice.name.span)),
        };
        let variants = choice.random.as_ref().map(|weight| context.number(weight)).transpose()?;
        Ok(Self { script, name, variants, span: choice.name.span })
    }
}

/// What it costs to compare a name with that of each clip.
fn search_steps(name: &str, clips: &ClipSet) -> usize {
    1 + clips.iter().len().saturating_mul(4 + name.len()) / 48
}

impl Interpreter<'_> {
    pub fn pick_clip(
        &mut self,
        payer: Watcher,
        actor: Actor,
        wanted: &Wanted,
        random: &mut Random,
    ) -> Fallible<Arc<Clip>> {
        let (name, record) = (&wanted.name, self.world.actors.get(actor.0));
        let kept = || self.world.removed.get(actor)?.clips.as_ref();
        let (is_gone, clips) =
            (record.is_none(), record.map_or_else(kept, ActorState::clips).cloned());
        if name.len() >= SIZE_PER_STEP {
            self.charge_either(payer, name.len() / SIZE_PER_STEP)?;
        }
        if let Some(clips) = clips {
            if wanted.variants.is_some() {
                self.charge_either(payer, search_steps(name, &clips))?;
            }
            let variant = wanted.variants.and_then(|plain| {
                let weights = clips
                    .variants(name)
                    .map(|(_, is_variant)| if is_variant { 1.0 } else { plain });
                clips.variants(name).nth(random.pick(weights)?)
            });
            let clip =
                variant.map_or_else(|| self.find_clip(payer, &clips, name), |(clip, _)| Ok(clip));
            return clip.cloned().map_err(|problem| problem.at(wanted.span));
        }
        // A save of format version 1 has nothing of a removed actor, and others must keep their timing.
        let library = self.library;
        let program = &library[wanted.script].program;
        for spec in program.actor_specs().skip(1).chain([&program.own]).take_while(|_| is_gone) {
            self.charge_either(payer, 1)?;
            if let Ok(clip) = self.find_clip(payer, &spec.clips, name) {
                return Ok(clip.clone());
            }
        }
        let (clip, is_news) = self.outbox.guess_clip(name);
        if is_news && !is_gone {
            let written = if name.chars().all(|c| c.is_alphanumeric() || c == '_') {
                name.to_string()
            } else {
                format!("{name:?}")
            };
            let warning = Problem::new(
                Code::UndeclaredClip,
                format!("nothing says how long {} is, so it lasts 1 s", quoted(name)),
            )
            .help(format!(
                "declare it with `clip {written} 0.5`, or import the file that it is in"
            ));
            let playback = match payer {
                Watcher::Chain(id) => Some(self.world.chains[id].playback),
                Watcher::Base(_) | Watcher::Live(_) => None,
            };
            self.report(playback, actor, wanted.script, warning.at(wanted.span));
        }
        Ok(clip)
    }

    /// [`ClipSet::find`], paid for.
    pub fn find_clip<'c>(
        &mut self,
        payer: Watcher,
        clips: &'c ClipSet,
        name: &str,
    ) -> Fallible<&'c Arc<Clip>> {
        if let Some(clip) = clips.get(name) {
            return Ok(clip);
        }
        self.charge_either(payer, search_steps(name, clips))?;
        clips.find(name).inspect_err(|_| {
            // That the clip is unknown is the more useful error.
            let _ = self.charge_either(payer, suggestion_steps(name, clips.iter().count()));
        })
    }
}
