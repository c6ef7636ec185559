//! What things are called, and which one the player's words mean.

use moongate_client::{Item, Place, cliloc_text};
use moongate_protocol::{ServerPacket, SpeechKind, TooltipRequest};
use moongate_values::{Graphic, Layer, Point3, Serial};

use crate::session::{Done, cannot};
use crate::{Link, Session};

pub(crate) const CORPSE: Graphic = Graphic(0x2006);
const ARTICLES: [&str; 4] = ["a", "an", "the", "my"];
/// Containers that hold each other in a ring would never end.
const MAX_DEPTH: usize = 32;

impl<L: Link> Session<L> {
    /// Asks for the tooltips that are missing.
    pub(crate) fn learn_names(&mut self) -> Done {
        let view = self.view();
        let all = view
            .items()
            .map(|it| it.serial)
            .chain(view.others().map(|it| it.serial));
        let unknown: Vec<_> = all.filter(|it| view.tooltip(*it).is_none()).collect();
        for serials in unknown.chunks(TooltipRequest::MAX_SERIALS) {
            let serials = serials.to_vec();
            self.act(|client| client.send(TooltipRequest { serials }))?;
        }
        Ok(())
    }

    pub(crate) fn tooltip(&self, serial: Serial) -> Vec<String> {
        let lines = self
            .view()
            .tooltip(serial)
            .into_iter()
            .flat_map(|it| &it.lines);
        let texts: Vec<_> = lines.map(|it| cliloc(it.cliloc, &it.arguments)).collect();
        texts
            .iter()
            .flat_map(|it| it.lines())
            .map(|it| it.trim().to_owned())
            .collect()
    }

    pub(crate) fn name(&self, serial: Serial) -> String {
        let own = self
            .view()
            .mobile(serial)
            .map(|it| &it.name)
            .filter(|it| !it.is_empty());
        let name = self.tooltip(serial).into_iter().next();
        let name = name.or_else(|| own.or(self.names.get(&serial)).cloned());
        name.unwrap_or_else(|| {
            if serial.is_mobile() {
                "someone"
            } else {
                "something"
            }
            .to_owned()
        })
    }

    /// The other mobiles, nearest first.
    pub(crate) fn mobiles(&self) -> Vec<Serial> {
        self.nearest_first(self.view().others().map(|it| it.serial))
    }

    pub(crate) fn on_ground(&self) -> Vec<Serial> {
        self.nearest_first(self.view().ground_items().map(|it| it.serial))
    }

    /// What the player has on, without hair and the boxes that everyone has.
    pub(crate) fn worn(&self) -> Vec<Serial> {
        self.worn_by(self.me().serial)
    }

    pub(crate) fn worn_by(&self, wearer: Serial) -> Vec<Serial> {
        use Layer::*;
        let is_clothing = |it: &Item| {
            !matches!(
                it.place,
                Place::Worn {
                    layer: Hair
                        | FacialHair
                        | Face
                        | Backpack
                        | Mount
                        | Bank
                        | ShopBuy
                        | ShopResale
                        | ShopSell,
                    ..
                }
            )
        };
        let worn = self.view().contents(wearer).into_iter();
        worn.filter(is_clothing).map(|it| it.serial).collect()
    }

    /// What is known to lie in the backpack, at any depth.
    pub(crate) fn packed(&self) -> Vec<Serial> {
        let backpack = self.view().backpack();
        self.inside(|holders| backpack.is_some_and(|it| holders.contains(&it)))
    }

    pub(crate) fn carried(&self) -> Vec<Serial> {
        [self.packed(), self.worn()].concat()
    }

    /// What lies in the open containers that are not in the backpack, and then on the ground.
    pub(crate) fn lying_about(&self) -> Vec<Serial> {
        let (backpack, open) = (self.view().backpack(), &self.view().open_containers);
        let inside = self.inside(|holders| {
            open.contains_key(&holders[0]) && !backpack.is_some_and(|it| holders.contains(&it))
        });
        self.nearest_first(inside.into_iter().chain(self.on_ground()))
    }

    /// The thing so called that the player has, or else sees.
    pub(crate) fn find(&mut self, words: &str) -> Done<Serial> {
        let own = match words.to_lowercase().as_str() {
            "me" | "self" | "myself" => Some(self.me().serial),
            "backpack" | "pack" => self.view().backpack(),
            "bank" => self.view().worn(Layer::Bank).map(|it| it.serial),
            _ => None,
        };
        let all = |it: &Self| [it.carried(), it.mobiles(), it.lying_about()].concat();
        own.map_or_else(|| self.find_among(words, all, "You see no"), Ok)
    }

    /// `lack` begins the sentence that says that there is none.
    pub(crate) fn find_among(
        &mut self,
        words: &str,
        among: impl Fn(&Self) -> Vec<Serial>,
        lack: &str,
    ) -> Done<Serial> {
        let found = self.seek(words, among)?;
        found.map_or_else(|| cannot(format!("{lack} `{words}`.")), Ok)
    }

    /// By name, or else by the keywords that only the shard knows.
    pub(crate) fn seek(
        &mut self,
        words: &str,
        among: impl Fn(&Self) -> Vec<Serial>,
    ) -> Done<Option<Serial>> {
        self.learn_names()?;
        if let Some(serial) = self.named(words, &among(self)) {
            return Ok(Some(serial));
        }
        let (nth, wanted) = parse(words);
        if wanted.is_empty() {
            return Ok(None);
        }
        self.tell_news();
        self.link
            .with_client(|client| client.say(&format!(".which {}", wanted.join(" "))));
        self.link.sync()?;
        let labels = self
            .view()
            .journal
            .iter()
            .filter(|it| it.kind == SpeechKind::Label);
        let pointed: Vec<_> = labels.map(|it| it.serial).collect();
        self.tell_news_but(
            |it| matches!(it, ServerPacket::Speech(it) if it.voice.kind == SpeechKind::Label),
        );
        let mut fitting = among(self).into_iter().filter(|it| pointed.contains(it));
        Ok(nth.checked_sub(1).and_then(|index| fitting.nth(index)))
    }

