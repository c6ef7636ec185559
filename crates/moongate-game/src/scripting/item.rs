//! `item`: what an item is and where, and what it shows to players.

mod changes;
mod making;
mod timers;

use moongate_protocol::{ClilocSpeech, SpeechKind, Voice};
use moongate_script::{Api, Module, Scalar, ScriptError, ScriptValue};
use moongate_values::Serial;
use moongate_world::{Holder, Item, ItemId, Items, MobileId, Place};

use super::effect::{BROADCAST_COST, MESSAGE_COST};
use super::values::{Line, Location, Range, scalar};
use crate::reach::ARMS_LENGTH;
use crate::state::State;
use crate::tooltips::label;

pub(super) fn declare(api: &mut Api<State>) {
    let mut item = api.module(
        "item",
        "Items, by serial. A function marked † refuses an item that is worn or on a cursor.",
    );
    making::declare(&mut item);
    declare_facts(&mut item);
    declare_places(&mut item);
    super::skills::declare_for_items(&mut item);
    changes::declare(&mut item);
    timers::declare(&mut item);
    declare_showing(&mut item);
}

/// A query of one item, which is `nil` for a stale serial.
fn fact<R: ScriptValue>(
    item: &mut Module<'_, State>,
    name: &'static str,
    doc: &'static str,
    read: fn(&State, ItemId, &Item) -> Option<R>,
) {
    item.query(name, &["serial"], doc, move |state, serial: Serial| {
        Ok(state
            .find_item(serial)
            .and_then(|(id, item)| read(state, id, item)))
    });
}

fn declare_facts(item: &mut Module<'_, State>) {
    fact(
        item,
        "template",
        "The id of its template.",
        |state, _, item| Some(state.world.template_id(&item.nature).to_owned()),
    );
    fact(
        item,
        "kind",
        "Its template's `kind`, such as `\"wand\"`.",
        |state, _, item| Some(state.world.template(&item.nature)?.kind?.to_string()),
    );
    fact(item, "script", "Its `script_id`.", |state, id, _| {
        state.script_of(id)
    });
    fact(
        item,
        "name",
        "The name that players see.",
        |state, _, item| Some(state.item_name(item)),
    );
    fact(item, "amount", "The size of its pile.", |_, _, item| {
        Some(item.amount)
    });
    fact(item, "hue", "Its hue.", |_, _, item| Some(item.nature.hue));
    fact(item, "item_id", "Its graphic.", |_, _, item| {
        Some(item.nature.graphic)
    });
    item.query(
        "dyeable",
        &["serial"],
        "Whether its template is `dyeable`.",
        |state, serial: Serial| {
            let template = state
                .find_item(serial)
                .and_then(|(_, it)| state.world.template(&it.nature));
            Ok(template.is_some_and(|template| template.dyeable == Some(true)))
        },
    );
    item.query(
        "tag",
        &["serial", "key"],
        "A value of its template's `tags`.",
        |state, (serial, key): (Serial, String)| Ok(tag(state, serial, &key)),
    );
}

fn tag(state: &State, serial: Serial, key: &str) -> Option<Scalar> {
    let template = state.world.template(&state.find_item(serial)?.1.nature)?;
    scalar(template.tags.as_ref()?.get(key)?)
}

fn declare_places(item: &mut Module<'_, State>) {
    fact(
        item,
        "owner",
        "Who carries it, at any depth.",
        |state, id, _| state.world.carrier(id).map(MobileId::serial),
    );
    fact(item, "worn_by", "Who wears it.", |_, _, item| {
        match item.place {
            Place::Worn(wearer, _) => Some(wearer.serial()),
            _ => None,
        }
    });
    fact(
        item,
        "container",
        "The container that it lies directly in.",
        |_, _, item| match item.place {
            Place::Inside(container, _) => Some(container.serial()),
            _ => None,
        },
    );
    fact(
        item,
        "location",
        "Where it lies, if on the ground.",
        |_, _, item| match item.place {
            Place::Ground(spot) => Some(Location::from(spot)),
            _ => None,
        },
    );
    item.query(
        "is_held",
        &["serial"],
        "Whether it is on a cursor.",
        |state, serial: Serial| Ok(ItemId::from_serial(serial).is_some_and(|id| state.is_held(id))),
    );
    item.query(
        "in_range",
        &["serial", "mobile", "range"],
        "Whether it lies on the ground within up to 32 tiles of the mobile.",
        |state, (serial, mobile, Range(range)): (Serial, Serial, Range)| {
            let feet = MobileId::from_serial(mobile).and_then(|id| state.spot_of(id));
            Ok(
                match (state.find_item(serial).map(|(_, item)| item.place), feet) {
                    (Some(Place::Ground(spot)), Some(feet)) => feet.is_within(range, spot),
                    _ => false,
                },
            )
        },
    );
    item.query(
        "in_reach",
        &["serial", "mobile", "range"],
        "Whether the mobile can get at it now: carried, in its open bank box, or in sight on the ground or in a container there, within 2 tiles unless given. Ask again after a cursor or a gump.",
        |state, (serial, mobile, range): (Serial, Serial, Option<Range>)| {
            let range = range.map_or(ARMS_LENGTH, |Range(range)| range);
            let both = state.find_item(serial).zip(state.find_mobile(mobile));
            Ok(both.is_some_and(|(item, mobile)| state.reach(mobile.0, item.0, range).is_ok()))
        },
    )
    .cost(100);
    item.query(
        "contents",
        &["serial"],
        "What lies directly in it.",
        |state, serial: Serial| {
            let holder = ItemId::from_serial(serial).map(Holder::Item);
            let ids = holder.map_or(&[][..], |holder| state.world.contents(holder));
            Ok(ids.iter().map(|id| id.serial()).collect::<Vec<_>>())
        },
    );
    item.query(
        "find",
        &["holder", "template"],
        "The items of a template in a container or on a mobile, at any depth; not those in its bank or on its cursor.",
        |state, (holder, template): (Serial, String)| {
            let wanted = state
                .catalog()
                .item(&template)
                .map_or(&template, |it| &it.id);
            let all = (state.find_holder(holder).into_iter()).flat_map(|it| state.at_hand(it));
            let found = all.filter(|(_, item)| state.world.template_id(&item.nature) == wanted);
            Ok(found.map(|(id, _)| id.serial()).collect::<Vec<_>>())
        },
    )
    .cost(100);
}

