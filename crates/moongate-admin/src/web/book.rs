//! A document as a player would get it.

use std::collections::BTreeMap;

use moongate_templates::books::{Language, Page, Rendered, paginate_reserving};
use moongate_templates::{BookTemplate, Catalog};

pub(super) struct Preview {
    pub language: &'static str,
    pub languages: Vec<&'static str>,
    /// Each declared variable, and the value that it is shown with.
    pub values: Vec<(String, String)>,
    pub text: Result<Rendered, String>,
    /// Those that are written on. A scroll has none: it is one sheet.
    pub pages: Option<Vec<Page>>,
}

impl Preview {
    /// The query may have `language`, and `v.NAME` for a variable.
    pub(super) fn new(
        catalog: &Catalog,
        book: &BookTemplate,
        query: &BTreeMap<String, String>,
    ) -> Self {
        let document = book.document();
        let language = query.get("language").and_then(|it| Language::from_code(it));
        let language = language.unwrap_or_else(|| catalog.book_language());
        let value = |name: &str| {
            let given = query.get(&format!("v.{name}")).cloned();
            (
                name.to_owned(),
                given.unwrap_or_else(|| format!("[{name}]")),
            )
        };
        let values: Vec<_> = document.variables().map(value).collect();
        let given = values.iter().cloned().map(|(name, it)| (name, it.into()));
        let text = document.render(language, &catalog.built_ins("Player", 1), &given.collect());
        let mut text = text.map_err(|error| error.to_string());

        let item = catalog.item(&book.item_template);
        let has_pages = item.is_some_and(|item| item.script() == Some("readable_book"));
        let paged = text.as_ref().ok().filter(|_| has_pages);
        let pages = match paged
            .map(|it| paginate_reserving(&it.content, 1))
            .transpose()
        {
            Ok(pages) => pages,
            Err(error) => {
                text = Err(error.to_string());
                None
            }
        };
        Self {
            language: language.code(),
            languages: Language::ALL.iter().map(|it| it.code()).collect(),
            values,
            text,
            pages,
        }
    }
}
