//! The dice grammar. Operands are independent and every operator is monotonic in each, so a term's
//! lowest and highest results come exactly from those of its operands.

use super::{Dice, Operation, Operator, Term};
use crate::InvalidValue;

type Parsed = Result<Term, InvalidValue>;

pub(super) fn expression(text: &str) -> Parsed {
    // The limit on length also bounds the depth of recursion.
    if text.len() > Dice::MAX_LENGTH {
        let limit = Dice::MAX_LENGTH;
        return Err(InvalidValue::new(format!(
            "dice may be at most {limit} characters long"
        )));
    }
    let mut parser = Parser {
        rest: text,
        dice: 0,
    };
    let term = parser.sum()?;
    match parser.rest.trim_start().chars().next() {
        None => Ok(term),
        Some(_) => Err(parser.expected("an operator (d, k, *, /, + or -)")),
    }
}

struct Parser<'a> {
    rest: &'a str,
    /// The most dice that the terms read so far can throw.
    dice: i32,
}

impl Parser<'_> {
    fn sum(&mut self) -> Parsed {
        self.chain(
            [('+', Operator::Add), ('-', Operator::Subtract)],
            Self::product,
        )
    }

    fn product(&mut self) -> Parsed {
        self.chain(
            [('*', Operator::Multiply), ('/', Operator::Divide)],
            Self::kept,
        )
    }

    fn chain(&mut self, signs: [(char, Operator); 2], operand: fn(&mut Self) -> Parsed) -> Parsed {
        let mut left = operand(self)?;
        while let Some((_, operator)) = signs.into_iter().find(|(sign, _)| self.eat(*sign)) {
            left = arithmetic(left, operator, operand(self)?)?;
        }
        Ok(left)
    }

    fn kept(&mut self) -> Parsed {
        let mut left = self.throw()?;
        while self.eat('k') {
            let Operation::Throw {
                count,
                sides,
                keep: None,
            } = left.operation
            else {
                return Err(InvalidValue::new("`k` must follow a throw, as in 5d8k2"));
            };
            let keep = self.throw()?;
            if keep.lowest < 0 {
                return Err(InvalidValue::new("the number of dice kept can be negative"));
            }
            left = Term {
                lowest: count.lowest.min(keep.lowest),
                highest: count.highest.min(keep.highest) * sides.highest,
                operation: Operation::Throw {
                    count,
                    sides,
                    keep: Some(keep.into()),
                },
            };
        }
        Ok(left)
    }

    fn throw(&mut self) -> Parsed {
        let mut count = self.operand()?;
        while self.eat('d') {
            let sides = self.operand()?;
            if count.lowest < 0 {
                return Err(InvalidValue::new("the number of dice can be negative"));
            }
            if sides.lowest < 1 {
                return Err(InvalidValue::new("a die needs at least one side"));
            }
            self.dice = self.dice.saturating_add(count.highest);
            if self.dice > Dice::MAX_DICE {
                let limit = Dice::MAX_DICE;
                return Err(InvalidValue::new(format!(
                    "a roll may throw at most {limit} dice"
                )));
            }
            count = Term {
                lowest: count.lowest,
                highest: count
                    .highest
                    .checked_mul(sides.highest)
                    .ok_or_else(too_large)?,
                operation: Operation::Throw {
                    count: count.into(),
                    sides: sides.into(),
                    keep: None,
                },
            };
        }
        Ok(count)
    }

    fn operand(&mut self) -> Parsed {
        if self.eat('(') {
            let term = self.sum()?;
            return if self.eat(')') {
                Ok(term)
            } else {
                Err(self.expected("`)`"))
            };
        }
        let negative = self.eat('-');
        self.rest = self.rest.trim_start();
        let length = self.rest.bytes().take_while(u8::is_ascii_digit).count();
        if length == 0 {
            return Err(self.expected("a number"));
        }
        let (digits, rest) = self.rest.split_at(length);
        self.rest = rest;
        let size: i64 = digits.parse().map_err(|_| too_large())?;
        let number = i32::try_from(if negative { -size } else { size }).map_err(|_| too_large())?;
        Ok(Term {
            lowest: number,
            highest: number,
            operation: Operation::Number,
        })
    }

    fn eat(&mut self, sign: char) -> bool {
        let rest = self.rest.trim_start().strip_prefix(sign);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn expected(&self, what: &str) -> InvalidValue {
        InvalidValue::new(match self.rest.trim_start().chars().next() {
            Some(found) => format!("expected {what}, found `{}`", found.escape_debug()),
            None => format!("expected {what} at the end"),
        })
    }
}

fn arithmetic(left: Term, operator: Operator, right: Term) -> Parsed {
    if operator == Operator::Divide && (right.lowest..=right.highest).contains(&0) {
        return Err(InvalidValue::new(
            "a divisor must stay above zero, or below it",
        ));
    }
    let (mut lowest, mut highest) = (i32::MAX, i32::MIN);
    for a in [left.lowest, left.highest] {
        for b in [right.lowest, right.highest] {
            let result = operator.apply(a, b).ok_or_else(too_large)?;
            (lowest, highest) = (lowest.min(result), highest.max(result));
        }
    }
    let operation = Operation::Arithmetic(left.into(), operator, right.into());
    Ok(Term {
        lowest,
        highest,
        operation,
    })
}

fn too_large() -> InvalidValue {
    InvalidValue::new("a result must stay between -2147483648 and 2147483647")
}
