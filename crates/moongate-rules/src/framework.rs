//! The rules of one kind of element, such as a character or a charm.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value as Json;

use crate::{
    Action, Effect, Environment, List, Modifier, Pool, Read, Refusal, Rolls, Value, Values, read,
};

/// The rules of one kind of element: its inputs, the limits on them, and what follows from them.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Framework {
    /// What lists and scenarios call it.
    pub id: String,
    /// Its name, for people.
    pub name: Option<String>,
    /// What its elements are, such as `character` or `item`, for people.
    #[serde(alias = "elementType")]
    pub element_type: Option<String>,
    /// The script that gives a new element its fields, from its inputs.
    pub constructor: Option<String>,
    /// What is filled in for a new element; up to 512. Each is a field too.
    #[serde(default)]
    pub inputs: BTreeMap<String, Input>,
    /// Up to 4 limits on groups of inputs.
    #[serde(default)]
    pub pools: BTreeMap<String, Pool>,
    /// Up to 256 numbers that the entries of its lists feed.
    #[serde(default)]
    pub modifiers: BTreeMap<String, Modifier>,
    /// Up to 32 lists of content that an element holds.
    #[serde(default)]
    pub lists: BTreeMap<String, List>,
    /// Up to 256 fields that are worked out from others, in this order.
    #[serde(default)]
    pub derived: Vec<Derived>,
    /// Up to 256 ways in which an element can be changed.
    #[serde(default)]
    pub actions: BTreeMap<String, Action>,
    /// For content: up to 16 pairs of inputs, each of which states one effect.
    #[serde(default)]
    pub effects: Vec<EffectInputs>,
    /// Up to 10,000 ready-made elements.
    #[serde(default)]
    pub content: Vec<Preset>,
    /// Layouts for other programs. They have no meaning here.
    #[serde(default)]
    pub frames: Vec<Json>,
}

/// Something to fill in.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Input {
    /// The name that players see.
    pub label: Option<String>,
    /// The texts that it may be; up to 256.
    pub options: Option<Vec<String>>,
    /// Makes it a whole number, of at least this.
    pub min: Option<i32>,
    /// Makes it a whole number, of at most this.
    pub max: Option<i32>,
    /// What it is when left out. Unset, it must be given.
    #[serde(alias = "defaultValue")]
    pub default_value: Option<Value>,
}

/// A field that is worked out. It starts as the field of that name, or as 0.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Derived {
    /// Its name.
    pub field: String,
    /// Up to 16 inputs, modifiers or earlier derived fields that are added to it.
    #[serde(default)]
    pub add: Vec<String>,
    /// The script that then gives its value.
    pub script: Option<String>,
}

/// The two inputs that state one effect of a piece of content.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct EffectInputs {
    /// The input that holds a modifier's label or id, or `None`.
    pub target: String,
    /// The input that holds the amount.
    pub amount: String,
}

/// A ready-made element.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Preset {
    /// What actions and scenarios call it.
    pub id: String,
    /// Its field `name`, unless an input gives that.
    pub name: Option<String>,
    /// Its inputs.
    #[serde(default)]
    pub parameters: Values,
}

/// What an effect's `target` is when there is no effect.
pub(crate) const NO_EFFECT: &str = "None";

impl Framework {
    /// Reads a framework from JSON, or from any other format that was parsed into the same tree.
    /// An unknown key is a warning. A [`Rulebook`](crate::Rulebook) checks what the keys say.
    pub fn read(tree: Json) -> Read<Self> {
        read::read(tree, false)
    }

    /// The JSON Schema (draft 7) of a framework's file.
    pub fn json_schema() -> Json {
        read::schema::<Self>()
    }

    /// `given`, with the default of each input that it leaves out.
    pub fn with_defaults(&self, given: &Values) -> Values {
        with_defaults(&self.inputs, given)
    }

    /// Checks every pool and every input, and gives the inputs with their defaults.
    ///
    /// # Errors
    ///
    /// The first pool that is not satisfied, or else the first input that is wrong.
    pub fn check(&self, given: &Values, rolls: &Rolls) -> Result<Values, Refusal> {
        let inputs = self.with_defaults(given);
        check_known(&self.inputs, given)?;
        for id in self.pools.keys() {
            self.check_pool(id, &inputs, rolls)?;
        }
        // A pool has checked its method's name, in either spelling.
        let is_method = |id| (self.pools.values()).any(|it| it.method_input.as_ref() == Some(id));
        for (id, input) in self.inputs.iter().filter(|(id, _)| !is_method(*id)) {
            input.check(id, inputs.get(id))?;
        }
        Ok(inputs)
    }

