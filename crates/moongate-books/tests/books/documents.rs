use moongate_books::*;

fn ann() -> BuiltIns {
    let mut built_ins = BuiltIns::default();
    built_ins.player_name = "Ann".into();
    built_ins.server_name = "Haven".into();
    built_ins.realm_name = "West".into();
    built_ins.version = "1.2".into();
    built_ins.codename = "Yew".into();
    built_ins.users_online = 1200;
    built_ins
}

fn body(content: &str) -> String {
    let document = Document::compile(&Source::new("t", content)).unwrap();
    document
        .render(Language::English, &ann(), &Values::new())
        .unwrap()
        .content
}

fn with_value(source: Source, value: impl Into<Value>) -> Result<Rendered, RenderError> {
    let mut source = source;
    source.variables.push("x".into());
    let values = Values::from([("x".into(), value.into())]);
    Document::compile(&source)
        .unwrap()
        .render(Language::English, &ann(), &values)
}

fn problems(source: &Source) -> Vec<(SourceKey, Problem)> {
    Document::compile(source)
        .unwrap_err()
        .into_iter()
        .map(|e| (e.key, e.problem))
        .collect()
}

#[test]
fn both_forms_expand_and_a_doubled_dollar_is_literal() {
    assert_eq!(
        body("$player_name's ${player_name}_letter"),
        "Ann's Ann_letter"
    );
    assert_eq!(
        body("$$ $${player_name} $$$player_name"),
        "$ ${player_name} $Ann"
    );
    let all = "$server_name $realm_name $version $codename $users_online";
    assert_eq!(body(all), "Haven West 1.2 Yew 1200");
}

#[test]
fn windows_line_ends_render_as_plain_ones() {
    assert_eq!(body("a\r\n\r\nb\tc"), "a\n\nb\tc");
}

#[test]
fn values_are_literal() {
    let shown = |value: Value| with_value(Source::new("t", "[$x]"), value).unwrap().content;
    assert_eq!(shown("$server_name $$".into()), "[$server_name $$]");
    assert_eq!(shown("".into()), "[]");
    assert_eq!(shown(1_000_000.into()), "[1000000]");
    assert_eq!(shown(2.5.into()), "[2.5]");
    assert_eq!(shown(3.0.into()), "[3]");
    assert_eq!(shown(false.into()), "[false]");
}

#[test]
fn unusable_values_are_refused_even_when_no_text_uses_them() {
    let name = "x".to_owned();
    let refused = |value: Value| with_value(Source::new("t", "c"), value).unwrap_err();
    assert_eq!(
        refused(f64::NAN.into()),
        RenderError::NotFinite { name: name.clone() }
    );
    assert_eq!(
        refused("a\0".into()),
        RenderError::ControlCharacter {
            name,
            character: '\0'
        }
    );
}

#[test]
fn missing_and_extra_values_are_all_listed() {
    let mut source = Source::new("t", "$x");
    source.variables.push("x".into());
    let document = Document::compile(&source).unwrap();
    let values = Values::from([("player_name".into(), "Bob".into())]);
    let expected = [
        RenderError::ExtraValue {
            name: "player_name".into(),
        },
        RenderError::MissingValue { name: "x".into() },
    ];
    assert_eq!(document.check_values(&values), expected);
    assert!(document.render(Language::English, &ann(), &values).is_err());
}

#[test]
fn each_bad_token_is_underlined() {
    let content = "è $player_name_letter $5 ${Bad} $Upper \u{7} ${open and ${}";
    let errors = Document::compile(&Source::new("t", content)).unwrap_err();
    let found: Vec<_> = errors
        .into_iter()
        .map(|error| (&content[error.span.unwrap()], error.problem))
        .collect();
    let expected = [
        (
            "$player_name_letter",
            Problem::UnknownVariable("player_name_letter".into()),
        ),
        ("$", Problem::StrayDollar),
        ("${Bad}", Problem::InvalidName("Bad".into())),
        ("$Upper", Problem::InvalidName("Upper".into())),
        ("\u{7}", Problem::ControlCharacter('\u{7}')),
        ("${open", Problem::UnclosedBrace),
        ("${}", Problem::InvalidName(String::new())),
    ];
    assert_eq!(found, expected);
}

