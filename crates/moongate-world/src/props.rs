use std::collections::BTreeMap;

/// Named values that are saved with an item, a mobile or the shard.
pub type Props = BTreeMap<String, Prop>;

#[derive(Clone, Debug, PartialEq)]
pub enum Prop {
    Bool(bool),
    Integer(i64),
    Float(f64),
    Text(String),
}
