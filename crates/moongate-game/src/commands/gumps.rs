//! `.gump`.

use moongate_content::closest;
use moongate_world::MobileId;

use super::Outcome;
use crate::messages::Message;
use crate::state::State;

impl State {
    pub(super) fn try_gump(&mut self, player: MobileId, arguments: &[&str]) -> Outcome {
        let pair = |pair: &&str| {
            let (name, value) = pair.split_once('=').filter(|(name, _)| !name.is_empty())?;
            Some((name.to_owned(), value.to_owned()))
        };
        let Some((id, pairs)) = arguments.split_first() else {
            return Outcome::Misused;
        };
        let Some(values) = pairs.iter().map(pair).collect() else {
            return Outcome::Misused;
        };
        let Some(gump) = self.catalog().gump(&id.to_ascii_lowercase()) else {
            let mut text = self.text(Message::UnknownGump, &[id]);
            if let Some(meant) = closest(id, self.catalog().gumps().map(|gump| gump.id.as_str())) {
                text = format!("{text} {}", self.text(Message::DidYouMean, &[&meant]));
            }
            return Outcome::Failed(text);
        };
        self.queue_gump(player, &gump.id, values);
        Outcome::Answered
    }
}
