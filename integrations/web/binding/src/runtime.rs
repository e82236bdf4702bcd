//! The runtime as a whole: its settings, its time, its events and its state.

use animscript::{Animation, Compiler, Ending, Event, EventKind, Limits, Playback};
use animscript_sampling::Samples;
use js_sys::Array;
use wasm_bindgen::prelude::*;

use crate::compiler::{self, Script};
use crate::error::{Fallible, diagnostic};
use crate::host::{Game, Inbox, array};
use crate::value;

#[wasm_bindgen]
pub struct Runtime {
    pub(crate) inner: animscript::Runtime,
    compiler: Compiler,
    /// The parts of the animation from code that is being put together.
    pub(crate) parts: Vec<Animation>,
    pub(crate) samples: Samples,
}

#[wasm_bindgen]
pub struct Snapshot(animscript::Snapshot);

#[wasm_bindgen]
impl Runtime {
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u64, is_for_mods: bool) -> Self {
        let limits = if is_for_mods { Limits::for_mods() } else { Limits::default() };
        let (mut inner, compiler) =
            (animscript::Runtime::with_seed(seed), compiler::new().limits(limits.clone()));
        inner.set_limits(limits);
        Self { inner, compiler, parts: Vec::new(), samples: Samples::default() }
    }

    /// Returns whether there is a limit of that name.
    #[wasm_bindgen(js_name = setLimit)]
    pub fn set_limit(&mut self, name: &str, value: f64) -> bool {
        let mut limits = self.inner.limits().clone();
        let is_known = compiler::set_limit(&mut limits, name, value);
        self.compiler = std::mem::take(&mut self.compiler).limits(limits.clone());
        self.inner.set_limits(limits);
        is_known
    }

    #[wasm_bindgen(js_name = drainSteps, unchecked_return_type = "[script: string, steps: number][]")]
    pub fn drain_steps(&mut self) -> Array {
        self.inner.drain_steps().map(|it| array![it.script, it.steps as f64]).collect()
    }

    #[wasm_bindgen(js_name = addFunction)]
    pub fn add_function(&mut self, name: &str, least_arguments: u8) {
        let compiler = std::mem::take(&mut self.compiler);
        self.compiler = compiler::with_function(compiler, name, least_arguments);
    }

    pub fn compile(&self, game: Game, name: &str, bytes: &[u8]) -> Fallible<Script> {
        Ok(Script(game.lend(|| self.compiler.compile_bytes(name, bytes))?))
    }

    pub fn reload(&mut self, script: &Script) -> Fallible {
        Ok(self.inner.reload(&script.0)?)
    }

    pub fn tick(&mut self, game: Game, seconds: f64) -> Fallible {
        Ok(game.lend(|| self.inner.tick(seconds))?)
    }

    #[wasm_bindgen(js_name = isEventful)]
    pub fn is_eventful(&self, seconds: f64) -> bool {
        self.inner.is_eventful(seconds)
    }

    pub fn now(&self) -> f64 {
        self.inner.now().as_secs()
    }

    #[wasm_bindgen(js_name = timeScale)]
    pub fn time_scale(&self) -> f64 {
        self.inner.time_scale()
    }

    #[wasm_bindgen(js_name = setTimeScale)]
    pub fn set_time_scale(&mut self, scale: f64) -> Fallible {
        Ok(self.inner.set_time_scale(scale)?)
    }

    #[wasm_bindgen(js_name = drainEvents)]
    pub fn drain_events(&mut self, inbox: &Inbox) {
        self.inner.drain_events().for_each(|event| deliver(&event, inbox));
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.inner.snapshot())
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.inner.restore(&snapshot.0);
    }

    pub fn checksum(&self) -> u64 {
        self.inner.checksum()
    }

    pub fn save(&self) -> Vec<u8> {
        self.inner.save()
    }

    pub fn load(&mut self, save: &[u8]) -> Fallible {
        Ok(self.inner.load_with(save, &self.compiler)?)
    }
}

/// Its place in `src/events.ts`'s `ENDINGS`.
pub fn number_of(ending: Ending) -> u8 {
    match ending {
        Ending::Finished => 0,
        Ending::Failed => 2,
        _ => 1,
    }
}

fn deliver(event: &Event, inbox: &Inbox) {
    let (time, actor) = (event.time.as_secs(), event.actor.to_bits());
    let playback = event.playback.map_or(0, Playback::to_bits);
    let details = match &event.kind {
        EventKind::Ended { reason, .. } => {
            return inbox.ended(time, actor, playback, number_of(*reason));
        }
        EventKind::Emit { name, args, .. } => array!["emit", &**name, value::list_to_js(args)],
        EventKind::Print { text, .. } => array!["print", &**text],
        EventKind::Clip { track, name, .. } => array!["clip", &**name, *track],
        EventKind::Window { name, open, .. } => array!["window", &**name, *open],
        EventKind::Diagnostic(fault) => array!["diagnostic", diagnostic(fault)],
        EventKind::Dropped { count, .. } => array!["dropped", *count as f64],
        _ => return,
    };
    inbox.happened(time, actor, playback, details);
}
