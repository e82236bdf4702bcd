//! Tweens and springs in sequence and in parallel.

use super::parts::{Count, Feel, Movement, Passes};
use crate::handle::Actor;

/// [`Tween`](crate::Tween)s, [`Spring`](crate::Spring)s and waits, in sequence and in parallel, for
/// [`Runtime::animate`](crate::Runtime::animate). They may move any number of actors.
///
/// ```
/// use animscript::{Animation, Runtime};
///
/// let mut runtime = Runtime::new();
/// let coins = [(); 3].map(|()| runtime.add_actor());
/// let heights = coins.map(|coin| runtime.property::<f32>(coin, "height").unwrap());
///
/// let hops = heights.map(|height| height.to(8.0, 1.0).then(height.to(0.0, 1.0)));
/// runtime.animate(Animation::stagger(0.5, hops))?;
/// runtime.tick(1.25)?;
/// assert_eq!(heights.map(|height| runtime.get(height).unwrap()), [6.0, 6.0, 2.0]);
/// # Ok::<(), animscript::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing moves until this is given to `Runtime::animate`"]
pub struct Animation {
    pub(super) node: Node,
    pub(super) actor: Option<Actor>,
    /// Whether this or any part of it has asked for real time.
    pub(super) realtime: bool,
    /// How many groups and loops lie inside one another here.
    depth: u8,
}

#[derive(Clone, Debug)]
pub(super) enum Node {
    Tween(Movement, Passes),
    Spring(Movement, Feel),
    Wait(f64),
    Group(Order, Vec<Animation>),
    Loop(Count, Box<Animation>),
    /// Stands for what was nested too deep, so that nothing that walks the rest can run out of stack.
    TooDeep,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    Sequence,
    Parallel,
}

impl Animation {
    /// Each level takes up to two of the brackets that a script may nest.
    pub(super) const MAX_DEPTH: u8 = 24;

    /// Runs each part when the one before it has ended.
    pub fn sequence(parts: impl IntoIterator<Item: Into<Self>>) -> Self {
        Self::group(Order::Sequence, parts.into_iter().map(Into::into).collect())
    }

    /// Runs all the parts at once, and ends when the last of them has.
    pub fn parallel(parts: impl IntoIterator<Item: Into<Self>>) -> Self {
        Self::group(Order::Parallel, parts.into_iter().map(Into::into).collect())
    }

    /// Like [`parallel`](Self::parallel), with each part [delayed](Self::delay) by `seconds` more
    /// than the one before.
    pub fn stagger(seconds: f64, parts: impl IntoIterator<Item: Into<Self>>) -> Self {
        let delayed = |(part, index): (Self, u32)| part.delay(f64::from(index) * seconds);
        Self::parallel(parts.into_iter().map(Into::into).zip(0..).map(delayed))
    }

    /// Lets time pass.
    pub fn wait(seconds: f64) -> Self {
        Self::leaf(Node::Wait(seconds))
    }

    /// Runs `next` after all of this.
    #[inline(always)]
    pub fn then(self, next: impl Into<Self>) -> Self {
        self.join(Order::Sequence, next.into())
    }

    /// Runs `other` beside all of this. To run it beside the last step alone, write
    /// `a.then(b.and(other))`.
    #[inline(always)]
    pub fn and(self, other: impl Into<Self>) -> Self {
        self.join(Order::Parallel, other.into())
    }

    /// Starts later, by adding to the delays of the tweens and springs that come first.
    pub fn delay(mut self, seconds: f64) -> Self {
        self.postpone(seconds);
        self
    }

    /// Runs all of this `count` times. Each pass starts from the values that the last one has left.
    pub fn loops(self, count: u32) -> Self {
        self.repeat(Count::Times(count))
    }

    /// Like [`loops`](Self::loops), until it is stopped.
    pub fn endless(self) -> Self {
        self.repeat(Count::Endless)
    }

