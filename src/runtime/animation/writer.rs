//! Checking an animation, and writing it as a template.

use super::ease::Ease;
use super::group::{Animation, Node, Order};
use super::parts::{Count, Feel, Movement, Passes};
use super::target::NewProperties;
use super::template::{Offset, Template};
use super::token::{Token, Word};
use crate::ease::CurveKind;
use crate::handle::Actor;
use crate::interpreter::{Destination, Interpreter};
use crate::program::check_bounce;
use crate::runtime::Error;
use crate::runtime::arguments::checked_time;
use crate::value::Value;

/// So many like parts in a row become a `for`. Fewer are written out, which runs faster.
const SHORTEST_FOLDED: usize = 4;
/// An anim may have no more.
const MOST_PARAMETERS: usize = 64;

pub(super) struct Writer<'a> {
    interpreter: Interpreter<'a>,
    template: &'a mut Template,
    new_properties: &'a mut NewProperties,
    /// The first actor that has come up, which is `self` to the script.
    owner: Option<Actor>,
}

impl<'a> Writer<'a> {
    #[inline]
    pub fn new(
        interpreter: Interpreter<'a>,
        template: &'a mut Template,
        new_properties: &'a mut NewProperties,
    ) -> Self {
        template.clear();
        Self { interpreter, template, new_properties, owner: None }
    }

    /// Returns the actor that the playback belongs to.
    #[inline(always)]
    pub fn whole(mut self, animation: &Animation) -> Result<Actor, Error> {
        let manner = if animation.realtime { Word::Realtime.into() } else { Token::EMPTY };
        self.template.write(manner | Word::Open);
        let start = self.template.end();
        self.part(animation, None)?;
        if self.template.values.len() > MOST_PARAMETERS {
            self.fold(start, self.template.end(), 1, Order::Sequence)?;
        }
        self.template.write(Word::Close);
        self.owner.ok_or_else(|| {
            Error::Invalid("this animation belongs to no actor: add `.on(actor)`".to_owned())
        })
    }

    /// Writes one statement. Names mean the properties of `actor`.
    #[inline(always)]
    fn part(&mut self, part: &Animation, actor: Option<Actor>) -> Result<(), Error> {
        if let Some(actor) = part.actor {
            self.interpreter.world.actors.get(actor.0).ok_or(Error::StaleActor)?;
            self.owner.get_or_insert(actor);
        }
        let actor = part.actor.or(actor);
        let last = match &part.node {
            Node::Tween(movement, passes) => {
                let movement_words = self.movement(movement, actor, true)?;
                movement_words | self.passes(passes, movement.delay.is_some())? | Word::Tween
            }
            Node::Spring(movement, feel) => self.spring(movement, feel, actor)?,
            Node::Wait(seconds) => self.time(Word::Wait, *seconds, "a wait")?,
            Node::Group(order, parts) => self.group(*order, parts, actor)?,
            Node::Loop(count, body) => self.repeat(*count, body, actor)?,
            Node::TooDeep => return Err(too_deep()),
        };
        self.template.write(last | Word::End);
        Ok(())
    }

    /// Returns the word that ends the loop.
    #[inline(never)]
    fn repeat(
        &mut self,
        count: Count,
        body: &Animation,
        actor: Option<Actor>,
    ) -> Result<Token, Error> {
        let heading = match count {
            Count::Times(count) => self.template.value(Word::OpenCountedLoop, || count.into()),
            Count::Once | Count::Endless => Word::OpenLoop.into(),
        };
        self.template.write(heading);
        self.part(body, actor).map(|()| Word::Close.into())
    }

    /// Returns the word that ends the group.
    fn group(
        &mut self,
        order: Order,
        parts: &[Animation],
        actor: Option<Actor>,
    ) -> Result<Token, Error> {
        self.template.write(if order == Order::Parallel { Word::OpenParallel } else { Word::Open });
        let may_fold = parts.len() >= SHORTEST_FOLDED;
        // Where the latest row of parts with the same tokens begins, and how many it has.
        let (mut row, mut count) = (self.template.end(), 0);
        for part in parts {
            let start = self.template.end();
            self.part(part, actor)?;
            if !may_fold {
                continue;
            }
            let (earlier, new) = self.template.tokens.split_at(start.tokens);
            let length = earlier.len() - row.tokens;
            if length != count * new.len() || !earlier[row.tokens..].ends_with(new) {
                (row, count) = (self.end_row(row, start, count, order)?, 0);
            }
            count += 1;
        }
        self.end_row(row, self.template.end(), count, order)?;
        Ok(Word::Close.into())
    }

    /// Returns where `end` has come to be.
    #[inline]
    fn end_row(
        &mut self,
        start: Offset,
        end: Offset,
        count: usize,
        order: Order,
    ) -> Result<Offset, Error> {
        if count < SHORTEST_FOLDED { Ok(end) } else { self.fold(start, end, count, order) }
    }

