//! Which lane a plain tween goes into.

use super::block::{Range, Traits};
use super::kernel::{EPOCH, LONGEST_SPAN, SHORT_LENGTH, SHORT_PERIOD, Samples};
use super::stored::{LaneRow, Stored};
use super::table::Table;
use crate::ease::{Curve, Ease, Easing};
use crate::program::Repeat;
use crate::store::Shrink;
use crate::time::Time;
use crate::value::{Channels, Kind, Raw, four};
use crate::world::ids::{ChainId, PropertyId};
use crate::world::records::clock::Clocks;
use crate::world::records::motion::{Motion, Part, Shape, Stretch, Timing, Way, along};

/// A straight tween with a named ease on the game's clock.
#[derive(Clone, Copy)]
pub(crate) struct LaneTween {
    pub chain: ChainId,
    /// The property's kind.
    pub kind: Kind,
    pub channels: Channels,
    pub ease: Ease,
    pub timing: Timing,
    pub from: Raw,
    pub to: Raw,
}

impl LaneTween {
    /// The pattern names every field, so that a new one does not compile until it is said to be plain.
    #[inline]
    pub(super) fn of(motion: &Motion, kind: Kind) -> Option<Self> {
        let Motion {
            chain,
            clock,
            part: Part::Owner,
            channels,
            timing:
                timing @ Timing {
                    start: _,
                    length: _,
                    repeat: _,
                    count: _,
                    gap: Time::ZERO,
                    is_held: false,
                },
            easing: Easing { ease: Curve::Named(ease), then: None },
            round: false,
            shape: Shape::Way(Way::Direct(Stretch::Line { from, to })),
            shift,
        } = *motion
        else {
            return None;
        };
        (clock == Clocks::GAME && shift == [0.0; 4]).then_some(Self {
            chain,
            kind,
            channels,
            ease,
            timing,
            from,
            to,
        })
    }

    /// Whether the kernel would give this tween's values exactly, with no overflow to guard against.
    #[inline(always)]
    pub fn fits(&self) -> bool {
        let span = self.timing.span();
        let is_small =
            |raw: Raw| raw.iter().fold(true, |small, number| small & (number.abs() < 1e37));
        (Time(1)..=LONGEST_SPAN).contains(&span)
            && KINDS.contains(&self.kind)
            && is_small(self.from) & is_small(self.to)
    }

    #[inline(always)]
    pub(super) fn is_short(&self) -> bool {
        self.range(true) == Range::Short
    }

    /// `is_punctual` promises that the tween leaves its lane when it ends, before 32 bits of time
    /// run out.
    #[inline(always)]
    fn range(&self, is_punctual: bool) -> Range {
        let Timing { length, repeat, count, .. } = self.timing;
        match (repeat, count) {
            (Repeat::Once, _) if is_punctual && length <= SHORT_LENGTH => Range::Short,
            (Repeat::Once, _) => Range::Long,
            (_, Some(_)) => Range::Counted,
            _ if length <= SHORT_LENGTH && self.timing.period() >= SHORT_PERIOD => Range::Short,
            _ => Range::Long,
        }
    }

    /// For a tween that is in a lane, the value covers the channels that it does not own too.
    #[inline]
    pub fn sample(&self, now: Time) -> Raw {
        let eased = self.ease.sample(self.timing.progress(now));
        four(|i| along(self.from[i], self.to[i], eased))
    }
}

