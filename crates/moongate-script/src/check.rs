//! Finds mistakes in scripts without running them.

use std::collections::BTreeMap;

use mlua::{Lua, LuaOptions, StdLib};

use crate::declarations::{Declarations, Folder};
use crate::sources::{Sources, compile, without_extension};
use crate::tokens::{Token, is_word, tokens};
use crate::value::closest;

/// A mistake in a script.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// Whether the script would load.
    pub severity: Severity,
    /// The path under `scripts/`.
    pub file: String,
    /// The line, from 1.
    pub line: u32,
    /// What is wrong.
    pub message: String,
    /// How to mend it.
    pub help: Option<String>,
}

/// How bad a [`Finding`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The script loads, but will not do what it seems meant to.
    Warning,
    /// The script does not load.
    Error,
}

/// Compiles every script and looks at its table and hooks. Findings are in the order of the paths.
pub fn check(sources: &Sources, declarations: &Declarations) -> Vec<Finding> {
    let lua = Lua::new_with(StdLib::NONE, LuaOptions::default()).expect("no library is asked for");
    let mut first_with_name = BTreeMap::new();
    let mut findings = Vec::new();
    for (path, text) in sources
        .iter()
        .filter(|(path, _)| without_extension(path).is_some())
    {
        let mut found = |severity, line, message, help| {
            findings.push(Finding {
                severity,
                file: path.to_owned(),
                line,
                message,
                help,
            });
        };
        if let Err(failure) = compile(&lua, path, text) {
            found(Severity::Error, failure.line, failure.message, None);
            continue;
        }
        let Some((folder, name)) = declarations.script_at(path) else {
            continue;
        };
        let first = *first_with_name.entry(name).or_insert(path);
        if let Some((problem, help)) = name_problem(
            declarations,
            name,
            Some(first).filter(|first| *first != path),
        ) {
            found(Severity::Error, 1, problem, Some(help));
            continue;
        }
        let tokens = tokens(text);
        let Some(members) = members(&tokens, name) else {
            let local = tokens
                .windows(2)
                .find(|pair| pair[0].text == "local" && pair[1].text == name);
            let help = local.map_or_else(
                || format!("start the file with `{name} = {{}}`"),
                |_| "remove `local`".to_owned(),
            );
            let message = format!("the script does not define the global table `{name}`");
            found(
                Severity::Error,
                local.map_or(1, |pair| pair[0].line),
                message,
                Some(help),
            );
            continue;
        };
        for member in members {
            if let Some((message, help)) = hook_problem(folder, &member, &tokens) {
                found(Severity::Warning, member.name.line, message, Some(help));
            }
        }
    }
    findings
}

/// Why a script cannot have a table called `name`, and the cure.
pub(crate) fn name_problem(
    declarations: &Declarations,
    name: &str,
    rival: Option<&str>,
) -> Option<(String, String)> {
    let problem = match rival {
        Some(rival) => format!("the global table `{name}` already belongs to {rival}"),
        None if declarations.is_built_in(name) => {
            format!("`{name}` is built in, so a script cannot have that name")
        }
        None => return None,
    };
    Some((problem, "rename the file and its table".to_owned()))
}

struct Member<'a> {
    name: Token<'a>,
    has_colon: bool,
}

fn hook_problem(
    folder: &Folder,
    member: &Member<'_>,
    tokens: &[Token<'_>],
) -> Option<(String, String)> {
    let name = member.name.text;
    let hooks = || folder.hooks.iter().map(|(hook, _)| hook.name);
    if hooks().any(|hook| hook == name) {
        let message =
            format!("`{name}` is defined with a colon, so `self` takes its first argument");
        return member
            .has_colon
            .then(|| (message, "write a dot instead of the colon".to_owned()));
    }
    let meant = closest(name, hooks())?;
    // A function that the script itself mentions again is its own, whatever it is called.
    let mentions = tokens
        .iter()
        .filter(|token| token.text.trim_matches(['"', '\'']) == name)
        .count();
    let message = format!(
        "`{name}` is not a hook of scripts in `{}`, so it is never called",
        folder.name
    );
    (mentions == 1).then(|| (message, format!("did you mean `{meant}`?")))
}

/// What the script puts into its table, or `None` if it never assigns that global.
fn members<'a>(tokens: &[Token<'a>], table: &'a str) -> Option<Vec<Member<'a>>> {
    let text = |index: usize| tokens.get(index).map_or("", |token| token.text);
    let back = |index: usize, steps: usize| index.checked_sub(steps).map_or("", text);
    let is_field = |index| matches!(back(index, 1), "." | ":") && back(index, 2) != "_G";
    let is_assigned =
        |index, name| text(index) == name && text(index + 1) == "=" && !is_field(index);

    let local_from =
        (0..tokens.len()).find(|&index| text(index) == table && back(index, 1) == "local");
    let definition = (0..tokens.len()).find_map(|index| {
        let is_global = local_from.is_none_or(|local| index < local) || back(index, 2) == "_G";
        let is_indexed = back(index, 2) == "_G"
            && text(index).trim_matches(['"', '\'']) == table
            && text(index + 1) == "]";
        let is_plain =
            is_assigned(index, table) && is_global && !matches!(back(index, 1), "{" | ",");
        (is_plain || is_indexed).then_some(index + 2 + usize::from(is_indexed))
    })?;
    // `door = M` makes whatever goes into `M` a member.
    let is_alias =
        text(definition).chars().all(is_word) && !matches!(text(definition + 1), "(" | "." | ":");
    let alias = if is_alias { text(definition) } else { table };

    let mut members = Vec::new();
    for index in
        (0..tokens.len()).filter(|&index| [table, alias].contains(&text(index)) && !is_field(index))
    {
        if text(index + 1) == "=" && text(index + 2) == "{" {
            members.extend(constructor_fields(&tokens[index + 2..]));
        } else if matches!(text(index + 1), "." | ":")
            && (back(index, 1) == "function" || text(index + 3) == "=")
        {
            members.extend(tokens.get(index + 2).map(|&name| Member {
                name,
                has_colon: text(index + 1) == ":",
            }));
        }
    }
    Some(members)
}

/// The `name = …` fields of the constructor that `tokens` start with.
fn constructor_fields<'a>(tokens: &[Token<'a>]) -> Vec<Member<'a>> {
    let (mut depth, mut fields) = (0, Vec::new());
    for window in tokens.windows(4) {
        match window[0].text {
            "{" => depth += 1,
            "}" if depth == 1 => break,
            "}" => depth -= 1,
            _ => {}
        }
        let starts_field = depth == 1 && matches!(window[0].text, "{" | "," | ";");
        if starts_field && window[2].text == "=" && window[3].text.chars().all(is_word) {
            fields.push(Member {
                name: window[1],
                has_colon: false,
            });
        }
    }
    fields
}
