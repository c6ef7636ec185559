//! The action of a step.

use std::time::Duration;

use moongate_protocol::SpeechKind;
use moongate_templates::content::{Model, ScenarioStep, Value};
use moongate_templates::{Kind, book_values};
use moongate_values::Direction;

use super::names::Sort;
use super::{At, Reader};
use crate::play::plan::{Action, Deal, Goods, GumpAnswer, Making, Place, Span, Thing};
use crate::play::words::listed;

const DEFAULT_AWAY: Duration = Duration::from_secs(1);

/// The keys that any step may have.
const COMMON: [&str; 4] = ["as", "within", "expect", "expect_not"];
/// The keys that say more about an action, each with the actions that take it. Any other key is an
/// action.
const DETAILS: &[(&str, &[&str])] = &[
    (
        "amount",
        &["take", "drop", "put", "give", "buy", "sell", "add"],
    ),
    ("at", &["drop", "add", "spawn", "cast"]),
    ("map", &["go"]),
    ("from", &["take", "buy"]),
    ("into", &["put", "add"]),
    ("to", &["give", "sell"]),
    ("on", &["menu", "set"]),
    ("name", &["add", "spawn"]),
    ("values", &["add"]),
    ("check", &["press"]),
    ("uncheck", &["press"]),
    ("fill", &["press"]),
    ("chase", &["attack"]),
    ("away", &["relog", "restart", "crash"]),
];
/// The actions whose refusal can be told from what the shard answers.
const REFUSABLE: &[&str] = &[
    "walk", "take", "drop", "put", "give", "equip", "unequip", "buy", "sell", "menu", "console",
];

