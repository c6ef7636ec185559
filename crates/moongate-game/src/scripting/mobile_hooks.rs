//! The hooks of NPCs' scripts, and the moments that provoke them.

use moongate_protocol::SpeechKind;
use moongate_script::{Api, Arguments, Hook, Host, Outcome, ScriptValue};
use moongate_values::Serial;
use moongate_world::{ItemId, Items, MobileId, Spot};

use super::item_hooks::{ON_CONTEXT_MENU, ON_CONTEXT_MENU_SELECT, Verdict, is_handled};
use crate::speech::earshot;
use crate::state::State;

pub(crate) const ON_THINK: Hook<Serial> = Hook::question(
    "on_think",
    &["serial"],
    "Twice a second, or as `think_interval_ms` says, while a player is within 32 to 47 tiles. Not while it is a pet that takes orders.",
);
pub(crate) const ON_SPAWN: Hook<Serial> = Hook::event(
    "on_spawn",
    &["serial"],
    "It has been made. Before any other of its hooks, and not when a saved world is loaded.",
);
const ON_SPEECH: Hook<(Serial, Serial, String, Vec<u16>, u8)> = Hook::event(
    "on_speech",
    &["serial", "speaker", "text", "keywords", "type"],
    "A living player spoke within earshot. NPCs hear it before items do.",
);
const ON_MOBILE_IN_RANGE: Hook<(Serial, Serial)> = Hook::event(
    "on_mobile_in_range",
    &["serial", "other"],
    "A mobile that it can see came within `sense_range`, whichever of the two moved.",
);
const ON_MOBILE_KILLED: Hook<(Serial, Serial, Option<Serial>)> = Hook::event(
    "on_mobile_killed",
    &["serial", "killed", "killer"],
    "Another mobile died within `sense_range`.",
);
const ON_DEATH: Hook<(Serial, Option<Serial>, Option<Serial>)> = Hook::question(
    "on_death",
    &["serial", "corpse", "killer"],
    "It has died. Its corpse is there, and it can be read but no longer acts.",
);
const ON_DRAG_DROP: Hook<(Serial, Serial, Serial), Verdict> = Hook::question(
    "on_drag_drop",
    &["serial", "giver", "dropped"],
    "A player dropped an item on it. The script may move, consume or delete the item; what is left of it bounces back. `true` spares the player the message that it is not wanted.",
);
pub(crate) const ON_HEALTH_LOW: Hook<(Serial, Option<Serial>)> = Hook::event(
    "on_health_low",
    &["serial", "attacker"],
    "A wound took its hits below `low_health_at` percent.",
);

pub(super) fn declare(api: &mut Api<State>) {
    api.folder(
        "mobiles",
        "The script of each NPC whose `script_id` is the file's name.",
    )
    .hook(&ON_THINK)
    .hook(&ON_SPAWN)
    .hook(&ON_SPEECH)
    .hook(&ON_MOBILE_IN_RANGE)
    .hook(&ON_MOBILE_KILLED)
    .hook(&ON_DEATH)
    .hook(&ON_DRAG_DROP)
    .hook(&ON_HEALTH_LOW)
    .hook(&ON_CONTEXT_MENU)
    .hook(&ON_CONTEXT_MENU_SELECT);
}

/// Calls a hook of an NPC's script, if the NPC is still there, on its feet, and has one.
fn call_npc<A: Arguments, R: ScriptValue>(
    host: &Host<State>,
    id: MobileId,
    hook: &Hook<A, R>,
    arguments: A,
) -> Outcome<R> {
    let template = {
        let state = host.state().borrow();
        let template = state.world.npc_template(id);
        template.filter(|_| !state.is_falling(id)).cloned()
    };
    match template.as_ref().and_then(|template| template.script()) {
        Some(script) => host.call(script, hook, arguments, id.serial()),
        None => Outcome::Missing,
    }
}

/// Lets an NPC's script have the item on a player's cursor. `None` if it has no hook for that.
pub(crate) fn offer_to_npc(
    host: &Host<State>,
    id: MobileId,
    giver: MobileId,
    item: ItemId,
) -> Option<bool> {
    host.state().borrow_mut().item_on_offer = Some(item);
    let outcome = call_npc(
        host,
        id,
        &ON_DRAG_DROP,
        (id.serial(), giver.serial(), item.serial()),
    );
    host.state().borrow_mut().item_on_offer = None;
    (!matches!(outcome, Outcome::Missing)).then(|| is_handled(&outcome))
}