impl From<LaneTween> for Motion {
    fn from(LaneTween { chain, channels, ease, timing, from, to, .. }: LaneTween) -> Self {
        let line = Self::new(chain, Clocks::GAME, channels, timing, Shape::line(from, to));
        Self { easing: ease.into(), ..line }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Lanes {
    pub(super) numbers: Table<1>,
    pub(super) vec2s: Table<2>,
    pub(super) vec3s: Table<3>,
    pub(super) vec4s: Table<4>,
    colors: Table<4>,
    /// What endless tweens count their time from. It is moved up to stay within an [`EPOCH`].
    pub(super) epoch: Time,
}

/// The kinds that have a table.
const KINDS: [Kind; 5] = [Kind::Number, Kind::Vec2, Kind::Vec3, Kind::Vec4, Kind::Color];

/// Evaluates `$body` with the table of a kind, which has a type of its own for each width.
macro_rules! with_table {
    ($lanes:ident[$kind:expr], |$table:pat_param| $body:expr) => {
        match $kind {
            Kind::Number => match $lanes.numbers {
                $table => $body,
            },
            Kind::Vec2 => match $lanes.vec2s {
                $table => $body,
            },
            Kind::Vec3 => match $lanes.vec3s {
                $table => $body,
            },
            Kind::Vec4 => match $lanes.vec4s {
                $table => $body,
            },
            _ => match $lanes.colors {
                $table => $body,
            },
        }
    };
}

impl Lanes {
    #[inline(always)]
    pub(super) fn insert(
        &mut self,
        property: PropertyId,
        stored: &Stored,
        tween: LaneTween,
        is_punctual: bool,
    ) -> LaneRow {
        let LaneTween { chain, kind, channels, ease, mut timing, from, to } = tween;
        let range = tween.range(is_punctual);
        let traits = Traits { ease, repeat: timing.repeat, range, watched: stored.watched };
        if timing.count.is_none() && timing.start < self.epoch {
            timing = timing.rephased(self.epoch);
        }
        let ends = match kind {
            Kind::Number => (from, to),
            _ => (channels.select(from, stored.value), channels.select(to, stored.value)),
        };
        let (owners, times) = ((property, chain, stored.tag), (timing, self.epoch));
        let row = with_table!(self[kind], |ref mut table| table.push(traits, owners, times, ends));
        LaneRow { row, channels }
    }

    #[inline]
    pub(super) fn get(&self, kind: Kind, LaneRow { row, channels }: LaneRow) -> LaneTween {
        let (traits, owner, timing, [from, to]) =
            with_table!(self[kind], |ref table| table.get(row as usize));
        LaneTween { chain: owner.chain, kind, channels, ease: traits.ease, timing, from, to }
    }

    #[inline(always)]
    pub(super) fn chain_of(&self, kind: Kind, lane_row: LaneRow) -> ChainId {
        with_table!(self[kind], |ref table| table.chain_of(lane_row.row as usize))
    }

    /// Empties a row, as [`Table::remove`] does.
    #[inline(always)]
    pub(super) fn remove(&mut self, kind: Kind, lane_row: LaneRow, end: &mut Raw) -> PropertyId {
        match kind {
            Kind::Number => self.numbers.remove(lane_row.row as usize, end),
            _ => self.remove_wide(kind, lane_row.row as usize, end),
        }
    }

    #[inline(never)]
    fn remove_wide(&mut self, kind: Kind, row: usize, end: &mut Raw) -> PropertyId {
        with_table!(self[kind], |ref mut table| table.remove(row, end))
    }

    /// Samples the first watched block of a kind from `first` on, and returns which that is.
    #[cfg_attr(target_family = "wasm", inline)]
    pub fn sample_next(
        &self,
        kind: Kind,
        first: usize,
        now: Time,
        samples: &mut Samples,
    ) -> Option<usize> {
        with_table!(self[kind], |ref table| {
            let (index, block) = table.next_watched(first).filter(|_| KINDS.contains(&kind))?;
            table.prefetch(index + 1);
            samples.take(block, self.epoch, now);
            Some(index)
        })
    }

    #[inline]
    pub(super) fn keep_in_phase(&mut self, now: Time) {
        if now - self.epoch >= EPOCH {
            self.begin_epoch(now);
        }
    }

    #[cold]
    fn begin_epoch(&mut self, now: Time) {
        self.epoch = now;
        for kind in KINDS {
            with_table!(self[kind], |ref mut table| table.rephase(now));
        }
    }

    pub(super) fn blocks_in_use(&self) -> usize {
        KINDS.map(|kind| with_table!(self[kind], |ref table| table.blocks_in_use())).iter().sum()
    }
}

impl Shrink for Lanes {
    fn shrink(&mut self) {
        for kind in KINDS {
            with_table!(self[kind], |ref mut table| table.shrink());
        }
    }
}
