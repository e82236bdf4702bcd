//! Playbacks and timelines.

use animscript::{Actor, Playback, Time};
use js_sys::Array;
use wasm_bindgen::prelude::*;

use crate::compiler::Anim;
use crate::error::Fallible;
use crate::host::{Game, array};
use crate::runtime::{Runtime, number_of};
use crate::value;

#[wasm_bindgen]
impl Runtime {
    pub fn start(&mut self, anim: &Anim, actor: u64, args: Option<Array>) -> Fallible<u64> {
        let actor = Actor::from_bits(actor);
        let playback = match args {
            None => self.inner.start(&anim.0, actor),
            args => self.inner.start_with(&anim.0, actor, &value::list_from_js(args)),
        };
        Ok(playback?.to_bits())
    }

    /// It does nothing to a playback that has ended.
    pub fn control(
        &mut self,
        playback: u64,
        #[wasm_bindgen(unchecked_param_type = r#""stop" | "pause" | "resume" | "skip""#)]
        verb: &str,
    ) {
        let playback = Playback::from_bits(playback);
        _ = match verb {
            "stop" => self.inner.stop(playback),
            "pause" => self.inner.pause(playback),
            "resume" => self.inner.resume(playback),
            _ => self.inner.skip(playback),
        };
    }

    #[wasm_bindgen(js_name = isRunning)]
    pub fn is_running(&self, playback: u64) -> bool {
        self.inner.is_running(Playback::from_bits(playback))
    }

    #[wasm_bindgen(js_name = isPaused)]
    pub fn is_paused(&self, playback: u64) -> bool {
        self.inner.is_paused(Playback::from_bits(playback)).unwrap_or(false)
    }

    pub fn speed(&self, playback: u64) -> f64 {
        self.inner.speed(Playback::from_bits(playback)).unwrap_or(1.0)
    }

    #[wasm_bindgen(js_name = setSpeed)]
    pub fn set_speed(&mut self, playback: u64, speed: f64) -> Fallible {
        Ok(self.inner.set_speed(Playback::from_bits(playback), speed)?)
    }

    /// How a playback has ended, for when its event was lost.
    pub fn ending(&mut self, playback: u64) -> Option<u8> {
        let playback = Playback::from_bits(playback);
        let has_ended = !self.inner.is_running(playback);
        has_ended.then(|| self.inner.ended(playback).ending())?.map(number_of)
    }

    pub fn playbacks(&self, actor: u64) -> Fallible<Vec<u64>> {
        Ok(self.inner.playbacks(Actor::from_bits(actor))?.map(Playback::to_bits).collect())
    }

    /// Without an actor it stops all, and without a name all that is on the actor.
    #[wasm_bindgen(js_name = stopAll)]
    pub fn stop_all(&mut self, actor: Option<u64>, anim: Option<String>) -> Fallible {
        match (actor.map(Actor::from_bits), anim) {
            (Some(actor), Some(anim)) => self.inner.stop_anim(actor, &anim)?,
            (Some(actor), None) => self.inner.stop_all_on(actor)?,
            (None, _) => self.inner.stop_all(),
        }
        Ok(())
    }

    #[wasm_bindgen(js_name = isPlaying)]
    pub fn is_playing(&self, actor: u64, anim: &str) -> Fallible<bool> {
        Ok(self.inner.is_playing(Actor::from_bits(actor), anim)?)
    }

    /// `place` is what a seek goes to. Returns the playback of the move that is then under way.
    pub fn steer(
        &mut self,
        game: Game,
        anim: &Anim,
        actor: u64,
        args: Option<Array>,
        #[wasm_bindgen(
            unchecked_param_type = r#""forward" | "reverse" | "toggle" | "reset" | "seek" | "seekProgress""#
        )]
        verb: &str,
        #[wasm_bindgen(unchecked_param_type = "number | string")] place: JsValue,
    ) -> Fallible<Option<u64>> {
        let args = value::list_from_js(args);
        let mut timeline = self.inner.timeline(&anim.0, Actor::from_bits(actor)).with_args(&args);
        let number = place.as_f64().unwrap_or(f64::NAN);
        game.lend(|| match (verb, place.as_string()) {
            ("forward", _) => timeline.forward().map(drop),
            ("reverse", _) => timeline.reverse().map(drop),
            ("toggle", _) => timeline.toggle().map(drop),
            ("reset", _) => timeline.reset(),
            ("seek", Some(mark)) => timeline.seek_mark(&mark),
            ("seek", None) => timeline.seek(number),
            _ => timeline.seek_progress(number),
        })?;
        Ok(timeline.playback().map(Playback::to_bits))
    }

    #[wasm_bindgen(unchecked_return_type = "[position: number, progress: number, \
        length: number | undefined, isReversing: boolean, playback: bigint | undefined]")]
    pub fn playhead(&mut self, anim: &Anim, actor: u64) -> Array {
        let timeline = self.inner.timeline(&anim.0, Actor::from_bits(actor));
        array![
            timeline.position().as_secs(),
            timeline.progress(),
            timeline.length().map(Time::as_secs),
            timeline.is_reversing(),
            timeline.playback().map(Playback::to_bits),
        ]
    }

    #[wasm_bindgen(unchecked_return_type = "[name: string, time: number][]")]
    pub fn marks(&mut self, anim: &Anim, actor: u64) -> Array {
        let timeline = self.inner.timeline(&anim.0, Actor::from_bits(actor));
        timeline.marks().map(|(name, time)| array![name, time.as_secs()]).collect()
    }
}
