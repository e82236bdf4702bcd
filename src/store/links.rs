//! A many-to-many relation.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::arena::{Arena, Id};
use super::growth::Shrink;
use super::ring::{Linked, Neighbours, Ring};

/// Which members are subscribed to which topics. Both sides iterate in order of insertion, so
/// the hash maps inside never decide the order of anything.
#[derive(Clone)]
pub(crate) struct Links<Topic, Member> {
    pairs: FxHashMap<(Topic, Member), Entries<Topic, Member>>,
    members: Lists<Topic, Member>,
    topics: Lists<Member, Topic>,
}

/// Where a pair is in the list of its topic's members, and in that of its member's topics.
type Entries<Topic, Member> = (Id<Entry<Member>>, Id<Entry<Topic>>);

impl<Topic: Copy + Eq + Hash, Member: Copy + Eq + Hash> Links<Topic, Member> {
    /// Links the two, unless they are linked already.
    pub fn insert(&mut self, topic: Topic, member: Member) {
        self.pairs
            .entry((topic, member))
            .or_insert_with(|| (self.members.push(topic, member), self.topics.push(member, topic)));
    }

    pub fn remove(&mut self, topic: Topic, member: Member) {
        if let Some((in_members, in_topics)) = self.pairs.remove(&(topic, member)) {
            self.members.remove(topic, in_members);
            self.topics.remove(member, in_topics);
        }
    }

    /// Unlinks `member` from its first topic, and returns that.
    pub fn pop_topic(&mut self, member: Member) -> Option<Topic> {
        let topic = self.topics(member).next()?;
        self.remove(topic, member);
        Some(topic)
    }

    /// Unlinks `topic` from its first member, and returns that.
    pub fn pop_member(&mut self, topic: Topic) -> Option<Member> {
        let member = self.members(topic).next()?;
        self.remove(topic, member);
        Some(member)
    }

    pub fn forget(&mut self, member: Member) {
        while self.pop_topic(member).is_some() {}
    }

    pub fn members(&self, topic: Topic) -> impl Iterator<Item = Member> {
        self.members.iter(topic)
    }

    pub fn topics(&self, member: Member) -> impl Iterator<Item = Topic> {
        self.topics.iter(member)
    }

    /// Those that have a member, in no set order.
    pub fn all_topics(&self) -> impl Iterator<Item = Topic> {
        self.members.heads.keys().copied()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.pairs.is_empty()
    }

    pub fn len(&self) -> usize {
        self.pairs.len()
    }
}

impl<Topic: Eq + Hash, Member: Eq + Hash> Shrink for Links<Topic, Member> {
    fn shrink(&mut self) {
        self.pairs.shrink();
        self.members.heads.shrink();
        self.members.entries.shrink();
        self.topics.heads.shrink();
        self.topics.entries.shrink();
    }
}

impl<Topic, Member> Default for Links<Topic, Member> {
    fn default() -> Self {
        Self { pairs: FxHashMap::default(), members: Lists::default(), topics: Lists::default() }
    }
}

/// One direction of the relation: a list of values for each key.
#[derive(Clone)]
struct Lists<K, V> {
    heads: FxHashMap<K, Ring<Entry<V>>>,
    entries: Arena<Entry<V>>,
}

#[derive(Clone)]
struct Entry<V> {
    value: V,
    neighbours: Neighbours<Entry<V>>,
}

impl<K: Copy + Eq + Hash, V: Copy> Lists<K, V> {
    fn push(&mut self, key: K, value: V) -> Id<Entry<V>> {
        let id = self.entries.insert_with(|id| Entry { value, neighbours: Neighbours::alone(id) });
        let head = self.heads.entry(key).or_default();
        *head = head.push_back(&mut self.entries, id);
        id
    }

    fn remove(&mut self, key: K, id: Id<Entry<V>>) {
        if let Some(head) = self.heads.get_mut(&key) {
            *head = head.remove(&mut self.entries, id);
            if head.is_empty() {
                self.heads.remove(&key);
            }
        }
        self.entries.remove(id);
    }

    fn iter(&self, key: K) -> impl Iterator<Item = V> {
        let head = self.heads.get(&key).copied().unwrap_or_default();
        head.iter(&self.entries).map(|id| self.entries[id].value)
    }
}

impl<K, V> Default for Lists<K, V> {
    fn default() -> Self {
        Self { heads: FxHashMap::default(), entries: Arena::default() }
    }
}

impl<V> Linked<Self> for Entry<V> {
    fn neighbours(&self) -> &Neighbours<Self> {
        &self.neighbours
    }

    fn neighbours_mut(&mut self) -> &mut Neighbours<Self> {
        &mut self.neighbours
    }
}
