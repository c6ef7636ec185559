use crate::{Entry, Framework, Value, Values};

/// What the game supplies: the code behind the names of scripts, and content of its own.
///
/// A script's name means nothing to this crate. It may be a Lua file, or an arm of a `match`.
pub trait Environment {
    /// Runs a `constructor`, and gives the fields that a new element has besides its `inputs`.
    ///
    /// # Errors
    ///
    /// Why the script failed.
    fn construct(&self, script: &str, inputs: &Values) -> Result<Values, String> {
        let _ = inputs;
        Err(format!("there is no constructor `{script}`"))
    }

    /// Runs the `script` of a derived `field`, whose value so far is `current`. `fields` holds the
    /// inputs, the constructor's fields, the modifiers and the derived fields before this one.
    ///
    /// # Errors
    ///
    /// Why the script failed.
    fn derive(
        &self,
        script: &str,
        field: &str,
        current: &Value,
        fields: &Values,
    ) -> Result<Value, String> {
        let _ = (field, current, fields);
        Err(format!("there is no script `{script}`"))
    }

    /// The fields that the game itself gives a new element, before its constructor runs.
    fn own_fields(&self, framework: &Framework, inputs: &Values) -> Values {
        let _ = (framework, inputs);
        Values::new()
    }

    /// The content `id` of a `kind` that was named in [`Rulebook::with_kinds`](crate::Rulebook::with_kinds).
    fn entry(&self, kind: &str, id: &str) -> Option<Entry> {
        let _ = (kind, id);
        None
    }
}

/// The environment for frameworks that name no script.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoScripts;

impl Environment for NoScripts {}
