//! The functions that every script has, built once and shared.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use rhai::packages::{
    ArithmeticPackage, BasicArrayPackage, BasicFnPackage, BasicIteratorPackage, BasicMapPackage,
    BasicMathPackage, BasicStringPackage, BitFieldPackage, LogicPackage, MoreStringPackage,
    Package,
};
use rhai::{Array, Dynamic, Engine, FLOAT, INT, Module, Shared};

use super::api::{self, add_raw, expect_number, throw};
use super::convert::float;
use super::{costly, numbers};
use crate::diagnostic::{Code, Problem};

pub(super) static STANDARD: LazyLock<Standard> = LazyLock::new(Standard::new);

pub(super) struct Standard {
    /// Later ones hide earlier ones.
    pub modules: [Shared<Module>; 2],
    /// The parameter types of each function's overloads.
    pub signatures: BTreeMap<String, Vec<Vec<TypeId>>>,
}

impl Standard {
    fn new() -> Self {
        // Left out: the clock, blobs, and the core package, which has `sleep`.
        let mut packages = Module::new();
        ArithmeticPackage::init(&mut packages);
        BasicArrayPackage::init(&mut packages);
        BasicFnPackage::init(&mut packages);
        BasicIteratorPackage::init(&mut packages);
        BasicMapPackage::init(&mut packages);
        BasicMathPackage::init(&mut packages);
        BasicStringPackage::init(&mut packages);
        BitFieldPackage::init(&mut packages);
        LogicPackage::init(&mut packages);
        MoreStringPackage::init(&mut packages);
        // Left lazy, every function that a hook calls would be searched for among all of them.
        packages.register_lazy_functions();

        let mut own = Module::new();
        api::register(&mut own);
        add_components(&mut own);
        add_maths(&mut own);
        add_ranges(&mut own);
        let packages = Shared::new(packages);
        let mut plain = Engine::new_raw();
        plain.register_global_module(packages.clone());
        costly::register(&mut own, &signatures_in(&plain), plain);

        let signatures_with = |own: &Module| {
            let mut engine = Engine::new_raw();
            engine.register_global_module(packages.clone());
            engine.register_global_module(own.clone().into());
            signatures_in(&engine)
        };
        let so_far = signatures_with(&own);
        numbers::add_float_forms(&mut own, &so_far);

        let mut signatures = BTreeMap::<_, Vec<_>>::new();
        for (name, types) in signatures_with(&own) {
            signatures.entry(name).or_default().push(types);
        }
        numbers::add_hidden(&mut own);
        costly::add_hidden(&mut own);
        Self { modules: [packages, own.into()], signatures }
    }
}

/// The name and parameter types of each of the engine's functions, apart from operators.
pub(super) fn signatures_in(engine: &Engine) -> Vec<(String, Vec<TypeId>)> {
    let signature = |function: rhai::FuncInfo| {
        let rhai::FuncMetadata { name, num_params, param_types, .. } = function.metadata;
        let mut types = param_types.to_vec();
        // Functions written in Rhai list no types.
        types.resize(*num_params, TypeId::of::<Dynamic>());
        rhai::is_valid_identifier(name).then(|| (name.to_string(), types))
    };
    engine.collect_fn_metadata(None, signature, true)
}

fn add_components(module: &mut Module) {
    for names in [["x", "y", "z", "w"], ["r", "g", "b", "a"]] {
        for (index, name) in names.into_iter().enumerate() {
            let missing = move |length: usize| {
                let message = format!("an array of {length} has no `.{name}`");
                throw(Problem::new(Code::OutOfRange, message))
            };
            module.set_getter_fn(name, move |items: &mut Array| {
                items.get(index).cloned().ok_or_else(|| missing(items.len()))
            });
            module.set_setter_fn(name, move |items: &mut Array, value: Dynamic| {
                let length = items.len();
                items.get_mut(index).map(|item| *item = value).ok_or_else(|| missing(length))
            });
        }
    }
}

/// Rhai's maths takes no integers, and its results differ between platforms.
fn add_maths(module: &mut Module) {
    type Unary = fn(f64) -> f64;
    type Binary = fn(f64, f64) -> f64;
    let unary: [(_, Unary); _] = [
        ("sin", libm::sin),
        ("cos", libm::cos),
        ("tan", libm::tan),
        ("asin", libm::asin),
        ("acos", libm::acos),
        ("atan", libm::atan),
        ("sinh", libm::sinh),
        ("cosh", libm::cosh),
        ("tanh", libm::tanh),
        ("asinh", libm::asinh),
        ("acosh", libm::acosh),
        ("atanh", libm::atanh),
        ("exp", libm::exp),
        ("ln", libm::log),
        ("log", libm::log10),
        ("sqrt", libm::sqrt),
        ("floor", libm::floor),
        ("ceiling", libm::ceil),
        ("ceil", libm::ceil),
        ("round", libm::round),
        ("to_radians", f64::to_radians),
        ("to_degrees", f64::to_degrees),
    ];
    let binary: [(_, Binary); _] = [
        ("atan", libm::atan2),
        ("hypot", libm::hypot),
        ("log", |number, base| libm::log(number) / libm::log(base)),
    ];
    let numbers = [TypeId::of::<INT>(), TypeId::of::<FLOAT>()];
    for first in numbers {
        for (name, function) in unary {
            add_raw(module, name, &[first], move |x| Ok(float(function(expect_number(x[0])?))));
        }
        for second in numbers {
            for (name, function) in binary {
                add_raw(module, name, &[first, second], move |x| {
                    Ok(float(function(expect_number(x[0])?, expect_number(x[1])?)))
                });
            }
        }
    }
}

/// A script's numbers are floats, and `for i in 0..count` should work with them.
fn add_ranges(module: &mut Module) {
    let (integer, float) = (TypeId::of::<INT>(), TypeId::of::<FLOAT>());
    let bound =
        |value: &Dynamic, round: fn(f64) -> f64| expect_number(value).map(|n| round(n) as INT);
    for types in [[integer, float], [float, integer], [float, float]] {
        add_raw(module, "..", &types, move |ends| {
            Ok(Dynamic::from(bound(ends[0], libm::ceil)?..bound(ends[1], libm::ceil)?))
        });
        add_raw(module, "..=", &types, move |ends| {
            Ok(Dynamic::from(bound(ends[0], libm::ceil)?..=bound(ends[1], libm::floor)?))
        });
    }
}
