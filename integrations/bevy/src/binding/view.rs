//! The ways in which a field can appear as a property.

use bevy::prelude::*;

use crate::field::Field;

/// A field of type `F`, or a part of it, as a property of type `T`. Each view is a type, so that
/// the loop that writes it has no calls.
pub(crate) trait View<F, T>: Send + Sync + 'static {
    fn read(&self, field: &F) -> T;
    fn write(&self, field: &mut F, value: T);
}

pub(crate) struct Whole;

impl<F: Field> View<F, F::Property> for Whole {
    #[inline]
    fn read(&self, field: &F) -> F::Property {
        field.read()
    }

    #[inline]
    fn write(&self, field: &mut F, value: F::Property) {
        field.write(value);
    }
}

macro_rules! views {
    ($($(#[$about:meta])* $view:ident: $field:ty as $property:ty, |$it:ident| $read:expr, |$value:pat_param| $write:expr;)*) => {$(
        $(#[$about])*
        pub(super) struct $view;

        impl View<$field, $property> for $view {
            #[inline]
            fn read(&self, $it: &$field) -> $property {
                $read
            }

            #[inline]
            fn write(&self, $it: &mut $field, $value: $property) {
                *$it = $write;
            }
        }
    )*};
}

views! {
    Xy: Vec3 as [f32; 2], |it| [it.x, it.y], |[x, y]| Vec3::new(x, y, it.z);
    Uniform3: Vec3 as f32, |it| it.x, |size| Vec3::splat(size);
    DegreesAboutZ: Quat as f32,
        |it| it.to_euler(EulerRot::ZYX).0.to_degrees(),
        |degrees| Quat::from_rotation_z(degrees.to_radians());
    /// In the order of the language's `euler`.
    EulerDegrees: Quat as [f32; 3],
        |it| {
            let (y, x, z) = it.to_euler(EulerRot::YXZ);
            [x, y, z].map(f32::to_degrees)
        },
        |[x, y, z]| Quat::from_euler(EulerRot::YXZ, y.to_radians(), x.to_radians(), z.to_radians());
}

#[cfg(feature = "sprite")]
views! {
    Tint: Color as animscript::Color,
        |it| animscript::Color { a: 1.0, ..it.read() },
        |tint| Color::srgba(tint.r, tint.g, tint.b, it.alpha());
    Opacity: Color as f32, |it| it.alpha(), |alpha| it.with_alpha(alpha.clamp(0.0, 1.0));
}

#[cfg(feature = "ui")]
views! {
    Uniform2: Vec2 as f32, |it| it.x, |size| Vec2::splat(size);
}
