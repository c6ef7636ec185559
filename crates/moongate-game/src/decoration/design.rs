//! From a block of a decoration file to the item that each of its locations gets.

use moongate_content::{Decoration, Value};
use moongate_values::{DoorFacing, Graphic, Hue, Light, MapId, Named, Point3, Serial};
use moongate_world::{Prop, Props, Spot};

use super::{Kind, Skip, doors};
use crate::appearance::LIGHT_PROP;

/// The `type` of a door or a light, for its script.
pub(super) const TYPE_PROP: &str = "decoration_type";
pub(super) const FACING_PROP: &str = "facing";
const CONTENT_PROP: &str = "content_type";
const MOONGATE: Graphic = Graphic(0x0F6C);
/// Settings that are text, whatever they look like.
const TEXTS: [&str; 3] = ["name", "substring", "word"];
/// Settings that are numbers, though a file may quote them.
const NUMBERS: [&str; 6] = [
    "amount",
    "hue",
    "keyword",
    "label_number",
    "range",
    "sound_id",
];

#[derive(Clone)]
pub(crate) struct Design {
    pub(crate) kind: Kind,
    pub(crate) graphic: Graphic,
    pub(super) hue: Hue,
    pub(super) name: Option<String>,
    pub(super) amount: u16,
    pub(super) props: Props,
}

impl Design {
    pub(crate) fn of(block: &Decoration) -> Result<Self, Skip> {
        let kind = Kind::of(&block.kind)?;
        let graphic = block.item_id.filter(|graphic| graphic.0 != 0);
        let mut design = Self::bare(kind, graphic.ok_or(Skip::NoGraphic)?);
        let flags = block.args.iter().filter_map(|arg| match arg {
            Value::Text(flag) => Some((snake_case(flag), Prop::Bool(true))),
            _ => None,
        });
        let settings = (block.props.iter()).map(|(key, value)| (key.clone(), prop(key, value)));
        design.props = flags.chain(settings).collect();
        design.hue = Hue(design.take_number("hue").unwrap_or(0));
        design.amount = design.take_number("amount").unwrap_or(1).max(1);
        design.name = design.take_text("name");
        design.complete(block.kind.trim())?;
        Ok(design)
    }

    pub(super) fn moongate(hue: Hue) -> Self {
        let mut design = Self::bare(Kind::PublicMoongate, MOONGATE);
        design.hue = hue;
        design.set_name_prop(LIGHT_PROP, Light::Circle300);
        design
    }

    pub(super) fn door(name: &str, graphic: Graphic, facing: DoorFacing) -> Self {
        let mut design = Self::bare(Kind::Door, graphic);
        design.set_text(TYPE_PROP, name);
        design.set_name_prop(FACING_PROP, facing);
        design
    }

    /// Where it leads, if it is a teleporter that stands on `map`.
    pub(crate) fn destination(&self, map: MapId) -> Option<Spot> {
        destination(&self.props, map)
    }

    fn bare(kind: Kind, graphic: Graphic) -> Self {
        Self {
            kind,
            graphic,
            hue: Hue::NONE,
            name: None,
            amount: 1,
            props: Props::new(),
        }
    }

    /// Adds the props that the kind's script counts on.
    fn complete(&mut self, name: &str) -> Result<(), Skip> {
        match self.kind {
            Kind::Door => {
                self.set_text(TYPE_PROP, name);
                self.set_name_prop(FACING_PROP, doors::facing_of(self.graphic));
            }
            Kind::Light(shape) => {
                self.set_text(TYPE_PROP, name);
                self.set_name_prop(LIGHT_PROP, shape);
                if self.props.get("unprotected") != Some(&Prop::Bool(true)) {
                    (self.props.entry("protected".to_owned())).or_insert(Prop::Bool(true));
                }
            }
            Kind::PublicMoongate => self.set_name_prop(LIGHT_PROP, Light::Circle300),
            Kind::Fillable | Kind::Bookcase => {
                let own = self.take_text(CONTENT_PROP).map(|it| snake_case(&it));
                let usual = (self.kind == Kind::Bookcase).then(|| "library".to_owned());
                if let Some(table) = own.or(usual) {
                    self.set_text(CONTENT_PROP, &table);
                }
            }
            Kind::Teleporter | Kind::KeywordTeleporter => {
                return self.set_destination().ok_or(Skip::NoDestination);
            }
            _ => {}
        }
        Ok(())
    }