impl Reader<'_> {
    /// Where a step's action is written, how the transcript shows it, and what it is.
    pub(super) fn deed(
        &mut self,
        step: &ScenarioStep,
        at: At<'_>,
    ) -> Option<(Span, String, Option<Action>)> {
        let mut pairs = step.to_pairs();
        pairs.retain(|(key, _)| !COMMON.contains(&key.as_str()));
        let verb = self.verb(&pairs, step, at);
        let action = verb.flatten().and_then(|verb| self.action(verb, step, at));
        // Even after a mistake, so that later steps do not report the name as unknown.
        if let Some(name) = &step.name {
            self.give_name(name, at.key("name"));
        }
        let Some(verb) = verb? else {
            return Some((at.span(), String::new(), None));
        };
        let summary = listed(pairs.iter().map(|(key, value)| format!("{key} = {value}")));
        Some((at.pair(verb), summary, Some(action?)))
    }

    /// The key of the step's one action, or `Some(None)` if the step only expects.
    fn verb<'k>(
        &mut self,
        pairs: &'k [(String, String)],
        step: &ScenarioStep,
        at: At<'_>,
    ) -> Option<Option<&'k str>> {
        let takers = |key: &str| DETAILS.iter().find(|(it, _)| *it == key).map(|(_, it)| *it);
        let keys = pairs.iter().map(|(key, _)| key.as_str());
        let verbs: Vec<_> = keys.clone().filter(|key| takers(key).is_none()).collect();
        if let [first, second, ..] = verbs[..] {
            let message = format!("a step has one action, but this has `{first}` and `{second}`");
            let help = "start another `[[step]]`".to_owned();
            return self.refuse(at.name_of(second), "conflict", message, help);
        }
        let verb = verbs.first().copied();
        let is_among = |verbs: &[&str]| verb.is_some_and(|verb| verbs.contains(&verb));
        for key in keys {
            if let Some(takers) = takers(key).filter(|takers| !is_among(takers)) {
                let message = format!("`{key}` goes only with `{}`", takers.join("`, `"));
                let help = (matches!(key, "at" | "map"))
                    .then(|| format!("to check it, write `expect.{key}`"));
                return self.refuse(at.name_of(key), "without-effect", message, help);
            }
        }
        let mut expected = step.expect.iter().chain(&step.expect_not);
        if verb.is_none() && expected.clone().next().is_none() {
            return self.refuse(
                at.span(),
                "empty-step",
                "this step neither acts nor expects",
                None,
            );
        }
        if expected.any(|it| it.refused.is_some()) && !is_among(REFUSABLE) {
            let message = format!("`refused` goes only with `{}`", REFUSABLE.join("`, `"));
            let help = "expect what the player is told instead, with `heard`".to_owned();
            return self.refuse(
                at.key("expect").name_of("refused"),
                "without-effect",
                message,
                help,
            );
        }
        Some(verb)
    }

    fn casting(&mut self, key: &str, step: &ScenarioStep, at: At<'_>) -> Option<Action> {
        let mut spells = self.catalog.spells().iter();
        let Some(spell) = spells.find(|it| it.key.eq_ignore_ascii_case(key)) else {
            let message = format!("there is no spell `{key}`");
            let help = "use a `key` of data/spells.toml".to_owned();
            return self.refuse(at.key("cast").span(), "unknown-id", message, help);
        };
        let aim = match &step.at {
            Some(text) => Some(self.place(text, at.key("at"))?),
            None => None,
        };
        Some(Action::Cast(spell.id, aim))
    }

    fn action(&mut self, verb: &str, step: &ScenarioStep, at: At<'_>) -> Option<Action> {
        let value = at.key(verb);
        if value.0.get_ref().as_bool() == Some(false) {
            let message = format!("`{verb} = false` does nothing");
            return self.refuse(
                value.span(),
                "without-effect",
                message,
                "remove the step".to_owned(),
            );
        }
        let text = value.0.get_ref().as_str().unwrap_or_default();
        Some(match verb {
            "say" => Action::Speak(SpeechKind::Regular, text.to_owned()),
            "whisper" => Action::Speak(SpeechKind::Whisper, text.to_owned()),
            "yell" => Action::Speak(SpeechKind::Yell, text.to_owned()),
            "walk" => Action::Walk(self.place(text, value)?),
            "use" => Action::Use(self.thing(text, Sort::Either, value.span())?),
            "target" => Action::Target(self.place(text, value)?),
            "take" | "drop" | "put" | "give" | "buy" | "sell" => self.handling(verb, step, at)?,
            "equip" => Action::Equip(self.thing(text, Sort::Item, value.span())?),
            "unequip" => Action::Unequip(self.thing(text, Sort::Item, value.span())?),
            "attack" if step.chase.is_some() && step.within.is_none() => {
                let message = "`chase` needs a `within`, which says for how long";
                return self.refuse(at.pair("chase"), "without-effect", message, None);
            }
            "attack" => Action::Attack {
                foe: self.thing(text, Sort::Mobile, value.span())?,
                is_chased: step.chase == Some(true),
            },
            "use_skill" => Action::UseSkill(step.use_skill?),
            "cast" => self.casting(text, step, at)?,
            "press" => Action::Press(gump_answer(step)?),
            "answer" => Action::Answer(text.to_owned()),
            "pick_hue" => Action::PickHue(step.pick_hue?),
            "menu" => Action::Menu(step.menu?, self.subject(step, Sort::Either, at)?),
            "accept_trade" => Action::AcceptTrade,
            "cancel" => Action::Cancel,
            "wait" => Action::Wait(self.duration(text, value)?),
            "relog" => Action::Relog(self.away(step, at)?),
            "restart" => Action::Restart(self.away(step, at)?),
            "crash" => Action::Crash(self.away(step, at)?),
            "add" => Action::Make(self.addition(text, step, at)?, step.name.clone()),
            "spawn" => {
                let template = self.template(&[Kind::Mobile], text, value);
                let place = self.place_or(step, vec![(1, Direction::East)], at);
                Action::Make(Making::Npc(template?.1, place?), step.name.clone())
            }
            "go" => Action::Go(self.place(text, value)?, step.map),
            "set" if step.set.as_ref()?.to_pairs().is_empty() => {
                return self.refuse(at.pair(verb), "without-effect", "this sets nothing", None);
            }
            "set" => Action::Set(
                self.numbers(step.set.as_ref()?, at.key(verb))?,
                self.subject(step, Sort::Mobile, at)?,
            ),
            "console" => Action::Console(text.trim().to_owned()),
            "lua" => Action::Lua(text.to_owned()),
            _ => unreachable!("the model's key `{verb}` is no action and no detail of one"),
        })
    }

    fn handling(&mut self, verb: &str, step: &ScenarioStep, at: At<'_>) -> Option<Action> {
        let goods = self.goods(verb, step, at);
        Some(match verb {
            "take" if step.from.is_none() => Action::Take(goods?, None),
            "take" => {
                let container = self.partner(verb, "from", Sort::Item, at);
                Action::Take(goods?, Some(container?))
            }
            "buy" if step.from.is_none() => Action::Deal(Deal::Buy, goods?, None),
            "sell" if step.to.is_none() => Action::Deal(Deal::Sell, goods?, None),
            "buy" | "sell" => {
                let (deal, key) = if verb == "buy" {
                    (Deal::Buy, "from")
                } else {
                    (Deal::Sell, "to")
                };
                let vendor = self.partner(verb, key, Sort::Mobile, at);
                Action::Deal(deal, goods?, Some(vendor?))
            }
            "drop" => {
                let place = self.place_or(step, Vec::new(), at);
                Action::Drop(goods?, place?)
            }
            "put" => {
                let container = self.partner(verb, "into", Sort::Item, at);
                Action::Put(goods?, container?)
            }
            _ => {
                let receiver = self.partner(verb, "to", Sort::Mobile, at);
                Action::Give(goods?, receiver?)
            }
        })
    }

    fn addition(&mut self, text: &str, step: &ScenarioStep, at: At<'_>) -> Option<Making> {
        let kinds: &[Kind] = if step.values.is_empty() {
            &[Kind::Item, Kind::Book]
        } else {
            &[Kind::Book]
        };
        let (kind, id) = self.template(kinds, text, at.key("add"))?;
        let (is_placed, is_packed) = (step.at.is_some(), step.into.is_some());
        if kind == Kind::Book && (is_placed || is_packed || step.amount.is_some()) {
            let message = "a document is added alone, and to the backpack";
            let help = "move it in the next step, with `drop` or `put`".to_owned();
            return self.refuse(at.pair("add"), "conflict", message, help);
        }
        if kind == Kind::Book {
            return Some(Making::Document(id, book_values(&step.values)));
        }
        let goods = self.goods("add", step, at)?;
        Some(match (is_placed, is_packed) {
            (true, true) => {
                let message = "an item is added `at` a place or `into` a container, not both";
                return self.refuse(at.name_of("into"), "conflict", message, None);
            }
            (true, false) => Making::ItemAt(goods, self.place_or(step, Vec::new(), at)?),
            (false, true) => {
                Making::ItemInside(goods, self.partner("add", "into", Sort::Item, at)?)
            }
            (false, false) => {
                Making::ItemInside(goods, self.thing("backpack", Sort::Item, at.span())?)
            }
        })
    }

    fn goods(&mut self, verb: &str, step: &ScenarioStep, at: At<'_>) -> Option<Goods> {
        let thing = self.partner(verb, verb, Sort::Item, at)?;
        Some(Goods {
            thing,
            amount: step.amount,
        })
    }

    /// The thing under `key`, which the action cannot do without.
    fn partner(&mut self, verb: &str, key: &str, sort: Sort, at: At<'_>) -> Option<Thing> {
        match at.key(key).0.get_ref().as_str() {
            Some(name) => self.thing(name, sort, at.key(key).span()),
            None => self.refuse(
                at.pair(verb),
                "missing-key",
                format!("this `{verb}` has no `{key}`"),
                None,
            ),
        }
    }

    fn subject(&mut self, step: &ScenarioStep, sort: Sort, at: At<'_>) -> Option<Thing> {
        self.thing(
            step.on.as_deref().unwrap_or("me"),
            sort,
            at.key("on").span(),
        )
    }

    fn place_or(
        &mut self,
        step: &ScenarioStep,
        default: Vec<(u16, Direction)>,
        at: At<'_>,
    ) -> Option<Place> {
        match &step.at {
            Some(text) => self.place(text, at.key("at")),
            None => Some(Place::Away(default)),
        }
    }

    fn away(&mut self, step: &ScenarioStep, at: At<'_>) -> Option<Duration> {
        (step.away.as_ref()).map_or(Some(DEFAULT_AWAY), |text| {
            self.duration(text, at.key("away"))
        })
    }
}

fn gump_answer(step: &ScenarioStep) -> Option<GumpAnswer> {
    let turned = |is_on| move |switch: &Value| (switch.to_string(), is_on);
    let (on, off) = (step.check.iter(), step.uncheck.iter());
    Some(GumpAnswer {
        button: step.press.as_ref()?.to_string(),
        switches: off.map(turned(false)).chain(on.map(turned(true))).collect(),
        entries: step.fill.clone().into_iter().collect(),
    })
}