fn declare_showing(item: &mut Module<'_, State>) {
    item.action(
        "message",
        &["serial", "player", "text"],
        "Shows one player a text over it.",
        |state, (serial, player, Line(text)): (Serial, Serial, Line)| {
            state.need_item(serial)?;
            state.for_player(player, |state, id| {
                state.send(id, label(serial, Voice::SYSTEM.hue, text))
            })
        },
    )
    .cost(MESSAGE_COST);
    item.action(
        "message_cliloc",
        &["serial", "player", "cliloc", "arguments"],
        "Shows one player a text of the client's over it. Tabs separate the arguments.",
        |state, (serial, player, cliloc, arguments): (Serial, Serial, u32, Option<String>)| {
            state.need_item(serial)?;
            let speech = ClilocSpeech {
                voice: Voice {
                    serial,
                    kind: SpeechKind::Label,
                    ..Voice::SYSTEM
                },
                cliloc,
                name: String::new(),
                arguments: arguments.unwrap_or_default(),
            };
            state.for_player(player, |state, id| state.send(id, speech))
        },
    )
    .cost(MESSAGE_COST);
    item.action(
        "play_sound",
        &["serial", "sound"],
        "Plays a sound where it is, to the players within 15 tiles.",
        |state, (serial, sound): (Serial, u16)| {
            let spot = state.spot_of_place(state.need_item(serial)?.1.place);
            Ok(spot.map(|spot| state.play_sound(spot, sound)).is_some())
        },
    )
    .cost(BROADCAST_COST);
    item.action(
        "show_contents",
        &["container", "player"],
        "Opens a container for a player, wherever it is but on a cursor or in a trade window. Taking things out still takes reach.",
        show_contents,
    )
    .cost(1000);
}

fn show_contents(
    state: &mut State,
    (container, player): (Serial, Serial),
) -> Result<bool, ScriptError> {
    let id = state.need_container(container)?;
    // Clients know of a tray by the trade window alone, and of nothing that is on a cursor.
    let is_unknown = |it: &Item| it.nature.is_tray() || matches!(it.place, Place::Held(..));
    if state.world.lineage(id).any(|(_, it)| is_unknown(it)) {
        return Ok(false);
    }
    state.for_player(player, |state, player| {
        // The client opens no window for an item that it has never been sent.
        let unseen = state.world.lineage(id).map(|(id, _)| id);
        let unseen: Vec<_> = unseen
            .take_while(|id| !state.sees_item(player, *id))
            .collect();
        for &item in unseen.iter().rev() {
            state.show_item(player, item);
        }
        state.open_container(player, id);
    })
}

impl State {
    fn need_container(&self, serial: Serial) -> Result<ItemId, ScriptError> {
        let (id, item) = self.need_item(serial)?;
        let mistake = || ScriptError::warning(format!("the item {serial} is not a container"));
        (self.world.facts(&item.nature).container)
            .then_some(id)
            .ok_or_else(mistake)
    }

    /// A container, or a mobile's backpack if it has one.
    fn need_receptacle(&self, serial: Serial) -> Result<Option<ItemId>, ScriptError> {
        match serial.is_mobile() {
            true => Ok(self.backpack(self.need_mobile(serial)?.0)),
            false => self.need_container(serial).map(Some),
        }
    }
}
