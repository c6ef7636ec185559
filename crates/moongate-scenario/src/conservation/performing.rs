//! Carries an action out, and counts what came of it.

use std::collections::VecDeque;

use moongate_client::Client;
use moongate_game::Arrangement;
use moongate_protocol::{ClientPacket, DropItem, DropPlace, Equip, Lift, Target};
use moongate_values::{Layer, Serial, Skill};
use moongate_world::{Holder, ItemId, Items, Place};
use rand::RngExt;

use super::action::Action;
use super::entry::Entry;
use super::root::{BOMB, CHECK, CREATURE_GOLD, GOLD, LETTER};
use super::spells::{Aim, Spell};
use super::town::{Town, new_client, on_the_square};
use super::{Checked, Feat};

/// How many old serials, and how many old packets, are kept.
const MEMORY: usize = 64;

impl Town {
    pub(super) fn perform(&mut self, player: usize, action: Action) -> Checked {
        match action {
            Action::Lift(item, amount) => self.lift(player, item, amount),
            Action::Drop(place) => self.drop_held(player, place),
            Action::Equip(layer, wearer) => self.equip(player, layer, wearer),
            Action::Use(item) => self.use_item(player, item),
            Action::Target(target) => self.target(player, target),
            Action::Cast(spell) => self.start_cast(player, (spell, false), |town| {
                town.act(player, |client| client.cast(spell.number));
            }),
            Action::Tame => {
                self.players[player].aim = Aim::WildSteed;
                self.act(player, |client| client.use_skill(Skill::AnimalTaming));
            }
            Action::Step(direction) => self.act(player, |client| client.run(direction, 1)),
            Action::Say(text) => self.say(player, &text),
            Action::Attack(target) => self.act(player, |client| {
                client.set_war_mode(true);
                client.attack(target);
            }),
            Action::Tick(accepted) => {
                _ = self.act(player, |client| client.accept_trade(accepted));
                self.count_if(self.view(player).trade.is_none(), Feat::Trade);
            }
            Action::CancelTrade => {
                _ = self.act(player, Client::cancel_trade);
                self.count(Feat::CancelTrade);
            }
            Action::Answer(packet) => {
                remember(&mut self.old_packets, (player, packet.clone()));
                self.send(player, packet);
            }
            Action::Replay(packet) => {
                self.send(player, packet);
                self.count(Feat::Replay);
            }
            Action::Forge(item, amount, target) => {
                let place = DropPlace::Onto(target);
                self.send(player, Lift { item, amount }.into());
                self.send(player, DropItem { item, place }.into());
                self.count(Feat::Forgery);
            }
            Action::Garbage(bytes) => {
                self.act(player, |client| client.send_bytes(&bytes));
                self.leave(player);
                self.count(Feat::Garbage);
            }
            Action::Leave => self.leave(player),
            Action::LogIn => {
                self.shard
                    .rejoin(self.players[player].client, new_client(player));
                self.count_if(self.is_online(player), Feat::LogIn);
            }
            Action::Gift(template, amount) => self.give(player, &template, amount),
            Action::Letter => {
                self.permit(Feat::Letter, &[(LETTER, 1)]);
                self.arrange(Arrangement::Document {
                    id: "reward",
                    values: &Default::default(),
                    recipient: self.mobile_of(player),
                });
            }
            Action::Spawn(template) => self.spawn(template),
            Action::Wait(time) => self.wait(time)?,
            Action::StallDisk(is_stalled) => self.stall_disk(is_stalled),
            Action::Reload => self.reload(),
            Action::Restart(downtime) => self.restart(downtime)?,
            Action::Crash(downtime) => self.crash(downtime)?,
        }
        Ok(())
    }

    fn act<T>(&mut self, player: usize, action: impl FnOnce(&mut Client) -> T) -> T {
        self.shard.act(self.players[player].client, action)
    }

    fn arrange(&mut self, arrangement: Arrangement<'_>) {
        // What is refused is just not made.
        _ = self.shard.drive(|game, now| game.arrange(now, arrangement));
    }

    fn send(&mut self, player: usize, packet: ClientPacket) {
        self.certify_answer(player, &packet);
        self.act(player, |client| match packet {
            ClientPacket::GumpReply(reply) => client.reply_to_gump(reply),
            other => client.send(other),
        });
    }

    fn lift(&mut self, player: usize, item: Serial, amount: u16) {
        remember(&mut self.old_serials, item);
        let before = self.shard.inspect(|world| {
            let id = ItemId::from_serial(item)?;
            let is_loot = world.outermost(id).is_some_and(|(outer, it)| {
                outer != id && world.template_id(&it.nature) == "corpse"
            });
            Some((world.item(id)?.amount, is_loot))
        });
        self.act(player, |client| client.lift_some(item, amount));
        if let (Some((pile, is_loot)), Some(_)) = (before, self.view(player).held) {
            self.count(Feat::Lift);
            self.count_if(
                self.entry(item).is_some_and(|it| it.amount < pile),
                Feat::Split,
            );
            self.count_if(is_loot, Feat::Loot);
        }
    }

    fn drop_held(&mut self, player: usize, place: DropPlace) {
        let Some(item) = self.view(player).held.map(|it| it.item.serial) else {
            return;
        };
        remember(
            &mut self.old_packets,
            (player, DropItem { item, place }.into()),
        );
        self.certify_drop(player, DropItem { item, place });
        self.put_down(player, item, |client| match place {
            DropPlace::Ground(at) => client.drop_on_ground(item, at),
            DropPlace::Inside { container, x, y } => client.drop_into(item, container, x, y),
            DropPlace::Onto(target) => client.drop_onto(item, target),
        });
    }

