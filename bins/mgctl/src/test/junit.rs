//! The results as JUnit XML, which CI services show.

use std::io;

use moongate_scenario::Verdict;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::{Case, Status, count, text};

type Xml = Writer<Vec<u8>>;

pub(super) fn report(cases: &[Case]) -> io::Result<String> {
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let seconds: f64 = cases.iter().map(|case| case.took.as_secs_f64()).sum();
    let totals = [
        ("name", "scenarios".to_owned()),
        ("tests", cases.len().to_string()),
        ("failures", count(cases, Status::Failed).to_string()),
        ("errors", count(cases, Status::Error).to_string()),
        ("time", format!("{seconds:.3}")),
    ];
    element(&mut xml, "testsuites", &totals, |xml| {
        element(xml, "testsuite", &totals, |xml| {
            cases.iter().try_for_each(|it| case(xml, it))
        })
    })?;
    String::from_utf8(xml.into_inner()).map_err(io::Error::other)
}

fn case(xml: &mut Xml, case: &Case) -> io::Result<()> {
    let mut attributes = vec![
        ("name", case.name.clone()),
        ("classname", "scenarios".to_owned()),
        ("file", case.file.clone()),
        ("time", format!("{:.3}", case.took.as_secs_f64())),
    ];
    let cause = match &case.outcome.verdict {
        Verdict::Passed => None,
        Verdict::Failed(failure) => Some(&failure.diagnostic),
        Verdict::Invalid(errors) => errors.first(),
    };
    let location = cause
        .and_then(|it| it.location.as_ref())
        .filter(|it| it.file() == case.file);
    attributes.extend(
        location
            .and_then(|it| it.line())
            .map(|line| ("line", line.to_string())),
    );
    element(xml, "testcase", &attributes, |xml| {
        if case.status != Status::Passed {
            let name = if case.status == Status::Failed {
                "failure"
            } else {
                "error"
            };
            let code = cause.map_or("warning", |it| it.code);
            let attributes = [("type", code.to_owned()), ("message", text::headline(case))];
            element(xml, name, &attributes, |xml| {
                characters(xml, &text::details(case, false))
            })?;
        }
        let transcript = case
            .outcome
            .transcript
            .iter()
            .map(ToString::to_string)
            .collect();
        for (name, lines) in [
            ("system-out", &transcript),
            ("system-err", &case.outcome.warnings),
        ] {
            if !lines.is_empty() {
                element(xml, name, &[], |xml| characters(xml, &lines.join("\n")))?;
            }
        }
        Ok(())
    })
}

fn element(
    xml: &mut Xml,
    name: &str,
    attributes: &[(&str, String)],
    inner: impl FnOnce(&mut Xml) -> io::Result<()>,
) -> io::Result<()> {
    let mut element = xml.create_element(name);
    for (key, value) in attributes {
        element = element.with_attribute((*key, legal(value).as_str()));
    }
    element.write_inner_content(inner).map(drop)
}

fn characters(xml: &mut Xml, text: &str) -> io::Result<()> {
    xml.write_event(Event::Text(BytesText::new(&legal(text))))
}

/// XML has no way to write these characters, not even escaped.
fn legal(text: &str) -> String {
    let is_illegal =
        |it: char| (it.is_control() && it != '\n') || matches!(it, '\u{FFFE}' | '\u{FFFF}');
    text.replace(is_illegal, "\u{FFFD}")
}
