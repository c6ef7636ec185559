//! `spell`, and the scripts of spells.

use moongate_content::Spell;
use moongate_protocol::{ClilocSpeech, Speech, Voice};
use moongate_script::{Api, Enum, Hook, Module, Scalar, ScriptError, script_class};
use moongate_values::{Graphic, MapId, Named, Point3, Serial};
use moongate_world::{ItemId, MobileId, Spot};

use super::effect::BROADCAST_COST;
use super::values::Map;
use crate::magery::{Travel, bit, mana_of};
use crate::speech::one_line;
use crate::state::State;

/// Finding a book and reagents, and showing the words.
const CAST_COST: u64 = 500;
const MAX_REFUSAL_CHARACTERS: usize = 128;

type Arguments = (Serial, SpellAim, SpellInfo);

pub(crate) const CHECK: Hook<Arguments, Option<Scalar>> = Hook::question(
    "check",
    &["caster", "aim", "info"],
    "May it be cast at this? Asked before anything is spent. The number of a message or of a cliloc refuses with that text, as does a text; `false` refuses silently.",
);
pub(crate) const CAST: Hook<Arguments> = Hook::event(
    "cast",
    &["caster", "aim", "info"],
    "It has been paid for and has not fizzled. The server has dealt with crime and reflection.",
);

script_class! {
    /// What a spell is cast at.
    #[derive(Clone)]
    pub(crate) struct SpellAim {
        /// `"none"`, `"mobile"`, `"item"` or `"location"`, as the spell's `target` says.
        kind: String,
        /// The mobile or the item.
        serial: Option<Serial>,
        /// The map where it is; for `"none"`, where the caster is.
        map: Enum<MapId>,
        /// Tiles east.
        x: u16,
        /// Tiles south.
        y: u16,
        /// The height.
        z: i8,
        /// Who turned the spell back, so that `serial` is the caster.
        pub(crate) reflected_by: Option<Serial>,
    }
}

script_class! {
    /// A spell of `data/spells.toml`.
    pub(crate) struct SpellInfo {
        /// Its number, from 1 to 64.
        id: u8,
        /// The name of its script.
        key: String,
        /// The name that players see.
        name: String,
        /// From 1 to 8.
        circle: u8,
        /// What it costs.
        mana: u16,
        /// The words of power.
        mantra: String,
        /// How many it takes of each item template.
        reagents: std::collections::BTreeMap<String, u16>,
        /// `"none"`, `"mobile"`, `"item"` or `"location"`.
        target: String,
        /// Whether it is an attack.
        harmful: bool,
        /// Whether Resisting Spells weakens it.
        resistable: bool,
        /// Whether it can be reflected.
        reflectable: bool,
        /// Its sound, or 0.
        sound: u16,
        /// The graphic shown on the target, or 0.
        effect: Graphic,
        /// How long that stays, or 0.
        effect_duration: u16,
        /// The graphic that flies to the target, or 0.
        projectile: Graphic,
        /// How fast that flies, or 0.
        projectile_speed: u8,
        /// The item template of its scroll.
        scroll: Option<String>,
        /// Whether it can be cast.
        enabled: bool,
    }
}

impl SpellAim {
    pub(crate) fn new(kind: &str, serial: Option<Serial>, spot: Spot) -> Self {
        let (kind, map, Point3 { x, y, z }) = (kind.to_owned(), Enum(spot.map), spot.point);
        Self {
            kind,
            serial,
            map,
            x,
            y,
            z,
            reflected_by: None,
        }
    }
}

impl From<&Spell> for SpellInfo {
    fn from(spell: &Spell) -> Self {
        let reagents = spell.reagents.iter();
        Self {
            id: spell.id,
            key: spell.key.clone(),
            name: spell.name.clone(),
            circle: spell.circle,
            mana: mana_of(spell),
            mantra: spell.mantra.clone(),
            reagents: reagents
                .map(|it| (it.template.clone(), it.amount))
                .collect(),
            target: spell.target.name().to_owned(),
            harmful: spell.harmful,
            resistable: spell.resistable,
            reflectable: spell.reflectable,
            sound: spell.sound,
            effect: spell.effect,
            effect_duration: spell.effect_duration,
            projectile: spell.projectile,
            projectile_speed: spell.projectile_speed,
            scroll: Some(spell.scroll.clone()).filter(|it| !it.is_empty()),
            enabled: spell.enabled,
        }
    }
}

