use std::any::TypeId;
use std::collections::BTreeMap;
use std::marker::PhantomData;

use mlua::{MultiValue, Value};
use moongate_values::Named;

use crate::builtins;
use crate::declarations::{
    Declarations, Enumeration, Field, Folder, Function, Members, Type, pascal_case,
};
use crate::hooks::Event;
use crate::host::Host;
use crate::objects::{Object, ObjectClass};
use crate::value::{Arguments, ScriptError, ScriptValue, parse_arguments};

pub(crate) type Body<S> = Box<dyn Fn(&Host<S>, MultiValue) -> Result<Value, ScriptError>>;
/// By the name of the module or class, then of the function.
pub(crate) type Bodies<S> = BTreeMap<(&'static str, &'static str), Body<S>>;

/// All that a game with state `S` offers to scripts, each thing declared once.
///
/// Making one needs no game, so the definitions, the reference and [`check`](crate::check) can use
/// its [`declarations`](Self::declarations) anywhere. A declaration that contradicts itself panics.
pub struct Api<S> {
    pub(crate) declarations: Declarations,
    pub(crate) bodies: Bodies<S>,
}

impl<S: 'static> Default for Api<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<S: 'static> Api<S> {
    /// An API with `log`, `timer`, `events`, `print`, `wait` and `require`.
    pub fn new() -> Self {
        let mut api = Self {
            declarations: Declarations::default(),
            bodies: Bodies::new(),
        };
        builtins::declare(&mut api);
        api
    }

    /// What has been declared.
    pub fn declarations(&self) -> &Declarations {
        &self.declarations
    }

    /// A read-only global table of functions. Naming it again adds to it, and keeps the first `doc`.
    pub fn module(&mut self, name: &'static str, doc: &'static str) -> Module<'_, S> {
        let members = self.declarations.modules.entry(name).or_insert(Members {
            doc,
            ..Members::default()
        });
        Module {
            name,
            members,
            bodies: &mut self.bodies,
        }
    }

    /// A module that scripts may change or replace. Each new one must be so, since scripts that
    /// were written before it may have a global of its name.
    pub fn yielding_module(&mut self, name: &'static str, doc: &'static str) -> Module<'_, S> {
        let module = self.module(name, doc);
        module.members.yields = true;
        module
    }

    /// The methods of [`Object<T>`].
    pub fn object<T: ObjectClass>(&mut self, doc: &'static str) -> Methods<'_, S, T> {
        let members = self.declarations.objects.entry(T::NAME).or_insert(Members {
            doc,
            ..Members::default()
        });
        Methods(
            Module {
                name: T::NAME,
                members,
                bodies: &mut self.bodies,
            },
            PhantomData,
        )
    }

    /// A read-only global table of `E`'s members in PascalCase, which lets bindings use
    /// [`Enum<E>`](crate::Enum): `api.enumeration("DirectionType", "…", Direction::number)`.
    pub fn enumeration<E: Named, N: Into<i64>>(
        &mut self,
        name: &'static str,
        doc: &'static str,
        number: fn(E) -> N,
    ) {
        let members = E::ALL
            .iter()
            .map(|&member| (pascal_case(member.name()), number(member).into()))
            .collect();
        self.declarations.enums.push(Enumeration {
            id: TypeId::of::<E>(),
            name,
            doc,
            members,
        });
    }

    /// Gives members of the enum declared last the spellings that PascalCase would not, such as
    /// `LBCastle`.
    pub fn respell(&mut self, spellings: &[&str]) {
        let declared = self.declarations.enums.last_mut();
        let members = &mut declared.expect("an enum has been declared").members;
        for spelling in spellings {
            let letters = spelling.replace('_', "");
            let member = (members.iter_mut()).find(|it| it.0.eq_ignore_ascii_case(&letters));
            member.expect("only members are respelt").0 = (*spelling).to_owned();
        }
    }

    /// A read-only global table of named numbers, for arguments that take other numbers too.
    pub fn numbers<'a>(
        &mut self,
        name: &'static str,
        doc: &'static str,
        members: impl IntoIterator<Item = (&'a str, i64)>,
    ) {
        let members = members.into_iter();
        self.declarations.enums.push(Enumeration {
            id: TypeId::of::<()>(),
            name,
            doc,
            members: members
                .map(|(name, number)| (name.into(), number))
                .collect(),
        });
    }

    /// A class that no signature shows, such as the argument of a callback.
    pub fn class<T: ScriptValue>(&mut self) {
        self.declarations.classes.push(T::script_type());
    }

    /// An event that scripts can subscribe to.
    pub fn event<T: ScriptValue>(&mut self, event: &Event<T>) {
        self.declarations.events.push(Field {
            name: event.name,
            doc: event.doc,
            value: T::script_type(),
        });
    }

    /// A folder of scripts. Folders load in the order in which they are first named.
    pub fn folder(&mut self, name: &'static str, doc: &'static str) -> &mut Folder {
        let folders = &mut self.declarations.folders;
        let position = folders
            .iter()
            .position(|folder| folder.name == name)
            .unwrap_or_else(|| {
                folders.push(Folder {
                    name,
                    doc,
                    hooks: Vec::new(),
                });
                folders.len() - 1
            });
        &mut folders[position]
    }
}

