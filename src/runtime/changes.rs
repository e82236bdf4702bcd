//! Reading values in bulk, straight from the lanes.

use std::fmt;
use std::iter::FusedIterator;
use std::marker::PhantomData;
use std::ops::Range;

use super::properties::read;
use super::{PropertyType, Runtime};
use crate::value::{Kind, four};
use crate::world::{Part, Samples};

impl Runtime {
    /// The watched properties of type `T` that are moving, or were written since they were last
    /// reported, each once and in no set order. This is the fast way to read values, and fastest
    /// with `for_each`.
    ///
    /// ```
    /// # use animscript::{Runtime, Script};
    /// # let fade = Script::compile("fade.anim", "tween alpha to 0")?.main()?;
    /// # let mut runtime = Runtime::new();
    /// let mut alphas = [1.0; 100];
    /// for index in 0..alphas.len() {
    ///     let sprite = runtime.add_actor();
    ///     let alpha = runtime.property::<f32>(sprite, "alpha")?;
    ///     runtime.watch(alpha, index)?;
    ///     runtime.start(&fade, sprite)?;
    /// }
    ///
    /// runtime.tick(0.25)?;
    /// runtime.changed::<f32>().for_each(|change| alphas[change.tag()] = change.value());
    /// assert_eq!(alphas, [0.75; 100]);
    /// # Ok::<(), animscript::Error>(())
    /// ```
    pub fn changed<T: PropertyType>(&mut self) -> Changes<'_, T> {
        let count = self.world.properties.lanes.lanes.len();
        Changes {
            runtime: self,
            lanes: 0..count,
            lanes_with_rows: count..0,
            next_lane: 0,
            block: 0,
            rows: 0..0,
            mix: 0,
            samples: Samples::default(),
            kind: PhantomData,
        }
    }

    /// The watched properties of type `T` that have a shake, a punch or an `additive` tween on
    /// them, each with the value beneath those offsets. A game that adds to such a property, as
    /// physics does to a position, must start from this value, or the offsets would pile up.
    ///
    /// ```
    /// # let script = animscript::Script::compile("a.anim", "prop x = 7; punch x by 3")?;
    /// # let mut runtime = animscript::Runtime::new();
    /// # let hero = runtime.add_actor();
    /// runtime.start(&script.main()?, hero)?;
    /// let x = runtime.property::<f32>(hero, "x")?;
    /// runtime.watch(x, 0)?;
    /// runtime.tick(0.05)?;
    /// assert!(runtime.get(x)? > 9.0);
    /// assert!(runtime.beneath_offsets::<f32>().map(|change| change.value()).eq([7.0]));
    /// # Ok::<(), animscript::Error>(())
    /// ```
    pub fn beneath_offsets<T: PropertyType>(&self) -> impl Iterator<Item = Change<T>> {
        let (view, properties) = (self.view(), &self.world.properties);
        properties.watched_mixes.iter().flatten().filter_map(move |&(id, kind)| {
            let has_offsets =
                kind == T::KIND && properties.mix(id).iter().any(|it| it.part != Part::Owner);
            has_offsets.then(|| Change {
                tag: properties[id].tag,
                value: T::from_stored(view.value(id), None),
            })
        })
    }
}

/// A watched property's new value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change<T> {
    tag: u32,
    value: T,
}

impl<T> Change<T> {
    /// What was given to [`Runtime::watch`].
    #[inline]
    pub fn tag(&self) -> usize {
        self.tag as usize
    }

    /// The value.
    #[inline]
    pub fn value(&self) -> T
    where
        T: Clone,
    {
        self.value.clone()
    }
}

/// The iterator of [`Runtime::changed`]. What it has not reached when it is dropped is reported
/// the next time.
#[must_use = "iterators do nothing unless they are consumed"]
pub struct Changes<'a, T> {
    runtime: &'a mut Runtime,
    /// The lanes that this turn goes over, and those of them that have had rows so far.
    lanes: Range<usize>,
    lanes_with_rows: Range<usize>,
    next_lane: usize,
    /// The block of the lane before that that is in `samples`, and its rows that are yet to be reported.
    block: usize,
    rows: Range<usize>,
    mix: usize,
    samples: Samples,
    kind: PhantomData<fn() -> T>,
}

