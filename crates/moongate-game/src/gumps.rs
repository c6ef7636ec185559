//! The gumps that players have open. A reply counts once, for a gump that was sent, and only if
//! it names nothing but controls that the gump had.
//!
//! A system builds a [`Layout`], calls [`State::open_gump`] with an [`Owner`] of its own, and hears
//! of the gump's end in [`State::finish_gump`]. It checks its conditions again there: the player
//! may have walked away since.

mod answer;
mod layout;
mod question;
mod writer;

use std::mem;
use std::time::Duration;

use moongate_protocol::{CloseGump, Gump, GumpReply};
use moongate_values::Serial;
use moongate_world::{ItemId, MobileId};
use tracing::info;

pub(crate) use self::answer::Answer;
use self::answer::{Inputs, Mismatch};
pub(crate) use self::layout::*;
pub(crate) use self::question::{is_yes, question_form};
pub(crate) use self::writer::LayoutError;
use crate::pets::Parting;
use crate::rate::{Allowance, Rate};
use crate::scripting::gump::Handlers;
use crate::state::State;

/// One more closes the oldest, so that forgotten gumps never lock a player out of new ones.
const MAX_OPEN: usize = 64;
const COMPLAINTS: Rate = Rate {
    burst: 3,
    interval: Duration::from_secs(60),
};

/// Who hears of a gump's end, with what it needs to know then.
pub(crate) enum Owner {
    /// The gump only shows something.
    Nobody,
    /// A letter with attachments to claim.
    Letter(ItemId),
    /// Asks a slain player about this killer.
    MurderReport(MobileId),
    Pet(Parting),
    /// The starting scores of the player's character.
    Scores,
    Script(Box<Handlers>),
}

pub(crate) enum Ending {
    /// The player pressed a button.
    Answered(Answer),
    Closed(CloseReason),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CloseReason {
    Player,
    Replaced,
    Server,
    Disconnect,
}

/// One player's gumps, the oldest first.
#[derive(Default)]
pub(crate) struct OpenGumps {
    open: Vec<OpenGump>,
    last_sender: u32,
    complaints: Allowance,
}

struct OpenGump {
    id: u32,
    /// New for each sending, so that a late reply cannot answer the gump that took this one's place.
    sender: Serial,
    inputs: Inputs,
    owner: Owner,
}

impl OpenGumps {
    fn take(&mut self, id: u32) -> Option<OpenGump> {
        let index = self.open.iter().position(|gump| gump.id == id)?;
        Some(self.open.remove(index))
    }

    /// Takes the gump that a reply answers. One that does not fit leaves it open.
    fn answer(&mut self, reply: GumpReply) -> Result<(Owner, Answer), Mismatch> {
        let is_named = |gump: &OpenGump| (gump.id, gump.sender) == (reply.id, reply.sender);
        let index = self.open.iter().position(is_named);
        let index = index.ok_or(Mismatch::NotOpen)?;
        let answer = self.open[index].inputs.check(reply)?;
        Ok((self.open.remove(index).owner, answer))
    }
}

impl State {
    /// Shows a gump, in place of any of the same `name`. False if nobody plays the mobile.
    pub(crate) fn open_gump(
        &mut self,
        player: MobileId,
        name: &str,
        layout: &Layout,
        owner: Owner,
    ) -> Result<bool, LayoutError> {
        let Some(gumps) = self.players.get_mut(&player).map(|it| &mut it.gumps) else {
            return Ok(false);
        };
        let (content, inputs) = writer::write(layout)?;
        let id = wire_id(name);
        let displaced = match gumps.take(id) {
            Some(old) => Some((old, CloseReason::Replaced)),
            None if gumps.open.len() < MAX_OPEN => None,
            None => Some((gumps.open.remove(0), CloseReason::Server)),
        };
        gumps.last_sender = gumps.last_sender.checked_add(1).unwrap_or(1);
        let sender = Serial(gumps.last_sender);
        gumps.open.push(OpenGump {
            id,
            sender,
            inputs,
            owner,
        });
        if let Some((old, _)) = &displaced {
            self.send(player, close_packet(old.id));
        }
        let gump = Gump {
            sender,
            id,
            x: layout.at.x.into(),
            y: layout.at.y.into(),
            content,
        };
        self.send(player, gump);
        if let Some((old, reason)) = displaced {
            self.finish_gump(player, old.owner, Ending::Closed(reason));
        }
        Ok(true)
    }

    /// False if the player has no such gump open.
    pub(crate) fn close_gump(&mut self, player: MobileId, name: &str) -> bool {
        let gumps = self.players.get_mut(&player).map(|it| &mut it.gumps);
        let gump = gumps.and_then(|gumps| gumps.take(wire_id(name)));
        gump.map(|gump| self.dismiss(player, gump, CloseReason::Server))
            .is_some()
    }

    pub(crate) fn close_all_gumps(&mut self, player: MobileId, reason: CloseReason) {
        let gumps = self.players.get_mut(&player).map(|it| &mut it.gumps.open);
        for gump in gumps.map(mem::take).unwrap_or_default() {
            self.dismiss(player, gump, reason);
        }
    }

    pub(crate) fn answer_gump(&mut self, player: MobileId, reply: GumpReply) {
        let Some(gumps) = self.players.get_mut(&player).map(|it| &mut it.gumps) else {
            return;
        };
        let id = reply.id;
        match gumps.answer(reply) {
            Ok((owner, answer)) if answer.button == 0 => {
                self.finish_gump(player, owner, Ending::Closed(CloseReason::Player));
            }
            Ok((owner, answer)) => self.finish_gump(player, owner, Ending::Answered(answer)),
            // Honest macros send these too, so the player stays.
            Err(mismatch) => {
                if gumps.complaints.spend(COMPLAINTS, self.now.uptime, 1) {
                    info!(serial = %player, "ignored a reply to gump {id:#010X}: {mismatch}");
                }
            }
        }
    }

    fn dismiss(&mut self, player: MobileId, gump: OpenGump, reason: CloseReason) {
        self.send(player, close_packet(gump.id));
        self.finish_gump(player, gump.owner, Ending::Closed(reason));
    }

    /// Runs exactly once for each gump that was opened.
    fn finish_gump(&mut self, player: MobileId, owner: Owner, ending: Ending) {
        match owner {
            Owner::Nobody => {}
            Owner::Letter(letter) => self.finish_letter(player, letter, &ending),
            Owner::MurderReport(killer) => self.finish_report(player, killer, &ending),
            Owner::Pet(parting) => self.finish_parting(player, &parting, &ending),
            Owner::Scores => self.finish_score_gump(player, ending),
            Owner::Script(handlers) => self.finish_script_gump(player, *handlers, ending),
        }
    }
}

fn close_packet(id: u32) -> CloseGump {
    CloseGump { id, button: 0 }
}

/// The name's FNV-1a hash, never 0. Clients remember a gump's position by it and macros wait for
/// it, so it is the same in every run and release.
fn wire_id(name: &str) -> u32 {
    let mix = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    name.bytes().fold(0x811C_9DC5, mix).max(1)
}
