//! Samples a block of a lane at once.
//!
//! The loops are free of branches and calls, so the compiler vectorises them, once for each
//! instruction set. All of them give the bits that `LaneTween::sample` gives.

use multiversion::multiversion;

use super::lane::{Block, Column, Ends, LENGTH_BITS, Lane, ROWS, Range};
use crate::program::Repeat;
use crate::time::Time;
use crate::world::motion::along;

/// The values of a block's rows, in a column for each component.
#[repr(align(64))]
pub(crate) struct Samples(pub [Column<f32>; 4]);

impl Default for Samples {
    fn default() -> Self {
        Self([[0.0; ROWS]; 4])
    }
}

/// Seven hours. Within this, `f32` finds the nearest start of a period to 2^22 flicks.
pub(super) const EPOCH: Time = Time(1 << 44);
/// The longest pass in a short lane. With that error on top, it is still an `i32`.
pub(super) const SHORT_LENGTH: Time = Time(3 * Time::SECOND.0);
/// The shortest period in a short lane, 24 ms, of which that error is a quarter.
pub(super) const SHORT_PERIOD: Time = Time(1 << 24);

/// Between this and twice this, the doubles are exactly the integers.
const INTEGERS: f64 = (1u64 << 52) as f64;
/// Adding this to a small number leaves the nearest integer in the low bits of the sum.
const ROUNDER: f32 = 1.5 * (1 << 23) as f32;

