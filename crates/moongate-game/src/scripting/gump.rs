//! The `gump` module: gumps from files and from the builder, answered by scripts.

mod builder;
mod drawing;
mod ending;
mod values;

use std::sync::Arc;

use moongate_script::{Api, CallKind, Host, KeptTable, Object, Outcome, ScriptError};
use moongate_templates::gumps::{Element, Gump, Tag};
use moongate_values::Serial;
use moongate_world::MobileId;

use self::builder::Builder;
use self::drawing::Drawing;
pub(crate) use self::ending::Handlers;
use self::ending::{ON_BUTTON, ON_CLOSE};
use crate::gumps::Position;
use crate::state::State;

/// In instructions, before what a gump's size adds.
const OPENING_COST: u64 = 100;
const MAX_ID_BYTES: usize = 128;

pub(super) fn declare(api: &mut Api<State>) {
    api.folder("gumps", "The script of each gump, named by its id.")
        .hook(&ON_BUTTON)
        .hook(&ON_CLOSE);
    builder::declare(api);

    let mut gump = api.module("gump", "Windows with texts, buttons and fields.");
    gump.with_host(
        "open",
        &["player", "id", "args"],
        "Opens a gump of `templates/gumps/`, in place of any with the same id. False for an unknown id.",
        |host, (player, id, arguments): (Serial, String, Option<KeptTable>)| {
            host.require_writable()?;
            let Some(player) = playing(host, player)? else {
                return Ok(false);
            };
            open_from_script(host, player, id, or_empty(host, arguments)?)
        },
    )
    .cost(OPENING_COST);
    gump.action(
        "close",
        &["player", "id"],
        "Closes a gump. False if it is not open.",
        |state, (player, id): (Serial, String)| {
            Ok(state.close_gump(state.need_mobile(player)?.0, &id))
        },
    );
    gump.with_host(
        "create",
        &["id", "x", "y"],
        "Starts a gump that first opens at this place on the screen.",
        |host, (id, x, y): (String, Option<i16>, Option<i16>)| {
            if !(1..=MAX_ID_BYTES).contains(&id.len()) {
                return Err(ScriptError::new(format!(
                    "an id has 1 to {MAX_ID_BYTES} bytes"
                )));
            }
            host.new_object(Builder::new(
                id,
                Position::new(x.unwrap_or(0), y.unwrap_or(0)),
            ))
        },
    );
    gump.with_host(
        "send",
        &["player", "g", "args"],
        "Opens a built gump, in place of any with the same id. The builder can be sent again.",
        |host, (player, builder, arguments): (Serial, Object<Builder>, Option<KeptTable>)| {
            host.require_writable()?;
            let Some(player) = playing(host, player)? else {
                return Ok(false);
            };
            let built = builder.value().borrow();
            let mut drawing = Drawing::new(host, &built.id, or_empty(host, arguments)?);
            drawing.layout.at = built.at;
            drawing.add_built(&builder, Position::default())?;
            drawing.open(player)
        },
    )
    .cost(OPENING_COST);
}

impl State {
    /// Opens a gump of the root with these arguments, as `gump.open` does.
    pub(crate) fn queue_gump(&self, player: MobileId, id: &str, values: Vec<(String, String)>) {
        let id = id.to_owned();
        self.queue.then(move |host| {
            let arguments = host.new_table().and_then(|table| {
                for (name, value) in values {
                    host.set_field(&table, &name, value)?;
                }
                Ok(table)
            });
            open_and_report(
                host,
                player,
                &id,
                arguments.expect("no limit holds while no script runs"),
            );
        });
    }
}

/// `None` if nobody plays the mobile just now.
fn playing(host: &Host<State>, serial: Serial) -> Result<Option<MobileId>, ScriptError> {
    let state = host.state().borrow();
    let (id, _) = state.need_mobile(serial)?;
    Ok(state.players.contains_key(&id).then_some(id))
}

fn or_empty(host: &Host<State>, table: Option<KeptTable>) -> Result<KeptTable, ScriptError> {
    table.map_or_else(|| host.new_table(), Ok)
}

fn open_from_script(
    host: &Host<State>,
    player: MobileId,
    id: String,
    arguments: KeptTable,
) -> Result<bool, ScriptError> {
    let catalog = Arc::clone(host.state().borrow().catalog());
    let gump = catalog.gump(&id);
    let gump = gump.ok_or_else(|| ScriptError::warning(format!("unknown gump `{id}`")))?;
    if gump.elements.iter().all(|it| it.tag() != Tag::Slot) {
        return open(host, player, gump, arguments).map_err(|(line, error)| {
            ScriptError::new(format!("{}, line {line}: {error}", gump.file))
        });
    }
    // The functions that fill slots cannot run inside the caller.
    let queue = &host.state().borrow().queue;
    queue.then(move |host| open_and_report(host, player, &id, arguments));
    Ok(true)
}

/// Opens a gump while no script is running, so a mistake is logged instead of raised.
fn open_and_report(host: &Host<State>, player: MobileId, id: &str, arguments: KeptTable) {
    let catalog = Arc::clone(host.state().borrow().catalog());
    if let Some(gump) = catalog.gump(id)
        && let Err((line, error)) = open(host, player, gump, arguments)
    {
        host.report(&gump.file, line, &error.to_string(), player.serial());
    }
}

/// An error comes with its line of the gump's file.
fn open(
    host: &Host<State>,
    player: MobileId,
    gump: &Gump,
    arguments: KeptTable,
) -> Result<bool, (u32, ScriptError)> {
    let at = |element: &Element| {
        let line = element.line().and_then(|line| line.try_into().ok());
        move |error| (line.unwrap_or(1), error)
    };
    // All slots are filled first, so that what they put into the arguments shows in the whole gump.
    let mut builders = Vec::new();
    for slot in gump.elements.iter().filter(|it| it.tag() == Tag::Slot) {
        match fill_slot(host, player, &gump.id, slot, &arguments).map_err(at(slot))? {
            Some(builder) => builders.push(builder),
            None => return Ok(false),
        }
    }
    let mut drawing = Drawing::new(host, &gump.id, arguments);
    drawing.frame(gump).map_err(at(&gump.root))?;
    let mut builders = builders.iter();
    for element in &gump.elements {
        match (element.tag() == Tag::Slot)
            .then(|| builders.next())
            .flatten()
        {
            Some(builder) => drawing.add_slot(element, builder),
            None => drawing.add(element),
        }
        .map_err(at(element))?;
    }
    drawing.open(player).map_err(at(&gump.root))
}

/// `None` if the function failed, which has been logged.
fn fill_slot(
    host: &Host<State>,
    player: MobileId,
    id: &str,
    slot: &Element,
    arguments: &KeptTable,
) -> Result<Option<Object<Builder>>, ScriptError> {
    let name = slot.text("name").unwrap_or_default();
    let builder = host.new_object(Builder::new(id.to_owned(), Position::default()))?;
    let given = (builder.clone(), player.serial(), arguments.clone());
    match host.call_named::<()>(CallKind::Question, id, name, given, player.serial()) {
        Outcome::Returned(()) => Ok(Some(builder)),
        Outcome::Missing => Err(ScriptError::new(no_function(id, name))),
        Outcome::Waited | Outcome::Failed => Ok(None),
    }
}

fn no_function(id: &str, name: &str) -> String {
    format!("no script defines `{id}.{name}`")
}