#[test]
fn declarations_are_valid_unique_and_not_built_in() {
    let mut source = Source::new("t", "c");
    source.variables = ["a", "a", "version", "9"].map(String::from).into();
    let expected = [
        (SourceKey::Variable(1), Problem::DeclaredTwice("a".into())),
        (
            SourceKey::Variable(2),
            Problem::HidesBuiltIn("version".into()),
        ),
        (SourceKey::Variable(3), Problem::InvalidName("9".into())),
    ];
    assert_eq!(problems(&source), expected);
}

#[test]
fn a_translation_falls_back_field_by_field() {
    let mut source = Source::new("Welcome", "Hello");
    source.author = "Vega".into();
    let mut italian = Translation::default();
    italian.title = Some("Benvenuto $player_name".into());
    source
        .translations
        .insert(Language::from_code("ITA").unwrap(), italian);
    let document = Document::compile(&source).unwrap();
    let texts = |language| {
        let letter = document.render(language, &ann(), &Values::new()).unwrap();
        [letter.title, letter.author, letter.content]
    };
    assert_eq!(texts(Language::Italian), ["Benvenuto Ann", "Vega", "Hello"]);
    assert_eq!(texts(Language::Czech), ["Welcome", "Vega", "Hello"]);
}

#[test]
fn a_mistake_in_a_translation_names_its_language() {
    let mut source = Source::new("t", "c");
    let mut german = Translation::default();
    german.title = Some(" ".into());
    source.translations.insert(Language::German, german);
    let key = SourceKey::Translated(Language::German, Field::Title);
    assert_eq!(problems(&source), [(key, Problem::Blank(Field::Title))]);
}

#[test]
fn only_a_writable_book_is_empty_or_reserves_pages() {
    let mut source = Source::new("t", "");
    source.pages = Some(5);
    let expected = [
        (
            SourceKey::Text(Field::Content),
            Problem::Blank(Field::Content),
        ),
        (SourceKey::Pages, Problem::PagesNotWritable),
    ];
    assert_eq!(problems(&source), expected);

    source.writable = true;
    for (pages, reserved) in [(None, 20), (Some(1), 1), (Some(255), 255)] {
        source.pages = pages;
        assert_eq!(
            Document::compile(&source).unwrap().reserved_pages(),
            Some(reserved)
        );
    }
    for pages in [-1, 0, 256] {
        source.pages = Some(pages);
        assert_eq!(
            problems(&source),
            [(SourceKey::Pages, Problem::PagesOutOfRange(pages))]
        );
    }
}

#[test]
fn limits_count_utf16_units() {
    assert!(Document::compile(&Source::new("😀".repeat(64), "😀".repeat(8192))).is_ok());
    let long = Source::new("😀".repeat(65), "$$".repeat(8193));
    let expected = [
        (
            SourceKey::Text(Field::Title),
            Problem::TooLong {
                units: 130,
                limit: 128,
            },
        ),
        (
            SourceKey::Text(Field::Content),
            Problem::TooLong {
                units: 16_386,
                limit: 16_384,
            },
        ),
    ];
    assert_eq!(problems(&long), expected);

    assert!(with_value(Source::new("$x", "c"), "é".repeat(128)).is_ok());
    let refused = with_value(Source::new("$x!", "c"), "é".repeat(128));
    assert_eq!(
        refused,
        Err(RenderError::TooLong {
            field: Field::Title,
            limit: 128
        })
    );
}

#[test]
fn the_message_of_the_day_expands_braces_only() {
    let line = MotdLine::compile("${player_name} $player_name $$ $5 $").unwrap();
    assert_eq!(line.render(&ann()).unwrap(), "Ann $player_name $$ $5 $");
    let errors = MotdLine::compile("Hi ${nobody}").unwrap_err();
    assert_eq!(errors[0].span, Some(3..12));
    for bad in ["${version", "a\0", &"a".repeat(MAX_MOTD_UNITS + 1)] {
        assert!(MotdLine::compile(bad).is_err());
    }
}
