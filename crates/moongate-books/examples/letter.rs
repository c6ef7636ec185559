//! Renders a book in the language named on the command line, and prints its pages.

use moongate_books::{BuiltIns, Document, Language, Source, Translation, Values, paginate};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut source = Source::new(
        "Orders for $player_name",
        "Go north.\n\nBring $count hides.",
    );
    source.variables.push("count".into());
    let mut italian = Translation::default();
    italian.content = Some("Vai a nord.\n\nPorta $count pelli.".into());
    source.translations.insert(Language::Italian, italian);
    let document = Document::compile(&source).map_err(|errors| format!("{errors:?}"))?;

    let code = std::env::args().nth(1).unwrap_or_else(|| "ita".into());
    let language = Language::from_code(&code).ok_or("unknown language")?;
    let mut built_ins = BuiltIns::default();
    built_ins.player_name = "Ann".into();
    let values = Values::from([("count".into(), 12.into())]);
    let book = document.render(language, &built_ins, &values)?;

    println!("{}", book.title);
    for (number, page) in (1..).zip(paginate(&book.content)?) {
        println!("-- page {number} --\n{}", page.join("\n"));
    }
    Ok(())
}
