//! The functions by which Rhai reaches the world, through a [`Host`] that is lent for one run.

use std::any::TypeId;
use std::borrow::Cow;
use std::iter::repeat_n;

use rhai::{
    Dynamic, EvalAltResult, FuncRegistration, ImmutableString, Module, NativeCallContext, Position,
    RhaiFunc, Shared,
};
use scoped_tls_hkt::scoped_thread_local;

use super::convert::{float, from_rhai, noun, number, to_rhai};
use super::{Answer, Host, meter};
use crate::diagnostic::{Code, Fallible, Problem};
use crate::handle::Actor;
use crate::value::{List, Value};

/// The most arguments after the name in `emit`, `signal` and `start`.
const MAX_ARGUMENTS: usize = 8;

scoped_thread_local!(static mut HOST: for<'a> &'a mut (dyn Host + 'a));

pub(super) fn lend<T>(host: &mut dyn Host, code: impl FnOnce() -> T) -> T {
    HOST.set(host, code)
}

pub(super) fn with_host<T>(action: impl FnOnce(&mut dyn Host) -> Fallible<T>) -> Answer<T> {
    if !HOST.is_set() {
        return Err(throw(Problem::new(Code::Rhai, "this works only while a hook runs")));
    }
    HOST.with(|host| action(host)).map_err(throw)
}

/// Carries a problem through Rhai whole. A `catch` sees it as a value that prints as its message.
pub(super) fn throw(problem: Problem) -> Box<EvalAltResult> {
    EvalAltResult::ErrorRuntime(Dynamic::from(problem), Position::NONE).into()
}

pub(super) fn values(arguments: &[&mut Dynamic]) -> Fallible<List> {
    let max_size = meter::max_value_size();
    let values = arguments.iter().map(|argument| from_rhai(argument, max_size));
    values.collect::<Fallible<List>>()?.within(max_size)
}

/// A value for Rhai, with its copy paid for.
pub(super) fn bring_in(value: &Value) -> Answer {
    let value = to_rhai(value);
    meter::count_passes(&value, 8).map(|()| value)
}

/// Adds a function that sees its arguments as they are. It may be called on a constant.
pub(super) fn add_raw(
    module: &mut Module,
    name: &str,
    types: &[TypeId],
    function: impl Fn(&[&mut Dynamic]) -> Answer + Send + Sync + 'static,
) {
    let untyped = types.iter().rev().take_while(|&&it| it == TypeId::of::<Dynamic>()).count();
    let func = Shared::new(move |_: Option<NativeCallContext>, arguments: &mut [&mut Dynamic]| {
        meter::count_overhead(meter::tries_for(untyped) / 2);
        function(arguments)
    });
    let function = RhaiFunc::Method { func, has_context: false, is_pure: true, is_volatile: true };
    FuncRegistration::new(name).set_into_module_raw(module, types, function);
}

pub(super) fn register(module: &mut Module) {
    add_command(module, "get", 0, |host, actor, name, _| host.get(actor, name).map(Some));
    add_command(module, "set", 1, |host, actor, name, values| {
        values.iter().try_for_each(|value| host.set(actor, name, value.clone())).map(|()| None)
    });
    for count in 0..=MAX_ARGUMENTS {
        add_command(module, "emit", count, |host, actor, name, values| {
            host.emit(actor, name, values).map(|()| None)
        });
        add_command(module, "signal", count, |host, actor, name, values| {
            host.signal(actor, name, values).map(|()| None)
        });
        add_command(module, "start", count, |host, actor, name, values| {
            host.start(actor, name, values).map(|()| None)
        });
    }
    module.set_native_fn("stop", || {
        with_host(|host| {
            host.stop();
            Ok(())
        })
    });
    module.set_native_fn("random", |low: Dynamic, high: Dynamic| {
        let (low, high) = (expect_number(&low)?, expect_number(&high)?);
        with_host(|host| Ok(float(low + (high - low) * host.random())))
    });

    module.set_custom_type::<Problem>("error");
    module.set_custom_type::<Actor>("actor");
    for name in ["to_string", "to_debug", "print", "debug"] {
        module.set_native_fn(name, |problem: Problem| Ok(problem.message.clone()));
        module.set_native_fn(name, name_of);
    }
    for (operator, equal) in [("==", true), ("!=", false)] {
        let compare = move |actor, name: ImmutableString| Ok((name == name_of(actor)?) == equal);
        module.set_native_fn(operator, move |one: Actor, other: Actor| Ok((one == other) == equal));
        module.set_native_fn(operator, compare);
        module.set_native_fn(operator, move |name, actor| compare(actor, name));
    }
}

type Command = fn(&mut dyn Host, Option<Actor>, &str, List) -> Fallible<Option<Value>>;

/// Adds `name(text, ..)` with `count` more arguments, and the same as a method of an actor.
fn add_command(module: &mut Module, name: &str, count: usize, command: Command) {
    let mut types = vec![TypeId::of::<Actor>(), TypeId::of::<ImmutableString>()];
    types.extend(repeat_n(TypeId::of::<Dynamic>(), count));
    // The name of an event is the game's to read, and may have a point in it.
    let is_free_text = name == "emit";
    for types in [&types[..], &types[1..]] {
        let name_index = types.len() - count - 1;
        add_raw(module, name, types, move |arguments| {
            let actor = arguments[0].read_lock::<Actor>().map(|actor| *actor);
            let name = arguments[name_index].as_immutable_string_ref()?;
            let name = without_points(&name, is_free_text);
            let rest = &arguments[name_index + 1..];
            let answer = with_host(|host| command(host, actor, &name, values(rest)?))?;
            answer.as_ref().map_or(Ok(Dynamic::UNIT), bring_in)
        });
    }
}

/// Rhai writes a script's 2 as `2.0`, so that `"coins[" + i + "]"` gives `coins[2.0]`.
fn without_points(name: &str, only_in_index: bool) -> Cow<'_, str> {
    if !name.contains(".0") {
        return name.into();
    }
    let (mut plain, mut copied) = (String::new(), 0);
    for (at, point) in name.match_indices(".0") {
        let (before, after) = (&name[..at], &name[at + point.len()..]);
        let is_digit = |character: char| character.is_ascii_digit();
        let ends =
            if only_in_index { after.starts_with(']') } else { !after.starts_with(is_digit) };
        if before.ends_with(is_digit) && ends {
            plain += &before[copied..];
            copied = at + point.len();
        }
    }
    (plain + &name[copied..]).into()
}

fn name_of(actor: Actor) -> Answer<String> {
    meter::count_overhead(3);
    with_host(|host| host.actor_name(actor))
}

pub(super) fn expect_number(value: &Dynamic) -> Answer<f64> {
    number(value).ok_or_else(|| {
        let message = format!("expected a number, but this is {}", noun(value.type_name()));
        throw(Problem::new(Code::Type, message))
    })
}