    fn named(&self, words: &str, among: &[Serial]) -> Option<Serial> {
        let names: Vec<_> = among.iter().map(|it| self.name(*it)).collect();
        pick(words, &names).map(|index| among[index])
    }

    /// Where a thing is, or whatever holds it.
    pub(crate) fn point_of(&self, serial: Serial) -> Option<Point3> {
        let outermost = self.holders(serial).pop().unwrap_or(serial);
        match self.view().item(outermost).map(|it| it.place) {
            Some(Place::Ground(at)) => Some(at),
            _ => self.view().mobile(outermost).map(|it| it.at),
        }
    }

    pub(crate) fn distance_to(&self, serial: Serial) -> Option<u16> {
        self.point_of(serial).map(|at| at.distance(self.me().at))
    }

    /// The items in containers whose holders, innermost first, are as wanted.
    fn inside(&self, is_wanted: impl Fn(&[Serial]) -> bool) -> Vec<Serial> {
        let inside = self
            .view()
            .items()
            .filter(|it| matches!(it.place, Place::Inside { .. }));
        inside
            .map(|it| it.serial)
            .filter(|it| is_wanted(&self.holders(*it)))
            .collect()
    }

    fn holders(&self, serial: Serial) -> Vec<Serial> {
        let holder = |serial: &Serial| self.view().item(*serial)?.place.holder();
        std::iter::successors(holder(&serial), holder)
            .take(MAX_DEPTH)
            .collect()
    }

    fn nearest_first(&self, serials: impl Iterator<Item = Serial>) -> Vec<Serial> {
        let mut serials: Vec<_> = serials.collect();
        serials.sort_by_cached_key(|it| (self.distance_to(*it), *it));
        serials
    }
}

pub(crate) fn cliloc(number: u32, arguments: &str) -> String {
    let text = cliloc_text(number, arguments);
    text.unwrap_or_else(|| format!("#{number} {arguments}").trim_end().to_owned())
}

/// Which name the words mean: the first that has them all, or else words that begin so.
/// `2.rat` means the second.
pub(crate) fn pick(words: &str, names: &[String]) -> Option<usize> {
    let (nth, wanted) = parse(words);
    let names: Vec<_> = names.iter().map(|name| split(name)).collect();
    let tests: [fn(&str, &str) -> bool; 2] = [
        |known, word| known == word || word.strip_suffix('s') == Some(known),
        |known, word| known.starts_with(word),
    ];
    tests
        .iter()
        .filter(|_| !wanted.is_empty())
        .find_map(|fits| {
            let has = |name: &[String], word: &str| name.iter().any(|known| fits(known, word));
            let fitting =
                (0..names.len()).filter(|it| wanted.iter().all(|word| has(&names[*it], word)));
            fitting.into_iter().nth(nth.checked_sub(1)?)
        })
}

/// Splits `ring to hermit` at the first of these words.
pub(crate) fn around<'a>(words: &'a str, joints: &[&str]) -> (&'a str, Option<&'a str>) {
    let mut start = 0;
    for word in words.split(' ') {
        // A first word joins nothing: it is part of a name, as in `On the Road`.
        if start > 0 && joints.iter().any(|it| it.eq_ignore_ascii_case(word)) {
            return (
                words[..start].trim(),
                Some(words[start + word.len()..].trim()),
            );
        }
        start += word.len() + 1;
    }
    (words, None)
}

/// Splits `5 apples`.
pub(crate) fn counted(words: &str) -> Done<(Option<u16>, &str)> {
    let is_number = |it: &(&str, &str)| it.0.bytes().all(|byte| byte.is_ascii_digit());
    match words
        .split_once(' ')
        .filter(is_number)
        .map(|(number, rest)| (number.parse(), rest))
    {
        None => Ok((None, words)),
        Some((Ok(amount @ 1..), rest)) => Ok((Some(amount), rest.trim())),
        Some(_) => cannot(format!("An amount is from 1 to {}.", u16::MAX)),
    }
}

/// Which one is meant, from 1, and the words that count.
fn parse(words: &str) -> (usize, Vec<String>) {
    let counted = words
        .split_once('.')
        .and_then(|(nth, rest)| Some((nth.parse().ok()?, rest)));
    let (nth, words) = counted.unwrap_or((1, words));
    let mut wanted = split(words);
    wanted.retain(|word| !ARTICLES.contains(&word.as_str()));
    (nth, wanted)
}

fn split(text: &str) -> Vec<String> {
    let words = text.split(|it: char| !it.is_alphanumeric());
    words
        .filter(|it| !it.is_empty())
        .map(str::to_lowercase)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_words_come_before_beginnings() {
        let names = ["ringmail tunic", "a red ring", "a Blue ring"].map(String::from);
        let cases = [
            ("ring", Some(1)),
            ("the blue RING", Some(2)),
            ("2.ring", Some(2)),
            ("rings", Some(1)),
            ("tun", Some(0)),
            ("0.ring", None),
            ("green ring", None),
            ("the", None),
        ];
        for (words, index) in cases {
            assert_eq!(pick(words, &names), index, "{words}");
        }
    }
}
