//! From the shard list to the choice of a character.

use moongate_protocol::{
    CharacterList, DeleteCharacter, GameLogin, Keystream, PlayCharacter, Relay, SelectShard,
    ServerDecoder, ServerPacket, Shard,
};

use super::{Ciphers, Client, Refusal, Stage};
use crate::NewCharacter;

impl Client {
    /// Where to reconnect, once the server has said so. All bytes after this call, in and out,
    /// belong to the new connection.
    pub fn take_relay(&mut self) -> Option<Relay> {
        let relay = self.relay.take()?;
        self.stage = Stage::GameLogin;
        self.decoder = ServerDecoder::compressed(self.version.layouts());
        self.outgoing.clear();
        self.send(relay.key);
        if let Some(ciphers) = &mut self.ciphers {
            let (outgoing, incoming) = Keystream::game(relay.key);
            *ciphers = Ciphers {
                opening: self.outgoing.len(),
                outgoing,
                incoming: Some(incoming),
            };
        }
        self.send(GameLogin {
            key: relay.key,
            account: self.login.account.clone(),
            password: self.login.password.clone(),
        });
        Some(relay)
    }

    /// Has the client choose the shard of that name rather than the first.
    pub fn bound_for(mut self, shard: &str) -> Self {
        self.wanted_shard = Some(shard.to_owned());
        self
    }

    /// The shards that were offered.
    pub fn shards(&self) -> &[Shard] {
        &self.shards
    }

    pub fn character_list(&self) -> Option<&CharacterList> {
        self.list.as_ref()
    }

    /// The names in the slots that are taken.
    pub fn characters(&self) -> Vec<&str> {
        self.slots()
            .map(|(_, name)| name)
            .filter(|name| !name.is_empty())
            .collect()
    }

    /// The server's refusal of the log-in, or of the last choice at the character list.
    pub fn refusal(&self) -> Option<Refusal> {
        self.refusal
    }

    /// Plays the character of that name, or creates it if there is none. Before the character list
    /// has arrived, this is done as soon as it does.
    pub fn enter(&mut self, character: impl Into<NewCharacter>) {
        let character = character.into();
        if self.list.is_none() {
            self.wanted = Some(character);
        } else if let Some(slot) = self.slot_of(&character.name) {
            self.play(slot);
        } else {
            self.create(&character);
        }
    }

    /// Creates a character in the first free slot, or past the last if all are taken.
    pub fn create(&mut self, character: &NewCharacter) {
        let taken = self.slots().take_while(|(_, name)| !name.is_empty());
        let slot = taken.last().map_or(0, |(slot, _)| slot + 1);
        self.refusal = None;
        self.send(character.packet(slot));
    }

    pub fn play(&mut self, slot: u32) {
        let name = self
            .slots()
            .find(|(index, _)| *index == slot)
            .map_or("", |(_, name)| name);
        self.send(PlayCharacter {
            name: name.to_owned(),
            slot,
        });
        self.refusal = None;
    }

    pub fn delete(&mut self, slot: u32) {
        self.refusal = None;
        self.send(DeleteCharacter { slot });
    }

    fn slots(&self) -> impl Iterator<Item = (u32, &str)> {
        (0..).zip(
            self.list
                .iter()
                .flat_map(|list| &list.slots)
                .map(String::as_str),
        )
    }

    fn slot_of(&self, name: &str) -> Option<u32> {
        let found = self
            .slots()
            .find(|(_, taken)| !taken.is_empty() && *taken == name);
        found.map(|(slot, _)| slot)
    }

    /// Reacts to a packet of the log-in screens; false for any other packet.
    pub(super) fn react_to_login(&mut self, packet: &ServerPacket) -> bool {
        match packet {
            ServerPacket::LoginRefusal(why) => self.refusal = Some(Refusal::Login(*why)),
            ServerPacket::CharacterRefusal(why) => self.refusal = Some(Refusal::Character(*why)),
            ServerPacket::DeleteRefusal(why) => self.refusal = Some(Refusal::Delete(*why)),
            ServerPacket::ShardList(list) => {
                self.shards.clone_from(&list.shards);
                let wanted = self.wanted_shard.as_deref();
                let fits =
                    |it: &&Shard| wanted.is_none_or(|name| it.name.eq_ignore_ascii_case(name));
                match list.shards.iter().find(fits) {
                    Some(shard) => self.send(SelectShard {
                        index: shard.index & 0xFF,
                    }),
                    None => self.refusal = Some(Refusal::NoSuchShard),
                }
            }
            ServerPacket::Relay(relay) => self.relay = Some(*relay),
            ServerPacket::CharacterList(list) => {
                self.stage = Stage::CharacterList;
                self.list = Some(list.clone());
                if let Some(character) = self.wanted.take() {
                    self.enter(character);
                }
            }
            ServerPacket::CharacterListUpdate(update) => match &mut self.list {
                Some(list) => list.slots.clone_from(&update.slots),
                None => return false,
            },
            _ => return false,
        }
        true
    }
}
