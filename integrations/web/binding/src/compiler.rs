//! Compiling, and what is known of a script.

use std::io;

use animscript::tools::Kind;
use animscript::{Compiler, Limits, LoadedFile, UntypedFunction, Value};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::error::{Fallible, diagnostics};
use crate::host::{Game, array};
use crate::value;

/// Scripts may pass a function more arguments than it declares, as JavaScript may, up to this many.
const MOST_ARGUMENTS: u8 = 8;

pub fn new() -> Compiler {
    Compiler::new().loader(load)
}

pub fn with_function(compiler: Compiler, name: &str, least: u8) -> Compiler {
    (least..=least.max(MOST_ARGUMENTS)).fold(compiler, |compiler, arity| {
        let own = name.to_owned();
        compiler.function(name, UntypedFunction::new(arity, move |_, args| call(&own, args)))
    })
}

/// Returns whether there is a limit of that name.
pub fn set_limit(limits: &mut Limits, name: &str, value: f64) -> bool {
    macro_rules! limits {
        ($($name:literal $field:ident)*) => {
            match name {
                $($name => limits.$field = value as _,)*
                _ => return false,
            }
        };
    }
    limits! {
        "sourceSize" source_size "assetSize" asset_size "imports" imports "clips" clips
        "groupSize" group_size "stepsPerSecond" steps_per_second "chains" chains
        "callDepth" call_depth "memory" memory "actors" actors "valueSize" value_size
        "properties" properties "names" names "offsets" offsets "queuedSignals" queued_signals
        "rhaiOperations" rhai_operations "events" events
        "stepsPerFrame" steps_per_frame "formulaSteps" formula_steps
    }
    true
}

fn load(importer: &str, path: &str) -> io::Result<LoadedFile> {
    let game = Game::lent().ok_or(io::ErrorKind::NotFound)?;
    let file = game
        .load(importer, path)
        .dyn_into::<Array>()
        .map_err(|why| why.as_string().map_or(io::ErrorKind::NotFound.into(), io::Error::other))?;
    let bytes = file.get(1).unchecked_into::<Uint8Array>().to_vec();
    Ok(LoadedFile::new(file.get(0).as_string().unwrap_or_default(), bytes))
}

fn call(name: &str, args: &[Value]) -> Result<Option<Value>, String> {
    let game = Game::lent().ok_or("the game's functions cannot be called now")?;
    let answer = game.call(name, value::list_to_js(args)).dyn_into::<Array>();
    Ok(answer.map_err(|why| why.as_string().unwrap_or_default())?.iter().next().map(value::from_js))
}

#[wasm_bindgen]
pub struct Script(pub(crate) animscript::Script);

#[wasm_bindgen]
pub struct Anim(pub(crate) animscript::Anim);

#[wasm_bindgen]
impl Script {
    /// Without a name, the one that `main` stands for.
    pub fn anim(&self, name: Option<String>) -> Fallible<Anim> {
        Ok(Anim(name.map_or_else(|| self.0.main(), |name| self.0.anim(&name))?))
    }

    #[wasm_bindgen(unchecked_return_type = "string[]")]
    pub fn anims(&self) -> Array {
        self.0.anims().map(|anim| JsValue::from(anim.name())).collect()
    }

    #[wasm_bindgen(unchecked_return_type = "object[]")]
    pub fn warnings(&self) -> Array {
        diagnostics(self.0.warnings())
    }

    #[wasm_bindgen(
        unchecked_return_type = "[name: string, group: number | undefined, parent: string | undefined][]"
    )]
    pub fn roles(&self) -> Array {
        self.0.roles().map(|role| array![role.name, role.group, role.parent]).collect()
    }

    #[wasm_bindgen(unchecked_return_type = "[name: string, kind: number][]")]
    pub fn properties(&self, role: Option<String>) -> Array {
        names_and_kinds(&mut self.0.properties(role.as_deref()))
    }

    #[wasm_bindgen(js_name = possibleProperties, unchecked_return_type = "[name: string, kind: number][]")]
    pub fn possible_properties(&self) -> Array {
        names_and_kinds(&mut self.0.possible_properties())
    }

    #[wasm_bindgen(js_name = hasClips)]
    pub fn has_clips(&self) -> bool {
        self.0.has_clips()
    }
}

#[wasm_bindgen]
impl Anim {
    pub fn name(&self) -> String {
        self.0.name().to_owned()
    }

    #[wasm_bindgen(unchecked_return_type = "string[]")]
    pub fn parameters(&self) -> Array {
        self.0.parameters().map(JsValue::from).collect()
    }
}

pub fn names_and_kinds(properties: &mut dyn Iterator<Item = (&str, Kind)>) -> Array {
    properties.map(|(name, kind)| array![name, kind as u8]).collect()
}
