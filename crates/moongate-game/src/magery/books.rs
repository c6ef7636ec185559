//! Spellbooks and scrolls. A book is known by its graphic, as the client knows it.

use moongate_content::Value;
use moongate_protocol::{OpenContainer, SpellbookContents};
use moongate_templates::Catalog;
use moongate_values::{Graphic, Layer, Serial};
use moongate_world::{Holder, Item, ItemId, Items, MobileId, Prop};

use crate::messages::Message;
use crate::reach::ARMS_LENGTH;
use crate::state::State;

const BOOKS: [Graphic; 2] = [Graphic(0x0EFA), Graphic(0x0E3B)];
/// Names the spells that a template's books are made with.
pub(crate) const SPELLS_TAG: &str = "spells";
/// The spells that have been added since, one bit for each.
const ADDED_PROP: &str = "spellbook.spells";
const SCRIBING_SOUND: u16 = 0x249;

pub(crate) fn is_book(graphic: Graphic) -> bool {
    BOOKS.contains(&graphic)
}

/// A spell in a set of spells.
pub(crate) fn bit(number: u8) -> u64 {
    let place = u32::from(number).wrapping_sub(1);
    1_u64.checked_shl(place).unwrap_or(0)
}

/// The set that `all`, `circle N`, keys and numbers name, with commas between them; and the first
/// of those parts that names no spell.
pub(crate) fn spells_named<'a>(catalog: &Catalog, text: &'a str) -> (u64, Option<&'a str>) {
    let (mut spells, mut unknown) = (0, None);
    for part in text.split(',').map(str::trim).filter(|it| !it.is_empty()) {
        let words: Vec<_> = part.split_whitespace().collect();
        let name = words.join("_").to_lowercase();
        let circle = name.strip_prefix("circle_").and_then(|it| it.parse().ok());
        let named = catalog.spells().iter().filter(|it| {
            name == "all"
                || name == it.key
                || circle == Some(it.circle)
                || name.parse() == Ok(it.id)
        });
        let named = named.fold(0, |set, spell| set | bit(spell.id));
        unknown = unknown.or((named == 0).then_some(part));
        spells |= named;
    }
    (spells, unknown)
}

impl State {
    pub(crate) fn is_spellbook(&self, id: ItemId) -> bool {
        self.spells_in(id).is_some()
    }

    /// `None` for what is no spellbook.
    pub(crate) fn spells_in(&self, id: ItemId) -> Option<u64> {
        let item = self.world.item(id).filter(|it| it.amount == 1)?;
        let nature = Some(&item.nature).filter(|it| is_book(it.graphic))?;
        let template = self.world.template(nature);
        let given = match template.and_then(|it| it.tags.as_ref()?.get(SPELLS_TAG)) {
            Some(Value::Text(names)) => spells_named(self.catalog(), names).0,
            _ => 0,
        };
        Some(match nature.props().get(ADDED_PROP) {
            Some(Prop::Integer(added)) => given | added.cast_unsigned(),
            _ => given,
        })
    }

    /// The books that a mobile casts from: in its hands, and at the top of its backpack.
    pub(crate) fn spellbooks_of(&self, id: MobileId) -> impl Iterator<Item = ItemId> {
        let hands = [Layer::OneHanded, Layer::TwoHanded].map(|hand| self.world.worn(id, hand));
        let packed = (self.backpack(id).into_iter())
            .flat_map(|backpack| self.world.contents(Holder::Item(backpack)).iter().copied());
        (hands.into_iter().flatten().chain(packed))
            .filter(move |book| self.is_spellbook(*book) && self.reach(id, *book, 0).is_ok())
    }

    pub(super) fn has_in_a_book(&self, id: MobileId, number: u8) -> bool {
        (self.spellbooks_of(id))
            .any(|book| self.spells_in(book).is_some_and(|it| it & bit(number) != 0))
    }

    /// False if it is no spellbook, or has them all already.
    pub(crate) fn add_spells(&mut self, book: ItemId, spells: u64) -> bool {
        let Some(present) = self.spells_in(book).filter(|it| spells & !it != 0) else {
            return false;
        };
        let all = Prop::Integer((present | spells).cast_signed());
        self.set_item_prop(book, ADDED_PROP.into(), Some(all));
        let carrier = self
            .world
            .outermost(book)
            .and_then(|(_, it)| it.place.holder());
        if let Some(Holder::Mobile(player)) = carrier
            && self.spellbooks_of(player).any(|it| it == book)
        {
            self.show_item(player, book);
            self.send_spells(player, book);
        }
        true
    }

    /// As the client's macro asks.
    pub(crate) fn open_own_spellbook(&mut self, player: MobileId) {
        let book = self.spellbooks_of(player).next();
        match book {
            Some(book) => _ = self.open_spellbook(player, book),
            None => self.tell(player, Message::NoSpellbook, &[]),
        }
    }

    /// False if it is no spellbook, or the player's client cannot know of it.
    pub(crate) fn open_spellbook(&mut self, player: MobileId, book: ItemId) -> bool {
        let is_possible = self.is_spellbook(book) && self.sees_item(player, book);
        if is_possible {
            // The client knows nothing of what is in a backpack that it has not opened.
            self.show_item(player, book);
            let (serial, gump) = (book.serial(), SpellbookContents::GUMP);
            self.send(player, OpenContainer { serial, gump });
            self.send_spells(player, book);
        }
        is_possible
    }

    /// The number of the spell that an item is a scroll of.
    pub(crate) fn spell_of_scroll(&self, id: ItemId) -> Option<u8> {
        let (item, mut spells) = (self.world.item(id)?, self.catalog().spells().iter());
        spells
            .find(|it| self.passes_for(item, &it.scroll))
            .map(|it| it.id)
    }

    /// Whether an item is of a template, or of one with its graphic and its name: converted shards
    /// have such twins, as for a pile of ten.
    pub(super) fn passes_for(&self, item: &Item, template: &str) -> bool {
        let pair = self
            .world
            .template(&item.nature)
            .zip(self.catalog().item(template));
        pair.is_some_and(|(own, wanted)| {
            own.id == wanted.id || own.item_id == wanted.item_id && own.name == wanted.name
        })
    }

    /// Copies a scroll on the cursor into the book that it was dropped on. `None` unless these are
    /// a scroll and a book within reach.
    pub(crate) fn scribe(
        &mut self,
        player: MobileId,
        held: ItemId,
        onto: Serial,
    ) -> Option<Result<(), Message>> {
        let book = ItemId::from_serial(onto).filter(|it| self.is_spellbook(*it))?;
        let (number, left) = (
            self.spell_of_scroll(held)?,
            self.world.item(held)?.amount - 1,
        );
        self.reach(player, book, ARMS_LENGTH).ok()?;
        if self.spells_in(book)? & bit(number) != 0 {
            return Some(Err(Message::InBookAlready));
        }
        self.change_items(|plan| plan.set_amount(held, left)).ok()?;
        self.add_spells(book, bit(number));
        self.play_sound(self.spot_of(player)?, SCRIBING_SOUND);
        let name = super::spell(self.catalog(), number)?.name.clone();
        self.tell(player, Message::Scribed, &[&name]);
        Some(Ok(()))
    }

    fn send_spells(&mut self, player: MobileId, book: ItemId) {
        if let Some((item, spells)) = self.world.item(book).zip(self.spells_in(book)) {
            let contents = SpellbookContents {
                serial: book.serial(),
                graphic: item.nature.graphic,
                first_spell: 1,
                spells,
            };
            self.send(player, contents);
        }
    }
}
