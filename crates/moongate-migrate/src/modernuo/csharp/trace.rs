//! Follows a constructor or a method as far as constants allow, and lists the calls that it meets.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::Code;
use super::syntax::{Class, Expr, Statement};
use crate::At;

/// The statements and expressions that one trace looks at. It ends an endless loop.
const MAX_STEPS: usize = 100_000;
const MAX_DEPTH: usize = 256;
const MAX_ALTERNATIVES: usize = 64;
/// The first hue and the count of each of `Utility.Random…Hue()`.
const RANDOM_HUES: [(&str, i64, i64); 8] = [
    ("Dyed", 2, 1000),
    ("Pink", 1201, 54),
    ("Blue", 1301, 54),
    ("Green", 1401, 54),
    ("Orange", 1501, 54),
    ("Red", 1601, 54),
    ("Yellow", 1701, 54),
    ("Neutral", 1801, 108),
];

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Int(i64),
    Real(f64),
    Bool(bool),
    Text(Rc<str>),
    /// A member of an enum, or anything else that is declared elsewhere.
    Name(Rc<str>),
    Type(Rc<str>),
    New(Rc<str>, Rc<[Value]>),
    /// An array, or flags joined by `|`.
    List(Rc<[Value]>),
    /// A random whole number; both ends are included.
    Random(i64, i64),
    Either(Rc<[Value]>),
    Unknown,
}

/// Whether a call is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum When {
    Always,
    /// On one branch of the random choice with this number.
    ByChance(usize),
    /// That takes a running shard to tell.
    Depends,
}

#[derive(Debug)]
pub(crate) struct Call {
    /// Without whatever it is called on.
    pub(crate) name: String,
    pub(crate) arguments: Vec<Value>,
    pub(crate) at: At,
    pub(crate) when: When,
}

pub(crate) struct Trace<'a> {
    pub(crate) calls: Vec<Call>,
    code: &'a Code,
    /// A class and its bases.
    lineage: Vec<&'a Class>,
    /// The index there of the class whose code is being followed.
    level: usize,
    variables: BTreeMap<String, Value>,
    when: When,
    steps: usize,
    depth: usize,
}

impl Value {
    /// Each value that it may be.
    pub(crate) fn alternatives(&self) -> &[Self] {
        match self {
            Self::Either(values) => values,
            value => std::slice::from_ref(value),
        }
    }

    /// A whole number; of a random one, the lowest.
    pub(crate) const fn lowest(&self) -> Option<i64> {
        match *self {
            Self::Int(number) | Self::Random(number, _) => Some(number),
            _ => None,
        }
    }

    pub(crate) fn real(&self) -> Option<f64> {
        match *self {
            Self::Int(number) => i32::try_from(number).ok().map(f64::from),
            Self::Real(number) => Some(number),
            _ => None,
        }
    }

    /// `Magery` of `SkillName.Magery`.
    pub(crate) fn member(&self) -> Option<&str> {
        match self {
            Self::Name(name) => name.rsplit('.').next(),
            _ => None,
        }
    }

    fn either(first: &Self, second: &Self) -> Self {
        let all = [first.alternatives(), second.alternatives()].concat();
        match all.len() {
            _ if first == second => first.clone(),
            ..=MAX_ALTERNATIVES => Self::Either(all.into()),
            _ => Self::Unknown,
        }
    }

    /// As a part of another value. Values do not nest further, so they stay small.
    fn flat(self) -> Self {
        let is_nested = |value: &Self| matches!(value, Self::New(..) | Self::List(_));
        if self.alternatives().iter().any(is_nested) {
            Self::Unknown
        } else {
            self
        }
    }
}

impl<'a> Trace<'a> {
    pub(crate) fn new(code: &'a Code, lineage: Vec<&'a Class>) -> Self {
        Self {
            calls: Vec::new(),
            code,
            lineage,
            level: 0,
            variables: BTreeMap::new(),
            when: When::Always,
            steps: 0,
            depth: 0,
        }
    }

    /// Follows the constructors of each class, the bases' first.
    pub(crate) fn construct(&mut self) {
        for level in (0..self.lineage.len()).rev() {
            for constructor in &self.lineage[level].constructors {
                self.enter(level, &constructor.body);
            }
        }
    }

    /// Follows the method `name` of the class, or of the nearest base that has it.
    pub(crate) fn call(&mut self, name: &str) {
        self.call_from(0, name);
    }

