//! `signs.cfg`: lines of `facet graphic x y z text`.

use std::collections::BTreeMap;

use moongate_content::{Decoration, DecorationFile};
use moongate_values::{Graphic, Point3};

use super::reader::{Input, Reader, integer, leading_point, word};
use crate::{At, Error};

const KIND: &str = "signs";
/// By facet. Trammel's own signs are those of the old Haven, which is set aside.
const FILES: [&str; 6] = [
    "britannia/signs.toml",
    "felucca/signs.toml",
    "trammel/_signs.toml",
    "ilshenar/signs.toml",
    "malas/signs.toml",
    "tokuno/signs.toml",
];
const MALAS: usize = 4;
const LUNA_HUE: u16 = 0x47E;
const UMBRA_HUE: u16 = 0x44E;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Sign<'a> {
    facet: usize,
    graphic: u16,
    hue: Option<u16>,
    label: Label<'a>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Label<'a> {
    Cliloc(i64),
    Text(&'a str),
}

pub(super) fn read(input: &Input, reader: &mut Reader<'_>) -> Result<(), Error> {
    let text = reader.text(input, &input.name)?;
    let mut signs = BTreeMap::<_, Vec<_>>::new();
    let lines = text.lines().map(str::trim).zip(1..);
    for (line, number) in lines.filter(|(line, _)| !line.is_empty()) {
        let at = At::new(&input.name, number);
        match parse(line) {
            Ok((sign, spot)) => {
                reader.report().converted(KIND, at, spot, FILES[sign.facet]);
                signs.entry(sign).or_default().push(spot);
            }
            Err(why) => reader.malformed(KIND, at, line, why),
        }
    }
    for (sign, spots) in signs {
        let mut file = DecorationFile::default();
        file.decoration.push(sign.at(spots));
        reader.add(FILES[sign.facet], &input.name, file);
    }
    Ok(())
}

fn parse(line: &str) -> Result<(Sign<'_>, Point3), String> {
    let (facet, rest) = word(line);
    let (graphic, rest) = word(rest);
    let facet = facet.parse().ok().filter(|facet| *facet < FILES.len());
    let facet = facet.ok_or("expected `facet graphic x y z text`, with a facet from 0 to 5")?;
    let graphic = integer(graphic)
        .and_then(|number| u16::try_from(number).ok())
        .ok_or_else(|| format!("`{graphic}` is not a graphic"))?;
    let (spot, text) = leading_point(rest)?;
    let label = match text.strip_prefix('#') {
        _ if text.is_empty() => return Err("the sign has no text".into()),
        Some(number) => Label::Cliloc(
            integer(number)
                .filter(|number| *number > 0)
                .ok_or_else(|| format!("`{text}` is not the number of a client's text"))?,
        ),
        None => Label::Text(text),
    };
    let hue = match (facet, spot.x, spot.y) {
        (MALAS, 965..=1012, 502..=537) => Some(LUNA_HUE),
        (MALAS, 1960..=2105, 1278..=1412) => Some(UMBRA_HUE),
        _ => None,
    };
    let sign = Sign {
        facet,
        graphic,
        hue,
        label,
    };
    Ok((sign, spot))
}

impl Sign<'_> {
    fn at(&self, spots: Vec<Point3>) -> Decoration {
        let (kind, key, value) = match self.label {
            Label::Cliloc(number) => ("LocalizedSign", "label_number", number.into()),
            Label::Text(text) => ("Sign", "name", text.into()),
        };
        let mut block = Decoration::default();
        block.kind = kind.into();
        block.item_id = Some(Graphic(self.graphic));
        block.props.insert(key.into(), value);
        if let Some(hue) = self.hue {
            block.props.insert("hue".into(), i64::from(hue).into());
        }
        block.locations = spots;
        block
    }
}
