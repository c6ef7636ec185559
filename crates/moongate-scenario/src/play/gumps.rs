//! Answers a gump by the names that a scenario gives its controls.

use moongate_client::{Control, Sheet};
use moongate_protocol::GumpReply;

use super::plan::GumpAnswer;
use super::words::{folded, listed};
use super::{Played, trouble};

/// What a client would send: controls that the answer leaves alone go as they are.
pub(super) fn reply(mut sheet: Sheet, answer: &GumpAnswer) -> Played<GumpReply> {
    for (name, is_on) in &answer.switches {
        sheet.set_switch(pick(&sheet, "box", &sheet.switches, name, true)?, *is_on);
    }
    for (name, typed) in &answer.entries {
        sheet.fill(pick(&sheet, "field", &sheet.entries, name, false)?, typed);
    }
    let button = match answer.button.as_str() {
        "0" if sheet.is_closable => 0,
        name => sheet.buttons[pick(&sheet, "button", &sheet.buttons, name, true)?].id,
    };
    Ok(sheet.reply(button))
}

/// The control with that number; or else that label; or else the one whose label holds the text.
fn pick<T>(
    sheet: &Sheet,
    kind: &str,
    controls: &[Control<T>],
    name: &str,
    is_label_after: bool,
) -> Played<usize> {
    let labels: Vec<_> = controls
        .iter()
        .map(|it| {
            sheet
                .label(it.at, is_label_after)
                .map_or("", |(_, text)| text.trim())
        })
        .collect();
    let (wanted, number) = (folded(name), name.parse::<u32>().ok());
    let tests: [&dyn Fn(usize) -> bool; 3] = [
        &|index| number == Some(controls[index].id),
        &|index| folded(labels[index]) == wanted,
        &|index| number.is_none() && folded(labels[index]).contains(&wanted),
    ];
    let fitting = tests.iter().map(|fits| {
        (0..controls.len())
            .filter(|it| fits(*it))
            .collect::<Vec<_>>()
    });
    let found = fitting
        .into_iter()
        .find(|found| !found.is_empty())
        .unwrap_or_default();
    let message = match found[..] {
        [first, ..]
            if found
                .iter()
                .all(|it| controls[*it].id == controls[first].id) =>
        {
            return Ok(first);
        }
        [] => format!("the gump has no such {kind}"),
        _ => format!("more than one {kind} is so called; give its number"),
    };
    let offered = controls
        .iter()
        .zip(labels)
        .map(|(it, label)| format!("{} \"{label}\"", it.id));
    trouble(
        "impossible",
        message,
        format!("a {kind} \"{name}\""),
        listed(offered),
    )
}
