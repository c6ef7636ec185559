//! What each NPC of an area is worth, as bars and as a table.

use super::{shortened, text};
use crate::survey::{AreaSurvey, Npc, Survey};

const NAMES: f64 = 180.0;
const BAR: f64 = 240.0;
const COLUMN: f64 = BAR + 70.0;
const ROW: f64 = 24.0;
const SERIES: [(&str, &str); 3] = [
    ("Experience for a kill", "#4f7fb5"),
    ("Experience from dialogue", "#6aa56a"),
    ("Expected gold", "#d1a12c"),
];

pub(super) fn figure(survey: &Survey<'_>, found: &AreaSurvey<'_>) -> String {
    if found.npcs.is_empty() {
        return "<p>No spawn region in these rooms keeps an NPC.</p>\n".to_owned();
    }
    let mut rows = Vec::from_iter(found.npcs.iter().map(|npc| {
        // A character gets experience from one NPC once.
        let granted = npc
            .template
            .dialogue
            .iter()
            .flatten()
            .map(|it| it.experience);
        let figures = [
            survey.catalog.kill_experience(npc.template).into(),
            granted.max().unwrap_or(0).into(),
            survey.goods.expected_gold(npc.template),
        ];
        (npc, figures)
    }));
    rows.sort_by(|(_, a), (_, b)| b[0].total_cmp(&a[0]));
    let caption = "For one copy of each NPC. The gold is the mean of what its corpse holds.";
    super::figure(&bars(&rows), caption) + &table(&rows)
}

fn bars(rows: &[(&Npc<'_>, [f64; 3])]) -> String {
    let mut body = String::new();
    let top = |row: usize| ROW * (row + 1) as f64;
    for (row, (npc, _)) in rows.iter().enumerate() {
        let (x, y) = (NAMES - 10.0, top(row) + 13.0);
        let id = text(&shortened(&npc.template.id, 24));
        body += &format!(
            "<text x=\"{x}\" y=\"{y}\" font-size=\"12\" text-anchor=\"end\">{id}</text>\n"
        );
    }
    for (series, (title, fill)) in SERIES.into_iter().enumerate() {
        let x = NAMES + COLUMN * series as f64;
        body += &format!(
            "<text x=\"{x}\" y=\"14\" font-size=\"12\" font-weight=\"bold\">{title}</text>\n"
        );
        let values = || rows.iter().map(|(_, figures)| figures[series]);
        let most = values().fold(1.0, f64::max);
        for (row, value) in values().enumerate() {
            let (y, width) = (top(row), value / most * BAR);
            body += &format!(
                "<rect x=\"{x}\" y=\"{y}\" width=\"{:.0}\" height=\"17\" fill=\"{fill}\"/>\
                 <text x=\"{:.0}\" y=\"{}\" font-size=\"11\">{value:.0}</text>\n",
                width.max(1.0),
                x + width + 6.0,
                y + 13.0
            );
        }
    }
    super::svg(
        "Experience and gold",
        (NAMES + COLUMN * 3.0, top(rows.len())),
        &body,
    )
}

fn table(rows: &[(&Npc<'_>, [f64; 3])]) -> String {
    let mut html = String::from("<table><tr><th>NPC</th><th>Copies</th><th>Level</th>");
    html.extend(SERIES.map(|(title, _)| format!("<th>{title}</th>")));
    html += "</tr>\n";
    for (npc, [kill, granted, gold]) in rows {
        let mobile = npc.template;
        html += &format!(
            "<tr><td>{} <small><code>{}</code></small></td><td>{}</td><td>{}</td>\
             <td>{kill}</td><td>{granted}</td><td>{gold:.1}</td></tr>\n",
            text(mobile.name.as_deref().unwrap_or_default()),
            text(&mobile.id),
            (npc.copies * 10.0).round() / 10.0,
            mobile.level.map(|it| it.to_string()).unwrap_or_default(),
        );
    }
    html + "</table>\n"
}
