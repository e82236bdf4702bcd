//! Samples a block of a lane at once.
//!
//! The loops are free of branches and calls, so the compiler vectorises them, once for each
//! instruction set. All of them give the bits that `LaneTween::sample` gives.

use super::block::{Block, Column, Filled, LENGTH_BITS, Owner, ROWS, Range, Times, Traits};
use crate::polynomial::ROUNDER;
use crate::program::Repeat;
use crate::time::Time;
use crate::value::{Raw, four};
use crate::world::records::motion::along;
use crate::world::records::motion::swing::INTEGERS;

/// A block's rows as they are at one time.
#[repr(C, align(64))]
pub(crate) struct Samples {
    /// How far each has come, first in time and then in value.
    progress: Column<f32>,
    /// Each one's components, with no gaps between them.
    values: [f32; 4 * ROWS],
    tags: Column<u32>,
    /// The rows after these hold leftovers.
    pub len: usize,
}

impl Default for Samples {
    fn default() -> Self {
        Self { progress: [0.0; ROWS], values: [0.0; 4 * ROWS], tags: [0; ROWS], len: 0 }
    }
}

impl Samples {
    /// A row's tag and value, in a block whose values have `width` components.
    #[inline(always)]
    pub fn get(&self, row: usize, width: usize) -> (u32, Raw) {
        entry(&self.tags, &self.values, row, width)
    }

    /// The tags and the values of all the rows.
    #[inline(always)]
    pub fn filled(&self, width: usize) -> (&[u32], &[f32]) {
        (&self.tags[..self.len], &self.values[..self.len * width])
    }

    /// Folds the rows from `first` on.
    #[inline(always)]
    pub fn fold<B>(
        &self,
        first: usize,
        width: usize,
        mut result: B,
        mut step: impl FnMut(B, (u32, Raw)) -> B,
    ) -> B {
        /// The compiler unrolls a loop that may panic only if it is short and of a known length.
        const UNROLLED: usize = 8;
        let (groups, rest) = self.tags[first..self.len].as_chunks::<UNROLLED>();
        for (tags, values) in
            groups.iter().zip(self.values[first * width..].chunks_exact(UNROLLED * width))
        {
            for row in 0..UNROLLED {
                result = step(result, entry(tags, values, row, width));
            }
        }
        for row in self.len - rest.len()..self.len {
            result = step(result, self.get(row, width));
        }
        result
    }

    /// Takes the first `len` rows from a column for each component.
    #[inline(always)]
    pub fn interleave(&mut self, components: &[Column<f32>], tags: &Column<u32>, len: usize) {
        #[inline(always)]
        fn of_width<const WIDTH: usize>(values: &mut [f32], components: &[Column<f32>]) {
            let Some(components) = components.first_chunk::<WIDTH>() else { return };
            for (row, value) in values.as_chunks_mut::<WIDTH>().0[..ROWS].iter_mut().enumerate() {
                for (number, column) in value.iter_mut().zip(components) {
                    *number = column[row];
                }
            }
        }
        match components.len() {
            1 => of_width::<1>(&mut self.values, components),
            2 => of_width::<2>(&mut self.values, components),
            3 => of_width::<3>(&mut self.values, components),
            _ => of_width::<4>(&mut self.values, components),
        }
        (self.tags, self.len) = (*tags, len);
    }

    #[inline(always)]
    pub(super) fn take<const WIDTH: usize>(&mut self, rows: Filled<WIDTH>, epoch: Time, now: Time) {
        let Filled { block, traits, len, owners, spans } = rows;
        if traits.range != Range::Short {
            best::measure_long(&block.times, traits, owners, spans, now, &mut self.progress);
        }
        best::ease(&block.times, traits, epoch, now, &mut self.progress);
        best::interpolate(block, self);
        self.len = len;
    }
}

#[inline(always)]
fn entry(tags: &[u32], values: &[f32], row: usize, width: usize) -> (u32, Raw) {
    (tags[row], four(|i| if i < width { values[row * width + i] } else { 0.0 }))
}

/// The functions below, built for the best instruction set that the processor has. Only as
/// arguments are the columns known not to overlap. In wasm they are compiled by the calling crate,
/// which can then be optimised for speed while this one is for size.
mod best {
    use super::*;

    #[cfg_attr(not(target_family = "wasm"), multiversion::multiversion(targets("x86_64+avx2")))]
    #[cfg_attr(target_family = "wasm", inline)]
    pub fn measure_long(
        times: &Times,
        traits: Traits,
        owners: &[Owner],
        spans: &[f64],
        now: Time,
        progress: &mut Column<f32>,
    ) {
        super::measure_long(times, traits, owners, spans, now, progress);
    }

    #[cfg_attr(not(target_family = "wasm"), multiversion::multiversion(targets("x86_64+avx2")))]
    #[cfg_attr(target_family = "wasm", inline)]
    pub fn ease(times: &Times, traits: Traits, epoch: Time, now: Time, progress: &mut Column<f32>) {
        super::ease(times, traits, epoch, now, progress);
    }

    #[cfg_attr(not(target_family = "wasm"), multiversion::multiversion(targets("x86_64+avx2")))]
    pub fn interpolate<const WIDTH: usize>(block: &Block<WIDTH>, samples: &mut Samples) {
        super::interpolate(block, samples);
    }
}

