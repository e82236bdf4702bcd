//! Reading and writing properties, by typed handle or by name.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use super::{Error, PropertyType, Runtime};
use crate::diagnostic::{closest, listed, quoted};
use crate::handle::Actor;
use crate::interpreter::Destination;
use crate::value::{Kind, Value};
use crate::world::{PropertyId, PropertyKey, View, split_component};

/// A property of one actor, with its name resolved and its type checked.
pub struct Property<T>(pub(super) PropertyKey, PhantomData<fn() -> T>);

impl<T> Property<T> {
    /// The handle as a number, never 0, to store beside a save or pass to another language.
    pub fn to_bits(self) -> u64 {
        self.0.to_bits()
    }

    /// The reverse of [`Self::to_bits`]. Any number is safe to pass.
    pub fn from_bits(bits: u64) -> Self {
        Self(PropertyKey::from_bits(bits), PhantomData)
    }
}

impl<T> Copy for Property<T> {}
impl<T> Clone for Property<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Eq for Property<T> {}
impl<T> PartialEq for Property<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Hash for Property<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> fmt::Debug for Property<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Property").field(&self.0).finish()
    }
}

/// A text that a tween is typing on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TypedText<'a> {
    /// The text as it will end.
    pub whole: &'a str,
    /// The beginning of it that shows now.
    pub shown: &'a str,
    /// How many grapheme clusters that is.
    pub clusters: usize,
}

impl Runtime {
    /// A handle to an actor's property, which is added if the actor lacks it.
    ///
    /// This settles the property's type: scripts then see it as a `T`, whatever they would have
    /// guessed. It fails if the property already holds a value of another type.
    ///
    /// ```
    /// # let mut runtime = animscript::Runtime::new();
    /// # let hero = runtime.add_actor();
    /// let position = runtime.property::<[f32; 2]>(hero, "position")?;
    /// runtime.set(position, [3.0, 4.0])?;
    /// assert_eq!(runtime.get(position)?, [3.0, 4.0]);
    /// assert!(runtime.property::<f32>(hero, "position").is_err());
    /// # Ok::<(), animscript::Error>(())
    /// ```
    pub fn property<T: PropertyType>(
        &mut self,
        actor: Actor,
        name: &str,
    ) -> Result<Property<T>, Error> {
        let actor = self.actor_id(actor)?;
        if let (whole, Some(_)) = split_component(name).map_err(Error::of_call)? {
            return Err(Error::Invalid(format!(
                "a handle is to a whole property: ask for {}",
                quoted(whole)
            )));
        }
        let symbol = self.world.names.intern(name);
        let id = self.world.property_or_add(actor, symbol, T::KIND);
        self.world.correct_guess(id, symbol, T::KIND);
        let handle = self.handle(id, name)?;
        self.world.properties.fix_kind(id);
        Ok(handle)
    }

    /// Like [`property`](Self::property), for tools: it adds nothing and settles nothing. If a
    /// script's first write changes the type that was guessed, the handle gives errors from then on.
    pub fn existing_property<T: PropertyType>(
        &self,
        actor: Actor,
        name: &str,
    ) -> Result<Property<T>, Error> {
        self.handle(self.find_property(actor, name)?, name)
    }

    fn handle<T: PropertyType>(&self, id: PropertyId, name: &str) -> Result<Property<T>, Error> {
        match self.world.properties[id].kind {
            kind if kind == T::KIND => {
                Ok(Property(self.world.properties.stored.key(id), PhantomData))
            }
            kind => Err(wrong_type(&quoted(name), kind, T::KIND)),
        }
    }

    /// The property's value now, with any shakes and other offsets on it.
    #[inline]
    pub fn get<T: PropertyType>(&self, property: Property<T>) -> Result<T, Error> {
        Ok(read(self.view(), self.property_id(property)?))
    }

