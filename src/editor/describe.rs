//! The cards of the things that a script names.

use super::bundle::DeclaredFunction;
use super::card::Card;
use super::names::{Entry, ImportedClip, Index, Kind, Name};
use super::timing;
use super::vocabulary::{self, DRAWN, FUNCTIONS, PRESET, RHAI};
use crate::ease::{Curve, Ease};
use crate::value::Value;

/// How many characters of a declaration are shown.
const MAX_CODE: usize = 200;

/// A piece of the script on one line.
pub(super) fn one_line(code: &str) -> String {
    let words = code.split_whitespace().flat_map(|word| std::iter::once(' ').chain(word.chars()));
    let mut characters = words.skip(1);
    let mut line: String = characters.by_ref().take(MAX_CODE).collect();
    line.extend(characters.next().map(|_| '…'));
    line
}

/// What the source alone says of a declaration, without compiling.
pub(super) fn declaration(index: &Index, Entry { file, name }: Entry) -> Option<Card> {
    let head = name.declared.as_ref()?.head.clone();
    let code = one_line(&file.text()[head.clone()]);
    let is_bare = head.start == name.range.start;
    let mut card = Card::of_code(code);
    match is_bare {
        true => card.note("A parameter."),
        false => card.note(file.comment_above(head.start)),
    }
    if let Some(actor) = name.actor.filter(|_| name.symbol.kind != Kind::Local) {
        card.note(format!("It belongs to {actor}."));
    }
    if file.name() != index.bundle.script().name() {
        card.note(format!("From {}.", file.short_name()));
    }
    Some(card)
}

pub(super) fn imported_clip(ImportedClip { clip, file, .. }: &ImportedClip) -> Card {
    let mut card = Card::of_code(format!("clip {}", one_line(&clip.name)));
    card.note(format!("It lasts {}. From {}.", timing::seconds(clip.length), file.short_name()));
    card
}

pub(super) fn game_function(function: &DeclaredFunction) -> Card {
    let DeclaredFunction { name, parameters, result, place } = function;
    let mut card = Card::of_code(format!("{name}({})", parameters.join(", ")));
    card.note(place.file.comment_above(place.range.start));
    card.note(match result {
        Some(Value::Text(text)) => {
            format!("The game's function. Outside the game, it gives {text:?}.")
        }
        Some(result) => format!("The game's function. Outside the game, it gives {result}."),
        None => "The game's function. Outside the game, it does nothing.".to_owned(),
    });
    card
}

pub(super) fn ease(ease: Ease) -> Card {
    let mut card = Card::of_code(ease.name());
    card.draw(&Curve::Named(ease));
    card
}

/// All that is known of what a name of the script stands for.
pub(super) fn name(index: &Index, name: &Name) -> Card {
    let (bundle, text) = (index.bundle, name.symbol.text);
    let declared = index.declarations(name).first().and_then(|&it| declaration(index, it));
    let built_in = |words| vocabulary::find(words, text).filter(|word| word.spelling == text);
    let known = match name.symbol.kind {
        Kind::Clip if declared.is_none() => index.imported_clip(name).as_ref().map(imported_clip),
        Kind::Curve if declared.is_none() => Ease::parse(text).map(ease),
        Kind::Function if declared.is_none() => {
            let game = bundle.game.functions.iter().find(|function| function.name == text);
            let words = if name.is_in_rhai { RHAI } else { FUNCTIONS };
            game.map(game_function).or_else(|| built_in(words).map(Card::of_word))
        }
        Kind::Property if declared.is_none() => {
            let help = built_in(PRESET).or(built_in(DRAWN)).map_or("", |word| word.help);
            Some(Card { help, ..Card::of_code(format!("prop {text}")) })
        }
        _ => declared,
    };
    let mut card = known.unwrap_or_default();
    match name.symbol.kind {
        Kind::Anim => card.notes.extend(timing::of_anim(bundle, text)),
        Kind::Property => card.notes.extend(property_type(index, name)),
        _ => {}
    }
    card
}

fn property_type(index: &Index, name: &Name) -> Option<String> {
    let program = index.bundle.program()?;
    let actor = match name.actor {
        Some(actor) => &program.cast.get(&program.find_name(actor)?)?.member,
        None => &program.own,
    };
    let (text, id) = (name.symbol.text, program.find_name(name.symbol.text));
    let property = actor.properties.iter().find(|property| Some(property.name) == id);
    let kind = property.map_or_else(|| program.guess_kind(text), |property| property.kind);
    Some(match index.declarations(name).is_empty() {
        true => format!("It is not declared, and is taken to be {}.", kind.noun()),
        false => format!("It is {}.", kind.noun()),
    })
}
