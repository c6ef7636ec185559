//! Checks the world's invariants from scratch, trusting none of its indexes.

use crate::{Holder, Item, ItemId, Items, MAX_NESTING, Place, World};

impl World {
    /// Describes every broken invariant, in sorted order. A sound world gives none.
    pub fn verify(&self) -> Vec<String> {
        let mut faults = Vec::new();
        for (id, item) in self.items.iter() {
            faults.extend(
                self.item_fault(*id, item)
                    .map(|it| format!("item {id} {it}")),
            );
        }
        let listed: usize = self.contents.values().map(|it| it.ids.len()).sum();
        if listed + self.ground.len() != self.items.len() {
            faults.push("the indexes list items that are not there".to_owned());
        }
        let decaying = self.items.values().filter(|it| it.decays_at.is_some());
        if decaying.count() != self.decay.len() {
            faults.push("the decay index lists items that do not decay".to_owned());
        }
        let with_props = self
            .items
            .iter()
            .filter(|it| !it.1.nature.props().is_empty());
        if !with_props.map(|(id, _)| id).eq(self.with_props.keys()) {
            faults.push("the index of items with props is wrong".to_owned());
        }
        if self.mobiles.values().filter(|it| it.on_map).count() != self.standing.len() {
            faults.push("the sectors list mobiles that are not there".to_owned());
        }
        faults.sort();
        faults
    }

    fn item_fault(&self, id: ItemId, item: &Item) -> Option<&'static str> {
        if item.amount == 0 {
            return Some("has amount 0");
        }
        if self.lineage(id).nth(MAX_NESTING + 1).is_some() {
            return Some("is inside itself or nested too deep");
        }
        if self.count_inside(id) != self.descendants(Holder::Item(id)).count() {
            return Some("miscounts its contents");
        }
        if item
            .decays_at
            .is_some_and(|time| !self.decay.contains(&(time, id)))
        {
            return Some("is missing from the decay index");
        }
        let is_placed = match item.place {
            Place::Ground(spot) => self.items_near(spot, 0).any(|(other, _)| other == id),
            Place::Inside(container, _) => {
                self.item(container).is_some()
                    && self.contents(Holder::Item(container)).contains(&id)
            }
            Place::Worn(mobile, layer) => {
                self.mobile(mobile).is_some() && self.worn(mobile, layer) == Some(id)
            }
            Place::Held(mobile, _) => {
                self.mobile(mobile).is_some() && self.held(mobile) == Some(id)
            }
        };
        (!is_placed).then_some("is not found at its place")
    }
}
