use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use mlua::chunk::ChunkMode;
use mlua::{Lua, LuaOptions, StdLib};

use crate::log::Failure;

/// The text of every script, by its path under `scripts/`, such as `items/door.lua`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sources(BTreeMap<String, String>);

impl Sources {
    /// Adds or replaces a file. Either slash may separate folders; a byte-order mark is dropped.
    pub fn insert(&mut self, path: &str, text: &str) {
        self.0
            .insert(normal_path(path), without_mark(text).to_owned());
    }

    /// The text of one file.
    pub fn get(&self, path: &str) -> Option<&str> {
        self.0.get(path).map(String::as_str)
    }

    /// Every path with its text, in the order of the paths.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0
            .iter()
            .map(|(path, text)| (path.as_str(), text.as_str()))
    }
}

impl<P: AsRef<str>, T: AsRef<str>> FromIterator<(P, T)> for Sources {
    fn from_iter<I: IntoIterator<Item = (P, T)>>(files: I) -> Self {
        let mut sources = Self::default();
        for (path, text) in files {
            sources.insert(path.as_ref(), text.as_ref());
        }
        sources
    }
}

pub(crate) fn normal_path(path: &str) -> String {
    path.replace('\\', "/")
}

fn without_mark(text: &str) -> &str {
    text.trim_start_matches('\u{feff}')
}

/// The path without `.lua`, in whatever letter case that is written.
pub(crate) fn without_extension(path: &str) -> Option<&str> {
    let (stem, extension) = path.rsplit_once('.')?;
    extension.eq_ignore_ascii_case("lua").then_some(stem)
}

/// The folder and table name of a file that lies directly in a folder.
pub(crate) fn folder_and_name(path: &str) -> Option<(&str, &str)> {
    let (folder, name) = without_extension(path)?.split_once('/')?;
    (!name.contains('/')).then_some((folder, name))
}

type Parsed = (String, Rc<[u8]>);

/// `mgctl test` starts a game for each scenario, so each file is parsed only once. That happens in
/// a Lua of its own, so that what a script's state allocates does not depend on what ran before.
pub(crate) fn compile(lua: &Lua, path: &str, text: &str) -> Result<mlua::Function, Failure> {
    thread_local! {
        static PARSER: Lua = Lua::new_with(StdLib::NONE, LuaOptions::default())
            .expect("no library is asked for");
        /// The last text of each path, with its bytecode.
        static PARSED: RefCell<BTreeMap<String, Parsed>> = RefCell::default();
    }
    let known = PARSED.with_borrow(|parsed| {
        let (_, bytecode) = parsed.get(path).filter(|(known, _)| known == text)?;
        Some(Rc::clone(bytecode))
    });
    let parse = || {
        let bytecode: Rc<[u8]> = PARSER.with(|parser| {
            let chunk = parser.load(without_mark(text)).set_name(format!("@{path}"));
            let function = chunk.set_mode(ChunkMode::Text).into_function()?;
            mlua::Result::Ok(function.dump(false).into())
        })?;
        let entry = (text.to_owned(), Rc::clone(&bytecode));
        PARSED.with_borrow_mut(|parsed| parsed.insert(path.to_owned(), entry));
        Ok(bytecode)
    };
    let load = |bytecode: Rc<[u8]>| {
        let chunk = lua.load(&*bytecode).set_name(format!("@{path}"));
        chunk.set_mode(ChunkMode::Binary).into_function()
    };
    known
        .map_or_else(parse, Ok)
        .and_then(load)
        .map_err(|error| {
            let text = match error {
                mlua::Error::SyntaxError { message, .. } => message,
                other => other.to_string(),
            };
            match split_position(&text) {
                Some((_, line, message)) => Failure::new(path, line, message),
                None => Failure::new(path, 1, text.lines().next().unwrap_or_default()),
            }
        })
}

/// Splits Lua's `file:line: message`.
pub(crate) fn split_position(text: &str) -> Option<(&str, u32, &str)> {
    let (position, message) = text.split_once(": ")?;
    let (file, line) = position.rsplit_once(':')?;
    let is_chunk = file == "runtime" || without_extension(file).is_some();
    is_chunk.then_some((file, line.parse().ok()?, message))
}
