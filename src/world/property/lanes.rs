//! Which lane a plain tween goes into.

use super::kernel::{EPOCH, SHORT_LENGTH, SHORT_PERIOD, Samples};
use super::lane::{LENGTH_BITS, Lane, Owner, ROWS, Range, Traits};
use super::{PropertyId, Stored};
use crate::ease::Ease;
use crate::program::Repeat;
use crate::store::make_room;
use crate::time::Time;
use crate::value::{Channels, Kind, Raw, four};
use crate::world::chain::ChainId;
use crate::world::clock::Clocks;
use crate::world::motion::{Motion, Part, Shape, Timing, along};

/// The longest period or counted run in a lane: 18 days. The kernel is exact for up to 2^52 flicks
/// since a start.
const HORIZON: Time = Time(1 << 50);

/// A straight tween with a named ease on the game's clock.
#[derive(Clone, Copy)]
pub(crate) struct LaneTween {
    pub chain: ChainId,
    /// Its property's.
    pub kind: Kind,
    pub channels: Channels,
    pub ease: Ease,
    pub timing: Timing,
    pub from: Raw,
    pub to: Raw,
}

impl LaneTween {
    pub(super) fn of(motion: &Motion, kind: Kind) -> Option<Self> {
        let Motion { chain, channels, timing, shape: Shape::Line { from, to }, .. } = *motion
        else {
            return None;
        };
        let plain = motion.part == Part::Owner && !motion.round && motion.shift == [0.0; 4];
        let ease = motion.easing.as_named().filter(|_| plain && motion.clock == Clocks::GAME)?;
        Some(Self { chain, kind, channels, ease, timing, from, to })
    }

    /// Whether the kernel would give this tween's values exactly, with no overflow to guard against.
    #[inline(always)]
    pub(super) fn fits(&self) -> bool {
        let span = self.timing.span();
        let is_small =
            |raw: Raw| raw.iter().fold(true, |small, number| small & (number.abs() < 1e37));
        (Time(1)..=HORIZON).contains(&span)
            && self.kind <= Kind::Color
            && is_small(self.from) & is_small(self.to)
    }

    /// `is_punctual` promises that it leaves its lane when it ends, before 32 bits of time run out.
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

    /// Once it is in a lane, this covers the channels that it does not own too.
    #[inline]
    pub fn sample(&self, now: Time) -> Raw {
        let eased = self.ease.sample(self.timing.progress(now));
        four(|i| along(self.from[i], self.to[i], eased))
    }
}

impl From<LaneTween> for Motion {
    fn from(LaneTween { chain, channels, ease, timing, from, to, .. }: LaneTween) -> Self {
        let line = Self::new(chain, Clocks::GAME, channels, timing, Shape::Line { from, to });
        Self { easing: ease.into(), ..line }
    }
}

#[derive(Clone, Copy)]
#[repr(Rust, packed)]
pub(super) struct Seat {
    lane: u16,
    row: u32,
}

impl Traits {
    /// A small number that no other traits have.
    #[inline(always)]
    fn code(self) -> usize {
        let manner =
            (self.repeat as usize * 3 + self.range as usize) * 2 + usize::from(self.watched);
        (self.kind as usize * 18 + manner) * Ease::ALL.len() + self.ease as usize
    }
}

#[derive(Clone, Default)]
pub(crate) struct Lanes {
    pub lanes: Vec<Lane>,
    /// One more than the index of the lane with each [`Traits::code`], or 0.
    directory: Vec<u16>,
    /// What endless tweens count their time from. It is moved up to stay within an [`EPOCH`].
    pub(super) epoch: Time,
}

impl Lanes {
    #[inline(always)]
    pub(super) fn insert(
        &mut self,
        property: PropertyId,
        stored: &Stored,
        tween: LaneTween,
        is_punctual: bool,
    ) -> Seat {
        let LaneTween { chain, kind, channels, ease, mut timing, from, to } = tween;
        let range = tween.range(is_punctual);
        let traits = Traits { kind, ease, repeat: timing.repeat, range, watched: stored.watched };
        let index = match self.directory.get(traits.code()) {
            Some(&entry) if entry > 0 => entry - 1,
            _ => self.open(traits),
        };
        if timing.count.is_none() && timing.start < self.epoch {
            timing = timing.rephased(self.epoch);
        }
        let lane = &mut self.lanes[usize::from(index)];
        let ends = match kind {
            Kind::Number => (from, to),
            _ => (channels.select(from, stored.value), channels.select(to, stored.value)),
        };
        if range == Range::Counted {
            make_room(&mut lane.spans, 1);
            lane.spans.push(timing.span().0 as f64);
        }
        let owner = Owner { start: timing.start, property, chain, channels };
        let row = lane.push(kind, (owner, stored.tag), pack(timing, range, self.epoch), ends);
        Seat { lane: index, row: row as u32 }
    }

    #[cold]
    fn open(&mut self, traits: Traits) -> u16 {
        self.lanes.push(Lane::new(traits));
        self.directory.resize(self.directory.len().max(traits.code() + 1), 0);
        self.directory[traits.code()] = self.lanes.len() as u16;
        self.lanes.len() as u16 - 1
    }

    #[inline]
    pub(super) fn get(&self, seat: Seat) -> LaneTween {
        let (lane, row) = (&self.lanes[usize::from(seat.lane)], seat.row as usize);
        let (Owner { chain, channels, .. }, (from, to)) = (lane.owners[row], lane.ends(row));
        let Traits { kind, ease, .. } = lane.traits;
        LaneTween { chain, kind, channels, ease, timing: lane.timing(row), from, to }
    }

    /// Empties a seat, as [`Lane::remove`] does.
    #[inline(always)]
    pub(super) fn remove(&mut self, seat: Seat, end: &mut Raw) -> Option<PropertyId> {
        self.lanes[usize::from(seat.lane)].remove(seat.row as usize, end)
    }

    /// Samples a block that is in use.
    #[inline]
    pub fn sample(&self, lane: usize, block: usize, now: Time, samples: &mut Samples) {
        self.lanes[lane].sample(block, self.epoch, now, samples);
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
        for lane in &mut self.lanes {
            for row in 0..lane.owners.len() {
                let timing = lane.timing(row).rephased(now);
                lane.owners[row].start = timing.start;
                lane.blocks[row / ROWS].extras[row % ROWS] = pack(timing, lane.traits.range, now).1;
            }
        }
    }

    pub(super) fn len(&self) -> usize {
        self.lanes.iter().map(|lane| lane.owners.len()).sum()
    }
}

/// A row's entries in a block's `lengths` and `extras`.
#[inline(always)]
fn pack(timing: Timing, range: Range, epoch: Time) -> (i32, i32) {
    let extra = match (range, timing.repeat) {
        (Range::Short, Repeat::Once) => timing.start.0,
        (Range::Short, _) => {
            let period = timing.period().0;
            ((timing.start - epoch).0 + period / 2).rem_euclid(period) - period / 2
        }
        _ => timing.length.0 >> LENGTH_BITS,
    };
    (timing.length.0 as i32 & i32::MAX, extra as i32)
}
