//! Angles in degrees, as scripts write them.

/// The degrees from +x towards +y, above -180 and up to 180. The sign of a zero does not count.
pub(crate) fn angle_of(x: f64, y: f64) -> f64 {
    libm::atan2(y + 0.0, x + 0.0).to_degrees()
}

/// The angle that points as `degrees` does, and is nearest to `near`.
pub(crate) fn nearest_turn(degrees: f64, near: f64) -> f64 {
    degrees + 360.0 * libm::round((near - degrees) / 360.0)
}

/// The sine of an angle in degrees, exact at every quarter turn.
pub(crate) fn sine(degrees: f64) -> f64 {
    let turned = libm::remainder(degrees, 360.0);
    let folded = if turned.abs() > 90.0 { 180f64.copysign(turned) - turned } else { turned };
    libm::sin(folded.to_radians())
}

pub(crate) fn cosine(degrees: f64) -> f64 {
    sine(90.0 - libm::remainder(degrees, 360.0).abs())
}