    fn set_destination(&mut self) -> Option<()> {
        let text = self.take_text("point_dest")?;
        let point: Point3 = text.replace('[', "(").replace(']', ")").parse().ok()?;
        let mut numbers: Vec<(_, i64)> = vec![
            ("teleport.x", point.x.into()),
            ("teleport.y", point.y.into()),
            ("teleport.z", point.z.into()),
        ];
        if self.props.contains_key("map_dest") {
            let map = MapId::from_name(&self.take_text("map_dest")?).ok()?;
            numbers.push(("teleport.map", map.number().into()));
        }
        let props = numbers.into_iter();
        (self.props).extend(props.map(|(key, number)| (key.to_owned(), Prop::Integer(number))));
        Some(())
    }

    /// Spells the block's own choice as scripts expect it, or puts `usual` in its place.
    fn set_name_prop<T: Named>(&mut self, key: &str, usual: T) {
        let own = self.take_text(key).and_then(|it| T::from_name(&it).ok());
        self.set_text(key, own.unwrap_or(usual).name());
    }

    fn set_text(&mut self, key: &str, text: &str) {
        (self.props).insert(key.to_owned(), Prop::Text(text.to_owned()));
    }

    fn take_text(&mut self, key: &str) -> Option<String> {
        match self.props.remove(key)? {
            Prop::Text(text) => Some(text),
            _ => None,
        }
    }

    fn take_number(&mut self, key: &str) -> Option<u16> {
        let taken = number(&self.props, key);
        self.props.remove(key);
        taken
    }
}

/// Whether an item with these props is stepped on from every floor of its tile.
pub(crate) fn is_for_any_height(props: &Props) -> bool {
    props.get("any_height") == Some(&Prop::Bool(true))
}

/// Where a teleporter with these props leads from `map`.
pub(super) fn destination(props: &Props, map: MapId) -> Option<Spot> {
    let (x, y) = (number(props, "teleport.x")?, number(props, "teleport.y")?);
    let map = number(props, "teleport.map").map_or(Some(map), MapId::from_number)?;
    Some(Spot::new(
        map,
        Point3::new(x, y, number(props, "teleport.z")?),
    ))
}

pub(super) fn number<T: TryFrom<i64>>(props: &Props, key: &str) -> Option<T> {
    match props.get(key)? {
        Prop::Integer(number) => T::try_from(*number).ok(),
        _ => None,
    }
}

pub(super) fn text<'a>(props: &'a Props, key: &str) -> Option<&'a str> {
    match props.get(key)? {
        Prop::Text(text) => Some(text),
        _ => None,
    }
}

/// A list or a table becomes its TOML. A quoted flag becomes a flag, since to Lua `"false"` is true.
fn prop(key: &str, value: &Value) -> Prop {
    let unquoted = |text: &str| match NUMBERS.contains(&key) {
        true => (text.parse().ok()).map(|Serial(number)| Prop::Integer(number.into())),
        false => (text.trim().to_ascii_lowercase().parse().ok()).map(Prop::Bool),
    };
    let as_text = || Prop::Text(value.to_string());
    match value {
        _ if TEXTS.contains(&key) => as_text(),
        Value::Bool(flag) => Prop::Bool(*flag),
        Value::Integer(number) => Prop::Integer(*number),
        Value::Float(number) => Prop::Float(*number),
        Value::Text(text) => unquoted(text).unwrap_or_else(as_text),
        _ => as_text(),
    }
}

/// `ThiefGuild` as `thief_guild`.
fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    let mut is_in_word = false;
    for letter in name.trim().chars() {
        if letter.is_uppercase() && is_in_word {
            snake.push('_');
        }
        is_in_word = letter.is_lowercase();
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}
