//! Actors, their casts and their signals.

use animscript::Actor;
use js_sys::Array;
use wasm_bindgen::prelude::*;

use crate::compiler::Script;
use crate::error::Fallible;
use crate::host::array;
use crate::runtime::Runtime;
use crate::value;

#[wasm_bindgen]
impl Runtime {
    #[wasm_bindgen(js_name = addActor)]
    pub fn add_actor(&mut self) -> u64 {
        self.inner.add_actor().to_bits()
    }

    /// It may have gone already, with the actor that it was made for.
    #[wasm_bindgen(js_name = removeActor)]
    pub fn remove_actor(&mut self, actor: u64) {
        _ = self.inner.remove_actor(Actor::from_bits(actor));
    }

    #[wasm_bindgen(js_name = hasActor)]
    pub fn has_actor(&self, actor: u64) -> bool {
        self.inner.has_actor(Actor::from_bits(actor))
    }

    pub fn actors(&self) -> Vec<u64> {
        self.inner.actors().map(Actor::to_bits).collect()
    }

    /// `needs` has pairs of a resting actor and another that it needs.
    #[wasm_bindgen(
        js_name = idleActors,
        unchecked_return_type = "[spare: BigUint64Array, resting: BigUint64Array, needs: BigUint64Array]"
    )]
    pub fn idle_actors(&self, kept: &[u64], lasting: &[u64]) -> Array {
        let idle = self.inner.idle_actors(actors_of(kept), actors_of(lasting));
        let bits = |actors: &[Actor]| Vec::from_iter(actors.iter().map(|it| it.to_bits()));
        array![bits(&idle.spare), bits(&idle.resting), bits(idle.needs.as_flattened())]
    }

    pub fn equip(&mut self, actor: u64, script: &Script) -> Fallible {
        Ok(self.inner.equip(Actor::from_bits(actor), &script.0)?)
    }

    pub fn bind(&mut self, actor: u64, name: &str, members: &[u64], is_group: bool) -> Fallible {
        let actor = Actor::from_bits(actor);
        let members = actors_of(members);
        Ok(match members[..] {
            [member] if !is_group => self.inner.bind(actor, name, member),
            _ => self.inner.bind_group(actor, name, &members),
        }?)
    }

    /// Only the members that are still there.
    #[wasm_bindgen(
        unchecked_return_type = "[name: string, index: number | undefined, actor: bigint][]"
    )]
    pub fn cast(&self, actor: u64) -> Fallible<Array> {
        let cast = self.inner.cast(Actor::from_bits(actor))?;
        let present = cast.filter(|member| self.inner.has_actor(member.actor));
        Ok(present.map(|it| array![it.name, it.index, it.actor.to_bits()]).collect())
    }

    pub fn signal(&mut self, actor: u64, name: &str, args: Option<Array>) -> Fallible {
        Ok(self.inner.signal(Actor::from_bits(actor), name, &value::list_from_js(args))?)
    }

    #[wasm_bindgen(js_name = actorSpeed)]
    pub fn actor_speed(&self, actor: u64) -> Fallible<f64> {
        Ok(self.inner.actor_speed(Actor::from_bits(actor))?)
    }

    #[wasm_bindgen(js_name = setActorSpeed)]
    pub fn set_actor_speed(&mut self, actor: u64, speed: f64) -> Fallible {
        Ok(self.inner.set_actor_speed(Actor::from_bits(actor), speed)?)
    }

    #[wasm_bindgen(
        js_name = typedText,
        unchecked_return_type = "[whole: string, shown: string, clusters: number] | undefined"
    )]
    pub fn typed_text(&self, actor: u64, name: &str) -> Option<Array> {
        let property = self.inner.existing_property(Actor::from_bits(actor), name).ok()?;
        let typed = self.inner.typed_text(property).ok()??;
        Some(array![typed.whole, typed.shown, typed.clusters])
    }

    pub fn inspect(&self, actor: u64) -> Fallible<String> {
        Ok(self.inner.inspect(Actor::from_bits(actor))?.to_string())
    }
}

fn actors_of(handles: &[u64]) -> Vec<Actor> {
    handles.iter().copied().map(Actor::from_bits).collect()
}