    fn equip(&mut self, player: usize, layer: Layer, wearer: Serial) {
        let Some(item) = self.view(player).held.map(|it| it.item.serial) else {
            return;
        };
        let is_own = wearer == self.players[player].serial;
        self.put_down(player, item, |client| match is_own {
            true => client.equip(item, layer),
            false => client.send(Equip {
                item,
                layer,
                wearer,
            }),
        });
    }

    fn put_down(&mut self, player: usize, item: Serial, request: impl FnOnce(&mut Client)) {
        let refusals = self.view(player).lift_refusals.len();
        self.act(player, request);
        let is_refused = self.view(player).lift_refusals.len() > refusals;
        let feat = self.shard.inspect(|world| {
            let id = ItemId::from_serial(item).filter(|id| world.item(*id).is_some());
            let Some((id, (outer, outermost))) = id.and_then(|id| Some((id, world.outermost(id)?)))
            else {
                return Feat::Merge;
            };
            match outermost.place {
                Place::Ground(_) if outer == id => Feat::DropOnGround,
                Place::Worn(..) if outer == id => Feat::Equip,
                Place::Worn(_, Layer::Bank) => Feat::PutInBank,
                _ if outermost.nature.is_tray() => Feat::Offer,
                _ => Feat::PutInContainer,
            }
        });
        self.count(if is_refused { Feat::Bounce } else { feat });
    }

    fn use_item(&mut self, player: usize, serial: Serial) {
        let before = self.entry(serial);
        before.iter().for_each(|it| self.certify_use(it));
        let is_forged = !self.view(player).sees(serial);
        let click = |town: &mut Self| town.act(player, |client| client.double_click(serial));
        let template = before.as_ref().map_or("", |it| it.template.as_str());
        match (template, Spell::on_scroll(template)) {
            (BOMB, _) => {
                (self.players[player].aim, self.players[player].holds_a_bomb) = (Aim::Ground, true)
            }
            ("cleaver_of_doom", _) => self.players[player].aim = Aim::Item("corpse"),
            (_, Some(spell)) => return self.start_cast(player, (spell, true), click),
            _ => {}
        }
        click(self);
        // The server opens a bag that is within reach, and a client that never saw it shows nothing.
        if is_forged && !self.view(player).warnings.is_empty() {
            self.leave(player);
        }
        if before.is_some_and(|it| it.template == CHECK) {
            self.count_if(self.entry(serial).is_none(), Feat::CashCheck);
        }
    }

    fn target(&mut self, player: usize, target: Target) {
        let is_recall = self.players[player]
            .cast
            .is_some_and(|it| it.spell.key == "recall");
        let place = |town: &Self| town.view(player).player().map(|me| me.at);
        let before = place(self);
        self.certify_target(player, target);
        self.players[player].holds_a_bomb = false;
        _ = self.act(player, |client| client.answer_target(target));
        self.count_if(is_recall && place(self) != before, Feat::Recall);
    }

    fn say(&mut self, player: usize, text: &str) {
        match text {
            "claim" => self.certify_claim(player),
            "stable" => self.players[player].aim = Aim::OwnSteed,
            "horse transfer" | "all kill" => self.players[player].aim = Aim::Mobile,
            _ => {}
        }
        let before = self.savings(player);
        self.act(player, |client| client.say(text));
        let after = self.savings(player);
        self.count_if(after.0 > before.0, Feat::Deposit);
        self.count_if(after.0 < before.0, Feat::Withdraw);
        self.count_if(after.1 > before.1, Feat::WriteCheck);
    }

    /// The gold in a player's bank box, and how many checks are part of it.
    fn savings(&self, player: usize) -> (i64, usize) {
        self.shard.inspect(|world| {
            let bank = world.worn(self.mobile_of(player), Layer::Bank);
            let items = bank
                .into_iter()
                .flat_map(|it| world.descendants(Holder::Item(it)));
            let entries = items.map(|(_, item)| Entry::live(world, item));
            entries.fold((0, 0), |(gold, checks), entry| match entry.worth() {
                Some((GOLD, worth)) => {
                    (gold + worth, checks + usize::from(entry.template == CHECK))
                }
                _ => (gold, checks),
            })
        })
    }

    fn leave(&mut self, player: usize) {
        self.count_if(self.view(player).held.is_some(), Feat::LeaveHolding);
        self.count_if(self.view(player).trade.is_some(), Feat::LeaveTrading);
        self.shard.disconnect(self.players[player].client);
    }

    fn give(&mut self, player: usize, template: &str, amount: u16) {
        let owner = self.mobile_of(player);
        if let Some(container) = self.shard.inspect(|it| it.worn(owner, Layer::Backpack)) {
            self.permit(Feat::Gift, &[(template, amount.into())]);
            let amount = Some(amount);
            self.arrange(Arrangement::ItemInside {
                template,
                amount,
                container,
            });
        }
    }

    fn spawn(&mut self, template: &str) {
        self.permit(
            Feat::Spawn,
            &[(template, 1), ("backpack", 1), (GOLD, CREATURE_GOLD)],
        );
        let spot = on_the_square(self.rng.random_range(-1..=1), self.rng.random_range(-1..=1));
        self.arrange(Arrangement::Npc { template, spot });
    }
}

fn remember<T>(memory: &mut VecDeque<T>, new: T) {
    if memory.len() == MEMORY {
        memory.pop_front();
    }
    memory.push_back(new);
}