    /// Whether it gave up before the end.
    pub(crate) const fn is_cut_short(&self) -> bool {
        self.steps >= MAX_STEPS
    }

    /// What was assigned to `name`.
    pub(crate) fn assigned(&self, name: &str) -> Option<&Value> {
        self.variables.get(name)
    }

    /// The value of a variable, of a member of the class, or of a static one: `Loot.GemTypes`.
    pub(crate) fn named(&mut self, name: &str) -> Value {
        if let Some(value) = self.variables.get(name) {
            return value.clone();
        }
        let (classes, member) = match name.rsplit_once('.') {
            Some((list, "Length" | "Count"))
                if !list.ends_with(".Length") && !list.ends_with(".Count") =>
            {
                return match self.named(list) {
                    Value::List(list) => list.len().try_into().map_or(Value::Unknown, Value::Int),
                    _ => Value::Unknown,
                };
            }
            Some((class, member)) => (Vec::from_iter(self.code.class(class)), member),
            None => (self.lineage.clone(), name),
        };
        let mut members = classes.into_iter().flat_map(|class| &class.members);
        match members.find(|known| known.name == member) {
            Some(member) => self.value(&member.value),
            None => Value::Name(name.into()),
        }
    }

    fn call_from(&mut self, first: usize, name: &str) {
        let mut classes = self.lineage.iter().copied().enumerate().skip(first);
        let found = classes.find_map(|(level, class)| {
            let (_, body) = class.methods.iter().find(|(known, _)| known == name)?;
            Some((level, body))
        });
        if let Some((level, body)) = found {
            self.enter(level, body);
        }
    }

    fn enter(&mut self, level: usize, body: &Statement) {
        let outer = (self.level, self.when);
        self.level = level;
        self.follow(body);
        (self.level, self.when) = outer;
    }

    fn step<T>(&mut self, given_up: T, step: impl FnOnce(&mut Self) -> T) -> T {
        if self.depth == MAX_DEPTH {
            self.steps = MAX_STEPS;
        }
        if self.is_cut_short() {
            return given_up;
        }
        self.steps += 1;
        self.depth += 1;
        let result = step(self);
        self.depth -= 1;
        result
    }

    /// Returns whether the next statement is reached.
    fn follow(&mut self, statement: &Statement) -> bool {
        self.step(false, |this| match statement {
            Statement::Expr(expr) => {
                this.value(expr);
                true
            }
            Statement::Block(all) => all.iter().all(|statement| this.follow(statement)),
            Statement::If(condition, branches) => match this.value(condition) {
                Value::Bool(holds) => this.follow(&branches[usize::from(!holds)]),
                unsure => {
                    if !this.follow_each(&unsure, &branches[..]) {
                        this.when = When::Depends;
                    }
                    true
                }
            },
            Statement::Switch(value, sections) => {
                let value = this.value(value);
                this.follow_each(&value, sections);
                true
            }
            Statement::Loop(condition, round) => this.follow_loop(condition, round),
            Statement::Leave => false,
        })
    }

    fn follow_loop(&mut self, condition: &Expr, round: &Statement) -> bool {
        loop {
            match self.value(condition) {
                Value::Bool(false) => return true,
                Value::Bool(true) if self.follow(round) => {}
                // The rounds that are left, if any, count as one that may not be made.
                _ => {
                    self.follow_each(&Value::Unknown, std::slice::from_ref(round));
                    return true;
                }
            }
        }
    }

    /// Follows all the branches that `choice` picks among. Returns whether each runs to its end.
    fn follow_each(&mut self, choice: &Value, branches: &[Statement]) -> bool {
        let (outer, before) = (self.when, self.variables.clone());
        let when = match choice {
            Value::Random(..) => When::ByChance(self.steps),
            _ => When::Depends,
        };
        let mut all_end = true;
        for branch in branches {
            self.when = outer.max(when);
            all_end &= self.follow(branch);
        }
        self.when = outer;
        self.steps += before.len();
        for (name, old) in before {
            self.variables
                .entry(name)
                .and_modify(|new| *new = Value::either(new, &old));
        }
        all_end
    }

