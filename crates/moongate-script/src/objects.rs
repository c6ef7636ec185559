//! Things of the game that a script keeps.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use mlua::{AnyUserData, MetaMethod, Table, UserData, UserDataMethods, Value};

use crate::declarations::Type;
use crate::handles::{Callback, Owner};
use crate::host::Host;
use crate::value::{Data, Input, ScriptError, ScriptValue};

/// A Rust type whose values scripts hold and call methods on, such as a gump builder.
pub trait ObjectClass: 'static {
    /// The name of the class in the definitions.
    const NAME: &'static str;
}

/// A shared `T`, whose methods are declared with [`Api::object`](crate::Api::object).
///
/// Lua does not see inside it. So its methods [`weigh`](Host::weigh) what they add, and
/// [`tie`](Host::tie) functions to it: a [`Callback`] that referred back to the object would keep
/// both alive for ever.
pub struct Object<T> {
    value: Rc<RefCell<T>>,
    handle: AnyUserData,
}

/// A function that lives as long as the [`Object`] that it is tied to.
#[derive(Clone)]
pub struct Tied {
    owner: Rc<Owner>,
    position: usize,
}

impl<T> Object<T> {
    /// What it holds.
    pub fn value(&self) -> &RefCell<T> {
        &self.value
    }

    /// Keeps a Lua value for as long as the object lives, and gives its position.
    fn keep(&self, value: Value) -> mlua::Result<usize> {
        let kept: Table = self.handle.user_value()?;
        kept.raw_push(value)?;
        Ok(kept.raw_len())
    }
}

impl<S: 'static> Host<S> {
    /// An object to hand to scripts.
    pub fn new_object<T: ObjectClass>(&self, value: T) -> Result<Object<T>, ScriptError> {
        let (lua, value) = (&self.runtime().vm.lua, Rc::new(RefCell::new(value)));
        let handle = lua.create_userdata(AnyObject {
            class: T::NAME,
            value: value.clone(),
        })?;
        handle.set_user_value(lua.create_table()?)?;
        Ok(Object { value, handle })
    }

    /// Has Lua's collector and memory limit count `bytes` more for the object.
    pub fn weigh<T>(&self, object: &Object<T>, bytes: usize) -> Result<(), ScriptError> {
        let ballast = self.runtime().vm.lua.create_string(vec![0; bytes])?;
        object.keep(Value::String(ballast))?;
        Ok(())
    }

    /// Hands a function over to an object.
    pub fn tie<T>(&self, object: &Object<T>, callback: &Callback) -> Result<Tied, ScriptError> {
        let function = callback.function();
        let function = function.ok_or_else(|| ScriptError::new("its file has been reloaded"))?;
        Ok(Tied {
            owner: callback.owner().clone(),
            position: object.keep(Value::Function(function))?,
        })
    }

    /// A function that was tied to this object, for the game to keep and run.
    pub fn callback<T>(&self, object: &Object<T>, tied: &Tied) -> Result<Callback, ScriptError> {
        let function = object
            .handle
            .user_value::<Table>()?
            .raw_get(tied.position)?;
        Callback::new(self.runtime(), tied.owner.clone(), function)
    }
}

impl<T> Clone for Object<T> {
    fn clone(&self) -> Self {
        Self {
            value: self.value.clone(),
            handle: self.handle.clone(),
        }
    }
}

impl<T: ObjectClass> ScriptValue for Object<T> {
    fn script_type() -> Type {
        Type::Plain(T::NAME)
    }

    fn from_script(input: Input<'_>) -> Result<Self, ScriptError> {
        let read = |handle: &AnyUserData| {
            let value = handle.borrow::<AnyObject>().ok()?.value.clone();
            Some(Self {
                value: value.downcast().ok()?,
                handle: handle.clone(),
            })
        };
        let object = input.value.as_userdata().and_then(read);
        object.ok_or_else(|| input.mismatch(format_args!("a {}", T::NAME)))
    }

    fn into_script(self) -> Data {
        Data::Object(ObjectHandle(self.handle))
    }
}

/// An [`Object`] of any class, on its way to a script.
#[derive(Clone, Debug, PartialEq)]
pub struct ObjectHandle(pub(crate) AnyUserData);

struct AnyObject {
    class: &'static str,
    value: Rc<dyn Any>,
}

impl UserData for AnyObject {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_meta_method(MetaMethod::ToString, |_, object, ()| Ok(object.class));
        methods.add_meta_method(MetaMethod::Index, |lua, object, name: Value| {
            lua.named_registry_value::<Table>(object.class)?
                .raw_get::<Value>(name)
        });
    }
}
