//! Rotations as unit quaternions, in the order x, y, z, w.

use super::degrees::{cosine, sine};
use crate::diagnostic::{Code, Fallible, Problem};

type Quat = [f64; 4];

pub(crate) fn dot(a: Quat, b: Quat) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
}

/// One that is of unit length as far as an `f32` can tell keeps its bits.
pub(crate) fn normalised(q: Quat) -> Fallible<Quat> {
    match dot(q, q).sqrt() {
        length if (length - 1.0).abs() < 1e-6 => Ok(q),
        length if length.is_normal() => Ok(q.map(|number| number / length)),
        _ => Err(Problem::new(Code::NotFinite, "this quaternion is not a rotation")
            .help("no rotation at all is `quat(0, 0, 0, 1)`")),
    }
}

/// The rotation `b`, then `a`.
pub(crate) fn multiply([ax, ay, az, aw]: Quat, [bx, by, bz, bw]: Quat) -> Quat {
    [
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
        aw * bw - ax * bx - ay * by - az * bz,
    ]
}

pub(crate) fn rotate(q: Quat, [x, y, z]: [f64; 3]) -> [f64; 3] {
    let [x, y, z, _] = multiply(multiply(q, [x, y, z, 0.0]), [-q[0], -q[1], -q[2], q[3]]);
    [x, y, z]
}

/// Degrees about z, then x, then y, as in Unity and Godot.
pub(crate) fn euler([x, y, z]: [f64; 3]) -> Quat {
    multiply(multiply(from_turn([0.0, y, 0.0]), from_turn([x, 0.0, 0.0])), from_turn([0.0, 0.0, z]))
}

/// The rotation about `turn` by its length in degrees.
pub(crate) fn from_turn([x, y, z]: [f64; 3]) -> Quat {
    let degrees = (x * x + y * y + z * z).sqrt();
    let scale = if degrees > 0.0 { sine(degrees / 2.0) / degrees } else { 0.0 };
    [x * scale, y * scale, z * scale, cosine(degrees / 2.0)]
}

/// The reverse of [`from_turn`], the short way round.
pub(crate) fn to_turn([x, y, z, w]: Quat) -> [f64; 3] {
    let sine = (x * x + y * y + z * z).sqrt();
    let degrees = (2.0 * libm::atan2(sine, w.abs())).to_degrees().copysign(w);
    [x, y, z].map(|axis| if sine > 0.0 { axis * degrees / sine } else { 0.0 })
}

/// The turn that takes `from` to `to`, the short way round.
pub(crate) fn turn_between(from: Quat, to: Quat) -> [f64; 3] {
    to_turn(multiply([-from[0], -from[1], -from[2], from[3]], to))
}

pub(crate) fn slerp(from: Quat, to: Quat, t: f64) -> Quat {
    if t == 1.0 {
        return to;
    }
    multiply(from, from_turn(turn_between(from, to).map(|degrees| degrees * t)))
}
