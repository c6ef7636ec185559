//! Makes new items from templates, and finds them a place in a container.

use moongate_templates::{Contents, ItemTemplate, RolledItem};
use moongate_values::Layer;
use moongate_values::LootType;
use moongate_world::{Holder, ItemId, Items, Limits, MobileId, Nature, Place, Plan, Refusal, Slot};
use rand::{Rng, RngExt};

use crate::containers::window;

/// Each side of the trade window is 110 by 80 pixels; this leaves room for an item's picture.
const TRAY_BOUNDS: [(u16, u16); 2] = [(0, 90), (0, 60)];

pub(crate) fn nature_of(plan: &Plan, rolled: &RolledItem) -> Nature {
    let mut nature = plan.world().nature(&rolled.template, rolled.graphic);
    nature.hue = rolled.hue;
    nature.rarity = rolled.rarity;
    nature
}

/// The loot type that `newbie` asks for, or `None` where the template has it already: a pile with
/// a type of its own would not join the plain ones.
pub(crate) fn loot_type(template: &ItemTemplate, newbie: bool) -> Option<LootType> {
    let wanted = if newbie {
        LootType::Newbied
    } else {
        LootType::Regular
    };
    (wanted != template.loot_type.unwrap_or_default()).then_some(wanted)
}

/// Makes an item at a random spot of a container, whatever limits players have there.
pub(crate) fn create_inside(
    plan: &mut Plan,
    rng: &mut impl Rng,
    container: ItemId,
    nature: Nature,
    amount: u16,
) -> Result<ItemId, Refusal> {
    let place = random_place(plan, rng, container);
    plan.create(nature, amount, place, Limits::Waived)
}

/// Makes as much of a spawn or of loot as its template's limits allow. `None` if that is nothing.
pub(crate) fn create_within_quota(
    plan: &mut Plan,
    (nature, amount): (Nature, u16),
    place: Place,
) -> Result<Option<ItemId>, Refusal> {
    match plan.quota(&nature, amount, place) {
        0 => Ok(None),
        amount => plan.create(nature, amount, place, Limits::Waived).map(Some),
    }
}

/// Makes loot at a random spot of a container. `None` if its template's limits allow none.
pub(crate) fn create_loot(
    plan: &mut Plan,
    rng: &mut impl Rng,
    container: ItemId,
    rolled: &RolledItem,
) -> Result<Option<ItemId>, Refusal> {
    let (nature, place) = (nature_of(plan, rolled), random_place(plan, rng, container));
    create_within_quota(plan, (nature, rolled.amount), place)
}

/// Adds items to a like pile in a container, or else makes them there, and returns the pile.
pub(crate) fn add_inside(
    plan: &mut Plan,
    rng: &mut impl Rng,
    container: ItemId,
    (nature, amount): (Nature, u16),
    limits: Limits,
) -> Result<ItemId, Refusal> {
    let Some(pile) = pile_with_room(plan, container, &nature, amount) else {
        let place = random_place(plan, rng, container);
        return plan.create(nature, amount, place, limits);
    };
    plan.grow(pile, amount, limits).map(|()| pile)
}

/// Puts into a new container what its template's `loot` and `gold` give, as far as there is room.
pub(crate) fn fill(
    plan: &mut Plan,
    rng: &mut impl Rng,
    container: ItemId,
    template: &ItemTemplate,
) {
    let contents = plan.world().catalog().roll_contents(template, rng);
    create_contents(plan, rng, container, &contents);
}

pub(crate) fn create_backpack(
    plan: &mut Plan,
    rng: &mut impl Rng,
    wearer: MobileId,
) -> Result<ItemId, Refusal> {
    let catalog = plan.world().catalog();
    let template = catalog.item(&catalog.settings().ultima.items.backpack_template);
    let nature = nature_of(plan, &template.ok_or(Refusal::Gone)?.roll(rng));
    plan.create(
        nature,
        1,
        Place::Worn(wearer, Layer::Backpack),
        Limits::Waived,
    )
}

/// Makes rolled items and gold in a container, as far as there is room.
pub(crate) fn create_contents(
    plan: &mut Plan,
    rng: &mut impl Rng,
    container: ItemId,
    contents: &Contents,
) {
    let gold = plan.world().catalog().gold_piles(contents.gold, rng);
    for rolled in contents.items.iter().chain(&gold) {
        if create_loot(plan, rng, container, rolled).is_err() {
            return;
        }
    }
}

/// A place anywhere within the bounds of a container's picture.
pub(crate) fn random_place(items: &impl Items, rng: &mut impl Rng, container: ItemId) -> Place {
    let [xs, ys] = bounds(items, container);
    let (x, y) = (rng.random_range(xs.0..=xs.1), rng.random_range(ys.0..=ys.1));
    Place::Inside(container, Slot { x, y })
}

/// The place nearest to `x`, `y` within the bounds of a container's picture.
pub(crate) fn nearest_place(items: &impl Items, container: ItemId, x: u16, y: u16) -> Place {
    let [xs, ys] = bounds(items, container);
    let (x, y) = (x.clamp(xs.0, xs.1), y.clamp(ys.0, ys.1));
    Place::Inside(container, Slot { x, y })
}

/// The first pile directly in a container that has room for `amount` more items of a nature.
pub(crate) fn pile_with_room(
    items: &impl Items,
    container: ItemId,
    nature: &Nature,
    amount: u16,
) -> Option<ItemId> {
    let mut children = items.children(Holder::Item(container));
    let found = children.find(|(_, pile)| {
        pile.amount.checked_add(amount).is_some() && items.world().can_stack(nature, &pile.nature)
    });
    found.map(|(id, _)| id)
}

/// The lowest and highest `x`, and the same for `y`.
fn bounds(items: &impl Items, container: ItemId) -> [(u16, u16); 2] {
    let nature = items.item(container).map(|item| &item.nature);
    if nature.is_some_and(Nature::is_tray) {
        return TRAY_BOUNDS;
    }
    let graphic = nature.map(|nature| nature.graphic);
    let entry = window(items.world(), graphic.unwrap_or_default());
    let pixel = |number: i32| u16::try_from(number.max(0)).unwrap_or(u16::MAX);
    let span = |start: i32, end: i32| (pixel(start), pixel(end.saturating_sub(1).max(start)));
    let bounds = entry.bounds;
    [
        span(bounds.start.x, bounds.end.x),
        span(bounds.start.y, bounds.end.y),
    ]
}
