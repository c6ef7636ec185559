//! What a player reads on looking around, or at one thing.

use moongate_content::{Exit, Extra};
use moongate_templates::{RoomTemplate, plain_words};
use moongate_values::{ExitDirection, Point3};
use moongate_world::{Holder, ItemId, Items, MobileId, Place, Spot};

use crate::appearance::visibility;
use crate::death::is_corpse;
use crate::handling::is_for_clothes;
use crate::messages::Message;
use crate::speech::one_line;
use crate::state::State;

/// How many tiles away things are listed for one who is in no room.
const OPEN_AIR_RANGE: u16 = 8;
/// The nearest so many mobiles, and as many items, are considered.
const MAX_CONSIDERED: usize = 200;
/// The most lines for the mobiles of a place, and as many for its items.
const MAX_LISTED: usize = 12;

/// What `.look WORD` can find.
#[derive(Clone, Copy)]
enum Sight<'a> {
    Extra(&'a Extra),
    Exit(&'a Exit),
    Mobile(MobileId),
    Item(ItemId),
}

/// The words that a player has typed.
struct Query(Vec<String>);

impl Query {
    fn new(text: &str) -> Self {
        let words = plain_words(text);
        Self(
            words
                .split_whitespace()
                .map(|it| format!(" {it} "))
                .collect(),
        )
    }

    /// How many of its letters the keywords account for. They must hold its last word, so that an
    /// article alone finds nothing.
    fn score(&self, keywords: &[String]) -> Option<usize> {
        let known = plain_words(&keywords.join(" "));
        let found = self.0.iter().filter(|word| known.contains(*word));
        known
            .contains(self.0.last()?)
            .then(|| found.map(String::len).sum())
    }
}

impl State {
    /// Describes the place, or with `words` the thing that they name. False if they name nothing.
    pub(crate) fn look(&mut self, player: MobileId, words: &str) -> bool {
        let Some(spot) = self.spot_of(player) else {
            return false;
        };
        let texts = match words.trim().is_empty() {
            true => Some(self.describe_place(player, spot)),
            false => (self.find_sight(player, spot, &Query::new(words)))
                .map(|sight| self.describe_sight(spot, sight)),
        };
        let Some(texts) = texts else {
            self.tell(player, Message::NotHere, &[]);
            return false;
        };
        for text in texts {
            self.narrate(player, &text);
        }
        true
    }

    /// Shows the name of each thing that answers to all the words, over that thing.
    pub(crate) fn point_out(&mut self, player: MobileId, words: &str) {
        let (Some(spot), query) = (self.spot_of(player), Query::new(words)) else {
            return;
        };
        let answers = |name: Option<String>, keywords: Option<&Vec<String>>| {
            let keywords = keywords.map(|it| it.join(" ")).unwrap_or_default();
            let known = plain_words(&format!("{} {keywords}", name.unwrap_or_default()));
            !query.0.is_empty() && query.0.iter().all(|word| known.contains(word))
        };
        let mobiles = self
            .mobiles_about(player, spot, |_| true)
            .into_iter()
            .filter(|id| {
                let name = self
                    .world
                    .mobile(*id)
                    .map(|it| self.name_and_title(*id, it));
                answers(
                    name,
                    self.world
                        .npc_template(*id)
                        .and_then(|it| it.keywords.as_ref()),
                )
            });
        let ground = self.items_about(player, spot, |_, _| true);
        let holders = std::iter::once(Holder::Mobile(player))
            .chain(ground.iter().map(|id| Holder::Item(*id)));
        let held = holders
            .flat_map(|it| self.world.carried(it))
            .map(|(id, _)| id);
        let held = held
            .take(MAX_CONSIDERED)
            .filter(|id| self.sees_item(player, *id));
        let items = held.chain(ground.iter().copied()).filter(|id| {
            let name = self.world.item(*id).map(|it| self.item_name(it));
            answers(
                name,
                self.template_of(*id).and_then(|it| it.keywords.as_ref()),
            )
        });
        let found = mobiles.map(MobileId::serial).take(MAX_LISTED);
        let found: Vec<_> = found
            .chain(items.map(ItemId::serial).take(MAX_LISTED))
            .collect();
        for serial in found {
            self.show_label(player, serial);
        }
    }

    fn describe_place(&self, player: MobileId, spot: Spot) -> Vec<String> {
        let room = self.room_at(spot);
        let mut texts = match room {
            Some(room) => vec![
                room.name.clone(),
                room.description.clone(),
                self.exits_line(room),
            ],
            None => Vec::from_iter(self.region_name_at(spot).map(str::to_owned)),
        };
        let is_here = |point| match room {
            Some(_) => self.is_in_room_of(spot, point),
            None => spot.point.distance(point) <= OPEN_AIR_RANGE,
        };
        let mobiles = self.mobiles_about(player, spot, is_here).into_iter();
        texts.extend(self.tally(mobiles.filter_map(|id| self.mobile_line(id))));
        let items = self.items_about(player, spot, |id, point| {
            is_here(point) && self.is_notable(id)
        });
        texts.extend(self.tally(items.into_iter().filter_map(|id| self.ground_line(id))));
        if texts.is_empty() {
            texts.push(self.text(Message::NothingSpecial, &[]));
        }
        texts
    }

    fn exits_line(&self, room: &RoomTemplate) -> String {
        let exits: Vec<_> = room.exit.iter().map(|it| self.exit_entry(it)).collect();
        match exits.is_empty() {
            true => self.text(Message::NoExits, &[]),
            false => self.text(Message::Exits, &[&exits.join("; ")]),
        }
    }

    /// `north (gate): The Yard`.
    fn exit_entry(&self, exit: &Exit) -> String {
        let door = || exit.door.then(|| self.text(Message::Door, &[]));
        let means = exit.keywords.first().cloned().or_else(door);
        let means = means.map_or(String::new(), |it| format!(" ({it})"));
        let end = self.catalog().room(&exit.to).map_or("", |it| &it.name);
        format!("{}{means}: {end}", self.direction_name(exit.direction))
    }

    /// Equal lines become one with a count.
    fn tally(&self, lines: impl Iterator<Item = String>) -> Vec<String> {
        let mut counted: Vec<(String, usize)> = Vec::new();
        for line in lines {
            match counted.iter_mut().find(|(known, _)| *known == line) {
                Some((_, count)) => *count += 1,
                None => counted.push((line, 1)),
            }
        }
        let more = (counted.len() > MAX_LISTED).then(|| self.text(Message::MoreHere, &[]));
        let lines = counted.into_iter().map(|(line, count)| match count {
            1 => line,
            count => format!("{line} (x{count})"),
        });
        lines.take(MAX_LISTED).chain(more).collect()
    }

    /// Of two that fit the words equally, the first: the room's own, then mobiles, then items.
    fn find_sight(&self, player: MobileId, spot: Spot, query: &Query) -> Option<Sight<'_>> {
        let mut best: Option<(usize, Sight<'_>)> = None;
        let mut offer = |keywords: &[String], sight| {
            if let Some(score) = query.score(keywords)
                && best.is_none_or(|(best, _)| score > best)
            {
                best = Some((score, sight));
            }
        };
        if let Some(room) = self.room_at(spot) {
            for extra in &room.extra {
                offer(&extra.keywords, Sight::Extra(extra));
            }
            // `north` is also a word of `north-east`.
            for is_diagonal in [false, true] {
                let fits = |it: &&Exit| {
                    it.direction.compass().is_some_and(|it| it.is_diagonal()) == is_diagonal
                };
                for exit in room.exit.iter().filter(fits) {
                    let english = exit.direction.to_string();
                    let names = [
                        english.replace('_', ""),
                        english,
                        self.direction_name(exit.direction),
                    ];
                    offer(
                        &[&exit.keywords[..], &names[..]].concat(),
                        Sight::Exit(exit),
                    );
                }
            }
        }
        for id in self.mobiles_about(player, spot, |_| true) {
            let name = self.world.mobile(id).map(|it| self.name_and_title(id, it));
            let template = self.world.npc_template(id);
            let keywords = template
                .and_then(|it| it.keywords.as_ref())
                .into_iter()
                .flatten();
            offer(
                &keywords.cloned().chain(name).collect::<Vec<_>>(),
                Sight::Mobile(id),
            );
        }
        let carried = self.world.carried(Holder::Mobile(player));
        let carried = carried.filter(|(_, it)| visibility(&self.world, it) <= self.level(player));
        let carried = carried.map(|(id, _)| id).take(MAX_CONSIDERED);
        for id in carried.chain(self.items_about(player, spot, |_, _| true)) {
            let template = self.template_of(id);
            for extra in template
                .and_then(|it| it.extra.as_ref())
                .into_iter()
                .flatten()
            {
                offer(&extra.keywords, Sight::Extra(extra));
            }
            offer(&self.keywords_of(id), Sight::Item(id));
        }
        Some(best?.1)
    }

    /// The item in a player's backpack that can be worn and fits the words best.
    pub(crate) fn find_garment(&self, player: MobileId, words: &str) -> Option<ItemId> {
        let query = Query::new(words);
        let packed = self.world.descendants(Holder::Item(self.backpack(player)?));
        let garments = packed.filter(|(_, it)| {
            is_for_clothes(self.world.facts(&it.nature).layer)
                && visibility(&self.world, it) <= self.level(player)
        });
        let scored = (garments.take(MAX_CONSIDERED))
            .filter_map(|(id, _)| Some((query.score(&self.keywords_of(id))?, id)));
        Some(scored.max()?.1)
    }

    fn keywords_of(&self, id: ItemId) -> Vec<String> {
        let own = self.template_of(id).and_then(|it| it.keywords.clone());
        own.unwrap_or_else(|| Vec::from_iter(self.world.item(id).map(|it| self.item_name(it))))
    }

    fn describe_sight(&self, spot: Spot, sight: Sight<'_>) -> Vec<String> {
        match sight {
            Sight::Extra(extra) => vec![extra.text.clone()],
            Sight::Exit(exit) => {
                let way = exit.at.and_then(|at| {
                    let direction = self.direction_name(bearing(spot.point, at)?);
                    Some(self.text(
                        Message::PassageLies,
                        &[&direction, &spot.point.distance(at)],
                    ))
                });
                [self.exit_entry(exit)].into_iter().chain(way).collect()
            }
            Sight::Mobile(id) => {
                let own = self
                    .world
                    .npc_template(id)
                    .and_then(|it| it.description.clone());
                let own = own.filter(|it| !it.trim().is_empty());
                Vec::from_iter(own.or_else(|| self.mobile_line(id)))
            }
            Sight::Item(id) => {
                let lines = self.world.item(id).map(|item| self.item_lines(id, item));
                let mut lines = lines.unwrap_or_default().into_iter();
                let name = lines.next().map(|name| capitalised(&name));
                let details = lines.collect::<Vec<_>>().join("; ");
                (self.ground_line(id).or(name).into_iter().chain([details])).collect()
            }
        }
    }

    /// The other mobiles that a player makes out, nearest first.
    fn mobiles_about(
        &self,
        player: MobileId,
        spot: Spot,
        is_wanted: impl Fn(Point3) -> bool,
    ) -> Vec<MobileId> {
        let near = self.world.mobiles_near(spot, self.view_range());
        let seen = near
            .filter(|(id, at)| *id != player && is_wanted(*at) && self.sees_mobile(player, *id));
        self.nearest(spot, seen, |there| self.has_sight_of_eyes(spot, there))
    }

    /// The items on the ground that a player makes out, nearest first.
    fn items_about(
        &self,
        player: MobileId,
        spot: Spot,
        is_wanted: impl Fn(ItemId, Point3) -> bool,
    ) -> Vec<ItemId> {
        let near = self.world.items_near(spot, self.view_range());
        let seen = near.filter(|(id, at)| is_wanted(*id, *at) && self.sees_item(player, *id));
        self.nearest(spot, seen, |there| self.has_sight(spot, there))
    }

    /// What shares the room needs no line of sight.
    fn nearest<T: Copy + Ord>(
        &self,
        spot: Spot,
        things: impl Iterator<Item = (T, Point3)>,
        is_in_sight: impl Fn(Spot) -> bool,
    ) -> Vec<T> {
        let mut things: Vec<_> = things.collect();
        things.sort_unstable_by_key(|(id, at)| (spot.point.distance(*at), *id));
        things.truncate(MAX_CONSIDERED);
        things.retain(|(_, at)| {
            self.is_in_room_of(spot, *at) || is_in_sight(Spot::new(spot.map, *at))
        });
        things.into_iter().map(|(id, _)| id).collect()
    }

    fn is_in_room_of(&self, spot: Spot, point: Point3) -> bool {
        let rooms = self
            .room_at(spot)
            .zip(self.room_at(Spot::new(spot.map, point)));
        rooms.is_some_and(|(own, other)| own.id == other.id)
    }

    /// Walls, lamps and furniture are listed only if a builder has described them.
    fn is_notable(&self, id: ItemId) -> bool {
        self.world.item(id).is_some_and(|item| {
            let template = self.world.template(&item.nature);
            self.world.facts(&item.nature).movable
                || is_corpse(&item.nature)
                || template.is_some_and(|it| it.long_description.is_some() || it.keywords.is_some())
        })
    }

    fn mobile_line(&self, id: MobileId) -> Option<String> {
        let own = self
            .world
            .npc_template(id)
            .and_then(|it| it.long_description.clone());
        own.filter(|it| !it.trim().is_empty()).or_else(|| {
            let name = capitalised(&self.name_and_title(id, self.world.mobile(id)?));
            Some(self.text(Message::IsHere, &[&name]))
        })
    }

    /// `None` for an item that is not on the ground.
    fn ground_line(&self, id: ItemId) -> Option<String> {
        let item = (self.world.item(id)).filter(|it| matches!(it.place, Place::Ground(_)))?;
        let own = self
            .template_of(id)
            .and_then(|it| it.long_description.clone());
        let line = own.unwrap_or_else(|| {
            let name = one_line(&self.item_name(item), 128);
            self.text(Message::LiesHere, &[&capitalised(&name)])
        });
        Some(match item.amount {
            1 => line,
            amount => format!("{line} ({amount})"),
        })
    }

    fn direction_name(&self, direction: ExitDirection) -> String {
        let message = match direction {
            ExitDirection::North => Message::North,
            ExitDirection::NorthEast => Message::NorthEast,
            ExitDirection::East => Message::East,
            ExitDirection::SouthEast => Message::SouthEast,
            ExitDirection::South => Message::South,
            ExitDirection::SouthWest => Message::SouthWest,
            ExitDirection::West => Message::West,
            ExitDirection::NorthWest => Message::NorthWest,
            ExitDirection::Up => Message::Up,
            ExitDirection::Down => Message::Down,
        };
        self.text(message, &[])
    }
}

/// The point of the compass that is nearest to the way from one tile to another.
fn bearing(from: Point3, to: Point3) -> Option<ExitDirection> {
    let (east, south) = (
        i32::from(to.x) - i32::from(from.x),
        i32::from(to.y) - i32::from(from.y),
    );
    let lean = |own: i32, other: i32| {
        if 2 * own.abs() < other.abs() {
            0
        } else {
            own.signum()
        }
    };
    let step = (lean(east, south), lean(south, east));
    let mut ways = (0..8).filter_map(ExitDirection::from_number);
    ways.find(|way| {
        way.compass()
            .map(|it| it.offset())
            .is_some_and(|(x, y)| (x.into(), y.into()) == step)
    })
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}
