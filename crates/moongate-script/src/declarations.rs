//! What the game offers scripts, as plain data: the source of the editor definitions, the
//! reference and the checks.

use std::any::TypeId;
use std::collections::BTreeMap;

use crate::hooks::{CallKind, Hook};
use crate::sources::folder_and_name;
use crate::value::{Arguments, Data, ScriptValue};

/// The instructions that a call of a binding counts as, unless it says otherwise.
const DEFAULT_COST: u64 = 10;

/// Everything that an [`Api`](crate::Api) declares, without the code behind it.
#[derive(Clone, Debug, Default)]
pub struct Declarations {
    /// By name; the global functions are under the empty name.
    pub(crate) modules: BTreeMap<&'static str, Members>,
    pub(crate) objects: BTreeMap<&'static str, Members>,
    pub(crate) enums: Vec<Enumeration>,
    pub(crate) classes: Vec<Type>,
    pub(crate) events: Vec<Field>,
    pub(crate) folders: Vec<Folder>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Members {
    pub(crate) doc: &'static str,
    pub(crate) constants: Vec<(Field, Data)>,
    pub(crate) functions: Vec<Function>,
    /// Whether the module is an ordinary global, which a script may change or replace.
    pub(crate) yields: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Enumeration {
    pub(crate) id: TypeId,
    pub(crate) name: &'static str,
    pub(crate) doc: &'static str,
    pub(crate) members: Vec<(String, i64)>,
}

/// A type as scripts see it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Type {
    /// No value.
    Nothing,
    /// A type in LuaLS notation, such as `integer` or `"poisoned"|false`.
    Plain(&'static str),
    /// The type or `nil`.
    Optional(Box<Type>),
    /// A sequence.
    List(Box<Type>),
    /// A table of keys and values.
    Map(Box<Type>, Box<Type>),
    /// Any number of arguments.
    Rest(Box<Type>),
    /// A table with named fields.
    Class(fn() -> Class),
    /// A declared enum, with what one member is called.
    Enum(TypeId, &'static str),
}

impl Type {
    /// What a function with this result returns when it refuses.
    pub(crate) fn refused(&self) -> Data {
        match self {
            Self::Plain("boolean") => Data::Bool(false),
            Self::Plain("integer") => Data::Integer(0),
            Self::List(_) => Data::List(Vec::new()),
            _ => Data::Nil,
        }
    }
}

/// A table with named fields, as [`script_class!`](crate::script_class) describes it.
#[derive(Clone, Debug)]
pub struct Class {
    /// Its name in the definitions.
    pub name: &'static str,
    /// What it is.
    pub doc: &'static str,
    /// Its fields.
    pub fields: Vec<Field>,
}

/// A named, typed and documented part of something.
#[derive(Clone, Debug)]
pub struct Field {
    /// Its name in Lua.
    pub name: &'static str,
    /// What it holds.
    pub doc: &'static str,
    /// Its type.
    pub value: Type,
}

impl Field {
    /// The Lua name of a Rust field, which may be a raw identifier such as `r#type`.
    pub fn lua_name(identifier: &'static str) -> &'static str {
        identifier.strip_prefix("r#").unwrap_or(identifier)
    }
}

/// A declared binding.
#[derive(Clone, Debug)]
pub struct Function {
    pub(crate) name: &'static str,
    pub(crate) doc: &'static str,
    pub(crate) parameters: Vec<(&'static str, Type)>,
    pub(crate) result: Type,
    pub(crate) cost: u64,
}

impl Function {
    pub(crate) fn new<A: Arguments>(
        name: &'static str,
        names: &[&'static str],
        doc: &'static str,
        result: Type,
    ) -> Self {
        let types = A::types();
        assert_eq!(
            names.len(),
            types.len(),
            "`{name}` needs one name for each parameter"
        );
        let parameters = names.iter().copied().zip(types).collect();
        Self {
            name,
            doc,
            parameters,
            result,
            cost: DEFAULT_COST,
        }
    }

    /// Makes each call count as this many instructions instead of 10, so that a loop round a slow
    /// binding is stopped in good time. Reckon 10 for each microsecond that it takes.
    pub fn cost(&mut self, instructions: u64) -> &mut Self {
        self.cost = instructions;
        self
    }

    /// Shows a parameter with a more exact LuaLS type, such as `fun(text: string?)` for a callback.
    pub fn parameter_type(&mut self, name: &str, notation: &'static str) -> &mut Self {
        let parameter = self
            .parameters
            .iter_mut()
            .find(|(declared, _)| *declared == name);
        match &mut parameter
            .expect("a binding names only its own parameters")
            .1
        {
            Type::Optional(inner) => **inner = Type::Plain(notation),
            other => *other = Type::Plain(notation),
        }
        self
    }
}

/// A folder whose files each define a global table of hooks.
#[derive(Clone, Debug)]
pub struct Folder {
    pub(crate) name: &'static str,
    pub(crate) doc: &'static str,
    pub(crate) hooks: Vec<(Function, CallKind)>,
}

impl Folder {
    /// Declares a hook of the folder's scripts.
    pub fn hook<A: Arguments, R: ScriptValue>(&mut self, hook: &Hook<A, R>) -> &mut Self {
        let function = Function::new::<A>(hook.name, hook.parameters, hook.doc, R::script_type());
        self.hooks.push((function, hook.kind));
        self
    }
}

impl Declarations {
    pub(crate) fn enumeration(&self, id: TypeId) -> &Enumeration {
        let declared = self.enums.iter().find(|declared| declared.id == id);
        declared.expect("every enum that crosses into Lua is declared with `Api::enumeration`")
    }

    /// The folder and table name of the file, if it is one that must define a table.
    pub(crate) fn script_at<'a>(&self, path: &'a str) -> Option<(&Folder, &'a str)> {
        let (folder, name) = folder_and_name(path)?;
        Some((
            self.folders
                .iter()
                .find(|declared| declared.name == folder)?,
            name,
        ))
    }

    /// Whether scripts find a global of this name that is not theirs.
    pub(crate) fn is_built_in(&self, name: &str) -> bool {
        const LUA: &str = "_G _VERSION assert coroutine error getmetatable ipairs load math next pairs \
            pcall rawequal rawget rawlen select setmetatable string table tonumber tostring type utf8 xpcall";
        let globals = self
            .modules
            .get("")
            .into_iter()
            .flat_map(|globals| &globals.functions);
        self.modules.get(name).is_some_and(|it| !it.yields)
            || self.enums.iter().any(|declared| declared.name == name)
            || globals
                .map(|function| function.name)
                .chain(LUA.split(' '))
                .any(|global| global == name)
    }

    /// Every class that a declaration mentions. Panics if one mentions an undeclared enum.
    pub(crate) fn classes(&self) -> BTreeMap<&'static str, Class> {
        let members = || self.modules.values().chain(self.objects.values());
        let hooks = self
            .folders
            .iter()
            .flat_map(|folder| &folder.hooks)
            .map(|(hook, _)| hook);
        let functions = members()
            .flat_map(|members| &members.functions)
            .chain(hooks);
        let constants = members()
            .flat_map(|members| &members.constants)
            .map(|(field, _)| field);
        let mut pending: Vec<Type> = functions
            .flat_map(|function| {
                function
                    .parameters
                    .iter()
                    .map(|(_, value)| value)
                    .chain([&function.result])
            })
            .chain(constants.chain(&self.events).map(|field| &field.value))
            .chain(&self.classes)
            .cloned()
            .collect();
        let mut classes = BTreeMap::new();
        while let Some(value) = pending.pop() {
            match value {
                Type::Nothing | Type::Plain(_) => {}
                Type::Optional(inner) | Type::List(inner) | Type::Rest(inner) => {
                    pending.push(*inner)
                }
                Type::Map(key, value) => pending.extend([*key, *value]),
                Type::Enum(id, kind) => {
                    let is_declared = self.enums.iter().any(|declared| declared.id == id);
                    assert!(
                        is_declared,
                        "declare the {kind} enum with `Api::enumeration`"
                    );
                }
                Type::Class(describe) => {
                    let class = describe();
                    if classes.insert(class.name, class.clone()).is_none() {
                        pending.extend(class.fields.into_iter().map(|field| field.value));
                    }
                }
            }
        }
        classes
    }

    /// The type in LuaLS notation. Where a script gives the value, an enum's names are good too.
    pub(crate) fn notation(&self, value: &Type, given_by_script: bool) -> String {
        let grouped = |inner| match self.notation(inner, given_by_script) {
            text if text.contains(['|', '?', '(']) => format!("({text})"),
            text => text,
        };
        match value {
            Type::Nothing => "nil".to_owned(),
            Type::Plain(text) => (*text).to_owned(),
            Type::Optional(inner) => match self.notation(inner, given_by_script) {
                // LuaLS does not take `(a|b)?` for a result that may be left out.
                union if union.contains('|') && !union.contains('(') => format!("{union}|nil"),
                _ => format!("{}?", grouped(inner)),
            },
            Type::List(inner) => format!("{}[]", grouped(inner)),
            Type::Map(key, value) => format!("table<{}, {}>", grouped(key), grouped(value)),
            Type::Rest(inner) => self.notation(inner, given_by_script),
            Type::Class(describe) => describe().name.to_owned(),
            Type::Enum(id, _) if given_by_script => {
                format!("{0}|{0}Name", self.enumeration(*id).name)
            }
            Type::Enum(id, _) => self.enumeration(*id).name.to_owned(),
        }
    }

    /// A parameter or field as LuaLS writes it: `amount?` or `...`, and its type.
    pub(crate) fn labelled(
        &self,
        name: &str,
        value: &Type,
        given_by_script: bool,
    ) -> (String, String) {
        match value {
            Type::Optional(inner) => (format!("{name}?"), self.notation(inner, given_by_script)),
            Type::Rest(inner) => ("...".to_owned(), self.notation(inner, given_by_script)),
            _ => (name.to_owned(), self.notation(value, given_by_script)),
        }
    }

    /// `name: type, other?: type`.
    pub(crate) fn parameter_list(&self, function: &Function, given_by_script: bool) -> String {
        let labelled = function
            .parameters
            .iter()
            .map(|(name, value)| self.labelled(name, value, given_by_script));
        labelled
            .map(|(label, notation)| format!("{label}: {notation}"))
            .collect::<Vec<_>>()
            .join(", ")
    }
}

/// `one_handed` as `OneHanded`, and `attack_slash_1h` as `AttackSlash1H`.
pub(crate) fn pascal_case(name: &str) -> String {
    let before = std::iter::once('_').chain(name.chars());
    let letters = name
        .chars()
        .zip(before)
        .filter(|(letter, _)| *letter != '_');
    letters
        .map(|(letter, before)| {
            if before.is_alphabetic() {
                letter
            } else {
                letter.to_ascii_uppercase()
            }
        })
        .collect()
}
