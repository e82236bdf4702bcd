//! What the compiler can tell about a value without knowing it.

use smallvec::{SmallVec, smallvec};

use crate::program::{Name, Program};
use crate::value::{Kind, Value};

/// More actors than this at one place are not followed. They get the property when it is used.
const MAX_ACTORS: usize = 256;

/// The script's own actor is 0, and the declared actors and groups follow it.
pub(super) type ActorIndex = u32;

/// A set of actors, in order.
#[derive(Clone, Default)]
pub(super) struct Actors(SmallVec<[ActorIndex; 4]>);

impl Actors {
    pub fn own() -> Self {
        Self(smallvec![0])
    }

    pub fn declared(program: &Program, name: Name) -> Self {
        Self(program.cast.get_index_of(&name).map(|index| index as u32 + 1).into_iter().collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = ActorIndex> + Clone {
        self.0.iter().copied()
    }

    /// Says whether any of them is new.
    pub fn add(&mut self, others: &Self) -> bool {
        let before = self.0.len();
        for actor in others.iter() {
            if let Err(position) = self.0.binary_search(&actor)
                && self.0.len() < MAX_ACTORS
            {
                self.0.insert(position, actor);
            }
        }
        self.0.len() > before
    }
}

/// The widest kind that a value is seen to have, and the actors that it may be. For a list, these
/// describe its items.
#[derive(Clone, Default)]
pub(super) struct Shape {
    pub kind: Option<Kind>,
    pub actors: Actors,
    pub is_list: bool,
}

impl Shape {
    pub fn of(value: &Value) -> Self {
        match value {
            Value::List(items) => Self::list(items.iter().map(Self::of)),
            Value::Range(..) => Self::list([Some(Kind::Number).into()]),
            _ => Kind::of(value).into(),
        }
    }

    pub fn list(items: impl IntoIterator<Item = Self>) -> Self {
        let mut list = Self { is_list: true, ..Self::default() };
        for item in items {
            list.add(&item);
        }
        list
    }

    /// The shape of one item, or of one component.
    pub fn item(self) -> Self {
        let kind = self.kind.map(|kind| if self.is_list { kind } else { Kind::Number });
        Self { kind, actors: self.actors, is_list: false }
    }

    /// Widens this to cover `other` too, and says whether that changed it.
    pub fn add(&mut self, other: &Self) -> bool {
        let before = (self.kind, self.is_list);
        (self.kind, self.is_list) = (wider(self.kind, other.kind), self.is_list || other.is_list);
        self.actors.add(&other.actors) || before != (self.kind, self.is_list)
    }
}

impl From<Option<Kind>> for Shape {
    fn from(kind: Option<Kind>) -> Self {
        Self { kind, ..Self::default() }
    }
}

impl From<Actors> for Shape {
    fn from(actors: Actors) -> Self {
        Self { actors, ..Self::default() }
    }
}

/// Where neither kind can stand in for the other, the first is kept.
pub(super) fn wider(first: Option<Kind>, second: Option<Kind>) -> Option<Kind> {
    match (first, second) {
        (Some(first), Some(second)) if first.can_move() && second.can_move() => {
            Some(first.max(second))
        }
        _ => first.or(second),
    }
}
