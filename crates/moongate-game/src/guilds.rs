//! The guilds of the trades, which players join and leave at a guildmaster.

use moongate_values::{Guild, Named, Skill};
use moongate_world::{ItemId, MobileId, Prop};

use crate::messages::Message;
use crate::reach::ARMS_LENGTH;
use crate::state::State;

const GUILD_PROP: &str = "npcguild.name";
/// In seconds since 1970, as `world.now` counts.
const JOINED_PROP: &str = "npcguild.joined_at";
const FEE: u16 = 500;
const LEAST_SECONDS_AS_MEMBER: i64 = 7 * 24 * 60 * 60;
const LEAST_STEALING_OF_A_THIEF: f64 = 60.0;

impl State {
    pub(crate) fn guild_led_by(&self, npc: MobileId) -> Option<Guild> {
        self.world.npc_template(npc)?.npc_guild
    }

    pub(crate) fn guild_of(&self, player: MobileId) -> Option<Guild> {
        match self.world.mobile(player)?.props.get(GUILD_PROP)? {
            Prop::Text(name) => Guild::from_name(name).ok(),
            _ => None,
        }
    }

    /// Has a guildmaster name the fee, or say why the player cannot join.
    pub(crate) fn quote_guild_fee(&mut self, npc: MobileId, player: MobileId) -> bool {
        let Some(guild) = self.guild_at_hand(npc, player) else {
            return false;
        };
        // The gold that follows is meant for the fee, not for a lesson.
        self.forget_quote(npc, player);
        let objection = self.objection_to_joining(guild, player);
        self.answer_as(npc, objection.unwrap_or(Message::GuildFee), &[&FEE]);
        objection.is_none()
    }

    /// Admits a player for a pile of exactly the fee, or says why not. False unless the NPC is a
    /// guildmaster and the pile is gold in the player's hands.
    pub(crate) fn join_guild(&mut self, npc: MobileId, player: MobileId, pile: ItemId) -> bool {
        let offer = self
            .guild_led_by(npc)
            .zip(self.gold_offered(npc, player, pile));
        let Some((guild, offered)) = offer else {
            return false;
        };
        let objection = self.objection_to_joining(guild, player);
        if let Some(why) = objection.or((offered != FEE).then_some(Message::GuildFee)) {
            self.answer_as(npc, why, &[&FEE]);
            return true;
        }
        if self.change_items(|plan| plan.delete(pile)).is_err() {
            return false;
        }
        let props = [
            (GUILD_PROP.to_owned(), Prop::Text(guild.name().to_owned())),
            (JOINED_PROP.to_owned(), Prop::Integer(self.unix_seconds())),
        ];
        self.edit_mobile(player, |mobile| mobile.props.extend(props));
        self.answer_as(npc, Message::GuildJoined, &[]);
        true
    }

    /// Has a guildmaster let a member go, or say why not.
    pub(crate) fn resign_from_guild(&mut self, npc: MobileId, player: MobileId) -> bool {
        let Some(guild) = self.guild_at_hand(npc, player) else {
            return false;
        };
        let joined_at = (self.world.mobile(player)).and_then(|it| it.props.get(JOINED_PROP));
        let is_new = matches!(joined_at, Some(Prop::Integer(since))
            if self.unix_seconds().saturating_sub(*since) < LEAST_SECONDS_AS_MEMBER);
        let answer = match self.guild_of(player) == Some(guild) {
            false => Message::NotAMember,
            true if is_new => Message::GuildTooSoon,
            true => Message::GuildLeft,
        };
        self.answer_as(npc, answer, &[]);
        if answer == Message::GuildLeft {
            self.edit_mobile(player, |mobile| {
                mobile.props.remove(GUILD_PROP);
                mobile.props.remove(JOINED_PROP);
            });
        }
        answer == Message::GuildLeft
    }

    fn guild_at_hand(&self, npc: MobileId, player: MobileId) -> Option<Guild> {
        (self.guild_led_by(npc)).filter(|_| self.can_deal_with(npc, player, ARMS_LENGTH))
    }

    fn objection_to_joining(&self, guild: Guild, player: MobileId) -> Option<Message> {
        let has_killed = (self.world.mobile(player)).is_some_and(|it| it.repute.kills.count > 0);
        let is_clumsy = self.skill_of(player, Skill::Stealing) < LEAST_STEALING_OF_A_THIEF;
        match (self.guild_of(player), guild) {
            (Some(own), _) if own == guild => Some(Message::AlreadyAMember),
            (Some(_), _) => Some(Message::InAnotherGuild),
            (None, Guild::Thieves) if has_killed => Some(Message::ThievesNoKillers),
            (None, Guild::Thieves) if is_clumsy => Some(Message::ThievesNeedSkill),
            (None, _) => None,
        }
    }

    fn unix_seconds(&self) -> i64 {
        (self.now.wall.0 / 1000).cast_signed()
    }
}
