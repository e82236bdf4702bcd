//! What can be typed at the cursor.

mod offer;

use std::ops::Range;

use super::bundle::Bundle;
use super::cursor::{Cursor, Head};
use super::names::{Index, Kind};
use super::token::Class;
use super::vocabulary::{
    self, COLOR_SPACES, CONSTANTS, CURVES, FUNCTIONS, MODIFIERS, MOMENTS, PROGRESS, RHAI, SEQUELS,
    STATEMENTS, Slot, WAITS,
};
pub use offer::Completion;
use offer::{Offer, Owner};

const DECLARATIONS: [&str; 6] = ["anim", "prop", "clip", "curve", "actor", "import"];
/// Of each pair, a statement can have just one.
const RIVALS: [[&str; 2]; 3] = [["to", "by"], ["over", "speed"], ["loop", "pingpong"]];

/// What fits at a place.
#[derive(Default)]
pub struct Completions {
    /// What a choice replaces: the part of a word that is before the cursor.
    pub range: Range<usize>,
    /// The likeliest come first.
    pub items: Vec<Completion>,
    /// Whether the cursor is inside a text.
    pub is_quoted: bool,
    /// In the path of an `import`, the folders that are written before `range`. What is in them is
    /// for the caller to list.
    pub folder: Option<String>,
}

/// What fits at `offset`. Nothing is compiled for it.
pub fn complete(bundle: &Bundle, offset: usize) -> Completions {
    let (index, text) = (Index::of(bundle), bundle.script().text());
    let cursor = Cursor::at(text, &index.own().rhai, offset);
    let (start, is_quoted) = match cursor.token {
        None => (offset, false),
        Some(token) if token.class == Class::Word => (token.start, false),
        Some(token) if token.class == Class::Text => (token.start + 1, true),
        Some(_) => return Completions::default(),
    };
    let (head, typed) = (&cursor.head, &text[start..offset]);
    let mut offer = Offer::new(&index, offset, is_quoted);
    let mut range = start..offset;
    if cursor.rhai.is_some() {
        let before_dot = typed.rsplit_once('.').map(|(before, _)| before);
        range.start += before_dot.map_or(0, |before| before.len() + 1);
        in_rhai(&mut offer, &cursor, before_dot, is_quoted);
    } else if is_quoted && head.slot == Slot::Path {
        let folder = &typed[..typed.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
        range.start += folder.len();
        return Completions {
            range,
            items: Vec::new(),
            is_quoted,
            folder: Some(folder.to_owned()),
        };
    } else if !head.may_be_over {
        fill(&mut offer, &cursor, head);
    } else {
        fill(&mut offer, &cursor, &cursor.fresh_head());
        if head.slot == Slot::Modifier && cursor.block() != Some("base") {
            modifiers(&mut offer, &cursor, head);
        }
    }
    Completions { range, items: offer.finish(), is_quoted, folder: None }
}

fn fill(offer: &mut Offer, cursor: &Cursor, head: &Head) {
    let named = |kind| match (head.follows("."), head.path.last()) {
        (true, Some(prefix)) => (kind, offer.owner(prefix), true),
        _ => (kind, Some(current_actor(offer, cursor)), false),
    };
    let (kind, owner, has_prefix) = match head.slot {
        Slot::Clip => named(Kind::Clip),
        Slot::Anim => named(Kind::Anim),
        Slot::Signal => named(Kind::Signal),
        Slot::Event => named(Kind::Event),
        _ if offer.is_quoted => return,
        Slot::Property | Slot::Value | Slot::Count | Slot::Actor if head.follows(".") => {
            return offer.members(&head.path);
        }
        _ => return unprefixed(offer, cursor, head),
    };
    offer.owned(kind, owner.unwrap_or(Owner::Any));
    if !has_prefix && !offer.is_quoted {
        offer.actors();
        if head.keyword() == "base" && cursor.block() != Some("base") {
            offer.keyword("none", "Ends the rules, so that nothing loops.");
        }
    }
}

fn unprefixed(offer: &mut Offer, cursor: &Cursor, head: &Head) {
    let owner = current_actor(offer, cursor);
    match head.slot {
        Slot::Statement if head.follows("else") => offer.some_of(STATEMENTS, |word| word == "if"),
        Slot::Statement => statements(offer, cursor, head.statement.is_some()),
        Slot::Modifier if head.is_prefix() => statements(offer, cursor, true),
        Slot::Modifier if head.brackets.is_empty() => modifiers(offer, cursor, head),
        Slot::Property => {
            offer.owned(Kind::Property, owner);
            offer.locals(|local| local.actor.is_some() || head.keyword() == "set");
            offer.actors();
        }
        Slot::Value | Slot::Count => {
            if head.slot == Slot::Count && !head.modifiers.is_empty() {
                modifiers(offer, cursor, head);
            }
            values(offer, head, owner);
        }
        Slot::Ease => {
            offer.eases();
            offer.words(CURVES, Kind::Function);
        }
        Slot::Actor => {
            offer.actors();
            offer.locals(|_| true);
        }
        Slot::Exclusion => offer.owned(Kind::Slot, Owner::Any),
        Slot::Moment => {
            let has_passes = matches!(head.keyword(), "tween" | "play" | "loop" | "for");
            offer.some_of(MOMENTS, |word| word != "loop" || has_passes);
        }
        Slot::ColorSpace => offer.words(COLOR_SPACES, Kind::Keyword),
        _ => {}
    }
}

/// The actor that a name without a prefix belongs to.
fn current_actor<'i>(offer: &Offer<'i>, cursor: &Cursor) -> Owner<'i> {
    let decides = |block: &&Head| matches!(block.keyword(), "with" | "actor" | "anim");
    match cursor.blocks.iter().rfind(decides) {
        Some(anim) if anim.keyword() == "anim" => Owner::Any,
        Some(block) => block.path.first().and_then(|it| offer.owner(it)).unwrap_or(Owner::Any),
        None => Owner::Own,
    }
}