    pub(crate) fn value(&mut self, expr: &Expr) -> Value {
        self.step(Value::Unknown, |this| match expr {
            Expr::Int(number) => Value::Int(*number),
            Expr::Real(number) => Value::Real(*number),
            Expr::Bool(flag) => Value::Bool(*flag),
            Expr::Text(text) => Value::Text(text.as_str().into()),
            Expr::Name(name) => this.named(name),
            Expr::TypeOf(class) => Value::Type(class.as_str().into()),
            Expr::New(class, arguments) => Value::New(class.as_str().into(), this.parts(arguments)),
            Expr::Call(name, arguments, line) => this.meet_call(name, arguments, *line),
            Expr::List(all) => Value::List(this.parts(all)),
            Expr::Index(pair) => match pair.each_ref().map(|expr| this.value(expr)) {
                [Value::List(list), Value::Int(index)] => {
                    let element = usize::try_from(index)
                        .ok()
                        .and_then(|index| list.get(index));
                    element.cloned().unwrap_or(Value::Unknown)
                }
                _ => Value::Unknown,
            },
            Expr::Binary(operator, pair) => {
                let [left, right] = pair.each_ref().map(|expr| this.value(expr));
                binary(operator, left, right).unwrap_or(Value::Unknown)
            }
            Expr::Conditional(parts) => match this.value(&parts[0]) {
                Value::Bool(holds) => this.value(&parts[if holds { 1 } else { 2 }]),
                _ => Value::either(&this.value(&parts[1]), &this.value(&parts[2])),
            },
            Expr::Assign(name, value) => {
                let value = this.value(value);
                this.variables.insert(name.clone(), value.clone());
                value
            }
            Expr::Other => Value::Unknown,
        })
    }

    fn parts(&mut self, all: &[Expr]) -> Rc<[Value]> {
        all.iter().map(|expr| self.value(expr).flat()).collect()
    }

    fn meet_call(&mut self, name: &str, arguments: &[Expr], line: usize) -> Value {
        let arguments: Vec<_> = arguments.iter().map(|expr| self.value(expr)).collect();
        let (on, name) = name.rsplit_once('.').unwrap_or(("", name));
        match on {
            "Utility" => return random(name, &arguments).unwrap_or(Value::Unknown),
            "base" => self.call_from(self.level + 1, name),
            _ => self.calls.push(Call {
                name: name.to_owned(),
                arguments,
                at: At::new(&self.lineage[self.level].at.file, line),
                when: self.when,
            }),
        }
        Value::Unknown
    }
}

fn random(function: &str, arguments: &[Value]) -> Option<Value> {
    let (first, count) = match (function.strip_prefix("Random")?, arguments) {
        ("Bool", []) => (0, 2),
        ("", [Value::Int(count)]) => (0, *count),
        ("", [Value::Int(first), Value::Int(count)]) => (*first, *count),
        ("MinMax", [Value::Int(first), Value::Int(last)]) => {
            return Some(Value::Random(*first, *last));
        }
        (name, _) => {
            let colour = name.strip_suffix("Hue")?;
            let (_, first, count) = RANDOM_HUES.iter().find(|(known, ..)| *known == colour)?;
            (*first, *count)
        }
    };
    Some(Value::Random(
        first,
        first.checked_add(count)?.checked_sub(1)?,
    ))
}

fn binary(operator: &str, left: Value, right: Value) -> Option<Value> {
    use Value::{Bool, Int, List, Name};
    Some(match (operator, left, right) {
        ("+", Int(a), Int(b)) => Int(a.checked_add(b)?),
        ("-", Int(a), Int(b)) => Int(a.checked_sub(b)?),
        ("*", Int(a), Int(b)) => Int(a.checked_mul(b)?),
        ("/", Int(a), Int(b)) => Int(a.checked_div(b)?),
        ("%", Int(a), Int(b)) => Int(a.checked_rem(b)?),
        ("<", Int(a), Int(b)) => Bool(a < b),
        ("<=", Int(a), Int(b)) => Bool(a <= b),
        (">", Int(a), Int(b)) => Bool(a > b),
        (">=", Int(a), Int(b)) => Bool(a >= b),
        ("==", Int(a), Int(b)) => Bool(a == b),
        ("!=", Int(a), Int(b)) => Bool(a != b),
        ("==", Bool(a), Bool(b)) => Bool(a == b),
        ("&&", Bool(a), Bool(b)) => Bool(a && b),
        ("||", Bool(a), Bool(b)) => Bool(a || b),
        ("|", first @ Name(_), flag @ Name(_)) => List([first, flag].into()),
        ("|", List(flags), flag @ Name(_)) if flags.len() < MAX_ALTERNATIVES => {
            List(flags.iter().cloned().chain([flag]).collect())
        }
        _ => return None,
    })
}
