//! What an actor's properties mean on the screen. Any actor is drawn this way, so a script can add
//! to the picture by declaring one.

use animscript::{Actor, Error, Runtime, Value};
use glam::{Vec2, Vec4};

/// Something to draw.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// What it is.
    pub shape: Shape,
    /// Its centre: the actor's `position` plus its `offset`.
    pub position: Vec2,
    /// The point about which it scales and turns, from its centre.
    pub pivot: Vec2,
    /// Negative across if the actor is `mirrored`.
    pub scale: Vec2,
    /// Clockwise, in degrees.
    pub rotation: f32,
    /// Its tint, with the actor's `alpha` applied.
    pub color: Vec4,
    /// Higher layers are in front.
    pub layer: f32,
}

/// The kinds of [`Figure`].
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// An actor that shows a clip.
    Sprite {
        /// The clip's name.
        clip: String,
        /// The frame's number in the sprite sheet.
        frame: usize,
    },
    /// An actor with `text`.
    Text {
        /// One line.
        text: String,
        /// The share of its letters that show.
        reveal: f32,
    },
    /// An actor with a `size`.
    Rectangle(Vec2),
}

impl Figure {
    /// Whether the camera leaves it alone.
    pub fn is_overlay(&self) -> bool {
        self.layer >= 100.0
    }

    /// `None` if the actor shows nothing.
    pub(crate) fn of(runtime: &Runtime, actor: Actor) -> Result<Option<Self>, Error> {
        let look = Look { runtime, actor };
        let sprite = runtime.clips(actor)?.find_map(|clip| Some((clip.name, clip.frame?)));
        let shape = if let Some((clip, frame)) = sprite {
            Shape::Sprite { clip: clip.into(), frame: frame as usize }
        } else if let Some(text) = look.get("text") {
            let text = text.as_text().map_or_else(|| text.to_string(), Into::into);
            Shape::Text { text, reveal: look.number("reveal", 1.0)? }
        } else if look.get("size").is_some() {
            Shape::Rectangle(look.vector("size", 0.0)?)
        } else {
            return Ok(None);
        };

        let color =
            Vec4::from(look.numbers("color", 1.0)?) * Vec4::ONE.with_w(look.number("alpha", 1.0)?);
        if color.w <= 0.0 || !look.flag("visible", true)? {
            return Ok(None);
        }
        let facing = Vec2::new(if look.flag("mirrored", false)? { -1.0 } else { 1.0 }, 1.0);
        Ok(Some(Self {
            shape,
            position: look.vector("position", 0.0)? + look.vector("offset", 0.0)?,
            pivot: look.vector("pivot", 0.0)?,
            scale: look.vector("scale", 1.0)? * facing,
            rotation: look.number("rotation", 0.0)?,
            color,
            layer: look.number("layer", 0.0)?,
        }))
    }
}

/// Reads properties by name, since an edit can add any at any time. That is plenty fast for a few
/// hundred actors. For thousands, use `Runtime::watch` and `Runtime::changed`.
pub struct Look<'a> {
    pub runtime: &'a Runtime,
    pub actor: Actor,
}

impl Look<'_> {
    pub fn number(&self, name: &str, default: f32) -> Result<f32, Error> {
        self.numbers(name, default).map(|[number]| number)
    }

    pub fn vector(&self, name: &str, default: f32) -> Result<Vec2, Error> {
        self.numbers(name, default).map(Vec2::from)
    }

    /// As in scripts, one number stands for all `N`.
    fn numbers<const N: usize>(&self, name: &str, default: f32) -> Result<[f32; N], Error> {
        let Some(value) = self.get(name) else { return Ok([default; N]) };
        match value.components() {
            Some(&[all]) => Ok([all as f32; N]),
            Some(each) if each.len() == N => Ok(std::array::from_fn(|index| each[index] as f32)),
            _ => Err(misfit(
                name,
                &value,
                ["a number", "a pair", "three numbers", "a colour"][N - 1],
            )),
        }
    }

    fn flag(&self, name: &str, default: bool) -> Result<bool, Error> {
        match self.get(name) {
            None => Ok(default),
            Some(Value::Bool(flag)) => Ok(flag),
            Some(value) => Err(misfit(name, &value, "true or false")),
        }
    }

    fn get(&self, name: &str) -> Option<Value> {
        // Asking for a missing one would cost a search for the name that was meant.
        self.runtime.properties(self.actor).ok()?.find(|&known| known == name)?;
        self.runtime.value(self.actor, name).ok()
    }
}

fn misfit(name: &str, value: &Value, wanted: &str) -> Error {
    Error::WrongType(format!("its `{name}` must be {wanted}, but is `{value}`"))
}
