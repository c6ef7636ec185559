//! What changes a store with no server running goes into the audit log too.

use std::path::Path;

use moongate_shard::{Actor, Via, append_to_audit_log};

use crate::output::note;

pub(crate) fn record(root: &Path, command: String) {
    let action = Actor::owner(Via::Mgctl).did("command", Some(command));
    if let Err(error) = append_to_audit_log(root, &action) {
        note(format_args!("warning: cannot write the audit log: {error}"));
    }
}
