//! `.address`: bans on network addresses.

use std::net::IpAddr;

use moongate_values::AddressBlock;

use super::Outcome;
use crate::Caller;
use crate::messages::Message;
use crate::speech::one_line;
use crate::state::State;

/// They are all stored with each commit that makes an item.
const MAX_BANS: usize = 500;
const MAX_REASON: usize = 100;

impl State {
    pub(crate) fn is_banned(&self, peer: IpAddr) -> bool {
        let mut bans = self.world.entrance().banned_addresses.keys();
        bans.any(|block| block.contains(peer))
    }

    pub(super) fn address(&mut self, caller: Caller, arguments: &[&str]) -> Outcome {
        let result = match arguments {
            ["list"] => Ok(self.list_bans()),
            ["ban", target, reason @ ..] => (self.block_named(target))
                .and_then(|block| self.ban_block(caller, block, &reason.join(" "))),
            ["unban", target] => self.block_named(target).and_then(|it| self.unban_block(it)),
            _ => return Outcome::Misused,
        };
        result.map_or_else(Outcome::Failed, Outcome::Done)
    }

    /// An address, a block, or the account of someone who is online.
    fn block_named(&self, text: &str) -> Result<AddressBlock, String> {
        text.parse().or_else(|error| {
            let mut seated = self.seats.values();
            let is_named = |it: &&_| {
                (self.seat(**it)).is_some_and(|it| it.account.name.eq_ignore_ascii_case(text))
            };
            let session = seated.find(is_named).and_then(|it| self.sessions.get(it));
            let unknown = || format!("No account of that name is online; otherwise {error}.");
            Ok(session.ok_or_else(unknown)?.peer.into())
        })
    }

    fn ban_block(
        &mut self,
        caller: Caller,
        block: AddressBlock,
        reason: &str,
    ) -> Result<String, String> {
        let inside = self
            .sessions
            .iter()
            .filter(|(_, it)| block.contains(it.peer));
        let inside: Vec<_> = inside.map(|(connection, _)| *connection).collect();
        if matches!(caller, Caller::Player(own) if inside.contains(&own)) {
            return Err(format!("{block} is where you are connected from."));
        }
        let bans = &mut self.world.entrance_mut().banned_addresses;
        if bans.len() >= MAX_BANS && !bans.contains_key(&block) {
            return Err(format!(
                "There are {MAX_BANS} bans already. Lift some, or ban a block."
            ));
        }
        bans.insert(block, one_line(reason, MAX_REASON));
        for &connection in &inside {
            if let Some(player) = self.player_of(connection) {
                self.tell(player, Message::Banned, &[]);
            }
            self.close(connection);
        }
        Ok(format!(
            "{block} is banned. Connections closed: {}.",
            inside.len()
        ))
    }

    fn unban_block(&mut self, block: AddressBlock) -> Result<String, String> {
        match self.world.entrance_mut().banned_addresses.remove(&block) {
            Some(_) => Ok(format!("{block} is no longer banned.")),
            None => Err(format!(
                "There is no ban on exactly {block}; `address list` shows them."
            )),
        }
    }

    fn list_bans(&self) -> String {
        let bans = self.world.entrance().banned_addresses.iter();
        let lines: Vec<_> = bans
            .map(|(block, reason)| format!("{block}  {reason}"))
            .collect();
        match lines.is_empty() {
            true => "No address is banned.".to_owned(),
            false => lines.join("\n"),
        }
    }
}
