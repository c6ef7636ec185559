//! The members of the enums that are too long for a cell of the key tables.

use moongate_values::{DoorFacing, Layer, Light, Music, Named, Skill};

pub(super) fn page() -> String {
    let introduction = "# Names\n\n\
        The longer lists of names that keys take. Letter case and underscores are ignored.\n";
    let lists = [
        list::<Layer>(),
        list::<Skill>(),
        list::<Music>(),
        list::<DoorFacing>(),
        list::<Light>(),
    ];
    introduction.to_owned() + &lists.concat()
}

fn list<T: Named>() -> String {
    let names: Vec<_> = T::ALL.iter().map(|member| member.name()).collect();
    format!("\n## {}\n\n`{}`\n", T::KIND, names.join("`, `"))
}
