//! Clips: their lengths, playing them from code, and what shows.

use animscript::{Actor, ClipRequest};
use js_sys::Array;
use wasm_bindgen::prelude::*;

use crate::error::Fallible;
use crate::host::array;
use crate::runtime::Runtime;

#[wasm_bindgen]
extern "C" {
    /// The `ClipOptions` of `src/clips.ts`, which has checked their types.
    #[wasm_bindgen(typescript_type = "object")]
    pub type ClipOptions;

    #[wasm_bindgen(method, getter)]
    fn speed(this: &ClipOptions) -> Option<f64>;
    #[wasm_bindgen(method, getter)]
    fn fade(this: &ClipOptions) -> Option<f64>;
    #[wasm_bindgen(method, getter, js_name = fadeOut)]
    fn fade_out(this: &ClipOptions) -> Option<f64>;
    #[wasm_bindgen(method, getter)]
    fn from(this: &ClipOptions) -> Option<f64>;
    #[wasm_bindgen(method, getter)]
    fn to(this: &ClipOptions) -> Option<f64>;
    #[wasm_bindgen(method, getter)]
    fn weight(this: &ClipOptions) -> Option<f64>;
    #[wasm_bindgen(method, getter)]
    fn track(this: &ClipOptions) -> Option<u32>;
    #[wasm_bindgen(method, getter, js_name = loop)]
    fn passes(this: &ClipOptions) -> Option<f64>;
    #[wasm_bindgen(method, getter)]
    fn mask(this: &ClipOptions) -> Option<String>;
    #[wasm_bindgen(method, getter, js_name = inSync)]
    fn in_sync(this: &ClipOptions) -> bool;
    #[wasm_bindgen(method, getter)]
    fn additive(this: &ClipOptions) -> bool;
    #[wasm_bindgen(method, getter)]
    fn hold(this: &ClipOptions) -> bool;
}

impl ClipOptions {
    fn request<'a>(&self, name: &'a str, mask: Option<&'a str>) -> ClipRequest<'a> {
        let mut clip = ClipRequest::new(name);
        clip = self.speed().into_iter().fold(clip, ClipRequest::speed);
        clip = self.fade().into_iter().fold(clip, ClipRequest::fade);
        clip = self.fade_out().into_iter().fold(clip, ClipRequest::fade_out);
        clip = self.from().into_iter().fold(clip, ClipRequest::start_at);
        clip = self.to().into_iter().fold(clip, ClipRequest::end_at);
        clip = self.weight().into_iter().fold(clip, ClipRequest::weight);
        clip = self.track().into_iter().fold(clip, ClipRequest::track);
        clip = mask.into_iter().fold(clip, ClipRequest::mask);
        clip = if self.in_sync() { clip.in_sync() } else { clip };
        clip = if self.additive() { clip.additive() } else { clip };
        clip = if self.hold() { clip.hold() } else { clip };
        match self.passes() {
            Some(f64::INFINITY) => clip.endless(),
            passes => clip.passes(passes.map_or(1, |passes| passes as u32)),
        }
    }
}

#[wasm_bindgen]
impl Runtime {
    #[wasm_bindgen(js_name = declareClip)]
    pub fn declare_clip(&mut self, actor: u64, name: &str, seconds: f64) -> Fallible {
        Ok(self.inner.declare_clip(Actor::from_bits(actor), name, seconds)?)
    }

    /// With a delay, it is queued.
    #[wasm_bindgen(js_name = playClip)]
    pub fn play_clip(
        &mut self,
        actor: u64,
        name: &str,
        options: &ClipOptions,
        delay: Option<f64>,
    ) -> Fallible<u64> {
        let (actor, mask) = (Actor::from_bits(actor), options.mask());
        let clip = options.request(name, mask.as_deref());
        let playback = match delay {
            Some(delay) => self.inner.queue_clip(actor, clip, delay),
            None => self.inner.play_clip(actor, clip),
        };
        Ok(playback?.to_bits())
    }

    #[wasm_bindgen(js_name = setBaseClip)]
    pub fn set_base_clip(
        &mut self,
        actor: u64,
        options: &ClipOptions,
        name: Option<String>,
    ) -> Fallible {
        let actor = Actor::from_bits(actor);
        Ok(match name {
            Some(name) => self.inner.set_base_clip(actor, options.request(&name, None)),
            None => self.inner.clear_base_clip(actor),
        }?)
    }

    #[wasm_bindgen(js_name = releaseClip)]
    pub fn release_clip(&mut self, actor: u64, track: u32) -> Fallible {
        Ok(self.inner.release_clip(Actor::from_bits(actor), track)?)
    }

    #[wasm_bindgen(js_name = shownClips, unchecked_return_type = "[name: string, track: number, \
        time: number, length: number, weight: number, frame: number | undefined, \
        mask: string | undefined, additive: boolean][]")]
    pub fn shown_clips(&self, actor: u64) -> Fallible<Array> {
        let rows = self.inner.clips(Actor::from_bits(actor))?.map(|it| {
            let (time, length) = (it.time.as_secs(), it.length.as_secs());
            array![it.name, it.track, time, length, it.weight, it.frame, it.mask, it.additive]
        });
        Ok(rows.collect())
    }

    /// The first call starts the count.
    #[wasm_bindgen(js_name = drainPlayedClips, unchecked_return_type = "[name: string, track: number, \
        start: number, distance: number, length: number, weight: number, \
        mask: string | undefined, additive: boolean][]")]
    pub fn drain_played_clips(&mut self, actor: u64) -> Fallible<Array> {
        let actor = Actor::from_bits(actor);
        self.inner.watch_clips(actor)?;
        let rows = self.inner.drain_played_clips(actor)?.map(|it| {
            let [start, distance, length] =
                [it.start, it.distance, it.length].map(|it| it.as_secs());
            let mask = it.mask.as_deref();
            array![&*it.name, it.track, start, distance, length, it.weight, mask, it.additive]
        });
        Ok(rows.collect())
    }
}
