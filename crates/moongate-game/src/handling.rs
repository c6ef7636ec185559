//! A player's hands: lifting, dropping and putting on.

mod returning;

use moongate_protocol::{DropItem, DropPlace, Equip, Lift, LiftRefusal, Remove, Sound};
use moongate_values::{Layer, Serial, Stat};
pub(crate) use moongate_world::is_for_clothes;
use moongate_world::{Change, ItemId, Items, Limits, MobileId, Place, Plan, Refusal, TRAY_LAYER};
use rand::Rng;

use crate::containers::window;
use crate::dialogue::Gift;
use crate::messages::Message;
use crate::minting::{nearest_place, pile_with_room, random_place};
use crate::reach::{ARMS_LENGTH, OutOfReach};
use crate::scripting::item_hooks::{CAN_PICK_UP, ON_DROP, ON_PICKUP, is_refusal};
use crate::scripting::mobile_hooks::offer_to_npc;
use crate::state::State;

const LIFT_SOUND: u16 = 0x57;
const DROP_SOUND: u16 = 0x42;

/// Why a player may not move an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Denial {
    Reach(OutOfReach),
    World(Refusal),
    Fixed,
    NoRoom,
    TooWeak,
    TooFast,
    /// Another rule, in its own words.
    Because(Message),
    /// A script said no, and has told the player why if it wanted to.
    Script,
}

impl From<OutOfReach> for Denial {
    fn from(why: OutOfReach) -> Self {
        Self::Reach(why)
    }
}

impl From<Refusal> for Denial {
    fn from(refusal: Refusal) -> Self {
        Self::World(refusal)
    }
}

/// Where a held item is to go.
#[derive(Clone, Copy)]
enum Destination {
    At(Place),
    /// Into this pile; what does not fit goes beside it.
    Pile(ItemId, Place),
}

impl Destination {
    fn place(self) -> Place {
        match self {
            Self::At(place) | Self::Pile(_, place) => place,
        }
    }
}

/// What a player wants to do with the item on their cursor.
#[derive(Clone, Copy)]
enum Wish {
    Drop(DropPlace),
    EquipOn(Serial, Layer),
}

impl State {
    pub(crate) fn lift(&mut self, player: MobileId, lift: Lift) {
        let planned = match self.may_act(player) {
            true => self.plan_lift(player, lift),
            false => Err(Denial::TooFast),
        };
        let id = ItemId::from_serial(lift.item).filter(|_| planned.is_ok());
        let Some(script) = id.and_then(|id| self.script_of(id)) else {
            return self.finish_lift(player, lift.item, planned);
        };
        self.queue.then(move |host| {
            let arguments = (lift.item, player.serial());
            host.state().borrow_mut().item_in_question = id;
            let answer = host.call(&script, &CAN_PICK_UP, arguments, lift.item);
            let mut state = host.state().borrow_mut();
            state.item_in_question = None;
            let planned = match is_refusal(&answer) {
                true => Err(Denial::Script),
                false => state.plan_lift(player, lift),
            };
            let is_lifted = planned.is_ok();
            state.finish_lift(player, lift.item, planned);
            if is_lifted {
                state.queue.hook(&script, &ON_PICKUP, arguments, lift.item);
            }
        });
    }

    pub(crate) fn drop_item(&mut self, player: MobileId, drop: DropItem) {
        self.put_down(player, drop.item, Wish::Drop(drop.place));
    }

    pub(crate) fn equip(&mut self, player: MobileId, equip: Equip) {
        self.put_down(player, equip.item, Wish::EquipOn(equip.wearer, equip.layer));
    }

    fn finish_lift(&mut self, player: MobileId, item: Serial, planned: Result<Change, Denial>) {
        match planned {
            Ok(change) => {
                self.apply(change);
                self.play_to(player, LIFT_SOUND);
                if let Some(held) = self.world.held(player).and_then(|it| self.world.item(it)) {
                    self.answer_for_looting(player, held.place.origin());
                }
            }
            Err(denial) => self.refuse_lift(player, item, denial),
        }
    }

    fn plan_lift(&self, player: MobileId, lift: Lift) -> Result<Change, Denial> {
        if self.world.held(player).is_some() {
            return Err(Refusal::CursorBusy.into());
        }
        if self.is_choosing_scores(player) {
            return Err(Denial::Because(Message::ScoresFirst));
        }
        if self.is_dead(player) {
            return Err(Denial::Because(Message::NotWhileDead));
        }
        let id = ItemId::from_serial(lift.item).ok_or(OutOfReach::NotThere)?;
        self.reach(player, id, ARMS_LENGTH)?;
        let item = self.world.item(id).ok_or(OutOfReach::NotThere)?;
        let is_movable = self.is_staff(player) || self.world.facts(&item.nature).movable;
        if !is_movable || is_part_of_wearer(item.place) {
            return Err(Denial::Fixed);
        }
        let mut plan = self.plan();
        plan.lift(id, lift.amount, player)?;
        Ok(plan.finish())
    }

