//! `set` and `let`.

use smallvec::SmallVec;

use super::destination::Destination;
use crate::diagnostic::{Code, Fallible, Problem};
use crate::interpreter::Interpreter;
use crate::program::{Assignee, Assignment, ExprKind, Local, Place};
use crate::value::{Component, Parts, Value};
use crate::world::{ChainId, Source, actors_in};

/// What one value is written to.
#[derive(Clone, Copy)]
enum Receiver {
    Local(Local),
    ComponentOfLocal(Local, Component),
    Property(Destination),
}

impl Interpreter<'_> {
    pub fn set(&mut self, id: ChainId, assignments: &[Assignment]) -> Fallible {
        if let [only] = assignments {
            // Each member of a group sees what was written to those before it.
            self.evaluate_for_each(id, only, |this, receiver, value| {
                this.receive(id, receiver, value)
            })?;
        } else {
            let mut writes = SmallVec::<[_; 4]>::new();
            for assignment in assignments {
                self.evaluate_for_each(id, assignment, |_, receiver, value| {
                    writes.push((receiver, value, assignment.value.span));
                    Ok(())
                })?;
            }
            for (receiver, value, span) in writes {
                self.receive(id, receiver, value).map_err(|problem| problem.at(span))?;
            }
        }
        self.finish(id);
        Ok(())
    }

    fn evaluate_for_each(
        &mut self,
        id: ChainId,
        Assignment { target, value }: &Assignment,
        mut take: impl FnMut(&mut Self, Receiver, Value) -> Fallible,
    ) -> Fallible {
        let mut give = |this: &mut Self, receiver| {
            let given = this.value(id, value)?;
            take(this, receiver, given).map_err(|problem| problem.at(value.span))
        };
        match target {
            Assignee::Local(local) => give(self, Receiver::Local(*local)),
            Assignee::Property(place) => match self.component_of_local(id, place) {
                Some((local, component)) => {
                    give(self, Receiver::ComponentOfLocal(local, component))
                }
                None => actors_in(&self.actors(id, &place.prefix)?).try_for_each(|actor| {
                    give(self, Receiver::Property(self.destination(id, actor, place)))
                }),
            },
        }
    }

    fn receive(&mut self, id: ChainId, receiver: Receiver, value: Value) -> Fallible {
        match receiver {
            Receiver::Local(local) => self.store_local(id, local, value),
            Receiver::ComponentOfLocal(local, component) => {
                self.set_component(id, local, component, value.number()?)
            }
            Receiver::Property(destination) => {
                self.admit(self.world.chains[id].playback, destination)?;
                self.write_between(destination, &value, Self::run_hooks_now)
            }
        }
    }

    /// What `v.x` means if `v` is a local that holds a vector.
    fn component_of_local(&self, id: ChainId, place: &Place) -> Option<(Local, Component)> {
        let ExprKind::Local(local) = place.prefix.as_ref()?.kind else { return None };
        self.world.frames.find(self.world.chains[id].frame, local)?.1.components()?;
        let component = Component::parse(self.program_of(id).name(place.name))?;
        place.component.is_none().then_some((local, component))
    }

    fn set_component(
        &mut self,
        id: ChainId,
        local: Local,
        component: Component,
        number: f64,
    ) -> Fallible {
        let Some((_, whole)) = self.world.frames.find(self.world.chains[id].frame, local) else {
            return Ok(());
        };
        component.of(whole)?;
        let mut parts = Parts::of(whole)?;
        parts.numbers[component.index()] = number;
        parts.count = parts.count.max(component.index() + 1);
        self.store_local(id, local, parts.into())
    }

    fn store_local(&mut self, id: ChainId, local: Local, value: Value) -> Fallible {
        let found = self.world.frames.find(self.world.chains[id].frame, local);
        let (frame, _) = found
            .ok_or_else(|| Problem::new(Code::Type, "the save that was loaded lacks this local"))?;
        self.world.frames[frame].values[local.index as usize] = value;
        self.world.notify(Source::LocalsFrame(frame));
        Ok(())
    }
}
