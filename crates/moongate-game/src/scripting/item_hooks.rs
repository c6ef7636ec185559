//! The hooks of item scripts, and the moments that provoke them.

use moongate_protocol::SpeechKind;
use moongate_script::{
    Api, Arguments, Hook, Host, Lenient, Outcome, Scalar, ScriptValue, script_class,
};
use moongate_values::Serial;
use moongate_world::{ItemId, Items, MobileId, Origin, Place, Spot};

use crate::decoration::is_for_any_height;
use crate::messages::Message;
use crate::speech::earshot;
use crate::state::State;

/// How far above someone's feet an item still counts as stepped on.
const BODY_HEIGHT: i16 = 14;

/// An item and a mobile.
type Pair = (Serial, Serial);
/// A hook's `true` or `false`. Any other result says nothing.
pub(super) type Verdict = Option<Lenient<bool>>;

pub(crate) const ON_USE: Hook<Pair, Verdict> = Hook::event(
    "on_use",
    &["serial", "user"],
    "A player within `use_range` double-clicked it. `true`, or a `wait`, keeps a container shut.",
);
const ON_MOVE_OVER: Hook<Pair> = Hook::event(
    "on_move_over",
    &["serial", "player"],
    "A player stepped on it, or anywhere on its tile if it has the prop `any_height`; arriving by teleport is no step. Once a script moves the player, the tile's other items are not told.",
);
const ON_GHOST_USE: Hook<Pair> = Hook::event(
    "on_ghost_use",
    &["serial", "user"],
    "A ghost double-clicked it. Without this hook the ghost is refused.",
);
pub(crate) const ON_NPC_USE: Hook<Pair> = Hook::event(
    "on_npc_use",
    &["serial", "opener"],
    "An NPC on its way somewhere wants this door open.",
);
const ON_NPC_MOVE_OVER: Hook<Pair> = Hook::event(
    "on_npc_move_over",
    &["serial", "walker"],
    "As `on_move_over`, for an NPC.",
);
const ON_CREATE: Hook<Serial> = Hook::event(
    "on_create",
    &["serial"],
    "It was made with an NPC, or by a spawn region.",
);
const ON_MOBILE_NEAR: Hook<Pair> = Hook::event(
    "on_mobile_near",
    &["serial", "mobile"],
    "A mobile came within its `watch_range` while it lay on the ground.",
);
const ON_SPEECH: Hook<(Serial, Serial, String, Vec<u16>, u8)> = Hook::event(
    "on_speech",
    &["serial", "speaker", "text", "keywords", "type"],
    "A player spoke within earshot while it lay on the ground: 15 tiles, 1 for a whisper, 18 for a yell.",
);
const ON_EQUIP: Hook<Pair> = Hook::event(
    "on_equip",
    &["serial", "wearer"],
    "It was put on. Not for an item that is made worn, or that bounces back.",
);
const ON_UNEQUIP: Hook<Pair> = Hook::event(
    "on_unequip",
    &["serial", "wearer"],
    "It was taken off and has come to rest elsewhere. Before `on_drop`.",
);
pub(crate) const ON_PICKUP: Hook<Pair> =
    Hook::event("on_pickup", &["serial", "picker"], "A player lifted it.");
pub(crate) const ON_DROP: Hook<Pair> = Hook::event(
    "on_drop",
    &["serial", "dropper"],
    "A player put it on the ground or into a container. If it joined a pile, `serial` is gone.",
);
pub(crate) const ON_TIMER: Hook<(Serial, String)> = Hook::event(
    "on_timer",
    &["serial", "name"],
    "A timer of `item.start_timer` is due.",
);
pub(crate) const ON_DARKNESS: Hook<(Serial, bool)> = Hook::event(
    "on_darkness",
    &["serial", "dark"],
    "It got dark or light around a lamp post: an item on the ground whose prop `decoration_type` is `LampPost1`, `2` or `3`. Checked every 30 seconds; also told once when it is new, and after a restart.",
);
pub(crate) const CAN_PICK_UP: Hook<Pair, Verdict> = Hook::question(
    "can_pick_up",
    &["serial", "picker"],
    "May the player lift it? Only `false` refuses. It counts as held meanwhile.",
);
const CAN_DROP: Hook<Pair, Verdict> = Hook::question(
    "can_drop",
    &["serial", "dropper"],
    "May the player put it down? Only `false` refuses.",
);
const CAN_EQUIP: Hook<Pair, Verdict> = Hook::question(
    "can_equip",
    &["serial", "wearer"],
    "May a player put it on the wearer? Only `false` refuses.",
);
const CAN_INSERT: Hook<(Serial, Serial, Serial), Verdict> = Hook::question(
    "can_insert",
    &["serial", "mobile", "inserted"],
    "May the player put an item directly into this container? Asked after `can_drop`; only `false` refuses.",
);
pub(crate) const ON_CONTEXT_MENU: Hook<Pair, Option<Vec<MenuItem>>> = Hook::question(
    "on_context_menu",
    &["serial", "player"],
    "The entries of its context menu. The first 20 are shown.",
);
pub(crate) const ON_CONTEXT_MENU_SELECT: Hook<(Serial, Serial, Scalar)> = Hook::event(
    "on_context_menu_select",
    &["serial", "player", "id"],
    "The player chose an entry that was shown, is enabled and is in range.",
);

