//! Books, from the static `BookContent` fields.

use std::collections::BTreeSet;

use moongate_books::{Document, Source, is_valid_name};
use moongate_content::Book;
use moongate_values::Graphic;

use super::csharp::{Class, Code, Expr, Member, Trace};
use super::reader::{Input, Reader};
use crate::{At, Error, file_name};

const KIND: &str = "books";
const TYPE: &str = "BookContent";
const COVERS: [(&str, u16); 4] = [
    ("BrownBook", 0xFEF),
    ("TanBook", 0xFF0),
    ("RedBook", 0xFF1),
    ("BlueBook", 0xFF2),
];
const NOT_LITERAL: &str = "only string literals can be converted";

pub(super) fn read(input: &Input, reader: &mut Reader<'_>) -> Result<(), Error> {
    let code = reader.code(input)?;
    for at in code.errors_near(TYPE) {
        reader.fault(at, &"this is not valid C#");
    }
    let mut classes: Vec<_> = code.mentioning(TYPE).collect();
    let (mut ids, mut next) = (BTreeSet::new(), 0);
    while let Some(&class) = classes.get(next) {
        next += 1;
        classes.extend(&class.nested);
        let fields = class.members.iter();
        for field in fields.filter(|field| field.is_static && field.type_name == TYPE) {
            let (at, id) = (At::new(&class.at.file, field.line), file_name(&class.name));
            let book = match book(field) {
                _ if !is_valid_name(&id) => Err(format!("`{id}` cannot be a book's id")),
                Ok(_) if !ids.insert(id.clone()) => Err(format!("another book has the id `{id}`")),
                book => book,
            };
            match book {
                Ok(mut book) => {
                    book.item_id = cover(class, &code, reader);
                    reader.report().converted(KIND, at, &class.name, &id);
                    reader.add(&format!("modernuo/{id}.toml"), &class.at.file, book);
                }
                Err(why) => reader.malformed(KIND, at, &class.name, why),
            }
        }
    }
    Ok(())
}

fn book(field: &Member) -> Result<Book, String> {
    let Expr::New(_, arguments) = &field.value else {
        return Err(NOT_LITERAL.into());
    };
    let [title, author, pages @ ..] = &arguments[..] else {
        return Err("a book needs a title and an author".into());
    };
    let pages: Result<Vec<_>, _> = spread(pages).iter().map(page).collect();
    let mut source = Source::new(literal(title)?, pages?.join("\n\n"));
    source.author = literal(author)?;
    if let Some(error) = Document::compile(&source)
        .err()
        .into_iter()
        .flatten()
        .next()
    {
        return Err(error.to_string());
    }
    let mut book = Book::default();
    (book.title, book.author, book.content) = (source.title, source.author, source.content);
    book.item_template = "readable_book".into();
    Ok(book)
}

/// An empty line would end the page, so it holds a space.
fn page(page: &Expr) -> Result<String, String> {
    let Expr::New(_, lines) = page else {
        return Err(NOT_LITERAL.into());
    };
    let lines: Result<Vec<_>, _> = spread(lines).iter().map(literal).collect();
    let text = lines?.join("\n").replace("\r\n", "\n");
    let lines = text
        .split('\n')
        .map(|line| if line.is_empty() { " " } else { line });
    Ok(Vec::from_iter(lines).join("\n"))
}

/// The arguments of a `params` parameter, which may also come as one array.
fn spread(arguments: &[Expr]) -> &[Expr] {
    match arguments {
        [Expr::List(all)] => all,
        all => all,
    }
}

/// `$` would start a variable.
fn literal(expr: &Expr) -> Result<String, String> {
    match expr {
        Expr::Text(text) => Ok(text.replace('$', "$$")),
        _ => Err(NOT_LITERAL.into()),
    }
}

fn cover(class: &Class, code: &Code, reader: &mut Reader<'_>) -> Option<Graphic> {
    let mut trace = Trace::new(code, vec![class]);
    trace.construct();
    if trace
        .assigned("Hue")
        .is_some_and(|hue| hue.lowest() != Some(0))
    {
        reader.report().dropped(KIND, "Hue");
    }
    let mut firsts = class
        .constructors
        .iter()
        .filter_map(|new| new.base_arguments.first());
    let own = firsts.find_map(|first| u16::try_from(trace.value(first).lowest()?).ok());
    let by_base = COVERS
        .iter()
        .find(|(base, _)| class.base.as_deref() == Some(base));
    // After a cover's class, a first number is the count of pages.
    by_base
        .map(|(_, graphic)| *graphic)
        .or(own)
        .filter(|graphic| *graphic > 0)
        .map(Graphic)
}