/// A module that is being declared.
///
/// Each function has a name, one name for each parameter, a line of documentation and a body. The
/// body's second argument is `()`, one value or a tuple, and its types say what scripts must pass.
pub struct Module<'a, S> {
    name: &'static str,
    members: &'a mut Members,
    bodies: &'a mut Bodies<S>,
}

impl<S: 'static> Module<'_, S> {
    /// A constant.
    pub fn constant<T: ScriptValue>(&mut self, name: &'static str, doc: &'static str, value: T) {
        self.members.constants.push((
            Field {
                name,
                doc,
                value: T::script_type(),
            },
            value.into_script(),
        ));
    }

    /// A function that only reads the game.
    pub fn query<A: Arguments, R: ScriptValue>(
        &mut self,
        name: &'static str,
        parameters: &'static [&'static str],
        doc: &'static str,
        body: impl Fn(&S, A) -> Result<R, ScriptError> + 'static,
    ) -> &mut Function {
        self.with_host(name, parameters, doc, move |host, arguments| {
            body(&host.state().borrow(), arguments)
        })
    }

    /// A function that changes the game. Read-only functions cannot call it.
    pub fn action<A: Arguments, R: ScriptValue>(
        &mut self,
        name: &'static str,
        parameters: &'static [&'static str],
        doc: &'static str,
        body: impl Fn(&mut S, A) -> Result<R, ScriptError> + 'static,
    ) -> &mut Function {
        self.with_host(name, parameters, doc, move |host, arguments| {
            host.require_writable()?;
            body(&mut host.state().borrow_mut(), arguments)
        })
    }

    /// A function that borrows the state by itself, because it calls read-only functions in between
    /// or looks into a [`KeptTable`](crate::KeptTable). If it changes the game, it starts with
    /// [`Host::require_writable`].
    pub fn with_host<A: Arguments, R: ScriptValue>(
        &mut self,
        name: &'static str,
        parameters: &'static [&'static str],
        doc: &'static str,
        body: impl Fn(&Host<S>, A) -> Result<R, ScriptError> + 'static,
    ) -> &mut Function {
        let module = self.name;
        self.add(
            Function::new::<A>(name, parameters, doc, R::script_type()),
            move |host, values| {
                let runtime = host.runtime();
                let result = match body(host, parse_arguments(runtime, values, parameters)?) {
                    Ok(result) => result.into_script(),
                    Err(refusal) if refusal.is_warning => {
                        runtime.warn(&format!("{module}.{name}: {refusal}"));
                        R::script_type().refused()
                    }
                    Err(error) => return Err(error),
                };
                Ok(result.into_lua(runtime)?)
            },
        )
    }

    pub(crate) fn add(
        &mut self,
        function: Function,
        body: impl Fn(&Host<S>, MultiValue) -> Result<Value, ScriptError> + 'static,
    ) -> &mut Function {
        let earlier = self
            .bodies
            .insert((self.name, function.name), Box::new(body));
        assert!(
            earlier.is_none(),
            "`{}.{}` is declared twice",
            self.name,
            function.name
        );
        self.members.functions.push_mut(function)
    }
}

/// The methods of a class that are being declared.
pub struct Methods<'a, S, T>(Module<'a, S>, PhantomData<T>);

impl<S: 'static, T: ObjectClass> Methods<'_, S, T> {
    /// A method that returns the object, so that calls can be chained.
    pub fn chained<A: Arguments>(
        &mut self,
        name: &'static str,
        parameters: &'static [&'static str],
        doc: &'static str,
        body: impl Fn(&Host<S>, &Object<T>, A) -> Result<(), ScriptError> + 'static,
    ) -> &mut Function {
        self.0.add(
            Function::new::<A>(name, parameters, doc, Type::Plain(T::NAME)),
            move |host, values| {
                let receiver = values.front().cloned().unwrap_or(Value::Nil);
                call_method(host, values, parameters, &body).map(|()| receiver)
            },
        )
    }

    /// A method with a result of its own.
    pub fn method<A: Arguments, R: ScriptValue>(
        &mut self,
        name: &'static str,
        parameters: &'static [&'static str],
        doc: &'static str,
        body: impl Fn(&Host<S>, &Object<T>, A) -> Result<R, ScriptError> + 'static,
    ) -> &mut Function {
        self.0.add(
            Function::new::<A>(name, parameters, doc, R::script_type()),
            move |host, values| {
                Ok(call_method(host, values, parameters, &body)?
                    .into_script()
                    .into_lua(host.runtime())?)
            },
        )
    }
}

fn call_method<S: 'static, T: ObjectClass, A: Arguments, R>(
    host: &Host<S>,
    mut values: MultiValue,
    parameters: &[&str],
    body: impl Fn(&Host<S>, &Object<T>, A) -> Result<R, ScriptError>,
) -> Result<R, ScriptError> {
    let receiver = host
        .runtime()
        .input(values.pop_front().unwrap_or(Value::Nil));
    let object = receiver
        .parse()
        .map_err(|error| error.within("call it with a colon"))?;
    let arguments = parse_arguments(host.runtime(), values, parameters)?;
    body(host, &object, arguments)
}