pub(super) fn declare(api: &mut Api<State>) {
    api.folder(
        "spells",
        "The script of the spell whose `key` is the file's name.",
    )
    .hook(&CHECK)
    .hook(&CAST);
    let mut spell = api.yielding_module(
        "spell",
        "Magery. A spell is named by its key or its number.",
    );
    declare_casting(&mut spell);
    declare_books(&mut spell);
    declare_rules(&mut spell);
}

fn declare_casting(spell: &mut Module<'_, State>) {
    spell
        .query(
            "info",
            &["spell"],
            "What `data/spells.toml` says of it.",
            |state, name: Scalar| Ok(state.find_spell(&name).map(SpellInfo::from)),
        )
        .parameter_type("spell", "string|integer")
        .cost(50);
    spell
        .action(
            "cast",
            &["caster", "spell", "at"],
            "Starts it, as a player's own request would. An NPC needs neither book nor reagents. `at` is a mobile or an item, in place of the cursor.",
            |state, (caster, name, at): (Serial, Scalar, Option<Serial>)| {
                Ok(state.cast(state.need_mobile(caster)?.0, state.need_spell(&name)?, None, at))
            },
        )
        .parameter_type("spell", "string|integer")
        .cost(CAST_COST);
    spell
        .action(
            "cast_scroll",
            &["caster", "scroll", "at"],
            "Starts the spell of a scroll in its backpack.",
            |state, (caster, scroll, at): (Serial, Serial, Option<Serial>)| {
                let (id, scroll) = (state.need_mobile(caster)?.0, state.need_item(scroll)?.0);
                Ok((state.spell_of_scroll(scroll))
                    .is_some_and(|it| state.cast(id, it, Some(scroll), at)))
            },
        )
        .cost(CAST_COST);
    spell.query(
        "is_casting",
        &["caster"],
        "Whether it is saying the words of a spell, or has its cursor.",
        |state, serial: Serial| {
            Ok(MobileId::from_serial(serial).is_some_and(|id| state.is_casting(id)))
        },
    );
    spell.action(
        "disturb",
        &["caster"],
        "Ruins its spell as a wound would: a player's, above the first circle, while the words are said.",
        |state, serial: Serial| Ok(state.disturb(state.need_mobile(serial)?.0)),
    );
    spell.action(
        "cancel",
        &["caster"],
        "Ends any spell that it is casting, silently. False if there is none.",
        |state, serial: Serial| Ok(state.cancel_cast(state.need_mobile(serial)?.0)),
    );
}

fn declare_books(spell: &mut Module<'_, State>) {
    spell
        .action(
            "open_book",
            &["player", "book"],
            "Shows a spellbook that the player can see.",
            |state, (player, book): (Serial, Serial)| {
                Ok(state.open_spellbook(state.need_mobile(player)?.0, state.need_item(book)?.0))
            },
        )
        .cost(BROADCAST_COST);
    spell
        .query(
            "has",
            &["book", "spell"],
            "Whether a spellbook holds it.",
            |state, (book, name): (Serial, Scalar)| {
                let held = ItemId::from_serial(book).and_then(|id| state.spells_in(id));
                Ok((held.zip(state.find_spell(&name)))
                    .is_some_and(|(held, it)| held & bit(it.id) != 0))
            },
        )
        .parameter_type("spell", "string|integer")
        .cost(50);
    spell
        .action(
            "add",
            &["book", "spell"],
            "Writes it into a spellbook. False if it is there already.",
            |state, (book, name): (Serial, Scalar)| {
                Ok(state.add_spells(state.need_item(book)?.0, bit(state.need_spell(&name)?)))
            },
        )
        .parameter_type("spell", "string|integer")
        .cost(CAST_COST);
    spell
        .query(
            "spells",
            &["book"],
            "The numbers of the spells in a spellbook.",
            |state, book: Serial| {
                let held = ItemId::from_serial(book).and_then(|id| state.spells_in(id));
                Ok(Vec::from_iter(
                    (1..=64).filter(|it| held.unwrap_or(0) & bit(*it) != 0),
                ))
            },
        )
        .cost(50);
    spell
        .query(
            "of_scroll",
            &["serial"],
            "The number of the spell that an item is a scroll of.",
            |state, serial: Serial| {
                Ok(ItemId::from_serial(serial).and_then(|id| state.spell_of_scroll(id)))
            },
        )
        .cost(50);
}

