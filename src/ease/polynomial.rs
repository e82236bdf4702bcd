//! Sine and powers of two from additions and multiplications alone.
//!
//! They vectorise, and give the same bits on every instruction set, which the standard library's
//! do not. Both are Taylor series, good to about 2e-7.

use std::f64::consts::{LN_2, TAU};

/// Adding this to a small number leaves the nearest integer in the low bits of the sum.
pub(crate) const ROUNDER: f32 = 1.5 * (1 << 23) as f32;

/// `x^n / n!`
const fn taylor_term(x: f64, n: u32) -> f64 {
    if n == 0 { 1.0 } else { taylor_term(x, n - 1) * x / n as f64 }
}

#[inline(always)]
fn horner<const N: usize>(x: f32, coefficients: [f64; N]) -> f32 {
    let mut sum = coefficients[N - 1] as f32;
    let mut power = N - 1;
    while power > 0 {
        power -= 1;
        sum = sum * x + coefficients[power] as f32;
    }
    sum
}

/// The sine of an angle given in turns, of at most a quarter either way.
#[inline(always)]
pub(super) fn sine_of_quarter(turns: f32) -> f32 {
    const SERIES: [f64; 6] = [
        taylor_term(TAU, 1),
        -taylor_term(TAU, 3),
        taylor_term(TAU, 5),
        -taylor_term(TAU, 7),
        taylor_term(TAU, 9),
        -taylor_term(TAU, 11),
    ];
    turns * horner(turns * turns, SERIES)
}

/// The cosine of an angle given in turns.
#[inline(always)]
pub(super) fn cosine(turns: f32) -> f32 {
    let whole = (turns + ROUNDER) - ROUNDER;
    sine_of_quarter(0.25 - (turns - whole).abs())
}

/// `2^x`, for `x` within ±100.
#[inline(always)]
pub(super) fn power_of_two(x: f32) -> f32 {
    const SERIES: [f64; 7] = [
        taylor_term(LN_2, 0),
        taylor_term(LN_2, 1),
        taylor_term(LN_2, 2),
        taylor_term(LN_2, 3),
        taylor_term(LN_2, 4),
        taylor_term(LN_2, 5),
        taylor_term(LN_2, 6),
    ];
    let rounded = x + ROUNDER;
    let fraction = horner(x - (rounded - ROUNDER), SERIES);
    f32::from_bits(fraction.to_bits().wrapping_add(rounded.to_bits() << 23))
}
