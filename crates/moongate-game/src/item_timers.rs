//! Timers that belong to items. Each is a prop that holds a calendar time, so it is saved with its
//! item and counts the hours that the server is down.

use std::collections::BTreeSet;
use std::ops::Bound;
use std::time::Duration;

use moongate_world::{Item, ItemId, Prop, WallTime, World};

use crate::scripting::item_hooks::ON_TIMER;
use crate::state::State;
use crate::timers::Timer;

pub(crate) const PREFIX: &str = "timer.";
const CHECK_INTERVAL: Duration = Duration::from_secs(1);
/// After a long downtime the backlog is worked off in slices, with players served in between.
const SLICE: usize = 200;
const PAUSE_BETWEEN_SLICES: Duration = Duration::from_millis(5);

/// Every running timer with its item and name, the earliest first.
pub(crate) struct ItemTimers(BTreeSet<(WallTime, ItemId, String)>);

impl ItemTimers {
    pub(crate) fn of(world: &World) -> Self {
        let mut timers = Self(BTreeSet::new());
        for (id, item) in world.items_with_props() {
            timers.follow(id, None, Some(item));
        }
        timers
    }

    pub(crate) fn follow(&mut self, id: ItemId, before: Option<&Item>, after: Option<&Item>) {
        for (name, due) in before.into_iter().flat_map(timers_of) {
            self.0.remove(&(due, id, name.to_owned()));
        }
        for (name, due) in after.into_iter().flat_map(timers_of) {
            self.0.insert((due, id, name.to_owned()));
        }
    }
}

/// The names of an item's timers, and when each is due.
pub(crate) fn timers_of(item: &Item) -> impl Iterator<Item = (&str, WallTime)> {
    let from_prefix = (Bound::Included(PREFIX), Bound::Unbounded);
    let props = item.nature.props().range::<str, _>(from_prefix);
    let named = props.map_while(|(key, prop)| Some((key.strip_prefix(PREFIX)?, prop)));
    named.filter_map(|(name, prop)| match prop {
        Prop::Integer(due) => Some((name, WallTime(u64::try_from(*due).ok()?))),
        _ => None,
    })
}

impl State {
    /// Starts a timer, anew if it runs already, or with `None` stops it.
    pub(crate) fn set_item_timer(&mut self, id: ItemId, name: &str, due: Option<WallTime>) {
        let due = due.map(|due| Prop::Integer(i64::try_from(due.0).unwrap_or(i64::MAX)));
        self.set_item_prop(id, format!("{PREFIX}{name}"), due);
    }

    pub(crate) fn fire_item_timers(&mut self) {
        let now = self.now.wall;
        let due = self
            .item_timers
            .0
            .iter()
            .take_while(|(due, ..)| *due <= now);
        let due: Vec<_> = due.take(SLICE).cloned().collect();
        let pause = match due.len() {
            SLICE => PAUSE_BETWEEN_SLICES,
            _ => CHECK_INTERVAL,
        };
        for timer in due {
            // An earlier one of the slice may stop it, start it again or delete its item.
            self.queue.then(move |host| {
                let mut state = host.state().borrow_mut();
                if state.item_timers.0.contains(&timer) {
                    let (_, id, name) = timer;
                    state.set_item_timer(id, &name, None);
                    let script = state.script_of(id).unwrap_or_default();
                    drop(state);
                    host.call(&script, &ON_TIMER, (id.serial(), name), id.serial());
                }
            });
        }
        self.timers.set(self.now.uptime + pause, Timer::ItemTimers);
    }
}
