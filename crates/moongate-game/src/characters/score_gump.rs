//! The gump in which a new character's player picks a method, rolls, and assigns scores. It asks
//! for one pool at a time. A reply carries only the assignment; the rolls are the server's.

mod drawing;

use std::collections::BTreeMap;

use moongate_templates::rules::{Framework, Method, Pool, Value, Values};
use moongate_world::{Mobile, MobileId, Prop};
use tracing::warn;

use super::scores::{inputs_of, open_pool, rolls_of};
use crate::gumps::{Answer, CloseReason, Ending, Owner};
use crate::messages::Message;
use crate::state::State;

const NAME: &str = "scores";
const ACCEPT: u32 = 1;
const ROLL: u32 = 2;
const COUNT: u32 = 3;
/// Plus the method's position among those of its pool.
const FIRST_METHOD: u32 = 10;

/// What is being asked.
struct Question<'a> {
    id: &'a str,
    pool: &'a Pool,
    method: Method<'a>,
    /// The scores to share out: an array's values, or the totals that were rolled.
    dealt: Option<Vec<i32>>,
}

/// What the gump shows again after a reply that did not settle the pool.
#[derive(Default)]
struct Draft {
    /// By the entry's id, which is the input's position from 1.
    texts: BTreeMap<u16, String>,
    note: String,
}

impl<'a> Question<'a> {
    fn next(rules: &'a Framework, mobile: &Mobile) -> Option<Self> {
        let (id, pool) = open_pool(rules, mobile)?;
        let method = pool.method(&rules.with_defaults(&inputs_of(mobile))).ok();
        let method = method.or_else(|| pool.methods.iter().next())?;
        let dealt = match method {
            Method::StandardArray(array) => Some(array.values.clone()),
            // A reload may have changed the dice.
            Method::Roll(roll) => (rolls_of(mobile).remove(id).filter(|it| roll.can_give(it)))
                .map(|rolled| rolled.iter().map(|it| it.total).collect()),
            _ => None,
        };
        Some(Self {
            id,
            pool,
            method,
            dealt,
        })
    }

    /// `None` unless every entry holds a whole number.
    fn scores(&self, answer: &Answer) -> Option<Vec<i32>> {
        let entries = (1..).take(self.pool.inputs.len());
        entries
            .map(|id| answer.texts.get(&id)?.trim().parse().ok())
            .collect()
    }

    fn inputs(&self, scores: &[i32]) -> Values {
        let scores = self.pool.inputs.iter().zip(scores);
        let method = self.pool.method_input.iter();
        (scores.map(|(id, score)| (id.clone(), Value::from(*score))))
            .chain(method.map(|id| (id.clone(), self.method.name().into())))
            .collect()
    }
}

impl State {
    /// Asks for the next pool of an open sheet, or closes the sheet if none is left.
    pub(crate) fn ask_for_scores(&mut self, player: MobileId) {
        self.show_scores(player, &Draft::default());
    }

    pub(crate) fn finish_score_gump(&mut self, player: MobileId, ending: Ending) {
        let draft = match ending {
            Ending::Answered(answer) => self.answer_scores(player, answer),
            Ending::Closed(CloseReason::Player | CloseReason::Server) => None,
            Ending::Closed(CloseReason::Replaced | CloseReason::Disconnect) => return,
        };
        self.show_scores(player, &draft.unwrap_or_default());
    }

    fn show_scores(&mut self, player: MobileId, draft: &Draft) {
        let catalog = self.catalog().clone();
        let mobile = self.world.mobile(player);
        let Some(mobile) = mobile.filter(|_| self.is_choosing_scores(player)) else {
            return;
        };
        if let Some(question) = Question::next(catalog.character_rules(), mobile) {
            let layout = self.score_layout(mobile, &question, draft);
            if let Err(error) = self.open_gump(player, NAME, &layout, Owner::Scores) {
                warn!(serial = %player, "the gump for the pool `{}` does not open: {error}", question.id);
            }
        } else if self.close_sheet(player).is_ok() {
            self.close_gump(player, NAME);
        } else {
            self.tell(player, Message::NoKit, &[]);
        }
    }

    /// `None` if the gump is to start afresh.
    fn answer_scores(&mut self, player: MobileId, answer: Answer) -> Option<Draft> {
        let catalog = self.catalog().clone();
        let rules = catalog.character_rules();
        let mobile = self
            .world
            .mobile(player)
            .filter(|_| self.is_choosing_scores(player))?;
        let question = Question::next(rules, mobile)?;
        let note = match (answer.button, question.method, question.scores(&answer)) {
            (ROLL, Method::Roll(roll), _) => {
                let totals = roll.roll(&mut self.rng).into_iter().map(|it| it.total);
                let sheet = self.world.mobile_mut(player)?.sheet.as_mut()?;
                sheet.rolls.insert(question.id.to_owned(), totals.collect());
                sheet
                    .inputs
                    .retain(|id, _| !question.pool.inputs.contains(id));
                return None;
            }
            (button @ FIRST_METHOD.., ..) => {
                let method = question
                    .pool
                    .methods
                    .iter()
                    .nth((button - FIRST_METHOD) as usize)?;
                let sheet = self.world.mobile_mut(player)?.sheet.as_mut()?;
                let input = question.pool.method_input.clone()?;
                sheet
                    .inputs
                    .insert(input, Prop::Text(method.name().to_owned()));
                sheet
                    .inputs
                    .retain(|id, _| !question.pool.inputs.contains(id));
                return None;
            }
            (_, _, None) => self.text(Message::ScoresNotNumbers, &[]),
            (button, method, Some(scores)) => {
                let inputs = question.inputs(&scores);
                let verdict = rules.check_pool(question.id, &inputs, &rolls_of(mobile));
                let is_overspent = (verdict.as_ref())
                    .is_err_and(|it| matches!(it.code, "pointBuy.budget" | "budget.total"));
                match (verdict, method.spent(&scores)) {
                    (_, Some((spent, budget))) if is_overspent => {
                        self.text(Message::ScoresOverspent, &[&spent, &budget])
                    }
                    (Err(_), _) => self.text(Message::ScoresDoNotFit, &[]),
                    (Ok(()), Some((spent, budget))) if button == COUNT => {
                        self.text(Message::ScoresSpent, &[&spent, &budget])
                    }
                    (Ok(()), _) => match self.with_scores(mobile, &inputs) {
                        Some(settled) => {
                            self.edit_mobile(player, |mobile| *mobile = settled);
                            self.start_fresh(player);
                            return None;
                        }
                        None => self.text(Message::ScoresAboveCaps, &[]),
                    },
                }
            }
        };
        let texts = answer.texts;
        Some(Draft { texts, note })
    }
}
