//! Tells the scripts of lamp posts when it gets dark around them, and light again.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::time::Duration;

use moongate_world::{Item, ItemId, Items, Place, Prop, World};

use crate::scripting::item_hooks::ON_DARKNESS;
use crate::state::State;
use crate::timers::Timer;

const KIND_PROP: &str = "decoration_type";
const KINDS: [&str; 3] = ["LampPost1", "LampPost2", "LampPost3"];
const CHECK_INTERVAL: Duration = Duration::from_secs(30);
/// A round goes in slices, with players served in between.
const SLICE: usize = 100;
const PAUSE_BETWEEN_SLICES: Duration = Duration::from_millis(5);

/// The lamp posts on the ground.
#[derive(Default)]
pub(crate) struct LampPosts {
    /// Whether it was dark, when the script of each was last told.
    told: BTreeMap<ItemId, Option<bool>>,
    /// How far this round has come.
    last_checked: Option<ItemId>,
}

impl LampPosts {
    pub(crate) fn of(world: &World) -> Self {
        let mut posts = Self::default();
        for (id, item) in world.items_with_props() {
            posts.follow(id, Some(item));
        }
        posts
    }

    pub(crate) fn follow(&mut self, id: ItemId, item: Option<&Item>) {
        if item.is_some_and(is_lamp_post) {
            self.told.entry(id).or_default();
        } else {
            self.told.remove(&id);
        }
    }
}

fn is_lamp_post(item: &Item) -> bool {
    let kind = item.nature.props().get(KIND_PROP);
    matches!(item.place, Place::Ground(_))
        && matches!(kind, Some(Prop::Text(kind)) if KINDS.iter().any(|it| it.eq_ignore_ascii_case(kind)))
}

impl State {
    pub(crate) fn check_lamp_posts(&mut self) {
        let posts = &self.lamp_posts;
        let start = posts.last_checked.map_or(Bound::Unbounded, Bound::Excluded);
        let rest = posts.told.range((start, Bound::Unbounded));
        let slice: Vec<_> = rest.take(SLICE).map(|(id, _)| *id).collect();
        self.lamp_posts.last_checked = slice.get(SLICE - 1).copied();
        let pause = match slice.len() {
            SLICE => PAUSE_BETWEEN_SLICES,
            _ => CHECK_INTERVAL,
        };
        for id in slice {
            self.check_lamp_post(id);
        }
        self.timers.set(self.now.uptime + pause, Timer::LampPosts);
    }

    fn check_lamp_post(&mut self, id: ItemId) {
        let Some(Place::Ground(spot)) = self.world.item(id).map(|item| item.place) else {
            return;
        };
        let is_dark = self.darkness_at(spot) >= self.settings().ultima.world.lamp_post_light;
        if self.lamp_posts.told.insert(id, Some(is_dark)) != Some(Some(is_dark)) {
            self.provoke(id, &ON_DARKNESS, (id.serial(), is_dark));
        }
    }
}