script_class! {
    /// An entry of a context menu.
    pub(crate) struct MenuItem {
        /// Comes back in `on_context_menu_select`.
        pub(crate) id: Scalar,
        /// The number of the client's text.
        pub(crate) cliloc: u32,
        /// From how many tiles it can be chosen; 18 unless given.
        pub(crate) range: Option<u16>,
        /// False shows it greyed out.
        pub(crate) enabled: Option<bool>,
    }
}

pub(super) fn declare(api: &mut Api<State>) {
    api.folder(
        "items",
        "The script of each item whose `script_id` is the file's name.",
    )
    .hook(&ON_USE)
    .hook(&ON_MOVE_OVER)
    .hook(&ON_GHOST_USE)
    .hook(&ON_NPC_USE)
    .hook(&ON_NPC_MOVE_OVER)
    .hook(&ON_CREATE)
    .hook(&ON_MOBILE_NEAR)
    .hook(&ON_SPEECH)
    .hook(&ON_EQUIP)
    .hook(&ON_UNEQUIP)
    .hook(&ON_PICKUP)
    .hook(&ON_DROP)
    .hook(&ON_TIMER)
    .hook(&ON_DARKNESS)
    .hook(&CAN_PICK_UP)
    .hook(&CAN_DROP)
    .hook(&CAN_EQUIP)
    .hook(&CAN_INSERT)
    .hook(&ON_CONTEXT_MENU)
    .hook(&ON_CONTEXT_MENU_SELECT);
}

/// Whether `on_use` has dealt with the double click.
pub(crate) fn is_handled(outcome: &Outcome<Verdict>) -> bool {
    matches!(
        outcome,
        Outcome::Waited | Outcome::Returned(Some(Lenient(Some(true))))
    )
}

pub(crate) fn is_refusal(outcome: &Outcome<Verdict>) -> bool {
    matches!(outcome, Outcome::Returned(Some(Lenient(Some(false)))))
}

/// The scripts that have a say in where a player puts an item.
pub(crate) struct ArrivalQuestion {
    player: Serial,
    item: Serial,
    place: Place,
    own_script: Option<String>,
    container_script: Option<String>,
}

impl ArrivalQuestion {
    /// Whether they all allow it.
    pub(crate) fn ask(self, host: &Host<State>) -> bool {
        let Self { player, item, .. } = self;
        let (hook, mobile) = match self.place {
            Place::Worn(wearer, _) => (&CAN_EQUIP, wearer.serial()),
            _ => (&CAN_DROP, player),
        };
        let own = self.own_script;
        if own.is_some_and(|script| is_refusal(&host.call(&script, hook, (item, mobile), item))) {
            return false;
        }
        let (Some(script), Place::Inside(container, _)) = (self.container_script, self.place)
        else {
            return true;
        };
        let container = container.serial();
        !is_refusal(&host.call(&script, &CAN_INSERT, (container, player, item), container))
    }
}

impl State {
    pub(crate) fn script_of(&self, id: ItemId) -> Option<String> {
        let template = self.world.template(&self.world.item(id)?.nature)?;
        template.script().map(str::to_owned)
    }

    /// Queues a hook of an item's script, if it has a script.
    pub(crate) fn provoke<A: Arguments, R: ScriptValue>(
        &self,
        id: ItemId,
        hook: &Hook<A, R>,
        arguments: A,
    ) {
        if let Some(script) = self.script_of(id) {
            self.queue.hook(&script, hook, arguments, id.serial());
        }
    }

    pub(crate) fn provoke_on_create(&self, id: ItemId) {
        self.provoke(id, &ON_CREATE, id.serial());
    }

    /// A ghost's double click.
    pub(crate) fn haunt(&self, ghost: MobileId, id: ItemId) {
        let script = self.script_of(id).unwrap_or_default();
        self.queue.then(move |host| {
            let arguments = (id.serial(), ghost.serial());
            if host.call(&script, &ON_GHOST_USE, arguments, id.serial()) == Outcome::Missing {
                host.state()
                    .borrow_mut()
                    .tell(ghost, Message::NotWhileDead, &[]);
            }
        });
    }

