//! What the wasm calls in JavaScript. None of it throws, and none of it calls the wasm.

use std::cell::RefCell;

use js_sys::Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The game's files and functions.
    #[derive(Clone)]
    #[wasm_bindgen(typescript_type = "object")]
    pub type Game;

    /// Gives a file's name and bytes, or why it cannot be read, or nothing if there is none.
    #[wasm_bindgen(method)]
    pub fn load(this: &Game, importer: &str, path: &str) -> JsValue;
    /// Gives an array that holds the result if there is one, or else why the call failed.
    #[wasm_bindgen(method)]
    pub fn call(this: &Game, name: &str, args: Array) -> JsValue;

    /// Takes the values that have changed.
    #[wasm_bindgen(typescript_type = "object")]
    pub type Writer;

    #[wasm_bindgen(method, js_name = writeNumbers)]
    pub fn write_numbers(this: &Writer, tags: &[u32], values: &[f32], has_new_tags: bool);
    /// Each row is a tag, a kind and four components.
    #[wasm_bindgen(method, js_name = writeRows)]
    pub fn write_rows(this: &Writer, rows: &[f64]);
    #[wasm_bindgen(method, js_name = writeText)]
    pub fn write_text(this: &Writer, tag: u32, text: &str);

    /// Takes events.
    #[wasm_bindgen(typescript_type = "object")]
    pub type Inbox;

    #[wasm_bindgen(method)]
    pub fn ended(this: &Inbox, time: f64, actor: u64, playback: u64, ending: u8);
    /// `playback` is 0 if there is none.
    #[wasm_bindgen(method)]
    pub fn happened(this: &Inbox, time: f64, actor: u64, playback: u64, details: Array);
}

thread_local! {
    /// A compiler that held the game would keep all that its functions see from being collected.
    static GAME: RefCell<Option<Game>> = const { RefCell::new(None) };
}

impl Game {
    /// Makes this the game that loaders and functions reach while `work` runs.
    pub fn lend<R>(self, work: impl FnOnce() -> R) -> R {
        GAME.set(Some(self));
        let result = work();
        GAME.set(None);
        result
    }

    pub fn lent() -> Option<Self> {
        GAME.with_borrow(Clone::clone)
    }
}

/// A JavaScript array of these items.
macro_rules! array {
    ($($item:expr),* $(,)?) => {
        js_sys::Array::from_iter([$(wasm_bindgen::JsValue::from($item)),*])
    };
}

pub(crate) use array;