    /// Checks one pool and its scores alone. No default is filled in.
    ///
    /// # Errors
    ///
    /// The pool is unknown or not satisfied, or a score is outside its input's own range.
    pub fn check_pool(&self, id: &str, inputs: &Values, rolls: &Rolls) -> Result<(), Refusal> {
        let unknown = || Refusal::new("pool.unknown", id, format!("there is no pool `{id}`"));
        let pool = self.pools.get(id).ok_or_else(unknown)?;
        pool.check(id, inputs, rolls.get(id).map_or(&[], Vec::as_slice))?;
        let scores = pool.inputs.iter();
        let mut declared = scores.filter_map(|id| self.inputs.get_key_value(id));
        declared.try_for_each(|(id, input)| input.check(id, inputs.get(id)))
    }

    /// The modifier that an effect names by its id or its label, with its id.
    pub fn modifier(&self, name: &str) -> Option<(&String, &Modifier)> {
        let labelled = || self.modifiers.iter().find(|(_, it)| it.label == name);
        self.modifiers.get_key_value(name).or_else(labelled)
    }

    /// Adds the modifiers that `effects` give to `fields`, and then the derived fields.
    ///
    /// # Errors
    ///
    /// A script failed, or what is to be added is no number.
    pub fn evaluate<'a>(
        &self,
        mut fields: Values,
        effects: impl IntoIterator<Item = &'a Effect>,
        environment: &(impl Environment + ?Sized),
    ) -> Result<Values, Refusal> {
        let mut amounts: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for effect in effects {
            if let Some((id, _)) = self.modifier(&effect.modifier) {
                amounts.entry(id).or_default().push(effect.amount);
            }
        }
        for (id, modifier) in &self.modifiers {
            let amounts = amounts.remove(id).unwrap_or_default();
            fields.insert(id.clone(), modifier.stacked(amounts).into());
        }
        for derived in &self.derived {
            let value = derived.value(&fields, environment)?;
            fields.insert(derived.field.clone(), value);
        }
        Ok(fields)
    }

    /// The effects that the `inputs` of a piece of content state.
    pub(crate) fn effects_of(&self, inputs: &Values) -> Vec<Effect> {
        let effect = |pair: &EffectInputs| {
            let target = inputs.get(&pair.target)?.as_text()?;
            let amount = inputs.get(&pair.amount)?.as_integer()?.try_into().ok()?;
            (target != NO_EFFECT).then(|| Effect::new(target, amount))
        };
        self.effects.iter().filter_map(effect).collect()
    }
}

impl Derived {
    fn value(
        &self,
        fields: &Values,
        environment: &(impl Environment + ?Sized),
    ) -> Result<Value, Refusal> {
        let (field, zero) = (&self.field, Value::Integer(0));
        let mut value = fields.get(field).unwrap_or(&zero).clone();
        for other in &self.add {
            let sum = value.plus(fields.get(other).unwrap_or(&zero));
            let reason = || format!("`{other}` cannot be added to `{field}`");
            value = sum.ok_or_else(|| Refusal::new("field.type", field, reason()))?;
        }
        match &self.script {
            Some(script) => (environment.derive(script, field, &value, fields))
                .map_err(|failure| Refusal::new("script.failed", field, failure)),
            None => Ok(value),
        }
    }
}

impl Input {
    /// Checks the `value` that is given for the input called `id`.
    ///
    /// # Errors
    ///
    /// It is absent, none of the options, or outside the range.
    pub fn check(&self, id: &str, value: Option<&Value>) -> Result<(), Refusal> {
        let refuse = |code, fault: String| Err(Refusal::new(code, id, format!("`{id}` {fault}")));
        let Some(value) = value else {
            return refuse("input.missing", "is not given".into());
        };
        if let Some(options) = &self.options
            && !options.iter().any(|it| value.as_text() == Some(it))
        {
            let fault = format!("is not one of `{}`", options.join("`, `"));
            return refuse("input.options", fault);
        }
        match (value.as_integer(), self.min, self.max) {
            (_, None, None) => Ok(()),
            (None, ..) => refuse("input.type", "is not a whole number".into()),
            (Some(number), Some(min), _) if number < min.into() => {
                refuse("input.range", format!("is below {min}"))
            }
            (Some(number), _, Some(max)) if number > max.into() => {
                refuse("input.range", format!("is above {max}"))
            }
            _ => Ok(()),
        }
    }
}

pub(crate) fn with_defaults(declared: &BTreeMap<String, Input>, given: &Values) -> Values {
    let defaults = (declared.iter())
        .filter_map(|(id, input)| Some((id.clone(), input.default_value.clone()?)));
    defaults.chain(given.clone()).collect()
}

pub(crate) fn check_known(
    declared: &BTreeMap<String, Input>,
    given: &Values,
) -> Result<(), Refusal> {
    let Some(id) = given.keys().find(|id| !declared.contains_key(*id)) else {
        return Ok(());
    };
    let reason = format!("`{id}` is not an input");
    Err(Refusal::new("input.unknown", id, reason))
}