    fn fold(
        &mut self,
        start: Offset,
        end: Offset,
        count: usize,
        order: Order,
    ) -> Result<Offset, Error> {
        let rest = self.template.tokens.len() - end.tokens;
        self.template.fold(start..end, count, order, self.interpreter.limits.value_size)?;
        Ok(Offset { tokens: self.template.tokens.len() - rest, values: start.values + 1 })
    }

    #[inline(always)]
    fn movement(
        &mut self,
        movement: &Movement,
        actor: Option<Actor>,
        is_tween: bool,
    ) -> Result<Token, Error> {
        let Movement { start, goal, is_relative, delay, shortest, target: _ } = movement;
        let destination =
            self.new_properties.resolve(&mut self.interpreter, movement, actor, is_tween)?;
        let mut words = self.place(destination);
        if let Some(start) = start {
            words |= self.template.copy(Word::From, start);
        }
        words |= self.template.copy(if *is_relative { Word::By } else { Word::To }, goal);
        if let Some(delay) = *delay {
            words |= self.time(Word::Delay, delay, "a delay")?;
        }
        Ok(if *shortest { words | Word::Shortest } else { words })
    }

    #[inline(always)]
    fn place(&mut self, Destination { actor, name, component, script: _ }: Destination) -> Token {
        let owner = self.owner.unwrap_or(actor);
        self.owner = Some(owner);
        let property = if owner == actor {
            Token::property(Word::OwnProperty, name)
        } else {
            self.interpreter.world.introduce(owner, &actor.into());
            self.template.value(Token::property(Word::OthersProperty, name), || actor.into())
        };
        property | component.map_or(Token::EMPTY, Token::component)
    }

    #[inline(always)]
    fn passes(&mut self, passes: &Passes, has_delay: bool) -> Result<Token, Error> {
        let &Passes { seconds, ref ease, count, pingpong, hold } = passes;
        let mut words = self.time(Word::Over, seconds, "a tween's length")?;
        words |= Token::ease(ease.without_arguments());
        words |= match *ease {
            Ease::Bezier(x1, y1, x2, y2) => {
                self.curve(Word::FourArguments, CurveKind::Bezier, [x1, y1, x2, y2])?
            }
            Ease::Steps(count) => {
                self.curve(Word::OneArgument, CurveKind::Steps, [count.into()])?
            }
            _ => Token::EMPTY,
        };
        if hold && has_delay {
            words |= Word::Hold;
        }
        Ok(match (count, pingpong) {
            (Count::Once, false) => words,
            (Count::Once, true) => words | Word::PingPongOnce,
            (Count::Times(count), false) => {
                words | self.template.value(Word::CountedLoop, || count.into())
            }
            (Count::Times(count), true) => {
                words | self.template.value(Word::CountedPingPong, || count.into())
            }
            (Count::Endless, false) => words | Word::Loop,
            (Count::Endless, true) => words | Word::PingPong,
        })
    }

    #[inline(never)]
    fn curve<const COUNT: usize>(
        &mut self,
        word: Word,
        kind: CurveKind,
        arguments: [f64; COUNT],
    ) -> Result<Token, Error> {
        let arguments = arguments.map(Value::from);
        kind.build(&arguments).map_err(Error::of_call)?;
        self.template.values.extend(arguments);
        Ok(word.into())
    }

    /// The compiler refuses a mix of the two ways to give a feel.
    #[inline(never)]
    fn spring(
        &mut self,
        movement: &Movement,
        &Feel { period, bounce, stiffness, damping }: &Feel,
        actor: Option<Actor>,
    ) -> Result<Token, Error> {
        let mut words = self.movement(movement, actor, false)? | Word::Spring;
        for (word, number) in
            [(Word::Period, period), (Word::Stiffness, stiffness), (Word::Damping, damping)]
        {
            match number {
                Some(number) if number > 0.0 && number.is_finite() => {
                    words |= self.template.value(word, || number.into())
                }
                Some(number) => {
                    let what = word.spelling().trim_matches([' ', '$']);
                    let rule = "must be a finite number above 0";
                    return Err(Error::Invalid(format!("`{what}` {rule}, but this is {number}")));
                }
                None => {}
            }
        }
        if let Some(bounce) = bounce {
            Value::from(bounce).number().and_then(check_bounce).map_err(Error::of_call)?;
            words |= self.template.value(Word::Bounce, || bounce.into());
        }
        Ok(words)
    }

    #[inline(always)]
    fn time(&mut self, word: Word, seconds: f64, what: &str) -> Result<Token, Error> {
        checked_time(seconds, what)?;
        Ok(self.template.value(word, || seconds.into()))
    }
}

#[cold]
fn too_deep() -> Error {
    let most = Animation::MAX_DEPTH;
    Error::Invalid(format!("this animation nests groups and loops more than {most} deep"))
}
