//! A page that draws each area. It is one file, runs no script and fetches nothing.

mod graph;
mod npcs;
mod quests;
mod rooms;

use std::collections::BTreeMap;

use moongate_templates::{Catalog, Location};

use crate::Finding;
use crate::survey::{AreaSurvey, Survey};

/// Of each rule. The rest are counted.
const MAX_FINDINGS: usize = 100;

const HEAD: &str = r#"<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"/>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"/>
<meta name="viewport" content="width=device-width"/>
<style>
body { font: 16px/1.5 sans-serif; color: #1d242b; background: #fff; max-width: 80rem; margin: 2rem auto; padding: 0 1rem }
h2 { border-top: 1px solid #ccd3da; padding-top: 1rem }
figure { margin: 0; overflow-x: auto } figcaption, small { color: #56616c; font-size: 14px }
table { border-collapse: collapse } td, th { padding: .2rem .8rem; border-bottom: 1px solid #e2e7ec; text-align: right }
td:first-child, th:first-child { text-align: left } .story { white-space: pre-line; max-width: 45rem }
.error { color: #b3261e } summary { cursor: pointer }
</style>
"#;

/// The HTML of a page with the rooms, the quests and the NPCs of each area, and then `findings`.
pub fn report(catalog: &Catalog, findings: &[Finding]) -> String {
    let survey = Survey::of(catalog);
    let title = format!(
        "The areas of {}",
        text(&catalog.settings().shard.shard_name)
    );
    let mut page = format!("{HEAD}<title>{title}</title></head>\n<body><h1>{title}</h1>\n<ul>");
    for (index, found) in survey.areas.iter().enumerate() {
        page += &format!(
            "<li><a href=\"#area-{index}\">{}</a></li>",
            text(&found.area.name)
        );
    }
    page += &format!(
        "<li><a href=\"#findings\">Findings: {}</a></li></ul>\n",
        findings.len()
    );
    if survey.areas.is_empty() {
        page += "<p>This root has no areas. They go under <code>templates/areas/</code>.</p>\n";
    }
    for (index, found) in survey.areas.iter().enumerate() {
        page += &format!("<h2 id=\"area-{index}\">{}</h2>\n", text(&found.area.name));
        page += &area(&survey, found);
    }
    page + &listed(findings) + "</body></html>\n"
}

fn area(survey: &Survey<'_>, found: &AreaSurvey<'_>) -> String {
    let area = found.area;
    let levels = area.levels.map(|it| format!(", for levels {it}"));
    format!(
        "<p><small><code>{}</code> on {}{}</small></p>\n<p class=\"story\">{}</p>\n\
         <h3>Rooms and exits</h3>\n{}<h3>Quests</h3>\n{}<h3>Experience and gold</h3>\n{}",
        text(area.id()),
        area.map,
        levels.unwrap_or_default(),
        text(&area.story),
        rooms::figure(survey.catalog, found),
        quests::figure(survey, found),
        npcs::figure(survey, found),
    )
}

fn listed(findings: &[Finding]) -> String {
    let mut by_rule: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for Finding { rule, diagnostic } in findings {
        let key = (!diagnostic.is_error(), rule.name, rule.reason);
        by_rule.entry(key).or_default().push(diagnostic);
    }
    let mut html = String::from("<h2 id=\"findings\">Findings</h2>\n");
    if by_rule.is_empty() {
        html += "<p>None.</p>\n";
    }
    for ((_, name, reason), found) in by_rule {
        let (severity, count) = (found[0].severity.name(), found.len());
        html += &format!(
            "<details><summary class=\"{severity}\">{severity} <code>{name}</code>: {count}</summary>\n<p>{}</p><ul>\n",
            text(reason)
        );
        for diagnostic in found.iter().take(MAX_FINDINGS) {
            let place = diagnostic.location.as_ref().map(Location::to_string);
            html += &format!(
                "<li>{}<br/><small><code>{}</code> {}</small></li>\n",
                text(&diagnostic.message),
                text(&place.unwrap_or_default()),
                text(diagnostic.help.as_deref().unwrap_or_default())
            );
        }
        if count > MAX_FINDINGS {
            html += &format!("<li><code>mgctl lint {name}</code> prints all {count}.</li>\n");
        }
        html += "</ul></details>\n";
    }
    html
}

fn svg(title: &str, (width, height): (f64, f64), body: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" aria-label=\"{title}\" \
         width=\"{width:.0}\" height=\"{height:.0}\" font-family=\"sans-serif\" \
         stroke=\"none\">\n{body}</svg>"
    )
}

fn figure(svg: &str, caption: &str) -> String {
    format!("<figure>{svg}\n<figcaption>{caption}</figcaption></figure>\n")
}

/// Anyone's text, as it must be written to stay text.
fn text(raw: &str) -> String {
    let is_unwritable =
        |it: char| (it.is_control() && it != '\n') || matches!(it, '\u{FFFE}' | '\u{FFFF}');
    quick_xml::escape::escape(raw.replace(is_unwritable, " ")).into_owned()
}

fn shortened(text: &str, length: usize) -> String {
    match text.chars().nth(length) {
        Some(_) => text.chars().take(length - 1).chain(['…']).collect(),
        None => text.to_owned(),
    }
}