    /// While a tween types a text on, all of that text and how much of it shows. A game can then
    /// lay out its markup and its lines once.
    ///
    /// ```
    /// # let script = animscript::Script::compile("a.anim", r#"tween text to "Héllo" speed 10"#)?;
    /// # let mut runtime = animscript::Runtime::new();
    /// # let label = runtime.add_actor();
    /// runtime.start(&script.main()?, label)?;
    /// runtime.tick(0.25)?;
    /// let text = runtime.property::<String>(label, "text")?;
    /// let typed = runtime.typed_text(text)?.unwrap();
    /// assert_eq!((typed.whole, typed.shown, typed.clusters), ("Héllo", "Hé", 2));
    /// # Ok::<(), animscript::Error>(())
    /// ```
    pub fn typed_text(&self, property: Property<String>) -> Result<Option<TypedText<'_>>, Error> {
        Ok(self.view().typing(self.property_id(property)?).map(|(typing, eased)| TypedText {
            whole: &typing.whole,
            shown: typing.shown(eased),
            clusters: typing.clusters_shown(eased),
        }))
    }

    /// Writes a property, as a script's `set` does: whatever was moving it is cancelled.
    pub fn set<T: PropertyType>(&mut self, property: Property<T>, value: T) -> Result<(), Error> {
        let (id, value) = (self.property_id(property)?, value.into());
        let (channels, raw) = T::KIND.fit("this property", None, &value).map_err(Error::of_call)?;
        let mut interpreter = self.interpreter(None);
        interpreter.take_over(id, channels, true);
        interpreter.store(id, channels, raw);
        self.world.properties.store_text(id, &value);
        Ok(())
    }

    /// Has [`changed`](Self::changed) report the property under `tag`, which is often an index into
    /// the game's own objects. It must fit in 32 bits.
    pub fn watch<T: PropertyType>(
        &mut self,
        property: Property<T>,
        tag: usize,
    ) -> Result<(), Error> {
        let too_large = |_| Error::Invalid(format!("a tag must fit in 32 bits, but this is {tag}"));
        self.world
            .properties
            .watch(self.property_id(property)?, Some(tag.try_into().map_err(too_large)?));
        Ok(())
    }

    /// Undoes [`watch`](Self::watch).
    pub fn unwatch<T: PropertyType>(&mut self, property: Property<T>) -> Result<(), Error> {
        self.world.properties.watch(self.property_id(property)?, None);
        Ok(())
    }

    /// The names of an actor's properties.
    pub fn properties(&self, actor: Actor) -> Result<impl Iterator<Item = &str>, Error> {
        let properties = &self.world.actors[self.actor_id(actor)?].properties;
        Ok(properties.iter().map(|&(name, _)| &**self.world.names.text(name)))
    }

    /// Like [`get`](Self::get), by a name such as `alpha` or `position.x`. Handles are much faster.
    pub fn value(&self, actor: Actor, name: &str) -> Result<Value, Error> {
        let (name, component) = split_component(name).map_err(Error::of_call)?;
        let whole = self.shown(self.find_property(actor, name)?);
        match component {
            Some(component) => component.of(&whole).map_err(Error::of_call),
            None => Ok(whole),
        }
    }

    /// Like [`set`](Self::set), by a name such as `alpha` or `position.x`. A property that the
    /// actor lacks is added.
    pub fn set_value(
        &mut self,
        actor: Actor,
        name: &str,
        value: impl Into<Value>,
    ) -> Result<(), Error> {
        self.actor_id(actor)?;
        let (name, component) = split_component(name).map_err(Error::of_call)?;
        let destination =
            Destination { actor, name: self.world.names.intern(name), component, script: None };
        self.interpreter(None).write(destination, &value.into()).map_err(Error::of_call)
    }

    /// A property's value as the game sees it.
    pub(super) fn shown(&self, id: PropertyId) -> Value {
        let view = self.view();
        view.as_value(id, self.world.properties[id].kind.shown(view.shown_value(id)))
    }

    fn find_property(&self, actor: Actor, name: &str) -> Result<PropertyId, Error> {
        let record = &self.world.actors[self.actor_id(actor)?];
        self.world.names.find(name).and_then(|name| record.property(name)).ok_or_else(|| {
            let known = || self.properties(actor).into_iter().flatten();
            let hint = closest(name, known()).map_or_else(
                || format!("it has {}", listed(known())),
                |meant| format!("did you mean {}?", quoted(meant)),
            );
            Error::NotFound(format!("this actor has no property {}: {hint}", quoted(name)))
        })
    }

    #[inline]
    fn property_id<T: PropertyType>(&self, property: Property<T>) -> Result<PropertyId, Error> {
        match self.world.properties.stored.get(property.0) {
            Some(stored) if stored.kind == T::KIND => Ok(property.0.id()),
            Some(stored) => Err(wrong_type("this property", stored.kind, T::KIND)),
            None => Err(Error::StaleProperty),
        }
    }
}

#[inline]
pub(super) fn read<T: PropertyType>(view: View<'_>, id: PropertyId) -> T {
    let text = (T::KIND == Kind::Text).then(|| view.text(id)).flatten();
    T::from_stored(view.shown_value(id), text.as_deref())
}

#[cold]
pub(super) fn wrong_type(subject: &str, is: Kind, wanted: Kind) -> Error {
    Error::WrongType(format!("{subject} is {}, not {}", is.noun(), wanted.noun()))
}