    /// Says whose properties the names in this mean. On a whole animation, it also says whom the
    /// playback belongs to, which is otherwise the first actor that comes up.
    #[inline]
    pub fn on(self, actor: Actor) -> Self {
        match self.actor {
            None => Self { actor: Some(actor), ..self },
            Some(_) => Self::sequence([self]).on(actor),
        }
    }

    /// Has the whole playback ignore the time scale, whichever part of it asks for that.
    #[inline]
    pub fn realtime(self) -> Self {
        Self { realtime: true, ..self }
    }

    #[inline]
    pub(super) fn leaf(node: Node) -> Self {
        Self { node, actor: None, realtime: false, depth: 0 }
    }

    #[inline(always)]
    fn around(node: Node, inner_depth: u8, realtime: bool) -> Self {
        match inner_depth < Self::MAX_DEPTH {
            true => Self { node, actor: None, realtime, depth: inner_depth + 1 },
            false => Self::leaf(Node::TooDeep),
        }
    }

    #[inline]
    fn group(order: Order, parts: Vec<Self>) -> Self {
        let depth = parts.iter().map(|part| part.depth).max().unwrap_or(0);
        let realtime = parts.iter().any(|part| part.realtime);
        Self::around(Node::Group(order, parts), depth, realtime)
    }

    fn repeat(self, count: Count) -> Self {
        let Self { depth, realtime, .. } = self;
        Self::around(Node::Loop(count, Box::new(self)), depth, realtime)
    }

    /// A row of `then`s, or of `and`s, makes one group.
    #[inline(always)]
    fn join(mut self, order: Order, other: Self) -> Self {
        match &mut self.node {
            Node::Group(own, parts) if *own == order && self.actor.is_none() => {
                let (depth, realtime) = (other.depth, other.realtime);
                parts.push(other);
                Self::around(self.node, depth.max(self.depth - 1), realtime || self.realtime)
            }
            _ => {
                let (depth, realtime) =
                    (self.depth.max(other.depth), self.realtime || other.realtime);
                Self::around(Node::Group(order, vec![self, other]), depth, realtime)
            }
        }
    }

    fn postpone(&mut self, seconds: f64) {
        // A negative time is kept as it is, to be refused at the start.
        let later =
            |time: f64| if time.min(seconds) < 0.0 { time.min(seconds) } else { time + seconds };
        match &mut self.node {
            Node::Tween(movement, _) | Node::Spring(movement, _) => {
                movement.delay = Some(later(movement.delay.unwrap_or(0.0)));
            }
            Node::Wait(time) => *time = later(*time),
            Node::Group(order, parts) if !parts.is_empty() => {
                let first = if *order == Order::Sequence { 1 } else { parts.len() };
                for part in &mut parts[..first] {
                    part.postpone(seconds);
                    self.depth = self.depth.max(part.depth + 1);
                }
            }
            Node::Group(..) | Node::Loop(..) | Node::TooDeep => {
                let whole = std::mem::replace(self, Self::wait(0.0));
                *self = Self::wait(seconds).then(whole);
            }
        }
    }
}

/// Gives a builder of one movement the ways in which an [`Animation`] combines.
macro_rules! combines_as_animation {
    ($builder:ident) => {
        impl<T> $builder<T> {
            /// Runs `next` after this.
            #[inline]
            pub fn then(self, next: impl Into<Animation>) -> Animation {
                Animation::from(self).then(next)
            }

            /// Runs `other` beside this.
            #[inline]
            pub fn and(self, other: impl Into<Animation>) -> Animation {
                Animation::from(self).and(other)
            }

            /// See [`Animation::on`].
            #[inline]
            pub fn on(self, actor: $crate::Actor) -> Animation {
                Animation::from(self).on(actor)
            }

            /// See [`Animation::realtime`].
            #[inline]
            pub fn realtime(self) -> Animation {
                Animation::from(self).realtime()
            }
        }
    };
}

pub(super) use combines_as_animation;
