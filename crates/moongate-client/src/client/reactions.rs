//! What ClassicUO does and sends by itself when a packet arrives.

use std::mem;

use moongate_protocol::{
    BookPageRequest, ClientPacket, ClientVersion, GumpReply, Language, ListFlags, ReportLanguage,
    ReportVersion, Resync, ServerPacket, StepAccepted, Target, TargetCursor, TargetIntent,
    TargetReply, TooltipRequest, TooltipRevision, ViewRange,
};
use moongate_values::Serial;

use super::{Client, Stage};
use crate::Problem;
use crate::walker::{Answer, Walker};

/// 0xBF/0x05, which ClassicUO fills with zeros on its first entry.
const WINDOW_SIZE: [u8; 13] = [0xBF, 0, 13, 0, 0x05, 0, 0, 0, 0, 0, 0, 0, 0];
/// 0xBF/0x0F.
const CLIENT_TYPE: [u8; 10] = [0xBF, 0, 10, 0, 0x0F, 0x0A, 0xFF, 0xFF, 0xFF, 0xFF];
/// The start of 0xBF/0x0C; a serial follows.
const CLOSE_HEALTH_BAR: [u8; 5] = [0xBF, 0, 9, 0, 0x0C];
const OPEN_CHAT: ClientPacket = ClientPacket::Skipped { id: 0xB5 };
const HIDE_HOUSE_CONTENTS: ClientPacket = ClientPacket::Skipped { id: 0xFB };
const TOOLTIPS_PER_REQUEST: usize = 15;

impl Client {
    pub(super) fn react(&mut self, packet: &ServerPacket) {
        let at_login = matches!(
            self.stage,
            Stage::Login | Stage::GameLogin | Stage::CharacterList
        );
        if at_login && self.react_to_login(packet) {
            return;
        }
        let outcome = self
            .react_to_world(packet)
            .and_then(|()| self.view.apply(packet));
        if let Err(problem) = outcome {
            self.view.warn(packet, problem);
        }
    }

    /// Runs before the view takes the packet in.
    fn react_to_world(&mut self, packet: &ServerPacket) -> Result<(), Problem> {
        let me = self.view.player().map(|me| me.serial);
        match (packet, me) {
            (ServerPacket::Ping(echo), _) => self.awaits_echo &= echo.number != self.last_ping,
            (ServerPacket::EnterWorld(entry), _) => self.on_entering(entry.serial),
            (_, None) => {}
            (ServerPacket::LoginComplete(_), Some(me)) => self.on_login_complete(me),
            (ServerPacket::LogoutReply(reply), _) if reply.allowed => self.stage = Stage::LoggedOut,
            (ServerPacket::StepAccepted(accepted), _) => return self.on_step_accepted(*accepted),
            (ServerPacket::StepRefused(_), _) => self.on_put_back(),
            (ServerPacket::PlacePlayer(place), Some(me)) if place.serial == me => {
                self.on_put_back()
            }
            (ServerPacket::ShowMobile(show), _) => self.on_mobile_shown(show.mobile.serial),
            (ServerPacket::TooltipRevision(revision), _) => self.on_revision(*revision),
            (ServerPacket::TargetCursor(cursor), _) => self.on_cursor(*cursor),
            (ServerPacket::CloseTrade(close), _) if self.view.trade.is_some() => self.send(*close),
            (ServerPacket::ContainedItem(item), _) => self.ask_summaries(&[*item]),
            (ServerPacket::ContainerContents(contents), _) => self.ask_summaries(&contents.items),
            (ServerPacket::OpenBook(book), _) => self.on_book(book.serial),
            (ServerPacket::OpenFixedBook(book), _) => self.on_book(book.serial),
            (ServerPacket::CloseGump(close), _) if close.button != 0 => {
                self.press_for_server(close.id, close.button);
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn end_frame(&mut self) {
        for mobile in self.view.end_frame() {
            self.send_bytes(&CLOSE_HEALTH_BAR);
            self.send_bytes(&mobile.0.to_be_bytes());
        }
        for serials in mem::take(&mut self.stale_tooltips).chunks(TOOLTIPS_PER_REQUEST) {
            self.send(TooltipRequest {
                serials: serials.to_vec(),
            });
        }
    }

    fn on_entering(&mut self, me: Serial) {
        if self.stage != Stage::InWorld {
            self.stage = Stage::Entering;
        }
        self.walker = Walker::default();
        self.send_bytes(&WINDOW_SIZE);
        self.send(ReportLanguage {
            language: Language::ENGLISH,
        });
        self.send(ReportVersion {
            text: self.version.to_string(),
        });
        self.click(me);
        self.ask_skills_of(me);
        if self.version >= ClientVersion::new(7, 0, 79, 6) {
            self.send(HIDE_HOUSE_CONTENTS);
        }
    }

    fn on_login_complete(&mut self, me: Serial) {
        if self.stage != Stage::Entering {
            return;
        }
        self.stage = Stage::InWorld;
        self.ask_status(me);
        self.send(OPEN_CHAT);
        self.ask_skills_of(me);
        self.send_bytes(&CLIENT_TYPE);
        self.send(ViewRange {
            tiles: self.view.range,
        });
        // ClassicUO waits a second before this one.
        self.open_paperdoll(me);
    }

    fn on_step_accepted(&mut self, accepted: StepAccepted) -> Result<(), Problem> {
        match self.walker.answer(accepted.sequence) {
            Answer::Accepted(heading) => {
                self.view.take_step(heading);
                self.send_steps();
                return Ok(());
            }
            Answer::Lost => self.send(Resync),
            Answer::StillLost => {}
        }
        Err(Problem::UnexpectedStep(accepted.sequence))
    }

    fn on_put_back(&mut self) {
        self.walker = Walker::default();
        self.view.weather = None;
    }

    fn on_mobile_shown(&mut self, serial: Serial) {
        if self.view.mobile(serial).is_none() {
            self.click(serial);
            self.ask_status(serial);
        }
    }

    fn on_revision(&mut self, TooltipRevision { serial, revision }: TooltipRevision) {
        let enabled = self.has_flag(ListFlags::TOOLTIPS);
        let known = self.view.tooltip(serial).map(|tooltip| tooltip.revision);
        let current = known == Some(revision) || known == Some(revision & !0x4000_0000);
        if enabled && !current && !self.stale_tooltips.contains(&serial) {
            self.stale_tooltips.push(serial);
        }
    }

    /// A cursor that the server takes away is answered as cancelled; one that it replaces is not.
    fn on_cursor(&mut self, cursor: TargetCursor) {
        if let Some(old) = self.view.target_cursor
            && cursor.intent == TargetIntent::Cancel
        {
            self.send(TargetReply {
                id: old.id,
                intent: cursor.intent,
                target: Target::Cancelled,
            });
        }
    }

    fn on_book(&mut self, serial: Serial) {
        if !self.view.books.contains_key(&serial) {
            self.send(BookPageRequest { serial, page: 1 });
        }
    }

    fn press_for_server(&mut self, id: u32, button: u32) {
        while let Some(gump) = self.view.gumps.iter().find(|gump| gump.id == id) {
            let (switches, entries) = (Vec::new(), Vec::new());
            self.reply_to_gump(GumpReply {
                sender: gump.sender,
                id,
                button,
                switches,
                entries,
            });
        }
    }

    pub(super) fn has_flag(&self, flag: ListFlags) -> bool {
        self.list
            .as_ref()
            .is_some_and(|list| list.flags.contains(flag))
    }
}
