//! `.scores`: shows or changes what a character started with.

use moongate_templates::rules::{Value, Values};
use moongate_world::MobileId;

use super::{Outcome, TargetedCommand};
use crate::characters::inputs_of;
use crate::messages::Message;
use crate::state::State;
use crate::targeting::Pick;

impl State {
    pub(super) fn scores(&mut self, player: MobileId, arguments: &[&str]) -> Outcome {
        let change = |argument: &&str| {
            let (name, text) = argument.split_once('=')?;
            let typed = (text.parse().ok().map(Value::Integer))
                .or_else(|| text.parse().ok().map(Value::Bool));
            Some((name.to_owned(), typed.unwrap_or_else(|| text.into())))
        };
        let Some(changes) = arguments.iter().map(change).collect() else {
            return Outcome::Misused;
        };
        self.ask_target(player, TargetedCommand::Scores(changes));
        Outcome::Done(self.text(Message::PickMobile, &[]))
    }

    /// Not on staff of a higher level.
    pub(super) fn scores_of_picked(&mut self, player: MobileId, changes: &Values, pick: Pick) {
        let id = pick.object.and_then(MobileId::from_serial);
        let Some(id) = id.filter(|id| self.level(*id) <= self.level(player)) else {
            return self.tell(player, Message::NotDone, &[]);
        };
        if !changes.is_empty()
            && let Err(why) = self.set_scores(id, changes)
        {
            return self.tell(player, Message::ScoresNotChanged, &[&why]);
        }
        let inputs = self.world.mobile(id).map(inputs_of).unwrap_or_default();
        let inputs: Vec<_> = inputs.iter().map(|(id, it)| format!("{id}={it}")).collect();
        match inputs.is_empty() {
            true => self.tell(player, Message::NoScores, &[]),
            false => self.tell(player, Message::ScoresAre, &[&inputs.join(" ")]),
        }
    }
}
