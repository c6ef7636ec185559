//! How the gump for scores looks.

use moongate_templates::Score;
use moongate_templates::rules::{Bounds, Input, Method};
use moongate_world::Mobile;

use super::{ACCEPT, COUNT, Draft, FIRST_METHOD, Question, ROLL};
use crate::characters::scores::{Target, target};
use crate::gumps::{Action, Control, Html, Layout, Pane, Position};
use crate::messages::Message;
use crate::speech::one_line;
use crate::state::State;

const FRAME_ART: u16 = 5054;
const FIELD_ART: u16 = 3000;
const BUTTON_ART: (u16, u16) = (4005, 4007);
const CHOSEN_ART: u16 = 4006;
const WHITE: u16 = 1152;
const GOLD: u16 = 52;

const ON_SCREEN: Position = Position::new(60, 40);
const MARGIN: i16 = 20;
const LINE: i16 = 28;
const RULE_HEIGHT: i16 = 58;
const COLUMN: i16 = 200;
const FIELD_WIDTH: i16 = 52;
/// Past this many, inputs stand in columns.
const ROWS: usize = 8;
const MAX_COLUMNS: usize = 4;
/// Enough for any `i32`.
const MAX_DIGITS: u8 = 11;
const MAX_LABEL_CHARACTERS: usize = 60;

/// Fills the gump from the top down.
struct Page {
    controls: Vec<Control>,
    width: i16,
    y: i16,
}

impl Page {
    fn label(&mut self, x: i16, width: i16, hue: u16, text: &str) {
        self.controls.push(Control::CroppedText {
            area: Position::new(x, self.y + 2).sized(width.unsigned_abs(), 22),
            hue,
            text: one_line(text, MAX_LABEL_CHARACTERS),
        });
    }

    fn line(&mut self, hue: u16, text: &str) {
        if !text.is_empty() {
            self.label(MARGIN, self.width, hue, text);
        }
        self.y += LINE;
    }

    fn paragraph(&mut self, text: &str) {
        let area = Position::new(MARGIN, self.y);
        let pane = Pane {
            area: area.sized(self.width.unsigned_abs(), RULE_HEIGHT.unsigned_abs()),
            has_background: false,
            // Three lines hold about this many.
            has_scrollbar: text.len() > 150,
        };
        let html = Html::default()
            .markup("<basefont color=#FFFFFF>")
            .text(text);
        self.controls.push(Control::Html { pane, html });
        self.y += RULE_HEIGHT + 6;
    }

    /// Two to a line.
    fn buttons(&mut self, buttons: &[(u32, String, bool)]) {
        for line in buttons.chunks(2) {
            for ((id, text, is_chosen), x) in line.iter().zip([MARGIN, MARGIN + COLUMN]) {
                let (up, hue) = if *is_chosen {
                    (CHOSEN_ART, GOLD)
                } else {
                    (BUTTON_ART.0, WHITE)
                };
                self.controls.push(Control::Button {
                    at: Position::new(x, self.y),
                    up,
                    down: BUTTON_ART.1,
                    action: Action::Reply(*id),
                });
                self.label(x + 36, COLUMN - 40, hue, text);
            }
            self.y += LINE;
        }
    }

    fn field(&mut self, x: i16, id: u16, label: &str, text: String) {
        self.label(x, COLUMN - FIELD_WIDTH - 14, WHITE, label);
        let at = Position::new(x + COLUMN - FIELD_WIDTH - 10, self.y);
        let width = FIELD_WIDTH.unsigned_abs();
        self.controls.extend([
            Control::Background {
                area: at.sized(width, 24),
                art: FIELD_ART,
            },
            Control::TextEntry {
                area: at.offset(Position::new(6, 2)).sized(width - 10, 20),
                // ClassicUO outlines the letters in black.
                hue: WHITE,
                id,
                text,
                max_length: MAX_DIGITS,
            },
        ]);
    }
}

