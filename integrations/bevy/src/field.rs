//! How Rust's and Bevy's types appear in scripts.

use animscript::PropertyType;
use bevy::prelude::*;

/// A type that [`bind_property`](crate::AnimscriptApp::bind_property) can bind. Implement it to
/// bind a type of your own.
///
/// Integers take the nearest value that they can hold. Colours are sRGB in scripts, from 0 to 1.
/// `Rot2` is in degrees, and `Val` a number in the unit that it has, or in pixels for `Auto`.
pub trait Field: Clone + PartialEq + Send + Sync + 'static {
    /// Its type in scripts.
    type Property: PropertyType + Clone + PartialEq + Send + Sync + 'static;

    /// The field as scripts see it.
    fn read(&self) -> Self::Property;

    /// Takes a script's value.
    fn write(&mut self, value: Self::Property);
}

macro_rules! fields {
    ($($($field:ty),+ as $property:ty: |$it:ident| $read:expr, |$value:pat_param| $write:expr;)*) => {$($(
        impl Field for $field {
            type Property = $property;

            #[inline]
            fn read(&self) -> $property {
                let $it = self;
                $read
            }

            #[inline]
            fn write(&mut self, $value: $property) {
                let $it = self;
                *$it = $write;
            }
        }
    )+)*};
}

fields! {
    f32 as f32: |it| *it, |value| value;
    f64 as f32: |it| *it as f32, |value| value.into();
    u8, u16, u32, u64, usize, i8, i16, i32, i64 as f32: |it| *it as f32, |value| value.round() as Self;
    bool as bool: |it| *it, |value| value;
    String as String: |it| it.clone(), |value| value;
    Vec2 as [f32; 2]: |it| it.to_array(), |value| value.into();
    Vec3, Vec3A as [f32; 3]: |it| it.to_array(), |value| value.into();
    Vec4 as [f32; 4]: |it| it.to_array(), |value| value.into();
    Rot2 as f32: |it| it.as_degrees(), |value| Rot2::degrees(value);
    Quat as animscript::Quat:
        |it| animscript::Quat { x: it.x, y: it.y, z: it.z, w: it.w },
        |animscript::Quat { x, y, z, w }| Quat::from_xyzw(x, y, z, w);
    Color, Srgba, LinearRgba as animscript::Color:
        |it| script_color(*it),
        |value| bevy_color(value);
}

fn script_color(color: impl Into<Srgba>) -> animscript::Color {
    let [r, g, b, a] = color.into().to_f32_array().map(|part| part.clamp(0.0, 1.0));
    animscript::Color { r, g, b, a }
}

fn bevy_color<C: From<Srgba>>(animscript::Color { r, g, b, a }: animscript::Color) -> C {
    Srgba::new(r, g, b, a).into()
}

#[cfg(feature = "visibility")]
fields! {
    Visibility as bool: |it| *it != Visibility::Hidden, |visible| match (visible, *it) {
        (false, _) => Visibility::Hidden,
        (true, Visibility::Hidden) => Visibility::Inherited,
        (true, shown) => shown,
    };
}

#[cfg(feature = "ui")]
fields! {
    Val as f32: |it| split(*it).1, |value| split(*it).0(value);
    Val2 as [f32; 2]:
        |it| [it.x.read(), it.y.read()],
        |[x, y]| Val2::new(split(it.x).0(x), split(it.y).0(y));
}

/// A length's unit and its number.
#[cfg(feature = "ui")]
fn split(length: Val) -> (fn(f32) -> Val, f32) {
    match length {
        Val::Auto => (Val::Px, 0.0),
        Val::Px(number) => (Val::Px, number),
        Val::Percent(number) => (Val::Percent, number),
        Val::Vw(number) => (Val::Vw, number),
        Val::Vh(number) => (Val::Vh, number),
        Val::VMin(number) => (Val::VMin, number),
        Val::VMax(number) => (Val::VMax, number),
    }
}
