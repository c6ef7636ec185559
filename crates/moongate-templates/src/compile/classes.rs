//! `data/classes.toml`.

use moongate_content::{Class, ClassFile, Profession};

use super::declared::Declared;
use crate::DEFAULT_CLASS;
use crate::catalog::Templates;
use crate::files::Place;
use crate::report::Report;

const PATH: &str = "data/classes.toml";

pub(super) fn compile(professions: &[Profession], report: &mut Report<'_>) -> Templates<Class> {
    let entries = report.entries(PATH, "class", |file: ClassFile| file.class);
    let listed = || {
        let entries = entries.iter();
        entries.flat_map(|(at, class)| at.each("professions", &class.professions))
    };
    let lower = listed().map(|(at, name)| (at, name.to_lowercase()));
    report.unique("the profession", lower);
    let names = || professions.iter().map(|it| it.name.as_str());
    for (at, name) in listed().filter(|_| !professions.is_empty()) {
        if !names().any(|known| known.eq_ignore_ascii_case(name)) {
            // An owner who drops a profession need not know of classes.
            let help = report.suggestion(name, names());
            let message = format!("`{name}` is not in `data/professions.toml`");
            report.warning(at, "unknown-id", message).help(help);
        }
    }
    let declared = Declared::new("class", PATH, entries, |class| &class.id, report);
    let mut classes = declared.build(|_, class| class);
    if classes.get(DEFAULT_CLASS).is_none() {
        let mut class = Class::default();
        (class.id, class.name) = (DEFAULT_CLASS.into(), DEFAULT_CLASS.into());
        classes.registry.add_built_in(DEFAULT_CLASS, Place::top(0));
        classes.all.push(class.into());
    }
    classes
}
