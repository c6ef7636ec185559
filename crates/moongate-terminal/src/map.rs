//! The surroundings in characters, with north at the top.

use moongate_values::Point3;

use crate::session::Done;
use crate::things::CORPSE;
use crate::{Link, Session, Tone};

const RADIUS: i16 = 9;
/// As many as there are rows to write them beside.
const MAX_MARKED: usize = 16;

impl<L: Link> Session<L> {
    pub(crate) fn draw_map(&mut self) -> Done {
        self.learn_names()?;
        let here = self.me().at;
        let (mut marks, mut legend) = (
            vec![(here, '@')],
            vec![format!("@ you, at {} {}", here.x, here.y)],
        );
        let things = [self.mobiles(), self.on_ground()].concat();
        for (index, thing) in things.iter().enumerate() {
            let (Some(at), name) = (self.point_of(*thing), self.name(*thing)) else {
                continue;
            };
            let mark = match self.view().item(*thing) {
                Some(item) if item.graphic == CORPSE => '%',
                Some(_) => '*',
                None if self.is_innocent(*thing) => initial(&name).to_ascii_uppercase(),
                None => initial(&name).to_ascii_lowercase(),
            };
            marks.push((at, mark));
            if index < MAX_MARKED {
                legend.push(format!("{mark} {name}, {}", self.bearing(at)));
            }
        }
        if things.len() > MAX_MARKED {
            legend.push(format!("and {} more", things.len() - MAX_MARKED));
        }
        let mut legend = legend.into_iter();
        for south in -RADIUS..=RADIUS {
            let tile = |east| {
                let Some((x, y)) = here
                    .x
                    .checked_add_signed(east)
                    .zip(here.y.checked_add_signed(south))
                else {
                    return ' ';
                };
                let at = Point3::new(x, y, here.z);
                let ground = if self.obstacles.contains(self.view().map, at) {
                    '#'
                } else {
                    '.'
                };
                marks
                    .iter()
                    .find(|(it, _)| it.distance(at) == 0)
                    .map_or(ground, |(_, mark)| *mark)
            };
            let row: String = (-RADIUS..=RADIUS)
                .flat_map(|east| [tile(east), ' '])
                .collect();
            self.show(
                Tone::Drawing,
                format!("{row} {}", legend.next().unwrap_or_default()),
            );
        }
        Ok(())
    }
}

/// `r` for `a rat`.
fn initial(name: &str) -> char {
    let word = name
        .split(' ')
        .find(|word| !["a", "an", "the"].contains(word));
    word.and_then(|it| it.chars().find(char::is_ascii_alphabetic))
        .unwrap_or('x')
}