impl State {
    pub(super) fn score_layout(
        &self,
        mobile: &Mobile,
        question: &Question<'_>,
        draft: &Draft,
    ) -> Layout {
        let Question { pool, method, .. } = *question;
        let columns = pool.inputs.len().div_ceil(ROWS).min(MAX_COLUMNS);
        let mut page = Page {
            controls: Vec::new(),
            width: COLUMN * i16::try_from(columns.max(2)).unwrap_or(2),
            y: MARGIN,
        };
        page.line(GOLD, pool.label.as_deref().unwrap_or(question.id));
        let methods = (FIRST_METHOD..).zip(pool.methods.iter());
        let methods = methods.map(|(id, it)| (id, self.text(method_name(it), &[]), it == method));
        let methods: Vec<_> = methods.collect();
        if methods.len() > 1 {
            page.buttons(&methods);
        }
        page.paragraph(&self.rule_in_words(question));

        let is_rolled = matches!(method, Method::Roll(_));
        let mut buttons = vec![(ROLL, Message::ScoresRoll)];
        if !is_rolled || question.dealt.is_some() {
            self.draw_fields(&mut page, mobile, question, draft, columns);
            buttons = vec![(ACCEPT, Message::ScoresAccept)];
            buttons.extend(is_rolled.then_some((ROLL, Message::ScoresRollAgain)));
            buttons.extend(method.spent(&[]).map(|_| (COUNT, Message::ScoresCount)));
        }
        page.line(GOLD, &draft.note);
        let buttons = buttons
            .into_iter()
            .map(|(id, it)| (id, self.text(it, &[]), false));
        page.buttons(&buttons.collect::<Vec<_>>());

        let (width, height) = (page.width + 2 * MARGIN, page.y + MARGIN);
        let frame = Control::Background {
            area: Position::default().sized(width.unsigned_abs(), height.unsigned_abs()),
            art: FRAME_ART,
        };
        page.controls.insert(0, frame);
        Layout {
            is_closable: false,
            is_disposable: false,
            ..Layout::new(ON_SCREEN, page.controls)
        }
    }

    fn draw_fields(
        &self,
        page: &mut Page,
        mobile: &Mobile,
        question: &Question<'_>,
        draft: &Draft,
        columns: usize,
    ) {
        let rules = self.catalog().character_rules();
        let inputs: Vec<_> = (1..).zip(&question.pool.inputs).collect();
        for line in inputs.chunks(columns) {
            for (column, &(id, name)) in (0..).zip(line) {
                let (input, bounds) = (&rules.inputs[name], question.method.bounds());
                let first = match &question.dealt {
                    Some(dealt) => dealt[usize::from(id) - 1].to_string(),
                    None => (input.default_value.as_ref()).map_or_else(
                        || range_of(input, bounds).min.to_string(),
                        ToString::to_string,
                    ),
                };
                let text = draft
                    .texts
                    .get(&id)
                    .map_or(first, |it| one_line(it, MAX_DIGITS.into()));
                let label = self.input_label(mobile, name, input);
                page.field(MARGIN + column * COLUMN, id, &label, text);
            }
            page.y += LINE;
        }
    }

    fn input_label(&self, mobile: &Mobile, name: &str, input: &Input) -> String {
        let is_picked = Score::PICKED.contains(&name);
        match (target(mobile, name), &input.label) {
            (_, Some(label)) if !is_picked => label.clone(),
            (Some(Target::Skill(skill)), _) => (self.catalog().skill(skill))
                .map_or_else(|| skill.to_string(), |it| it.name.clone()),
            _ if is_picked => self.text(Message::ScoresNoSkill, &[]),
            _ => name.to_owned(),
        }
    }

    fn rule_in_words(&self, question: &Question<'_>) -> String {
        let Bounds { min, max } = question.method.bounds();
        let mut words = match (question.method, &question.dealt) {
            (_, Some(dealt)) => {
                let dealt: Vec<_> = dealt.iter().map(i32::to_string).collect();
                return self.text(Message::RuleDealt, &[&dealt.join(", ")]);
            }
            (Method::Roll(roll), None) => {
                return self.text(Message::RuleRoll, &[&roll.count, &min, &max]);
            }
            (Method::PointBuy(buy), _) => {
                let costs = buy.costs.range(min..=max);
                let costs: Vec<_> = costs
                    .map(|(score, cost)| format!("{score}={cost}"))
                    .collect();
                self.text(Message::RulePointBuy, &[&buy.budget, &costs.join(", ")])
            }
            (Method::Budget(budget), _) => {
                self.text(Message::RuleBudget, &[&budget.total, &min, &max])
            }
            _ => self.text(Message::RuleManual, &[&min, &max]),
        };
        for name in &question.pool.inputs {
            let input = &self.catalog().character_rules().inputs[name];
            let own = range_of(input, Bounds::new(min, max));
            if own != Bounds::new(min, max) {
                let label = input.label.as_ref().unwrap_or(name);
                words = format!(
                    "{words} {}",
                    self.text(Message::RuleInput, &[label, &own.min, &own.max])
                );
            }
        }
        words
    }
}

fn range_of(input: &Input, Bounds { min, max }: Bounds) -> Bounds {
    Bounds::new(
        input.min.unwrap_or(min).max(min),
        input.max.unwrap_or(max).min(max),
    )
}

fn method_name(method: Method<'_>) -> Message {
    match method {
        Method::StandardArray(_) => Message::MethodArray,
        Method::PointBuy(_) => Message::MethodPointBuy,
        Method::Budget(_) => Message::MethodBudget,
        Method::Roll(_) => Message::MethodRoll,
        _ => Message::MethodManual,
    }
}