    /// `None` if no script has a say.
    pub(crate) fn arrival_question(
        &self,
        player: MobileId,
        id: ItemId,
        place: Place,
    ) -> Option<ArrivalQuestion> {
        let own_script = self.script_of(id);
        let container_script = match place {
            Place::Inside(container, _) => self.script_of(container),
            _ => None,
        };
        (own_script.is_some() || container_script.is_some()).then_some(ArrivalQuestion {
            player: player.serial(),
            item: id.serial(),
            place,
            own_script,
            container_script,
        })
    }

    /// An item on a cursor still counts as its wearer's, so that a bounce provokes nothing.
    pub(crate) fn provoke_wearing_hooks(&self, id: ItemId, before: Place, after: Place) {
        let wearer = |place: Place| match place.origin() {
            Origin::Worn(wearer, _) => Some(wearer.serial()),
            _ => None,
        };
        if wearer(before) == wearer(after) {
            return;
        }
        for (hook, place) in [(&ON_UNEQUIP, before), (&ON_EQUIP, after)] {
            if let Some(wearer) = wearer(place) {
                self.provoke(id, hook, (id.serial(), wearer));
            }
        }
    }

    pub(crate) fn step_on_items(&self, walker: MobileId, spot: Spot) {
        let is_npc = self.is_npc(walker);
        let hook = if is_npc {
            &ON_NPC_MOVE_OVER
        } else {
            &ON_MOVE_OVER
        };
        let on_tile = self.world.items_near(spot, 0).map(|(id, _)| id);
        let mut underfoot: Vec<_> = on_tile.filter(|id| self.is_underfoot(*id, spot)).collect();
        underfoot.sort_unstable();
        for id in underfoot {
            let script = self.script_of(id);
            if script.is_none() && !self.is_placed_teleporter(id) {
                continue;
            }
            let is_on_it = move |state: &State| {
                state.spot_of(walker) == Some(spot) && state.is_underfoot(id, spot)
            };
            self.queue.then(move |host| {
                if !is_on_it(&host.state().borrow()) {
                    return;
                }
                let arguments = (id.serial(), walker.serial());
                let outcome = script.map(|it| host.call(&it, hook, arguments, id.serial()));
                let mut state = host.state().borrow_mut();
                if matches!(outcome, None | Some(Outcome::Missing | Outcome::Failed))
                    && !is_npc
                    && is_on_it(&state)
                {
                    state.follow_teleporter(walker, id, spot);
                }
            });
        }
        self.step_on_passage(walker, spot);
    }

    /// Tells the items whose `watch_range` a mobile has just entered, coming `from` a spot.
    pub(crate) fn alert_watching_items(&self, mobile: MobileId, from: Option<Spot>) {
        let watching = self.spot_of(mobile).map(|it| self.world.items_watching(it));
        let Some(watching) = watching.filter(|items| !items.is_empty()) else {
            return;
        };
        let before = from.map_or(Vec::new(), |from| self.world.items_watching(from));
        for id in watching
            .into_iter()
            .filter(|id| before.binary_search(id).is_err())
        {
            self.provoke(id, &ON_MOBILE_NEAR, (id.serial(), mobile.serial()));
        }
    }

    pub(crate) fn speak_to_items(
        &self,
        speaker: MobileId,
        text: &str,
        keywords: Vec<u16>,
        kind: SpeechKind,
    ) {
        let near =
            (self.spot_of(speaker)).map(|spot| self.scripted_items_near(spot, earshot(kind)));
        let Some(listeners) = near.filter(|items| !items.is_empty()) else {
            return;
        };
        let text = text.to_owned();
        self.queue.then(move |host| {
            for (id, script) in listeners {
                if host.has_hook(&script, ON_SPEECH.name())
                    && host.state().borrow().world.item(id).is_some()
                {
                    let (serial, speaker) = (id.serial(), speaker.serial());
                    let arguments = (serial, speaker, text.clone(), keywords.clone(), kind as u8);
                    host.call(&script, &ON_SPEECH, arguments, serial);
                }
            }
        });
    }

    /// By serial.
    fn scripted_items_near(&self, spot: Spot, range: u16) -> Vec<(ItemId, String)> {
        let near = self.world.items_near(spot, range);
        let mut items: Vec<_> = near
            .filter_map(|(id, _)| Some((id, self.script_of(id)?)))
            .collect();
        items.sort_unstable();
        items
    }

    /// At the feet, up to a body's height above them, or below and tall enough to reach them.
    fn is_underfoot(&self, id: ItemId, feet: Spot) -> bool {
        let Some(item) = self.world.item(id) else {
            return false;
        };
        let Place::Ground(spot) = item.place else {
            return false;
        };
        if is_for_any_height(item.nature.props()) {
            return feet.is_within(0, spot);
        }
        let tile = self.catalog().tiles().get(item.nature.graphic);
        let height = tile.map_or(0, |tile| i16::from(tile.height));
        let above = i16::from(spot.point.z) - i16::from(feet.point.z);
        feet.is_within(0, spot) && above <= BODY_HEIGHT && (above >= 0 || above + height > 0)
    }
}
