//! Taking a batch through the steps of its recipe.

use multiversion::multiversion;

use super::batch::{Batch, Rows, rows_in};
use super::recipe::{CurveStep, Recipe, ShapeStep};
use super::steps;
use crate::ease::Tuned;
use crate::time::Time;
use crate::value::Raw;
use crate::world::query::view::View;
use crate::world::records::clock::Clocks;
use crate::world::records::motion::Motion;
use crate::world::records::property::{Column, ROWS, Samples};

/// [`sample`], built for the best instruction set that the processor has.
#[multiversion(targets("x86_64+avx2"))]
pub(super) fn best(view: View<'_>, rows: Rows<'_>, samples: &mut Samples) {
    sample(view, rows, samples);
}

#[inline(always)]
pub(super) fn sample(view: View<'_>, mut rows: Rows<'_>, samples: &mut Samples) {
    let (recipe, len) = (rows.recipe, rows.len.min(ROWS));
    let now = view.world.clocks.now(Clocks::shared(recipe.is_realtime));
    let (mut elapsed, mut shares, mut values) = ([0.0; ROWS], [0.0; ROWS], [[0.0; ROWS]; 4]);
    let values = &mut values[..recipe.kind.width()];
    // A bit for each row that is read as `get` reads it.
    let mut unbatched = u64::MAX >> (ROWS - len);
    if recipe.shape != ShapeStep::Unbatched
        && steps::measure_elapsed(rows.batch, len, now, &mut elapsed)
    {
        unbatched = 0;
        steps::measure_progress(rows.batch, len, recipe.passes, &elapsed, &mut shares);
        if recipe.is_leg {
            unbatched = follow_segments(&mut rows, &shares);
            steps::enter_legs(rows.batch, len, &mut shares);
        }
        match recipe.curve {
            CurveStep::Named(ease) => ease.apply(&mut shares),
            CurveStep::Tuned(ease) => {
                let [size, turns, lag, _] = &rows.batch.curve;
                Tuned::apply(ease, &mut shares, |row| [size[row], turns[row], lag[row]]);
            }
            CurveStep::Bezier => steps::ease_by_bezier(rows.batch, len, &mut shares),
            CurveStep::AnyNamed => steps::ease_by_name(rows.batch, &mut shares[..len]),
            CurveStep::Other => ease_row_by_row(view, rows.batch, &mut shares[..len]),
        }
        if recipe.shape == ShapeStep::Path {
            unbatched = follow_segments(&mut rows, &shares);
        }
        match recipe.shape {
            ShapeStep::Other => shape_row_by_row(view, recipe, rows.batch, &shares[..len], values),
            shape => steps::follow_shape((rows.batch, len), shape, (&elapsed, &shares), values),
        }
        steps::combine(rows.batch, len, recipe, values);
    }
    read_unbatched(view, rows.batch, unbatched, values);
    samples.interleave(values, &rows.batch.tags, len);
}

/// Moves the rows that have left their segment to the one that they are on now. Returns those that are
/// at an end of their way or past it, and so on none.
#[inline(always)]
fn follow_segments(rows: &mut Rows<'_>, shares: &Column<f32>) -> u64 {
    let [strays, outside] = steps::find_strays(rows.batch, rows.len, shares);
    if strays & !outside != 0 {
        rows.enter_segments(strays & !outside, shares);
    }
    outside
}

/// A row's motion, and what its clock reads.
fn motion_of<'a>(view: View<'a>, batch: &Batch, row: usize) -> (&'a Motion, Time) {
    let motion = &view.world.properties.mixes[batch.originals[row].mix][0];
    (motion, view.world.clocks.now(motion.clock))
}

#[inline(never)]
fn ease_row_by_row(view: View<'_>, batch: &Batch, shares: &mut [f32]) {
    for (row, share) in shares.iter_mut().enumerate() {
        let (motion, now) = motion_of(view, batch, row);
        *share = motion.eased(now);
    }
}

#[inline(never)]
fn shape_row_by_row(
    view: View<'_>,
    recipe: Recipe,
    batch: &Batch,
    eased: &[f32],
    values: &mut [Column<f32>],
) {
    for (row, &eased) in eased.iter().enumerate() {
        let (motion, now) = motion_of(view, batch, row);
        let elapsed = (now - motion.timing.start).max(Time::ZERO);
        write(values, row, motion.shape.sample(recipe.kind, eased, elapsed));
    }
}

#[inline(never)]
fn read_unbatched(view: View<'_>, batch: &Batch, rows: u64, values: &mut [Column<f32>]) {
    rows_in(rows)
        .for_each(|row| write(values, row, view.shown_value(batch.originals[row].property)));
}

fn write(values: &mut [Column<f32>], row: usize, value: Raw) {
    values.iter_mut().zip(value).for_each(|(column, number)| column[row] = number);
}