    fn refuse_lift(&mut self, player: MobileId, serial: Serial, denial: Denial) {
        let refusal = match denial {
            Denial::Reach(OutOfReach::TooFar) => LiftRefusal::TooFar,
            Denial::Reach(OutOfReach::OutOfSight) => LiftRefusal::OutOfSight,
            Denial::Reach(OutOfReach::NotYours) => LiftRefusal::NotYours,
            Denial::World(Refusal::CursorBusy) => LiftRefusal::AlreadyHolding,
            Denial::Script => LiftRefusal::Silent,
            _ => LiftRefusal::CannotLift,
        };
        self.send(player, refusal);
        if matches!(
            denial,
            Denial::Reach(OutOfReach::HeldForRent | OutOfReach::Locked)
        ) {
            self.explain(player, denial);
        }
        // The refusal has emptied the client's cursor, whatever was on it.
        self.bounce_held_item(player);
        self.correct_item(player, serial);
    }

    /// Replaces the client's guess of where an item is, after a refusal, with the truth.
    fn correct_item(&mut self, player: MobileId, serial: Serial) {
        let Some(id) = ItemId::from_serial(serial) else {
            return;
        };
        // A client that has tried to lift a container no longer knows what is in it.
        self.close_windows_within(player, id);
        match self.sees_item(player, id) {
            true => self.show_item(player, id),
            false => self.send(player, Remove { serial }),
        }
    }

    /// Takes the item on a player's cursor where they wish, or else bounces it.
    fn put_down(&mut self, player: MobileId, serial: Serial, wish: Wish) {
        let held = self.world.held(player);
        let Some(held) = held.filter(|held| held.serial() == serial) else {
            self.send(player, LiftRefusal::Silent);
            self.bounce_held_item(player);
            return self.correct_item(player, serial);
        };
        match wish {
            Wish::Drop(
                DropPlace::Onto(target)
                | DropPlace::Inside {
                    container: target, ..
                },
            ) if let Some(npc) = MobileId::from_serial(target).filter(|it| self.is_npc(*it)) => {
                self.hand_to_npc(player, held, npc);
            }
            Wish::Drop(
                DropPlace::Onto(book)
                | DropPlace::Inside {
                    container: book, ..
                },
            ) => match self.scribe(player, held, book) {
                Some(Ok(())) => self.bounce_held_item(player),
                Some(Err(why)) => self.finish_put_down(player, held, Err(Denial::Because(why))),
                None => self.ask_and_put_down(player, held, wish),
            },
            _ => self.ask_and_put_down(player, held, wish),
        }
    }

    /// The NPC's dialogue, or else its script, may take the item. Where there is none to ask, staff fill its backpack.
    fn hand_to_npc(&mut self, player: MobileId, held: ItemId, npc: MobileId) {
        let spot = self.spot_of(npc).filter(|_| self.sees_mobile(player, npc));
        let reach = spot.map_or(Err(OutOfReach::NotThere), |it| {
            self.reach_spot(player, it, ARMS_LENGTH)
        });
        if let Err(why) = reach {
            return self.finish_put_down(player, held, Err(why.into()));
        }
        if self.offer_food(player, npc, held) {
            return self.return_leftovers(player);
        }
        match self.answer_gift(npc, player, held) {
            Gift::Taken => return self.bounce_held_item(player),
            Gift::Refused => return self.finish_put_down(player, held, Err(Denial::Script)),
            Gift::Unknown => {}
        }
        self.queue.then(move |host| {
            let is_wanted = offer_to_npc(host, npc, player, held);
            let mut state = host.state().borrow_mut();
            match is_wanted {
                _ if state.world.held(player) != Some(held) => {}
                None if state.is_staff(player) => {
                    state.ask_and_put_down(player, held, Wish::Drop(DropPlace::Onto(npc.serial())));
                }
                Some(true) => state.finish_put_down(player, held, Err(Denial::Script)),
                _ => state.finish_put_down(player, held, Err(Denial::Because(Message::NotWanted))),
            }
        });
    }

    fn return_leftovers(&mut self, player: MobileId) {
        if let Some(held) = self.world.held(player) {
            self.finish_put_down(player, held, Err(Denial::Script));
        }
    }

