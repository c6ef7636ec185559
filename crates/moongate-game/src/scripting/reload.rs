//! Runs scripts anew, and says how that went.

use moongate_script::{Failure, Host, Sources};
use moongate_templates::Scripts;

use crate::Reply;
use crate::state::State;

/// Runs the scripts that have changed, and those that require them. Says nothing if there are none.
pub(crate) fn reload_changed(host: &Host<State>, scripts: &Scripts) -> Reply {
    let update = host.update(&Sources::from_iter(scripts));
    let done = update.reloaded.iter().map(|path| reloaded(path));
    let lines: Vec<_> = done.chain(update.failures.iter().map(failed)).collect();
    match update.failures.is_empty() {
        true => Ok(lines.join("\n")),
        false => Err(lines.join("\n")),
    }
}

/// Runs one script, whose path may be given from the root, in any letter case and without `.lua`.
pub(crate) fn reload_one(host: &Host<State>, asked: &str, scripts: &Scripts) -> Reply {
    let key = |path: &str| {
        let path = path.replace('\\', "/").to_lowercase();
        let path = path.strip_prefix("scripts/").unwrap_or(&path);
        path.strip_suffix(".lua").unwrap_or(path).to_owned()
    };
    let exact = scripts.get_key_value(asked);
    let found = exact.or_else(|| scripts.iter().find(|(path, _)| key(path) == key(asked)));
    let (path, text) = found.ok_or_else(|| format!("There is no file {asked:?} in scripts/."))?;
    host.offer(&Sources::from_iter(scripts));
    host.reload(path, text)
        .map_err(|failure| failed(&failure))?;
    Ok(reloaded(path))
}

fn reloaded(path: &str) -> String {
    format!("Reloaded scripts/{path}.")
}

fn failed(failure: &Failure) -> String {
    format!("Not reloaded, so the old script stays: scripts/{failure}")
}
