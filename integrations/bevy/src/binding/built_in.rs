//! The bindings that need no set-up. Of those with one name, the later goes ahead.

use bevy::prelude::*;

use super::table::Bindings;
use super::view::{self, Whole};

impl Default for Bindings {
    fn default() -> Self {
        let mut bindings = Self::EMPTY;
        bindings.add_transform();
        #[cfg(feature = "visibility")]
        bindings.add("visible", |it: &mut Visibility| Some(it), Whole);
        #[cfg(feature = "ui")]
        bindings.add_ui();
        #[cfg(feature = "sprite")]
        bindings.add_sprite();
        bindings
    }
}

impl Bindings {
    fn add_transform(&mut self) {
        let first = self.all.len();
        self.add("position", |it: &mut Transform| Some(&mut it.translation), view::Xy);
        self.add("position", |it: &mut Transform| Some(&mut it.translation), Whole);
        self.add("scale", |it: &mut Transform| Some(&mut it.scale), view::Uniform3);
        self.add("scale", |it: &mut Transform| Some(&mut it.scale), view::Xy);
        self.add("scale", |it: &mut Transform| Some(&mut it.scale), Whole);
        self.add("rotation", |it: &mut Transform| Some(&mut it.rotation), view::DegreesAboutZ)
            .takes_hint = true;
        self.add("rotation", |it: &mut Transform| Some(&mut it.rotation), Whole).takes_hint = true;
        self.add("rotation", |it: &mut Transform| Some(&mut it.rotation), view::EulerDegrees);
        self.all[first..].iter_mut().for_each(|binding| binding.is_steadied = true);
    }

    #[cfg(feature = "sprite")]
    fn add_sprite(&mut self) {
        self.add_color(|it: &mut Sprite| Some(&mut it.color));
        self.add("flip_x", |it: &mut Sprite| Some(&mut it.flip_x), Whole);
        self.add("flip_y", |it: &mut Sprite| Some(&mut it.flip_y), Whole);
        self.add("frame", |it: &mut Sprite| Some(&mut it.texture_atlas.as_mut()?.index), Whole);
    }

    #[cfg(feature = "ui")]
    fn add_ui(&mut self) {
        self.add("position", |it: &mut UiTransform| Some(&mut it.translation), Whole);
        self.add("rotation", |it: &mut UiTransform| Some(&mut it.rotation), Whole);
        self.add("scale", |it: &mut UiTransform| Some(&mut it.scale), view::Uniform2);
        self.add("scale", |it: &mut UiTransform| Some(&mut it.scale), Whole);
        self.add("width", |it: &mut Node| Some(&mut it.width), Whole);
        self.add("height", |it: &mut Node| Some(&mut it.height), Whole);
        self.add("text", |it: &mut Text| Some(&mut it.0), Whole);
        self.add("text", |it: &mut Text2d| Some(&mut it.0), Whole);
        self.add("background", |it: &mut BackgroundColor| Some(&mut it.0), Whole);
        self.add_color(|it: &mut BackgroundColor| Some(&mut it.0));
        self.add_color(|it: &mut ImageNode| Some(&mut it.color));
        self.add_color(|it: &mut TextColor| Some(&mut it.0));
        self.add("flip_x", |it: &mut ImageNode| Some(&mut it.flip_x), Whole);
        self.add("flip_y", |it: &mut ImageNode| Some(&mut it.flip_y), Whole);
        self.add("frame", |it: &mut ImageNode| Some(&mut it.texture_atlas.as_mut()?.index), Whole);
    }

    /// Where a script uses `alpha`, that alone is the opacity, or the two would fight over it.
    #[cfg(feature = "sprite")]
    fn add_color<C>(&mut self, color: fn(&mut C) -> Option<&mut Color>)
    where
        C: Component<Mutability = bevy::ecs::component::Mutable>,
    {
        self.add("color", color, view::Tint);
        self.add("color", color, Whole).unless = Some("alpha");
        self.add("alpha", color, view::Opacity);
    }
}
