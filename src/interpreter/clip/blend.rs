//! Starting a blend, and reading its input.

use std::sync::Arc;

use super::pick::Wanted;
use crate::clip::Clip;
use crate::diagnostic::{Fallible, Problem, Span, quoted};
use crate::handle::Actor;
use crate::interpreter::Interpreter;
use crate::interpreter::timeline::layout::not_reversible;
use crate::program::{Blend, Context, Obstacle};
use crate::random::Random;
use crate::store::Id;
use crate::value::Value;
use crate::world::{ActorBlend, Layer, Member, Reader, Scope, ScriptId, Watcher};

impl Interpreter<'_> {
    /// The clip that a statement names. If that is a blend, `layer` gets its members, and the clip is
    /// their leader.
    pub(super) fn pick(
        &mut self,
        payer: Watcher,
        actor: Actor,
        wanted: &Wanted,
        random: &mut Random,
        layer: &mut Layer,
    ) -> Fallible<(Arc<Clip>, Option<ActorBlend>)> {
        let Some(source) = self.find_blend(payer, actor, wanted)? else {
            return Ok((self.pick_clip(payer, actor, wanted, random)?, None));
        };
        if self.recorder.is_some() {
            return Err(not_reversible(Obstacle::BLEND).at(wanted.span));
        }
        let blend = self.library[source.script].program.blend(source.id);
        self.charge_either(payer, steps_to_weigh(blend))?;
        let place = (wanted.script, wanted.span);
        let input = self.read_once(payer, scope_of(source, actor), |reader| {
            read_input(reader, actor, source, blend, place)
        })?;

        let members = &mut layer.extras_mut(&mut self.buffers.extras).members;
        members.blend = Some(blend.name.clone());
        for member in &blend.members {
            let wanted = Wanted { name: member.clip.clone(), variants: None, ..*wanted };
            let clip = self.pick_clip(payer, actor, &wanted, random);
            let clip = clip.map_err(|problem| problem.label(in_blend(blend)))?;
            members.all.push(Member { clip, weight: 0.0, is_free: member.is_free });
        }
        members.weigh(&blend.members, input);
        let leader = members.choose_leader().expect("a blend has members");
        Ok((leader.clone(), Some(source)))
    }

    /// A removed actor has no blends left, so the script's own stand in, to keep its timing.
    fn find_blend(
        &mut self,
        payer: Watcher,
        actor: Actor,
        wanted: &Wanted,
    ) -> Fallible<Option<ActorBlend>> {
        if let Some(actor) = self.world.actors.resolve(actor.0) {
            return self.blend_of(payer, actor, &wanted.name);
        }
        let (script, program) = (wanted.script, &self.library[wanted.script].program);
        self.charge_either(payer, program.blends.len() / 8)?;
        let specs = program.actor_specs().filter(|_| !program.blends.is_empty());
        let id = specs.filter_map(|spec| spec.blends.get(&wanted.name)).last();
        Ok(id.map(|&id| ActorBlend { script, id, own: actor, declared_for: None }))
    }

    /// [`crate::world::ActorState::blend`], paid for.
    pub(super) fn blend_of(
        &mut self,
        payer: Watcher,
        actor: Id<Actor>,
        name: &str,
    ) -> Fallible<Option<ActorBlend>> {
        let record = &self.world.actors[actor];
        let (found, count) = (record.blend(name), record.blends().count());
        let searched = if found.is_some_and(|it| &**it.0 == name) { 0 } else { count };
        let found = found.map(|(_, &blend)| blend);
        self.charge_either(payer, searched / 8).map(|()| found)
    }
}

pub(super) fn steps_to_weigh(blend: &Blend) -> usize {
    blend.cost as usize + blend.members.len().pow(2) / 16
}

fn scope_of(source: ActorBlend, actor: Actor) -> Scope {
    Scope { script: source.script, own: source.own, actor, frame: None }
}

fn in_blend(blend: &Blend) -> String {
    format!("in the blend {}", quoted(&blend.name))
}

/// An error is for the script in `place`, and so shows there if the blend is another script's.
pub(super) fn read_input(
    reader: &mut Reader<'_, '_>,
    actor: Actor,
    source: ActorBlend,
    blend: &Blend,
    (script, span): (ScriptId, Span),
) -> Fallible<[f64; 2]> {
    reader.enter(scope_of(source, actor));
    let input = reader.value(&blend.input).and_then(|value| {
        value.check_finite()?;
        match value {
            Value::Vec2(point) if blend.is_plane => Ok(point),
            Value::Number(number) if !blend.is_plane => Ok([number, 0.0]),
            other if blend.is_plane => Err(other.mismatch("a vector of 2, as its places are")),
            other => Err(other.mismatch("a number, as its places are")),
        }
    });
    input.map_err(|problem| match source.script == script {
        true => problem.at(blend.input.span),
        false => {
            Problem::new(problem.code, problem.message.clone()).at(span).label(in_blend(blend))
        }
    })
}
