//! `trainer` and `npcguild`.

use moongate_script::{Api, Enum, ScriptError};
use moongate_values::{Named, Serial, Skill};
use moongate_world::{ItemId, MobileId};

use crate::state::State;

/// A look at reach and at every skill, in instructions.
const DEAL_COST: u64 = 200;

pub(super) fn declare(api: &mut Api<State>) {
    declare_trainer(api);
    declare_guild(api);
}

fn declare_trainer(api: &mut Api<State>) {
    let mut trainer = api.module("trainer", "NPCs who teach skills for gold.");
    trainer
        .query(
            "skills",
            &["npc", "player"],
            "The skills in which the NPC can take the player further.",
            |state, (npc, player): (Serial, Serial)| {
                let both = state.find_npc(npc).zip(state.find_mobile(player));
                let skills = both.map(|(npc, player)| state.teachable_skills(npc.0, player.0));
                Ok(skills.into_iter().flatten().map(Enum).collect::<Vec<_>>())
            },
        )
        .cost(DEAL_COST);
    trainer.query(
        "skill_name",
        &["skill"],
        "Its `name` in `data/skills.toml`.",
        |state, Enum(skill): Enum<Skill>| Ok(state.skill_name(skill)),
    );
    trainer
        .action(
            "quote",
            &["npc", "player", "skill"],
            "Has the NPC name the price of a lesson to a player within 8 tiles, or say why there is none. True if it named one.",
            |state, (npc, player, Enum(skill)): (Serial, Serial, Enum<Skill>)| {
                let (npc, player) = parties(state, npc, player)?;
                Ok(state.quote_lesson(npc, player, skill))
            },
        )
        .cost(DEAL_COST);
    trainer
        .action(
            "pay",
            &["npc", "giver", "item"],
            "Gives the lesson that was quoted for as much of the gold as it needs, or says why not. False, with nothing said, unless there is a quote and the item is the gold of a giver within 2 tiles.",
            |state, arguments| hand_over(state, arguments, State::pay_for_lesson),
        )
        .cost(DEAL_COST);
}

fn declare_guild(api: &mut Api<State>) {
    let mut guild = api.module(
        "npcguild",
        "The guilds of the trades. A guildmaster deals with a player within 2 tiles.",
    );
    guild.query(
        "of",
        &["npc"],
        "The `npc_guild` of its template, such as `\"mages\"`.",
        |state, npc: Serial| {
            let guild = MobileId::from_serial(npc).and_then(|id| state.guild_led_by(id));
            Ok(guild.map(|it| it.name().to_owned()))
        },
    );
    guild.query(
        "member",
        &["player"],
        "The guild that the player belongs to.",
        |state, player: Serial| {
            let guild = MobileId::from_serial(player).and_then(|id| state.guild_of(id));
            Ok(guild.map(|it| it.name().to_owned()))
        },
    );
    guild
        .action(
            "quote",
            &["npc", "player"],
            "Has the guildmaster name the fee, or say why the player cannot join. True if it named the fee.",
            |state, (npc, player): (Serial, Serial)| {
                let (npc, player) = parties(state, npc, player)?;
                Ok(state.quote_guild_fee(npc, player))
            },
        )
        .cost(DEAL_COST);
    guild
        .action(
            "join",
            &["npc", "giver", "item"],
            "Admits the giver for exactly 500 gold, or says why not. False, with nothing said, unless the NPC is a guildmaster and the item is the giver's gold.",
            |state, arguments| hand_over(state, arguments, State::join_guild),
        )
        .cost(DEAL_COST);
    guild
        .action(
            "resign",
            &["npc", "player"],
            "Lets a member of a week's standing go, or says why not. True if the player has left.",
            |state, (npc, player): (Serial, Serial)| {
                let (npc, player) = parties(state, npc, player)?;
                Ok(state.resign_from_guild(npc, player))
            },
        )
        .cost(DEAL_COST);
}

fn parties(
    state: &State,
    npc: Serial,
    player: Serial,
) -> Result<(MobileId, MobileId), ScriptError> {
    Ok((state.need_npc(npc)?.0, state.need_mobile(player)?.0))
}

fn hand_over(
    state: &mut State,
    (npc, giver, item): (Serial, Serial, Serial),
    take: fn(&mut State, MobileId, MobileId, ItemId) -> bool,
) -> Result<bool, ScriptError> {
    let ((npc, giver), item) = (parties(state, npc, giver)?, state.need_item(item)?.0);
    Ok(take(state, npc, giver, item))
}