    fn ask_and_put_down(&mut self, player: MobileId, held: ItemId, wish: Wish) {
        let planned = self.plan_put_down(player, held, wish);
        let place = planned.as_ref().ok().map(|(_, place)| *place);
        let Some(question) = place.and_then(|it| self.arrival_question(player, held, it)) else {
            return self.finish_put_down(player, held, planned);
        };
        self.queue.then(move |host| {
            let is_allowed = question.ask(host);
            let mut state = host.state().borrow_mut();
            let planned = match is_allowed {
                true => state.plan_put_down(player, held, wish),
                false => Err(Denial::Script),
            };
            state.finish_put_down(player, held, planned);
        });
    }

    fn plan_put_down(
        &mut self,
        player: MobileId,
        held: ItemId,
        wish: Wish,
    ) -> Result<(Change, Place), Denial> {
        // A script that was asked may have killed the player, which empties the cursor.
        if self.world.held(player) != Some(held) {
            return Err(Denial::Script);
        }
        let destination = match wish {
            Wish::Drop(place) => self.drop_destination(player, held, place)?,
            Wish::EquipOn(wearer, layer) => self.equip_destination(player, held, wearer, layer)?,
        };
        let mut plan = self.plan();
        plan_arrival(&mut plan, held, destination, self.limits(player))?;
        Ok((plan.finish(), destination.place()))
    }

    fn finish_put_down(
        &mut self,
        player: MobileId,
        held: ItemId,
        planned: Result<(Change, Place), Denial>,
    ) {
        match planned {
            Ok((change, place)) => {
                // Found first, since an item that joins a pile is gone afterwards.
                let script = self.script_of(held);
                self.apply(change);
                self.play_to(player, self.arrival_sound(place));
                if let Some(script) = script.filter(|_| !matches!(place, Place::Worn(..))) {
                    let arguments = (held.serial(), player.serial());
                    self.queue.hook(&script, &ON_DROP, arguments, held.serial());
                }
            }
            Err(denial) => {
                self.send(player, LiftRefusal::Silent);
                self.explain(player, denial);
                self.bounce_held_item(player);
            }
        }
    }

    fn drop_destination(
        &mut self,
        player: MobileId,
        held: ItemId,
        place: DropPlace,
    ) -> Result<Destination, Denial> {
        let (target, slot) = match place {
            DropPlace::Ground(at) => return self.ground_destination(player, at.x, at.y),
            DropPlace::Inside { container, x, y } => (container, Some((x, y))),
            DropPlace::Onto(target) => (target, None),
        };
        if let Some(mobile) = MobileId::from_serial(target) {
            if let Some(tray) = self.tray_towards(player, mobile)? {
                return Ok(anywhere_inside(&self.world, &mut self.rng, held, tray));
            }
            self.reach_belongings(player, mobile)?;
            let backpack = self.backpack(mobile).ok_or(Denial::NoRoom)?;
            return Ok(anywhere_inside(&self.world, &mut self.rng, held, backpack));
        }
        let target = ItemId::from_serial(target).ok_or(OutOfReach::NotThere)?;
        if self.world.lineage(target).any(|(outer, _)| outer == held) {
            return Err(Refusal::InsideItself.into());
        }
        self.reach(player, target, ARMS_LENGTH)?;
        self.pass_lock(player, target)?;
        let (item, other) =
            (self.world.item(held).zip(self.world.item(target))).ok_or(Refusal::Gone)?;
        let is_container = self.world.facts(&other.nature).container;
        match (slot, other.place) {
            (Some((x, y)), _) if is_container => {
                Ok(Destination::At(nearest_place(&self.world, target, x, y)))
            }
            (None, _) if is_container => {
                Ok(anywhere_inside(&self.world, &mut self.rng, held, target))
            }
            (_, Place::Worn(..) | Place::Held(..)) => Err(Refusal::NotAContainer.into()),
            (_, beside) if self.world.can_stack(&item.nature, &other.nature) => {
                Ok(Destination::Pile(target, beside))
            }
            (_, Place::Ground(spot)) => self.ground_destination(player, spot.point.x, spot.point.y),
            (_, beside @ Place::Inside(..)) => Ok(Destination::At(beside)),
        }
    }

    fn ground_destination(&self, player: MobileId, x: u16, y: u16) -> Result<Destination, Denial> {
        let feet = self.spot_of(player).ok_or(OutOfReach::NotThere)?;
        let spot = self.landing(feet, x, y).ok_or(Denial::NoRoom)?;
        self.reach_spot(player, spot, ARMS_LENGTH)?;
        Ok(Destination::At(Place::Ground(spot)))
    }