/// The longest period or counted run in a lane or a batch: 18 days. [`since`] and [`from_nearest`]
/// are exact for up to 2^52 flicks since a start.
pub(crate) const LONGEST_SPAN: Time = Time(1 << 50);
/// Seven hours. Within this, `f32` finds the nearest start of a period to 2^22 flicks.
pub(super) const EPOCH: Time = Time(1 << 44);
/// The longest pass in a short lane. With that error on top, it is still an `i32`.
pub(super) const SHORT_LENGTH: Time = Time(3 * Time::SECOND.0);
/// The shortest period in a short lane, 24 ms, of which that error is a quarter.
pub(super) const SHORT_PERIOD: Time = Time(1 << 24);

/// For a lane that is not short, `progress` must have been measured.
#[inline(always)]
fn ease(times: &Times, traits: Traits, epoch: Time, now: Time, progress: &mut Column<f32>) {
    if traits.range == Range::Short {
        measure_short(times, traits.repeat, epoch, now, progress);
    }
    traits.ease.apply(progress);
}

#[inline(always)]
fn interpolate<const WIDTH: usize>(block: &Block<WIDTH>, samples: &mut Samples) {
    let Samples { progress, values, tags, .. } = samples;
    if WIDTH > 1 {
        // A copy for each component, so that the next loop need not tell them apart.
        for (copies, &eased) in values.as_chunks_mut().0.iter_mut().zip(&*progress) {
            *copies = [eased; WIDTH];
        }
    }
    let ends = block.from.as_flattened().iter().zip(block.to.as_flattened());
    for (at, (value, (&from, &to))) in values.iter_mut().zip(ends).enumerate() {
        *value = along(from, to, if WIDTH > 1 { *value } else { progress[at] });
    }
    *tags = block.tags;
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
    times: &Times,
    repeat: Repeat,
    epoch: Time,
    now: Time,
    progress: &mut Column<f32>,
) {
    let Times { lengths, extras: starts } = times;
    let since_epoch = now.0.wrapping_sub(epoch.0);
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
fn measure_long(
    times: &Times,
    traits: Traits,
    owners: &[Owner],
    spans: &[f64],
    now: Time,
    progress: &mut Column<f32>,
) {
    let Times { lengths, extras } = times;
    let mut elapsed = [0.0; ROWS];
    for (elapsed, owner) in elapsed.iter_mut().zip(owners) {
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
    match traits.repeat {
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
    if traits.range == Range::Counted {
        let at_end = f32::from(traits.repeat == Repeat::Loop);
        for ((progress, elapsed), &span) in progress.iter_mut().zip(elapsed).zip(spans) {
            *progress = if elapsed < span { *progress } else { at_end };
        }
    }
}

/// `now - start` as a double. Before AVX-512 there is no vector instruction for a plain cast.
#[inline(always)]
pub(crate) fn since(start: Time, now: Time) -> f64 {
    f64::from_bits(now.0.wrapping_sub(start.0) as u64 | INTEGERS.to_bits()) - INTEGERS
}

/// The exact distance of `elapsed` from the nearest multiple of `period`.
#[inline(always)]
pub(crate) fn from_nearest(elapsed: f64, period: f64) -> f64 {
    elapsed - ((elapsed / period + INTEGERS) - INTEGERS) * period
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ease::Ease;
    use crate::random::Random;
    use crate::store::Id;
    use crate::value::Kind;
    use crate::world::records::motion::{Motion, Timing};
    use crate::world::records::property::table::Table;
    use crate::world::records::property::{LaneTween, Lanes, Properties};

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
                let timing = Timing { repeat, count, ..Timing::once(Time(row as i64 % 3), length) };
                let (id, channels) =
                    (properties.add(crate::store::Id::NONE, kind, [0.0; 4]), kind.channels());
                let tween = LaneTween { chain: Id::new(0), kind, channels, ease, timing, from, to };
                properties.watch(id, Some(id.index() as u32));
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
                let Lanes { numbers, vec2s, vec3s, vec4s, .. } = &properties.lanes;
                let compared = compare(&properties, numbers, now)
                    + compare(&properties, vec2s, now)
                    + compare(&properties, vec3s, now)
                    + compare(&properties, vec4s, now);
                assert_eq!(compared, 3 * ROWS);
            }
        }
    }

    /// Returns how many rows it has compared.
    fn compare<const WIDTH: usize>(all: &Properties, table: &Table<WIDTH>, now: Time) -> usize {
        let (epoch, mut next, mut compared) = (all.lanes.epoch, 0, 0);
        while let Some((index, rows)) = table.next_watched(next) {
            let (mut best, mut baseline) = (Samples::default(), Samples::default());
            let Filled { block, traits, owners, spans, .. } = rows;
            best.take(rows, epoch, now);
            if traits.range != Range::Short {
                measure_long(&block.times, traits, owners, spans, now, &mut baseline.progress);
            }
            ease(&block.times, traits, epoch, now, &mut baseline.progress);
            interpolate(block, &mut baseline);
            for row in 0..best.len {
                let (tag, value) = best.get(row, WIDTH);
                let tween = all.lane_tween(Id::new(tag as usize)).unwrap();
                let alone = [tween.sample(now), Motion::from(tween).sample(tween.kind, now)];
                let bits = [value, baseline.get(row, WIDTH).1, alone[0], alone[1]]
                    .map(|raw| raw.map(f32::to_bits));
                let same = bits.iter().all(|raw| raw[..WIDTH] == bits[0][..WIDTH]);
                assert!(same, "{:?} {:?} at {now:?}", tween.ease, tween.timing);
            }
            (next, compared) = (index + 1, compared + best.len);
        }
        compared
    }
}
