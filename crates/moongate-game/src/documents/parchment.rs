//! The gump in which a letter is read, and its attachments are claimed.

use moongate_world::{ItemId, Items, MobileId};
use tracing::warn;

use super::attachments::Attachments;
use super::text::Text;
use crate::gumps::{Action, Area, Control, Ending, Html, Layout, Owner, Pane, Position};
use crate::messages::Message;
use crate::state::State;

const PARCHMENT_ART: u16 = 0x24A4;
const BUTTON_ART: (u16, u16) = (0x0FA5, 0x0FA7);
const CLAIM_BUTTON: u32 = 1;
/// Without a colour, ClassicUO writes white in a pane that scrolls.
const INK: &str = "<basefont color=#2B1D0E>";

const ON_SCREEN: Position = Position::new(100, 40);
const SHEET: Area = Position::new(0, 0).sized(440, 420);
const TITLE: Area = Position::new(45, 44).sized(350, 36);
const AUTHOR: Area = Position::new(45, 82).sized(350, 18);
const BODY: Area = Position::new(45, 110).sized(355, 230);
const BUTTON: Position = Position::new(45, 350);
const BUTTON_LABEL: Area = Position::new(82, 352).sized(313, 20);

impl State {
    /// Opens the letter once the running script is done, unless its reader's session has ended.
    pub(super) fn queue_parchment(&self, reader: MobileId, id: ItemId) {
        let Some(connection) = self.players.get(&reader).map(|it| it.connection) else {
            return;
        };
        self.queue.then(move |host| {
            let mut state = host.state().borrow_mut();
            if state.player_of(connection) == Some(reader) {
                state.open_parchment(reader, id);
            }
        });
    }

    /// Does nothing if the player may not read the letter.
    fn open_parchment(&mut self, reader: MobileId, id: ItemId) {
        let Some((layout, owner)) = self.parchment(reader, id) else {
            return;
        };
        // One name for each letter: several can lie open, but none twice.
        if let Err(error) = self.open_gump(reader, &format!("document {id}"), &layout, owner) {
            warn!(serial = %id, "a letter does not open: {error}");
            self.tell(reader, Message::TooLongToShow, &[]);
        }
    }

    pub(crate) fn finish_letter(&mut self, reader: MobileId, letter: ItemId, ending: &Ending) {
        // Any button closes a gump, so the letter opens again, now without one.
        if matches!(ending, Ending::Answered(answer) if answer.button == CLAIM_BUTTON)
            && self.claim_attachments(reader, letter)
        {
            self.open_parchment(reader, letter);
        }
    }

    fn parchment(&self, reader: MobileId, id: ItemId) -> Option<(Layout, Owner)> {
        let (access, nature) = (self.access(reader, id)?, &self.world.item(id)?.nature);
        let text = Text::saved(nature)?;
        let mut controls = vec![
            Control::Background {
                area: SHEET,
                art: PARCHMENT_ART,
            },
            fixed(
                TITLE,
                ink()
                    .markup("<b><center>")
                    .text(text.title)
                    .markup("</center></b>"),
            ),
        ];
        if !text.author.trim().is_empty() {
            let byline = self.text(Message::DocumentAuthor, &[&text.author]);
            controls.push(fixed(
                AUTHOR,
                ink().markup("<center>").text(&byline).markup("</center>"),
            ));
        }
        controls.push(body(text.content));
        let mut owner = Owner::Nobody;
        if access.may_claim && Attachments::are_unclaimed(nature) {
            owner = Owner::Letter(id);
            let (up, down) = BUTTON_ART;
            controls.extend([
                Control::Button {
                    at: BUTTON,
                    up,
                    down,
                    action: Action::Reply(CLAIM_BUTTON),
                },
                fixed(
                    BUTTON_LABEL,
                    ink().text(&self.text(Message::ClaimButton, &[])),
                ),
            ]);
        }
        Some((Layout::new(ON_SCREEN, controls), owner))
    }
}

fn ink() -> Html {
    Html::default().markup(INK)
}

fn body(content: &str) -> Control {
    let html = content
        .lines()
        .fold(ink(), |html, line| html.text(line).markup("<br>"));
    let pane = Pane {
        area: BODY,
        has_background: false,
        has_scrollbar: true,
    };
    Control::Html { pane, html }
}

fn fixed(area: Area, html: Html) -> Control {
    let pane = Pane {
        area,
        has_background: false,
        has_scrollbar: false,
    };
    Control::Html { pane, html }
}