    fn equip_destination(
        &self,
        player: MobileId,
        held: ItemId,
        wearer: Serial,
        named: Layer,
    ) -> Result<Destination, Denial> {
        let id = MobileId::from_serial(wearer).ok_or(OutOfReach::NotThere)?;
        self.reach_belongings(player, id)?;
        let (item, wearer) =
            (self.world.item(held).zip(self.world.mobile(id))).ok_or(Refusal::Gone)?;
        // The layer that the client names comes from its own files, and is not to be trusted.
        let layer = self.layer_for(id, &item.nature, Some(named));
        if !is_for_clothes(layer) {
            return Err(Refusal::NotWearable.into());
        }
        if !self.is_staff(player) && self.is_barred_from(id, held) {
            return Err(Denial::Because(Message::NotForYourClass));
        }
        let template = self.world.template(&item.nature);
        let required = template.and_then(|it| it.strength_required).unwrap_or(0);
        let is_enforced = self.settings().ultima.items.enforce_strength && !self.is_staff(player);
        if is_enforced && wearer.stat(Stat::Str) < required {
            return Err(Denial::TooWeak);
        }
        Ok(Destination::At(Place::Worn(id, layer)))
    }

    pub(crate) fn limits(&self, player: MobileId) -> Limits {
        match self.is_staff(player) {
            true => Limits::Waived,
            false => Limits::Enforced,
        }
    }

    fn explain(&mut self, player: MobileId, denial: Denial) {
        let message = match denial {
            Denial::Reach(why) => return self.tell_out_of_reach(player, why),
            Denial::Script => return,
            Denial::Because(message) => message,
            Denial::World(Refusal::TooHeavy) => Message::ContainerTooHeavy,
            Denial::World(Refusal::TooManyItems) => Message::ContainerFull,
            Denial::World(Refusal::InsideItself) => Message::InsideItself,
            Denial::World(Refusal::NotWearable) => Message::NotWearable,
            Denial::World(Refusal::LayerTaken) => Message::LayerTaken,
            Denial::World(Refusal::HandsFull) => Message::HandsFull,
            Denial::World(Refusal::Unwearable(why)) => return self.tell_unwearable(player, why),
            Denial::TooWeak => Message::TooWeak,
            Denial::TooFast => Message::TooFast,
            Denial::World(_) | Denial::Fixed | Denial::NoRoom => Message::NoRoom,
        };
        self.tell(player, message, &[]);
    }

    fn arrival_sound(&self, place: Place) -> u16 {
        let container = match place {
            Place::Inside(container, _) => self.world.item(container),
            _ => None,
        };
        let entry = container.map(|item| window(&self.world, item.nature.graphic));
        entry
            .and_then(|entry| entry.drop_sound)
            .unwrap_or(DROP_SOUND)
    }

    fn play_to(&mut self, player: MobileId, sound: u16) {
        if let Some(at) = self.spot_of(player).map(|spot| spot.point) {
            self.send(player, Sound { sound, at });
        }
    }
}

/// Whether what is there cannot be taken off or removed, even by staff.
pub(crate) fn is_part_of_wearer(place: Place) -> bool {
    matches!(
        place,
        Place::Worn(_, Layer::Backpack | Layer::Bank | TRAY_LAYER)
    )
}

/// Moves an item into a container, where it joins a like pile that has room for all of it.
pub(crate) fn plan_into(
    plan: &mut Plan,
    rng: &mut impl Rng,
    id: ItemId,
    container: ItemId,
    limits: Limits,
) -> Result<(), Refusal> {
    let destination = anywhere_inside(plan, rng, id, container);
    plan_arrival(plan, id, destination, limits)
}

/// A like pile in the container if one has room, or else a random spot of it.
fn anywhere_inside(
    items: &impl Items,
    rng: &mut impl Rng,
    id: ItemId,
    container: ItemId,
) -> Destination {
    let place = random_place(items, rng, container);
    let item = items.item(id);
    let pile = item.and_then(|item| pile_with_room(items, container, &item.nature, item.amount));
    pile.map_or(Destination::At(place), |pile| {
        Destination::Pile(pile, place)
    })
}

/// After a refusal the plan may hold half of the move, and must be dropped.
fn plan_arrival(
    plan: &mut Plan,
    id: ItemId,
    destination: Destination,
    limits: Limits,
) -> Result<(), Refusal> {
    if let Destination::Pile(pile, _) = destination
        && plan.merge(id, pile, limits)? == 0
    {
        return Ok(());
    }
    plan.move_to(id, destination.place(), limits)
}
