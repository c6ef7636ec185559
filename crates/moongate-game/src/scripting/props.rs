//! The saved values of items, mobiles and the shard.

use moongate_script::{Api, Scalar, ScriptError};
use moongate_values::Serial;
use moongate_world::{Holder, Prop, Props};

use super::values::{Checked, require};
use crate::state::State;
use crate::{boards, documents, item_timers, jail, rent};

/// Keys that only the server writes.
const RESERVED: &[&str] = &[
    boards::PREFIX,
    item_timers::PREFIX,
    jail::SENTENCE_PROP,
    rent::PREFIX,
    documents::ATTACHMENTS_PROP,
];
const MAX_KEY_BYTES: usize = 128;
const THING: Room = Room {
    props: 1000,
    bytes: 64 << 10,
};
/// These are written with almost every commit.
const SHARD: Room = Room {
    props: 4000,
    bytes: 256 << 10,
};
/// Measuring and copying a thing's props, in instructions.
const WRITE_COST: u64 = 100;

/// What scripts may keep in one place, keys and texts together.
#[derive(Clone, Copy)]
struct Room {
    props: usize,
    bytes: usize,
}

type NewValue = Checked<Option<Scalar>>;

pub(super) fn declare(api: &mut Api<State>) {
    let mut item = api.module("item", "");
    item.query(
        "get_prop",
        &["serial", "key"],
        "A value saved with the item.",
        |state, (serial, key): (Serial, String)| {
            Ok(state
                .find_item(serial)
                .and_then(|(_, item)| read(item.nature.props(), &key)))
        },
    );
    item.action(
        "set_prop",
        &["serial", "key", "value"],
        "Saves a value with the item; `nil` removes it. Piles join only if their props are equal.",
        |state, (serial, key, value): (Serial, String, NewValue)| {
            let (id, item) = state.need_item(serial)?;
            let prop = admit(item.nature.props(), THING, &key, value)?;
            state.set_item_prop(id, key, prop);
            Ok(true)
        },
    )
    .cost(WRITE_COST);

    let mut mobile = api.module("mobile", "");
    mobile.query(
        "get_prop",
        &["serial", "key"],
        "A value saved with the mobile.",
        |state, (serial, key): (Serial, String)| {
            Ok(state
                .find_mobile(serial)
                .and_then(|(_, it)| read(&it.props, &key)))
        },
    );
    mobile
        .action(
            "set_prop",
            &["serial", "key", "value"],
            "Saves a value with the mobile; `nil` removes it.",
            |state, (serial, key, value): (Serial, String, NewValue)| {
                write_on_mobile(state, serial, key, value)
            },
        )
        .cost(WRITE_COST);

    let mut npc = api.module("npc", "");
    npc.query(
        "get_prop",
        &["serial", "key"],
        "As `mobile.get_prop`.",
        |state, (serial, key): (Serial, String)| {
            Ok(state
                .find_npc(serial)
                .and_then(|(_, it)| read(&it.props, &key)))
        },
    );
    npc.action(
        "set_prop",
        &["serial", "key", "value"],
        "As `mobile.set_prop`.",
        |state, (serial, key, value): (Serial, String, NewValue)| {
            state.need_npc(serial)?;
            write_on_mobile(state, serial, key, value)
        },
    )
    .cost(WRITE_COST);

    let mut world = api.module("world", "The shard as a whole.");
    world.query(
        "get_prop",
        &["key"],
        "A value saved with the shard.",
        |state, key: String| Ok(read(state.world.props(), &key)),
    );
    world
        .action(
            "set_prop",
            &["key", "value"],
            "Saves a value with the shard; `nil` removes it.",
            |state, (key, value): (String, NewValue)| {
                write(state.world.props_mut(), SHARD, key, value)
            },
        )
        .cost(WRITE_COST);
    world
        .query(
            "carries",
            &["mobile", "key", "value"],
            "Whether the mobile wears or carries an item with that prop; not in its bank or on its cursor.",
            |state, (serial, key, value): (Serial, String, Scalar)| {
                let wanted = prop(value);
                Ok(state.find_mobile(serial).is_some_and(|(id, _)| {
                    let mut carried = state.at_hand(Holder::Mobile(id));
                    carried.any(|(_, item)| item.nature.props().get(&key) == Some(&wanted))
                }))
            },
        )
        .cost(100);
}

fn read(props: &Props, key: &str) -> Option<Scalar> {
    Some(match props.get(key)? {
        Prop::Bool(value) => Scalar::Bool(*value),
        Prop::Integer(value) => Scalar::Integer(*value),
        Prop::Float(value) => Scalar::Float(*value),
        Prop::Text(value) => Scalar::Text(value.clone()),
    })
}

fn write_on_mobile(
    state: &mut State,
    serial: Serial,
    key: String,
    value: NewValue,
) -> Result<bool, ScriptError> {
    write(
        &mut state.need_mobile_mut(serial)?.1.props,
        THING,
        key,
        value,
    )?;
    state.enlist(serial);
    Ok(true)
}

fn write(props: &mut Props, room: Room, key: String, value: NewValue) -> Result<bool, ScriptError> {
    match admit(props, room, &key, value)? {
        Some(prop) => props.insert(key, prop),
        None => props.remove(&key),
    };
    Ok(true)
}

/// The prop to write, if the key is sound and there is room for it.
fn admit(
    props: &Props,
    room: Room,
    key: &str,
    value: NewValue,
) -> Result<Option<Prop>, ScriptError> {
    let is_sound = !key.trim().is_empty() && key.len() <= MAX_KEY_BYTES;
    require(is_sound, "a key is not blank, and has at most 128 bytes")?;
    if is_reserved(key) {
        return Err(ScriptError::warning(format!(
            "the key `{key}` is the server's own"
        )));
    }
    let Some(new) = value.get()?.map(prop) else {
        return Ok(None);
    };
    if props.get(key).is_some_and(|old| size(old) >= size(&new)) {
        return Ok(Some(new));
    }
    let others = props
        .iter()
        .filter(|(other, _)| *other != key && !is_reserved(other));
    let (count, bytes) = others.fold(
        (1, key.len() + size(&new)),
        |(count, bytes), (key, prop)| (count + 1, bytes + key.len() + size(prop)),
    );
    if count > room.props || bytes > room.bytes {
        let (props, kibibytes) = (room.props, room.bytes >> 10);
        return Err(ScriptError::warning(format!(
            "there is room for {props} props and {kibibytes} KiB"
        )));
    }
    Ok(Some(new))
}

fn is_reserved(key: &str) -> bool {
    RESERVED.iter().any(|prefix| key.starts_with(prefix))
}

fn size(prop: &Prop) -> usize {
    match prop {
        Prop::Text(text) => text.len(),
        _ => 8,
    }
}

fn prop(value: Scalar) -> Prop {
    match value {
        Scalar::Bool(value) => Prop::Bool(value),
        Scalar::Integer(value) => Prop::Integer(value),
        Scalar::Float(value) => Prop::Float(value),
        Scalar::Text(value) => Prop::Text(value),
    }
}
