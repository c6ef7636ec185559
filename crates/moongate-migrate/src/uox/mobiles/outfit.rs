//! `EQUIPITEM` and the colour tags after it: equipment, hair and beard.

use moongate_content::{Equipment, Mobile};
use moongate_values::{Gender, Graphic, HueSpec, Layer};

use super::Known;
use crate::uox::colours;
use crate::uox::dfn::Line;
use crate::uox::items::Draft;
use crate::uox::job::Job;
use crate::uox::lists::Picks;

const MAX_PIECES: usize = 64;
const MAX_STYLES: usize = 128;

#[derive(Default)]
pub(super) struct Outfit<'a> {
    pieces: Vec<Piece<'a>>,
    hair_hue: Option<HueSpec>,
}

struct Piece<'a> {
    line: &'a Line,
    /// `None` if the line names nothing.
    picks: Option<Picks>,
    hue: Option<HueSpec>,
    matches_hair: bool,
}

impl<'a> Outfit<'a> {
    pub(super) fn equip(&mut self, job: &Job<'_>, known: &Known<'_>, line: &'a Line) {
        if self.pieces.len() == MAX_PIECES {
            return job.guess(line, format_args!("kept the first {MAX_PIECES} pieces"));
        }
        let target = known.lists.item(job, line, &line.value);
        let picks = target.map(|target| known.lists.picks(target));
        self.pieces.push(Piece {
            line,
            picks: picks.filter(|picks| !picks.items.is_empty()),
            hue: None,
            matches_hair: false,
        });
    }

    /// Colours the last piece that the same block has equipped.
    pub(super) fn colour(&mut self, job: &Job<'_>, known: &Known<'_>, line: &Line) {
        let mut pieces = self.pieces.iter_mut();
        let Some(piece) = pieces.rfind(|piece| piece.line.block == line.block) else {
            let message = "this colours the block's last `EQUIPITEM`, and there is none; \
                           `SKIN` colours a body";
            return job.warn(line, message);
        };
        piece.matches_hair = line.use_up().tag.ends_with("matchhair");
        piece.hue = match line.tag.as_str() {
            "color" | "colour" => colours::hue(job, line),
            _ if piece.matches_hair => self.hair_hue.clone(),
            _ => known.colours.list(job, line),
        };
        if line.tag.starts_with("hair") {
            self.hair_hue.clone_from(&piece.hue);
        }
    }

    /// Dresses `mobile`. Returns the lines of the pieces that go into its backpack instead.
    pub(super) fn dress(
        self,
        job: &Job<'_>,
        known: &Known<'_>,
        mobile: &mut Mobile,
    ) -> Vec<&'a Line> {
        let items = known.lists.items;
        let (mut worn, mut packed, mut taken) = (Vec::new(), Vec::new(), 0);
        for piece in self.pieces {
            let Some(picks) = &piece.picks else { continue };
            let drafts = picks.items.iter().flat_map(|item| items.candidates(*item));
            let drafts = Vec::from_iter(drafts.map(|(_, draft)| draft));
            let are_all = |layer| drafts.iter().all(|draft| draft.item.layer == Some(layer));
            let layers = drafts.iter().fold(0, |all, draft| all | layers(draft));
            if are_all(Layer::Hair) {
                (mobile.hair, mobile.hair_hue) = (Some(styles(&drafts, picks)), piece.hue);
            } else if are_all(Layer::FacialHair) {
                mobile.beard = Some(styles(&drafts, picks));
                mobile.beard_hue = piece.hue.filter(|_| !piece.matches_hair);
            } else if layers & taken != 0 {
                let message = "an earlier piece can need its layer, so it goes into the backpack";
                job.guess(piece.line, message);
                packed.push(piece.line);
            } else {
                taken |= layers;
                let mut entry = Equipment::default();
                (entry.items, entry.hue, entry.chance) =
                    (picks.ids(items), piece.hue, picks.chance);
                worn.push(entry);
            }
        }
        mobile.equipment = (!worn.is_empty()).then_some(worn);
        // Left unset, these would be the race's styles.
        if let Some(gender) = &mobile.gender {
            mobile.hair.get_or_insert(vec![Graphic(0)]);
            if gender.members() == [Gender::Male] {
                mobile.beard.get_or_insert(vec![Graphic(0)]);
            }
        }
        packed
    }
}

/// A bit for each layer that the item needs.
fn layers(draft: &Draft<'_>) -> u32 {
    let bit = |layer: Layer| 1 << layer.number();
    match draft.item.layer {
        None | Some(Layer::None) => 0,
        Some(layer) if draft.item.two_handed_weapon.is_some() => bit(layer) | bit(Layer::OneHanded),
        Some(layer) => bit(layer),
    }
}

/// The graphics of `drafts`, with as many 0 for "none" as the chance asks for.
fn styles(drafts: &[&Draft<'_>], picks: &Picks) -> Vec<Graphic> {
    let styles = drafts
        .iter()
        .take(MAX_STYLES)
        .map(|draft| draft.item.item_id);
    let chance = usize::from(picks.chance);
    let bare = (styles.len() * (100 - chance)).div_ceil(chance);
    let bare = std::iter::repeat_n(Graphic(0), bare.min(MAX_STYLES));
    styles.chain(bare).collect()
}
