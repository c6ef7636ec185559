use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, bail};
use moongate_books::{BuiltIns, Language, Page, Rendered, Values, paginate_reserving};
use moongate_templates::{Catalog, Kind};
use serde_json::json;

use crate::content::{self, ClientArgs};
use crate::output::{Format, note, say};

/// Print a letter or a book as a player would get it
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The name of its file under templates/books, without .toml
    id: String,
    /// A value for each variable that it declares; built-in ones can be set too
    #[arg(value_name = "NAME=VALUE", value_parser = assignment)]
    values: Vec<(String, String)>,
    /// eng, ita, fre, ger, spa, por, pol or cze [default: the shard's]
    #[arg(long, value_name = "L", value_parser = language)]
    language: Option<Language>,
    /// How to print it
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    client: ClientArgs,
}

pub(crate) fn run(root: &Path, args: Args) -> anyhow::Result<ExitCode> {
    let Some(catalog) = content::catalog(root, &args.client)? else {
        return Ok(ExitCode::FAILURE);
    };
    let book = catalog
        .book(&args.id)
        .ok_or_else(|| content::unknown(&catalog, Kind::Book, &args.id))?;
    let document = book.document();
    let (built_ins, values) = sort_values(&catalog, args.values)?;
    let mistakes: Vec<_> = document
        .check_values(&values)
        .iter()
        .map(ToString::to_string)
        .collect();
    if !mistakes.is_empty() {
        bail!(
            "{}; give each declared variable as NAME=VALUE",
            mistakes.join("; ")
        );
    }

    let language = args.language.unwrap_or_else(|| catalog.book_language());
    let text = document.render(language, &built_ins, &values)?;
    let item = catalog.item(&book.item_template);
    let has_pages = item.is_some_and(|item| item.script() == Some("readable_book"));
    let pages = match paginate_reserving(&text.content, document.reserved_pages().unwrap_or(1)) {
        Ok(pages) => pages,
        Err(_) if !has_pages => Vec::new(),
        Err(error) => {
            note(format_args!("error: {error}"));
            return Ok(ExitCode::FAILURE);
        }
    };
    match args.format {
        Format::Json => {
            let Rendered {
                title,
                author,
                content,
                ..
            } = text;
            let book =
                json!({"title": title, "author": author, "content": content, "pages": pages});
            say(format_args!("{book:#}"))?;
        }
        Format::Text => show(&text, has_pages.then_some(&pages))?,
    }
    Ok(ExitCode::SUCCESS)
}

/// A scroll has no `pages`: it is one sheet.
fn show(text: &Rendered, pages: Option<&[Page]>) -> anyhow::Result<()> {
    say(&text.title)?;
    if !text.author.is_empty() {
        say(format_args!("by {}", text.author))?;
    }
    let Some(pages) = pages else {
        return say(format_args!("\n{}", text.content.trim_end()));
    };
    let written = pages
        .iter()
        .rposition(|page| !page.is_empty())
        .map_or(0, |last| last + 1);
    for (number, page) in (1..).zip(&pages[..written]) {
        say(format_args!("\n--- page {number} ---\n{}", page.join("\n")))?;
    }
    if written < pages.len() {
        say(format_args!("\n--- blank up to page {} ---", pages.len()))?;
    }
    Ok(())
}

/// Tells the built-in variables among `given` from the document's own.
fn sort_values(
    catalog: &Catalog,
    given: Vec<(String, String)>,
) -> anyhow::Result<(BuiltIns, Values)> {
    let mut built_ins = catalog.built_ins("Player", 1);
    let mut values = Values::new();
    for (name, value) in given {
        match name.as_str() {
            "player_name" => built_ins.player_name = value,
            "server_name" => built_ins.server_name = value,
            "realm_name" => built_ins.realm_name = value,
            "version" => built_ins.version = value,
            "codename" => built_ins.codename = value,
            "users_online" => {
                built_ins.users_online = value.parse().context("`users_online` is not a count")?;
            }
            _ if values.contains_key(&name) => bail!("`{}` is given twice", name.escape_debug()),
            _ => drop(values.insert(name, value.into())),
        }
    }
    Ok((built_ins, values))
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}

fn language(code: &str) -> Result<Language, String> {
    Language::from_code(code).ok_or_else(|| {
        let codes: Vec<_> = Language::ALL
            .iter()
            .map(|language| language.code())
            .collect();
        format!("the languages are {}", codes.join(", "))
    })
}
