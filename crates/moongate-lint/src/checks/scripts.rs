//! Scripts that templates name in vain.

use std::collections::HashSet;

use moongate_templates::Catalog;

use crate::findings::Findings;
use crate::rules::any_root::MISSING_SCRIPT;
use crate::subject::Subject;

pub(super) fn check(catalog: &Catalog, findings: &mut Findings<'_>) {
    let paths = catalog.scripts().keys();
    let known: HashSet<_> =
        (paths.filter_map(|path| path.rsplit_once('.')?.0.split_once('/'))).collect();
    let items = (catalog.items().iter()).map(|it| ("items", it.script(), Subject::item(it)));
    let mobiles =
        (catalog.mobiles().iter()).map(|it| ("mobiles", it.script(), Subject::mobile(it)));
    for (folder, script, subject) in items.chain(mobiles) {
        if let Some(script) = script.filter(|script| !known.contains(&(folder, *script))) {
            let fault = format!("names the script `{script}`, which does not exist");
            (findings.add(MISSING_SCRIPT, &subject, "script_id", fault)).mend(format!(
                "write `scripts/{folder}/{script}.lua`, or mend the name"
            ));
        }
    }
}
