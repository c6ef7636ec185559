//! Which part of the view each packet changes.

use moongate_protocol::{PriceList, ServerPacket, SpellbookContents, Voice};
use moongate_values::MapId;

use super::{Message, Problem, View, remember};

impl View {
    pub(crate) fn apply(&mut self, packet: &ServerPacket) -> Result<(), Problem> {
        use ServerPacket as P;
        match packet {
            P::LoginRefusal(_) | P::CharacterRefusal(_) | P::DeleteRefusal(_) => {
                return Err(Problem::OutOfPlace);
            }
            P::ShardList(_) | P::Relay(_) | P::CharacterList(_) | P::CharacterListUpdate(_) => {
                return Err(Problem::OutOfPlace);
            }
            P::Ping(_) => {}
            P::Music(music) => self.play_music(*music),
            P::Features(features) => self.features = *features,
            P::SetMap(set) => self.change_map(set.map),
            P::ViewRange(range) => (self.range, self.check_range) = (range.tiles, true),
            P::EnterWorld(entry) => self.enter(entry),
            _ if self.player().is_none() => return Err(Problem::TooEarly),

            P::LoginComplete(_) | P::LogoutReply(_) | P::TooltipRevision(_) | P::Pathfind(_) => {}
            P::Sound(_) | P::Effect(_) | P::ParticleEffect(_) => {}
            P::SetSeason(set) => self.set_season(*set),
            P::SetWeather(set) => self.set_weather(*set),
            P::SetLight(set) => self.darkness = set.darkness,
            P::NightSight(sight) => {
                self.expect_player(sight.serial)?;
                self.night_sight = sight.level;
            }

            P::PlacePlayer(place) => self.place_player(place)?,
            P::StepAccepted(step) => self.known_mobile(self.me)?.notoriety = step.notoriety,
            P::StepRefused(refusal) => self.refuse_step(*refusal)?,
            P::ShowMobile(show) => self.show_mobile(show)?,
            P::UpdateMobile(update) => self.update_mobile(update)?,
            P::MobileName(name) => self.known_mobile(name.serial)?.name.clone_from(&name.name),
            P::Animation(animation) => self.known_mobile(animation.serial).map(drop)?,
            P::Remove(remove) => {
                self.unlist_post(remove.serial);
                self.forget(remove.serial);
            }
            P::WarMode(mode) => self.war_mode = mode.on,
            P::Combatant(it) => self.combatant = Some(it.target).filter(|it| it.is_mobile()),
            P::Swing(swing) => self.expect_player(swing.attacker)?,
            P::Damage(damage) => self.known_mobile(damage.serial).map(drop)?,
            P::ShowDeath(death) => self.forget(death.serial),
            P::DeathScreen(_) => {}
            P::CorpseClothes(it) if !self.sees(it.corpse) => {
                return Err(Problem::Unknown(it.corpse));
            }
            P::CorpseClothes(_) => {}

            P::Status(status) => self.update_status(status)?,
            P::UpdateHits(update) => self.known_mobile(update.serial)?.hits = update.hits,
            P::PoisonBar(bar) => self.known_mobile(bar.serial)?.poisoned = bar.strength > 0,
            P::UpdateMana(update) => {
                self.update_details(update.serial, |s| s.mana = update.mana)?
            }
            P::UpdateStamina(update) => {
                self.update_details(update.serial, |s| s.stamina = update.stamina)?;
            }
            P::StatLocks(locks) => {
                self.expect_player(locks.serial)?;
                self.stat_locks = Some(*locks);
            }
            P::SkillList(list) => self
                .skills
                .extend(list.skills.iter().map(|s| (s.skill, s.level))),
            P::SkillUpdate(update) => _ = self.skills.insert(update.skill, update.level),

            P::GroundItem(item) => self.put_on_ground(item),
            P::ContainedItem(item) => self.put_inside(item)?,
            P::ContainerContents(contents) => self.fill(&contents.items)?,
            P::WornItem(item) => self.put_on(item)?,
            P::OpenContainer(open) if open.gump == PriceList::GUMP => {
                self.open_wares(open.serial)?
            }
            P::OpenContainer(open) if open.gump == SpellbookContents::GUMP => {
                self.item(open.serial)
                    .ok_or(Problem::Unknown(open.serial))?;
                self.spellbooks.entry(open.serial).or_default();
            }
            P::SpellbookContents(book) => {
                self.item(book.serial)
                    .ok_or(Problem::Unknown(book.serial))?;
                let open = self.spellbooks.entry(book.serial);
                open.and_modify(|spells| *spells = book.spells);
            }
            P::PriceList(list) => self.price_shelf(list)?,
            P::SellList(list) => self.open_sell_list(list)?,
            P::CloseShop(close) => _ = self.shop.take_if(|it| it.vendor == close.vendor),
            P::OpenContainer(open) => self.open_container(*open)?,
            P::CloseContainer(close) => _ = self.open_containers.remove(&close.serial),
            P::LiftRefusal(refusal) => self.bounce(*refusal),
            P::DropAccepted(_) => (self.held, self.dropped) = (None, None),
            P::OpenTrade(open) => self.open_trade(open)?,
            P::TradeTicks(ticks) => self.tick_trade(*ticks),
            P::CloseTrade(close) => _ = self.trade.take_if(|it| it.own_tray == close.own_tray),

            P::Speech(s) => self.hear(s.voice, &s.name, None, &s.text, ""),
            P::ClilocSpeech(s) => self.hear(s.voice, &s.name, Some(s.cliloc), &s.arguments, ""),
            P::AffixedClilocSpeech(s) => {
                self.hear(s.voice, &s.name, Some(s.cliloc), &s.arguments, &s.affix);
            }
            P::Tooltip(tooltip) => _ = self.tooltips.insert(tooltip.serial, tooltip.clone()),

            P::Paperdoll(paperdoll) => self.open_paperdoll(paperdoll)?,
            P::TargetCursor(cursor) => self.set_cursor(*cursor),
            P::Gump(gump) => self.open_gump(gump)?,
            P::CloseGump(close) => self.gumps.retain(|gump| gump.id != close.id),
            P::OpenBook(b) => {
                self.open_book(b.serial, b.writable, b.page_count, &b.title, &b.author)
            }
            P::OpenFixedBook(b) => {
                self.open_book(b.serial, b.writable, b.page_count, &b.title, &b.author);
            }
            P::BookPages(pages) => self.fill_book(pages)?,
            P::OpenBoard(open) => self.open_board(open)?,
            P::PostSummary(summary) => self.list_post(summary),
            P::PostText(text) => self.show_post(text),
            P::ContextMenu(menu) => self.context_menu = Some(menu.clone()),
            P::Prompt(prompt) => self.prompt = Some(*prompt),
            P::HuePicker(picker) if picker.id == 0 => return Err(Problem::Unanswerable),
            P::HuePicker(picker) => self.hue_picker = Some(*picker),
        }
        Ok(())
    }

    fn change_map(&mut self, map: MapId) {
        if map != self.map {
            self.map = map;
            self.forget_where(|_, _| true);
        }
    }

    fn hear(&mut self, voice: Voice, name: &str, cliloc: Option<u32>, text: &str, affix: &str) {
        if let Some(speaker) = self.mobiles.get_mut(&voice.serial)
            && speaker.name.is_empty()
        {
            name.clone_into(&mut speaker.name);
        }
        let message = Message {
            serial: voice.serial,
            name: name.to_owned(),
            kind: voice.kind,
            hue: voice.hue,
            cliloc,
            text: text.to_owned(),
            affix: affix.to_owned(),
        };
        remember(&mut self.journal, message);
    }
}