fn declare_rules(spell: &mut Module<'_, State>) {
    spell.query(
        "can_harm",
        &["caster", "other"],
        "False if either is dead, away or in a peaceful room, or if the other is invulnerable.",
        |state, (caster, other): (Serial, Serial)| {
            let ids = MobileId::from_serial(caster).zip(MobileId::from_serial(other));
            Ok(ids.is_some_and(|(caster, other)| state.can_harm(caster, other)))
        },
    );
    spell
        .query(
            "can_travel",
            &["traveller", "rule", "map", "x", "y", "z"],
            "Whether the regions there allow `\"recall_in\"`, `\"mark\"` or another of their rules of travel. Never for a prisoner, in a jail, or in a room that is not for the traveller; always for staff.",
            |state, (serial, rule, map, x, y, z): (Serial, String, Map, u16, u16, i8)| {
                let found = Travel::ALL.into_iter().find(|it| it.name == rule);
                let rule = found.ok_or_else(|| ScriptError::new(format!("there is no rule of travel `{rule}`")))?;
                Ok((state.find_mobile(serial)).is_some_and(|(id, _)| state.may_travel(id, rule, map.at(x, y, z))))
            },
        )
        .cost(50);
    spell.query(
        "rune_name",
        &["map", "x", "y", "z"],
        "The `rune_name` of the region there, or else its name.",
        |state, (map, x, y, z): (Map, u16, u16, i8)| {
            Ok(state.rune_name_at(map.at(x, y, z)).map(str::to_owned))
        },
    );
    spell
        .query(
            "can_use_from_afar",
            &["player", "serial"],
            "Whether an item is in sight within 12 tiles, and is a door or a container or has the tag `telekinesis = true`.",
            |state, (player, serial): (Serial, Serial)| {
                let ids = MobileId::from_serial(player).zip(ItemId::from_serial(serial));
                Ok(ids.is_some_and(|(player, id)| state.can_use_from_afar(player, id)))
            },
        )
        .cost(50);
    spell
        .action(
            "use_from_afar",
            &["player", "serial"],
            "Uses such an item, as a double click from beside it would.",
            |state, (player, serial): (Serial, Serial)| {
                Ok(state.use_from_afar(state.need_mobile(player)?.0, state.need_item(serial)?.0))
            },
        )
        .cost(CAST_COST);
}

impl State {
    /// Tells the caster what a script's `check` has answered. False if that is no refusal.
    pub(crate) fn voice_refusal(&mut self, id: MobileId, answer: &Scalar) -> bool {
        match answer {
            Scalar::Bool(is_allowed) => return !is_allowed,
            Scalar::Text(text) => {
                self.send(id, Speech::system(one_line(text, MAX_REFUSAL_CHARACTERS)))
            }
            Scalar::Integer(number) if let Ok(number) = u32::try_from(*number) => {
                match self.wording(number).map(|it| it.format(&[])) {
                    Some(text) => self.send(id, Speech::system(text)),
                    None => self.send(
                        id,
                        ClilocSpeech {
                            voice: Voice::SYSTEM,
                            cliloc: number,
                            name: "System".to_owned(),
                            arguments: String::new(),
                        },
                    ),
                }
            }
            Scalar::Integer(_) | Scalar::Float(_) => {}
        }
        true
    }

    fn find_spell(&self, name: &Scalar) -> Option<&Spell> {
        self.catalog().spells().iter().find(|spell| match name {
            Scalar::Integer(number) => *number == i64::from(spell.id),
            Scalar::Text(key) => *key == spell.key,
            _ => false,
        })
    }

    fn need_spell(&self, name: &Scalar) -> Result<u8, ScriptError> {
        let unknown = || ScriptError::warning("`data/spells.toml` has no such spell");
        self.find_spell(name).map(|it| it.id).ok_or_else(unknown)
    }
}
