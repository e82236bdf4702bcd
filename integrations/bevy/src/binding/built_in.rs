//! The bindings that need no set-up. Of those with one name, the later goes ahead.

use bevy::prelude::*;

use super::link::View;
use super::table::Bindings;

impl Default for Bindings {
    fn default() -> Self {
        let mut bindings = Self::EMPTY;
        bindings.add_transform();
        #[cfg(feature = "visibility")]
        bindings.add("visible", |it: &mut Visibility| Some(it), View::WHOLE);
        #[cfg(feature = "ui")]
        bindings.add_ui();
        #[cfg(feature = "sprite")]
        bindings.add_sprite();
        bindings
    }
}

const XY: View<Vec3, [f32; 2]> =
    View { read: |it| [it.x, it.y], write: |it, [x, y]| *it = Vec3::new(x, y, it.z) };

const UNIFORM: View<Vec3, f32> =
    View { read: |it| it.x, write: |it, size| *it = Vec3::splat(size) };

const DEGREES_ABOUT_Z: View<Quat, f32> = View {
    read: |it| it.to_euler(EulerRot::ZYX).0.to_degrees(),
    write: |it, degrees| *it = Quat::from_rotation_z(degrees.to_radians()),
};

/// In the order of the language's `euler`.
const EULER_DEGREES: View<Quat, [f32; 3]> = View {
    read: |it| {
        let (y, x, z) = it.to_euler(EulerRot::YXZ);
        [x, y, z].map(f32::to_degrees)
    },
    write: |it, degrees| {
        let [x, y, z] = degrees.map(f32::to_radians);
        *it = Quat::from_euler(EulerRot::YXZ, y, x, z);
    },
};

impl Bindings {
    fn add_transform(&mut self) {
        let first = self.all.len();
        self.add("position", |it: &mut Transform| Some(&mut it.translation), XY);
        self.add("position", |it: &mut Transform| Some(&mut it.translation), View::WHOLE);
        self.add("scale", |it: &mut Transform| Some(&mut it.scale), UNIFORM);
        self.add("scale", |it: &mut Transform| Some(&mut it.scale), XY);
        self.add("scale", |it: &mut Transform| Some(&mut it.scale), View::WHOLE);
        let rotation: fn(&mut Transform) -> Option<&mut Quat> = |it| Some(&mut it.rotation);
        self.add("rotation", rotation, DEGREES_ABOUT_Z).takes_hint = true;
        self.add("rotation", rotation, View::WHOLE).takes_hint = true;
        self.add("rotation", rotation, EULER_DEGREES);
        self.all[first..].iter_mut().for_each(|binding| binding.is_steadied = true);
    }

    #[cfg(feature = "sprite")]
    fn add_sprite(&mut self) {
        self.add_color(|it: &mut Sprite| Some(&mut it.color));
        self.add("flip_x", |it: &mut Sprite| Some(&mut it.flip_x), View::WHOLE);
        self.add("flip_y", |it: &mut Sprite| Some(&mut it.flip_y), View::WHOLE);
        self.add(
            "frame",
            |it: &mut Sprite| Some(&mut it.texture_atlas.as_mut()?.index),
            View::WHOLE,
        );
    }

    #[cfg(feature = "ui")]
    fn add_ui(&mut self) {
        let uniform = View { read: |it: &Vec2| it.x, write: |it, size| *it = Vec2::splat(size) };
        self.add("position", |it: &mut UiTransform| Some(&mut it.translation), View::WHOLE);
        self.add("rotation", |it: &mut UiTransform| Some(&mut it.rotation), View::WHOLE);
        self.add("scale", |it: &mut UiTransform| Some(&mut it.scale), uniform);
        self.add("scale", |it: &mut UiTransform| Some(&mut it.scale), View::WHOLE);
        self.add("width", |it: &mut Node| Some(&mut it.width), View::WHOLE);
        self.add("height", |it: &mut Node| Some(&mut it.height), View::WHOLE);
        self.add("text", |it: &mut Text| Some(&mut it.0), View::WHOLE);
        self.add("text", |it: &mut Text2d| Some(&mut it.0), View::WHOLE);
        self.add("background", |it: &mut BackgroundColor| Some(&mut it.0), View::WHOLE);
        self.add_color(|it: &mut BackgroundColor| Some(&mut it.0));
        self.add_color(|it: &mut ImageNode| Some(&mut it.color));
        self.add_color(|it: &mut TextColor| Some(&mut it.0));
        self.add("flip_x", |it: &mut ImageNode| Some(&mut it.flip_x), View::WHOLE);
        self.add("flip_y", |it: &mut ImageNode| Some(&mut it.flip_y), View::WHOLE);
        self.add(
            "frame",
            |it: &mut ImageNode| Some(&mut it.texture_atlas.as_mut()?.index),
            View::WHOLE,
        );
    }

    /// Where a script uses `alpha`, that alone is the opacity, or the two would fight over it.
    #[cfg(feature = "sprite")]
    fn add_color<C>(&mut self, color: fn(&mut C) -> Option<&mut Color>)
    where
        C: Component<Mutability = bevy::ecs::component::Mutable>,
    {
        use crate::field::Field;

        let tint = View {
            read: |it: &Color| animscript::Color { a: 1.0, ..it.read() },
            write: |it, tint| it.write(animscript::Color { a: it.alpha(), ..tint }),
        };
        let alpha =
            View { read: Color::alpha, write: |it, alpha| it.set_alpha(alpha.clamp(0.0, 1.0)) };
        self.add("color", color, tint);
        self.add("color", color, View::WHOLE).unless = Some("alpha");
        self.add("alpha", color, alpha);
    }
}