impl Lane {
    pub(super) fn sample(&self, block: usize, epoch: Time, now: Time, samples: &mut Samples) {
        dispatch(self, block, epoch, now, samples);
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn dispatch(lane: &Lane, block: usize, epoch: Time, now: Time, samples: &mut Samples) {
    sample(lane, block, epoch, now, samples);
}

#[inline(always)]
fn sample(lane: &Lane, index: usize, epoch: Time, now: Time, samples: &mut Samples) {
    let (block, [first, others @ ..]) = (&lane.blocks[index], &mut samples.0);
    match lane.traits.range {
        Range::Short => measure_short(block, lane.traits.repeat, epoch, now, first),
        Range::Long | Range::Counted => measure_long(lane, index, now, first),
    }
    lane.traits.ease.apply(first);
    let interpolate = |ends: &Ends, row: usize, eased| along(ends.from[row], ends.to[row], eased);
    for (values, ends) in others.iter_mut().zip(lane.wide_of(index)) {
        fill(values, |row, _| interpolate(ends, row, first[row]));
    }
    fill(first, |row, eased| interpolate(&block.ends, row, eased));
}

/// Gives each row what `value` makes of its number and of what it has now.
#[inline(always)]
fn fill(column: &mut Column<f32>, value: impl Fn(usize, f32) -> f32) {
    for (row, entry) in column.iter_mut().enumerate() {
        *entry = value(row, *entry);
    }
}

/// All of this is modulo 2^32, which is exact since each result is known to be small.
#[inline(always)]
fn measure_short(
    block: &Block,
    repeat: Repeat,
    epoch: Time,
    now: Time,
    progress: &mut Column<f32>,
) {
    let Block { lengths, extras: starts, .. } = block;
    let since_epoch = (now - epoch).0;
    let from_nearest = |row: usize, passes: i32| {
        let period = lengths[row] as f32 * passes as f32;
        let periods = (since_epoch as f32 - starts[row] as f32) / period + ROUNDER;
        let periods = periods.to_bits().wrapping_sub(ROUNDER.to_bits()) as i32;
        let nearest = periods.wrapping_mul(lengths[row].wrapping_mul(passes));
        (since_epoch as i32).wrapping_sub(starts[row]).wrapping_sub(nearest)
    };
    let share = |row: usize, position: i32| position as f32 / lengths[row] as f32;
    match repeat {
        Repeat::Once => fill(progress, |row, _| {
            share(row, (now.0 as i32).wrapping_sub(starts[row]).min(lengths[row]))
        }),
        Repeat::PingPong => fill(progress, |row, _| {
            let past_turn = from_nearest(row, 2).wrapping_abs().wrapping_sub(lengths[row]);
            share(row, lengths[row].wrapping_sub(past_turn.wrapping_abs()))
        }),
        Repeat::Loop => fill(progress, |row, _| {
            let phase = from_nearest(row, 1);
            share(row, if phase < 0 { phase.wrapping_add(lengths[row]) } else { phase })
        }),
    }
}

#[inline(always)]
fn measure_long(lane: &Lane, index: usize, now: Time, progress: &mut Column<f32>) {
    let Block { lengths, extras, .. } = &lane.blocks[index];
    let mut elapsed = [0.0; ROWS];
    for (elapsed, owner) in elapsed.iter_mut().zip(&lane.owners[index * ROWS..]) {
        *elapsed = since(owner.start, now);
    }
    macro_rules! each_row {
        (|$elapsed:ident, $length:ident| $position:expr) => {
            fill(progress, |row, _| {
                let high = f64::from(extras[row]) * f64::from(1u32 << LENGTH_BITS);
                let ($elapsed, $length) = (elapsed[row], high + f64::from(lengths[row]));
                ($position) as f32 / $length as f32
            })
        };
    }
    match lane.traits.repeat {
        Repeat::Once => {
            each_row!(|elapsed, length| if elapsed < length { elapsed } else { length })
        }
        Repeat::PingPong => {
            each_row!(|elapsed, length| from_nearest(elapsed, length + length).abs())
        }
        Repeat::Loop => each_row!(|elapsed, length| {
            let phase = from_nearest(elapsed, length);
            if phase < 0.0 { phase + length } else { phase }
        }),
    }
    if lane.traits.range == Range::Counted {
        let at_end = f32::from(lane.traits.repeat == Repeat::Loop);
        let spans = &lane.spans[index * ROWS..];
        for ((progress, elapsed), &span) in progress.iter_mut().zip(elapsed).zip(spans) {
            *progress = if elapsed < span { *progress } else { at_end };
        }
    }
}

/// `now - start` as a double. Before AVX-512 there is no vector instruction for a plain cast.
#[inline(always)]
fn since(start: Time, now: Time) -> f64 {
    f64::from_bits(now.0.wrapping_sub(start.0) as u64 | INTEGERS.to_bits()) - INTEGERS
}

/// The exact distance of `elapsed` from the nearest multiple of `period`.
#[inline(always)]
fn from_nearest(elapsed: f64, period: f64) -> f64 {
    elapsed - ((elapsed / period + INTEGERS) - INTEGERS) * period
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ease::Ease;
    use crate::random::Random;
    use crate::store::Id;
    use crate::value::Kind;
    use crate::world::motion::{Motion, Timing};
    use crate::world::property::{LaneTween, Properties};

    /// Lengths of every size, and those at the edges of a short lane.
    fn length(row: usize, random: &mut Random) -> Time {
        let edges = [SHORT_LENGTH.0, SHORT_PERIOD.0, SHORT_PERIOD.0 / 2, 1 << LENGTH_BITS];
        match edges.get(row / 3) {
            Some(edge) => Time(edge - 1 + row as i64 % 3),
            None if row.is_multiple_of(2) => {
                Time(1 + (random.next_bits() >> (33 + row % 7)) as i64)
            }
            None => Time(1 + (random.next_bits() >> (18 + row % 46)) as i64),
        }
    }

    #[test]
    fn every_instruction_set_and_both_scalar_paths_give_the_same_bits() {
        let mut random = Random(1);
        let manners =
            [Repeat::Loop, Repeat::PingPong].map(|repeat| [(repeat, None), (repeat, Some(3))]);
        let manners = [manners.as_flattened(), &[(Repeat::Once, Some(1))]].concat();
        let kinds = [Kind::Number, Kind::Vec2, Kind::Vec3, Kind::Vec4].into_iter().cycle();
        let cases =
            Ease::ALL.iter().flat_map(|&ease| manners.iter().map(move |&manner| (ease, manner)));
        for ((ease, (repeat, count)), kind) in cases.zip(kinds) {
            let mut properties = Properties::default();
            for row in 0..3 * ROWS {
                let mut raw = || [(); 4].map(|()| (random.fraction() * 2e3 - 1e3) as f32);
                let (from, to, length) = (raw(), raw(), length(row, &mut random));
                let timing = Timing { start: Time(row as i64 % 3), length, repeat, count };
                let (id, channels) = (properties.add(kind, [0.0; 4]), kind.channels());
                let tween = LaneTween { chain: Id::new(0), kind, channels, ease, timing, from, to };
                assert!(properties.start_in_lane(id, tween));
                assert_eq!(properties.lane_tween(id).unwrap().timing, timing);
            }
            let turn = (EPOCH.0 / SHORT_LENGTH.0 - 1) * SHORT_LENGTH.0;
            let times = [2, 1000, 11_760_000, 705_600_001, 1 << 40, turn, EPOCH.0 - 1, EPOCH.0];
            for now in times.into_iter().chain([2 * EPOCH.0 - 1, (1 << 51) + 12_345]).map(Time) {
                for id in properties.stored.ids() {
                    let timing = properties.lane_tween(id).map(|tween| tween.timing);
                    // Short tweens are never left in their lanes for long.
                    if timing.is_some_and(|it| repeat == Repeat::Once && it.end() < now) {
                        properties.edit(id, |_, _| ());
                    }
                }
                properties.keep_in_phase(now);
                compare_all(&properties, now);
            }
        }
    }

    fn compare_all(properties: &Properties, now: Time) {
        let epoch = properties.lanes.epoch;
        for lane in &properties.lanes.lanes {
            for block in 0..lane.blocks_in_use() {
                let (mut best, mut baseline) = (Samples::default(), Samples::default());
                lane.sample(block, epoch, now, &mut best);
                sample(lane, block, epoch, now, &mut baseline);
                for (row, owner) in lane.owners[block * ROWS..].iter().take(ROWS).enumerate() {
                    let tween = properties.lane_tween(owner.property).unwrap();
                    let bits = [
                        best.0.each_ref().map(|column| column[row]),
                        baseline.0.each_ref().map(|column| column[row]),
                        tween.sample(now),
                        Motion::from(tween).sample(tween.kind, now),
                    ]
                    .map(|raw| raw.map(f32::to_bits));
                    let width = tween.kind.width();
                    let same = bits.iter().all(|raw| raw[..width] == bits[0][..width]);
                    assert!(same, "{:?} {:?} at {now:?}", tween.ease, tween.timing);
                }
            }
        }
    }
}
