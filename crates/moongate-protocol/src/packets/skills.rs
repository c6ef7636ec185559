//! The skills window.

use moongate_values::{Lock, Skill};

use crate::Fault;
use crate::wire::{Layout, Reader, UntilZero, Wire, Writer, wire_struct};

wire_struct! {
    /// 0x3A: all of the player's skills.
    pub struct SkillList {
        pub skills: Vec<SkillEntry> as UntilZero<2, { SkillList::MAX_SKILLS }>,
    }

    /// An entry of the [`SkillList`].
    #[derive(Copy)]
    pub struct SkillEntry {
        pub skill: Skill as NumberedFrom<1>,
        pub level: SkillLevel,
    }

    /// 0x3A: one skill that changed.
    #[derive(Copy)]
    pub struct SkillUpdate {
        pub skill: Skill as NumberedFrom<0>,
        pub level: SkillLevel,
    }

    /// How good the player is at a skill, in tenths of a point.
    #[derive(Copy, Default)]
    pub struct SkillLevel {
        /// With bonuses.
        pub value: u16,
        pub base: u16,
        pub lock: Lock,
        pub cap: u16,
    }

    /// 0x3A: the player turns a skill's arrow.
    #[derive(Copy)]
    pub struct SetSkillLock {
        /// `None` for a skill that only the client's files know.
        pub skill: Option<Skill> as NumberedFrom<0>,
        pub lock: Lock,
    }
}

impl SkillList {
    pub const MAX_SKILLS: usize = 256;
}

struct NumberedFrom<const FIRST: u16>;

impl<const FIRST: u16> Layout<Option<Skill>> for NumberedFrom<FIRST> {
    fn put(skill: &Option<Skill>, w: &mut Writer) {
        skill
            .map_or(u16::MAX, |skill| u16::from(skill.number()) + FIRST)
            .put(w);
    }

    fn get(r: &mut Reader) -> Result<Option<Skill>, Fault> {
        let number = r.get::<u16>()?.wrapping_sub(FIRST);
        Ok(u8::try_from(number).ok().and_then(Skill::from_number))
    }
}

impl<const FIRST: u16> Layout<Skill> for NumberedFrom<FIRST> {
    fn put(skill: &Skill, w: &mut Writer) {
        Self::put(&Some(*skill), w);
    }

    fn get(r: &mut Reader) -> Result<Skill, Fault> {
        <Self as Layout<Option<Skill>>>::get(r)?.ok_or(Fault::Invalid("Skill"))
    }
}