impl State {
    pub(crate) fn npc_script(&self, id: MobileId) -> Option<&str> {
        self.world.npc_template(id)?.script()
    }

    /// The script of an item or of an NPC.
    pub(crate) fn script_of_serial(&self, serial: Serial) -> Option<String> {
        match MobileId::from_serial(serial) {
            Some(id) => self.npc_script(id).map(str::to_owned),
            None => self.script_of(ItemId::from_serial(serial)?),
        }
    }

    pub(crate) fn provoke_npc<A: Arguments, R: ScriptValue>(
        &self,
        id: MobileId,
        hook: &'static Hook<A, R>,
        arguments: A,
    ) {
        if self.is_npc(id) {
            self.queue
                .then(move |host| drop(call_npc(host, id, hook, arguments)));
        }
    }

    /// Tells the NPCs that a mobile has just come near, and it of those that it has come near to.
    pub(crate) fn alert_sensing_npcs(&self, id: MobileId, from: Option<Spot>) {
        let Some(spot) = self.spot_of(id).filter(|spot| self.is_awake_at(*spot)) else {
            return;
        };
        let range = self.sense_range();
        let was_near = |at| from.is_some_and(|from| from.is_within(range, Spot::new(spot.map, at)));
        let met = self
            .world
            .mobiles_near(spot, range)
            .filter(|(other, at)| *other != id && !was_near(*at));
        let pairs = met.flat_map(|(other, _)| [(other, id), (id, other)]);
        let pairs: Vec<_> = pairs.filter(|(npc, _)| self.is_npc(*npc)).collect();
        if pairs.is_empty() {
            return;
        }
        self.queue.then(move |host| {
            for (npc, other) in pairs {
                let state = host.state().borrow();
                let listens = (state.npc_script(npc))
                    .is_some_and(|it| host.has_hook(it, ON_MOBILE_IN_RANGE.name()));
                let is_noticed = listens && state.sees_mobile(npc, other);
                drop(state);
                if is_noticed {
                    call_npc(
                        host,
                        npc,
                        &ON_MOBILE_IN_RANGE,
                        (npc.serial(), other.serial()),
                    );
                }
            }
        });
    }

    pub(crate) fn speak_to_npcs(
        &self,
        speaker: MobileId,
        text: &str,
        keywords: &[u16],
        kind: SpeechKind,
    ) {
        let Some(spot) = self.spot_of(speaker) else {
            return;
        };
        for npc in self.scripted_npcs_near(spot, earshot(kind)) {
            if self.is_only_for_superiors_of(npc, speaker) {
                continue;
            }
            let arguments = (
                npc.serial(),
                speaker.serial(),
                text.to_owned(),
                keywords.to_vec(),
                kind as u8,
            );
            self.provoke_npc(npc, &ON_SPEECH, arguments);
        }
    }

    pub(crate) fn announce_death(
        &self,
        id: MobileId,
        spot: Spot,
        corpse: Option<ItemId>,
        killer: Option<MobileId>,
    ) {
        let (killed, killer) = (id.serial(), killer.map(MobileId::serial));
        self.provoke_npc(id, &ON_DEATH, (killed, corpse.map(ItemId::serial), killer));
        for npc in self.scripted_npcs_near(spot, self.sense_range()) {
            self.provoke_npc(npc, &ON_MOBILE_KILLED, (npc.serial(), killed, killer));
        }
    }

    /// Whether the item is on a player's cursor for an NPC's script to take.
    pub(super) fn is_on_offer(&self, id: ItemId) -> bool {
        self.item_on_offer
            .is_some_and(|offer| self.world.lineage(id).any(|(outer, _)| outer == offer))
    }

    /// The nearest first.
    fn scripted_npcs_near(&self, spot: Spot, range: u16) -> Vec<MobileId> {
        let near = self.world.mobiles_near(spot, range);
        let scripted = near.filter(|(id, _)| self.npc_script(*id).is_some());
        let mut npcs: Vec<_> = scripted
            .map(|(id, at)| (at.distance(spot.point), id))
            .collect();
        npcs.sort_unstable();
        npcs.into_iter().map(|(_, id)| id).collect()
    }

    fn sense_range(&self) -> u16 {
        self.settings().ultima.npcs.sense_range.into()
    }
}
