//! Swaps in new content while players stay connected.

use std::collections::BTreeSet;
use std::sync::Arc;

use moongate_content::Item;
use moongate_templates::Catalog;
use moongate_world::{ItemId, Items, MobileId};
use tracing::warn;

use crate::areas::KeysInUse;
use crate::regions::RegionIndex;
use crate::state::State;

impl State {
    pub(crate) fn reload(&mut self, catalog: Arc<Catalog>) {
        let old = Arc::clone(self.catalog());
        let has_new_modifiers =
            old.character_rules().modifiers != catalog.character_rules().modifiers;
        let has_new_rent = old.settings().ultima.rent != catalog.settings().ultima.rent;
        let changed: BTreeSet<&str> = (old.items().iter().chain(catalog.items()))
            .filter(|it| {
                keys(&old, &it.id) != keys(&catalog, &it.id)
                    || has_new_modifiers && it.effects.is_some()
                    || has_new_rent && it.rent.is_some()
            })
            .map(|template| template.id.as_str())
            .collect();
        let before: Vec<_> = (self.online().into_iter())
            .map(|player| (player, self.shown_items_of(player, &changed)))
            .collect();
        let online = self.online().into_iter();
        let seen: Vec<_> = online
            .map(|player| (player, self.seen_mobiles(player)))
            .collect();
        self.world.set_catalog(Arc::clone(&catalog));
        self.regions = RegionIndex::of(&catalog);
        self.keys_in_use = KeysInUse::of(&catalog);
        self.reprice_shops();
        self.derive_everyones_fields();
        let has_new_range =
            old.settings().ultima.world.view_range != catalog.settings().ultima.world.view_range;
        for (player, before) in before {
            if has_new_range {
                self.send_view_range(player);
                self.show_surroundings(player, None);
            }
            self.close_unreachable_containers(player);
            let after = self.shown_items_of(player, &changed);
            self.show_changed_templates(player, &before, &after);
            self.send_status(player, player);
            self.notice_place(player);
            self.ask_for_scores(player);
        }
        for (player, before) in seen {
            self.show_other_mobiles(player, &before);
        }
        self.adopt_spawn_regions();
        self.list_this_realm();
        self.report_missing_templates();
    }

    pub(crate) fn report_missing_templates(&self) {
        let npcs = self
            .world
            .unordered_npcs()
            .filter_map(|(_, it)| it.npc.as_ref());
        let ids: BTreeSet<_> = npcs.map(|npc| npc.template.as_str()).collect();
        for id in ids
            .into_iter()
            .filter(|id| self.catalog().mobile(id).is_none())
        {
            warn!(
                "NPCs were made from the template {id:?}, which no longer exists; they are kept \
                 without a script, and `aliases` on another template would take them over"
            );
        }
        for (id, count) in self.world.missing_templates() {
            warn!(
                "{count} item(s) were made from the template {id:?}, which no longer exists; \
                 they are kept, and `aliases` on another template would take them over"
            );
        }
    }

    fn shown_items_of(&self, player: MobileId, templates: &BTreeSet<&str>) -> BTreeSet<ItemId> {
        if templates.is_empty() {
            return BTreeSet::new();
        }
        let mut items = self.shown_items(player);
        items.retain(|id| {
            let item = self.world.item(*id);
            item.is_some_and(|item| templates.contains(self.world.template_id(&item.nature)))
        });
        items
    }

    fn show_changed_templates(
        &mut self,
        player: MobileId,
        before: &BTreeSet<ItemId>,
        after: &BTreeSet<ItemId>,
    ) {
        self.show_difference(player, before, after);
        for &id in before.intersection(after) {
            if let Some(item) = self.world.item(id) {
                self.send(player, self.tooltip_revision(id, item));
            }
        }
    }
}

fn keys<'a>(catalog: &'a Catalog, id: &str) -> Option<&'a Item> {
    catalog.item(id).map(|template| -> &Item { template })
}
