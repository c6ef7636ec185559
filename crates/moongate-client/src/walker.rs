use std::collections::VecDeque;

use moongate_protocol::{Heading, Step};
use moongate_values::Direction;

/// The steps that were wished for and not yet accepted.
#[derive(Debug, Default)]
pub(crate) struct Walker {
    sent: VecDeque<Step>,
    waiting: VecDeque<Heading>,
    sequence: u8,
    /// An answer made no sense, and the server has not yet said where the player is.
    lost: bool,
}

pub(crate) enum Answer {
    Accepted(Heading),
    /// The first answer that fits no step: time to ask where the player is.
    Lost,
    StillLost,
}

impl Walker {
    /// ClassicUO sends no more steps than this ahead of the answers.
    const MAX_SENT: usize = 5;

    pub(crate) fn wish(&mut self, heading: Heading) {
        self.waiting.push_back(heading);
    }

    pub(crate) fn next_to_send(&mut self) -> Option<Step> {
        if self.lost || self.sent.len() == Self::MAX_SENT {
            return None;
        }
        let step = Step {
            heading: self.waiting.pop_front()?,
            sequence: self.sequence,
        };
        self.sequence = Step::sequence_after(self.sequence);
        self.sent.push_back(step);
        Some(step)
    }

    pub(crate) fn answer(&mut self, sequence: u8) -> Answer {
        match self.sent.pop_front() {
            Some(step) if step.sequence == sequence => Answer::Accepted(step.heading),
            _ if self.lost => Answer::StillLost,
            _ => {
                *self = Self {
                    lost: true,
                    ..Self::default()
                };
                Answer::Lost
            }
        }
    }

    /// The way that the player will face after the last step, if there is one.
    pub(crate) fn last_direction(&self) -> Option<Direction> {
        let last = self
            .waiting
            .back()
            .or(self.sent.back().map(|step| &step.heading));
        last.map(|heading| heading.direction)
    }

    pub(crate) fn unanswered(&self) -> usize {
        self.sent.len() + self.waiting.len()
    }
}