impl<T: PropertyType> Changes<'_, T> {
    /// Samples the next block, and says whether there was one.
    ///
    /// It takes a block from each lane in turn. Rows are mostly in the order of their tags, so the
    /// game then goes through its objects once, and not once for each lane.
    #[inline]
    fn refill(&mut self) -> bool {
        let world = &self.runtime.world;
        let lanes = &world.properties.lanes;
        while !self.lanes.is_empty() {
            let has_rows = |&lane: &usize| {
                let lane = &lanes.lanes[lane];
                lane.reports(T::KIND) && self.block < lane.blocks_in_use()
            };
            if let Some(lane) = (self.next_lane..self.lanes.end).find(has_rows) {
                (self.next_lane, self.rows) =
                    (lane + 1, 0..lanes.lanes[lane].tags(self.block).len());
                self.lanes_with_rows = self.lanes_with_rows.start.min(lane)..lane + 1;
                lanes.sample(lane, self.block, world.clocks.game_now(), &mut self.samples);
                return true;
            }
            self.lanes = std::mem::replace(&mut self.lanes_with_rows, lanes.lanes.len()..0);
            (self.next_lane, self.block) = (self.lanes.start, self.block + 1);
        }
        false
    }

    /// The sampled rows that are yet to be reported.
    #[inline(always)]
    fn sampled(&self) -> impl Iterator<Item = Change<T>> {
        let tags = self.runtime.world.properties.lanes.lanes[self.next_lane - 1].tags(self.block);
        let tags = &tags[self.rows.start..];
        let column = |i: usize| &self.samples.0[i][self.rows.start..][..tags.len()];
        let columns = [column(0), column(1), column(2), column(3)];
        (0..tags.len()).map(move |row| {
            let raw = four(|i| if i < T::KIND.width() { columns[i][row] } else { 0.0 });
            Change { tag: tags[row], value: T::from_stored(raw, None) }
        })
    }

    /// The next property that was written, and is still.
    #[inline]
    fn next_written(&mut self) -> Option<Change<T>> {
        let properties = &mut self.runtime.world.properties;
        let (id, tag, raw) = properties.pop_change(T::KIND)?;
        let text = (T::KIND == Kind::Text).then(|| properties.text(id)).flatten();
        Some(Change { tag, value: T::from_stored(raw, text.map(|text| &**text)) })
    }

    /// The next property that moves outside the lanes.
    #[inline]
    fn next_mixed(&mut self) -> Option<Change<T>> {
        let mixes = self.runtime.world.properties.watched_mixes.get(self.mix..)?;
        let found = mixes
            .iter()
            .enumerate()
            .find_map(|(at, mix)| Some((at, mix.filter(|mix| mix.1 == T::KIND)?.0)));
        self.mix += found.map_or(mixes.len(), |(at, _)| at + 1);
        let (_, id) = found?;
        Some(Change {
            tag: self.runtime.world.properties[id].tag,
            value: read(self.runtime.view(), id),
        })
    }
}

impl<T: PropertyType> Iterator for Changes<'_, T> {
    type Item = Change<T>;

    #[inline]
    fn next(&mut self) -> Option<Change<T>> {
        if self.rows.is_empty() && !self.refill() {
            return self.next_mixed().or_else(|| self.next_written());
        }
        let change = self.sampled().next();
        self.rows.start += 1;
        change
    }

    #[inline]
    fn fold<B, F: FnMut(B, Change<T>) -> B>(mut self, mut result: B, mut step: F) -> B {
        while !self.rows.is_empty() || self.refill() {
            result = self.sampled().fold(result, &mut step);
            self.rows = 0..0;
        }
        result = std::iter::from_fn(|| self.next_mixed()).fold(result, &mut step);
        std::iter::from_fn(|| self.next_written()).fold(result, step)
    }
}

impl<T: PropertyType> FusedIterator for Changes<'_, T> {}

impl<T> fmt::Debug for Changes<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Changes").finish_non_exhaustive()
    }
}
