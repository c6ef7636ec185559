//! Runs scripts anew, and says how that went.

use moongate_script::{Failure, Host, Sources, Update};
use moongate_templates::Scripts;

use crate::Reply;
use crate::derived::is_rule_script;
use crate::state::State;

/// Runs the scripts that have changed, and those that require them. Says nothing if there are none.
pub(crate) fn reload_changed(host: &Host<State>, scripts: &Scripts) -> Reply {
    let mut update = reload_rules(host, scripts);
    let own = host.update(&Sources::from_iter(scripts));
    update.reloaded.retain(|path| !own.reloaded.contains(path));
    update.reloaded.extend(own.reloaded);
    update.failures.extend(own.failures);
    reply(&update)
}

fn reload_rules(host: &Host<State>, scripts: &Scripts) -> Update {
    let mut state = host.state().borrow_mut();
    let update = state.rule_scripts.update(scripts);
    if !update.reloaded.is_empty() {
        state.derive_everyones_fields();
    }
    update
}

fn reply(update: &Update) -> Reply {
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
    if is_rule_script(path) {
        let answer = reply(&reload_rules(host, scripts))?;
        return Ok(if answer.is_empty() {
            format!("scripts/{path} has not changed.")
        } else {
            answer
        });
    }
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