fn statements(offer: &mut Offer, cursor: &Cursor, has_prefix: bool) {
    let in_loop = cursor.blocks.iter().any(|block| matches!(block.keyword(), "loop" | "for"));
    offer.some_of(STATEMENTS, |word| match (cursor.block(), word) {
        (Some("clip"), _) => word == "mark",
        (Some("actor"), _) => matches!(word, "prop" | "clip" | "import"),
        (Some("states"), _) => matches!(word, "if" | "default" | "when"),
        (_, "mark" | "default") => false,
        (_, "break") => in_loop,
        (block, "weight") => block == Some("choose") && !has_prefix,
        (block, "let") => !matches!(block, Some("parallel" | "race" | "choose")) && !has_prefix,
        (block, _) => !DECLARATIONS.contains(&word) || block.is_none() && !has_prefix,
    });
}

fn modifiers(offer: &mut Offer, cursor: &Cursor, head: &Head) {
    let Some(statement) = head.statement else { return };
    let (keyword, has) = (head.keyword(), |word| head.modifiers.contains(&word));
    if keyword == "for" && !has("in") {
        return offer.keyword("in", "The list, range or group to go through.");
    }
    if !head.is_closed {
        let is_out =
            |word| RIVALS.iter().any(|pair| pair.contains(&word) && pair.iter().any(|it| has(it)));
        let fitting = statement.modifiers().filter(|it| !has(it.name()) && !is_out(it.name()));
        offer.words(fitting, Kind::Keyword);
        if cursor.block() == Some("states") {
            offer.some_of(MODIFIERS, |word| word == "final" && !has(word));
        }
        if keyword == "mark" && !head.may_be_over {
            offer.keyword("at", "The time in the clip, in seconds.");
        }
    }
    let takes_else = (keyword == "if" && head.is_closed && cursor.block() != Some("states")
        || has("timeout"))
        && !has("else");
    let awaits_block = statement.usage.contains('{') && !head.is_closed;
    let is_declaration = DECLARATIONS[1..].contains(&keyword) || keyword == "mark";
    let takes_hook = !awaits_block && !is_declaration && cursor.block() != Some("base");
    offer.some_of(SEQUELS, |word| if word == "else" { takes_else } else { takes_hook });
}

fn values<'i>(offer: &mut Offer<'i>, head: &Head, owner: Owner<'i>) {
    if head.follows("wait") {
        offer.words(WAITS, Kind::Keyword);
    }
    if let Some(bracket) = head.brackets.last().filter(|_| head.follows("(") || head.follows(","))
        && let Some((anim, Slot::Anim)) = bracket.callee
    {
        offer.parameters(anim);
    }
    if head.is_formula {
        offer.words(PROGRESS, Kind::Local);
    }
    // What a declaration holds is constant.
    if !matches!(head.keyword(), "prop" | "clip" | "curve" | "actor" | "mark") {
        offer.locals(|_| true);
        offer.owned(Kind::Property, owner);
        offer.actors();
        offer.functions();
    }
    offer.words(FUNCTIONS, Kind::Function);
    offer.words(CONSTANTS, Kind::Keyword);
}

/// `before_dot` is what stands before the last dot in a text.
fn in_rhai(offer: &mut Offer, cursor: &Cursor, before_dot: Option<&str>, is_quoted: bool) {
    let head = &cursor.head;
    let is_method = |word: &&vocabulary::Word| !matches!(word.next, Slot::Modifier | Slot::Value);
    if !is_quoted && head.follows(".") {
        return offer.words(RHAI.iter().filter(is_method), Kind::Function);
    } else if !is_quoted {
        offer.locals(|_| true);
        offer.functions();
        let (functions, values): (Vec<_>, _) = RHAI.iter().partition(|it| it.usage.contains('('));
        offer.words(functions, Kind::Function);
        return offer.words(values, Kind::Local);
    }
    let callee = head.brackets.last().filter(|_| head.follows("(")).and_then(|it| it.callee);
    let owner = current_actor(offer, cursor);
    match (callee.and_then(|(name, _)| vocabulary::find(RHAI, name)).map(|it| it.next), before_dot)
    {
        (Some(Slot::Property), Some(path)) => {
            let words = path.split('.').map(|word| word.split('[').next().unwrap_or(word));
            offer.members(&words.collect::<Vec<_>>());
        }
        (Some(Slot::Property), None) => {
            offer.owned(Kind::Property, owner);
            offer.declared(Kind::Actor);
        }
        (Some(Slot::Event), None) => offer.owned(Kind::Event, owner),
        (Some(Slot::Signal), None) => offer.owned(Kind::Signal, owner),
        (Some(Slot::Anim), None) => offer.declared(Kind::Anim),
        _ => {}
    }
}
