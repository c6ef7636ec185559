//! The server's own yes-or-no gump.

use super::{Action, Control, Ending, Html, Layout, Pane, Position};

const YES_BUTTON: u32 = 1;

pub(crate) fn question_form(question: &str, [yes, no]: [String; 2]) -> Layout {
    let mut controls = vec![
        Control::Background {
            area: Position::new(0, 0).sized(340, 150),
            art: 5054,
        },
        Control::Html {
            pane: Pane {
                area: Position::new(20, 20).sized(300, 70),
                has_background: true,
                has_scrollbar: false,
            },
            html: Html::default().text(question),
        },
    ];
    for (x, button, text) in [(20, YES_BUTTON, yes), (180, 0, no)] {
        controls.extend([
            Control::Button {
                at: Position::new(x, 106),
                up: 4005,
                down: 4007,
                action: Action::Reply(button),
            },
            Control::Text {
                at: Position::new(x + 36, 107),
                hue: 1152,
                text,
            },
        ]);
    }
    Layout::new(Position::new(160, 280), controls)
}

pub(crate) fn is_yes(ending: &Ending) -> bool {
    matches!(ending, Ending::Answered(answer) if answer.button == YES_BUTTON)
}
