use moongate_admin::Call;
use moongate_store::{BackupFile, StoreCommand, Tolerance, replace};
use moongate_values::Direction;

use crate::harness::{Root, add, admin_password, assert_says, wait};

#[test]
fn a_live_backup_has_everything_up_to_the_moment_and_plays_on_another_root() {
    let root = Root::starter();
    let server = root.serve();
    let mut ann = server.enter_as_admin("Ann");
    let bag = add(&mut ann, "bag");
    ann.walk(Direction::West, 2);
    wait(&mut ann, |ann| ann.steps_pending() == 0);
    let file = root.path.join("backup");
    let store = |command| server.call(Call::Store(command));
    let reply = store(StoreCommand::Backup { file: file.clone() });
    assert_says(&reply.unwrap(), &["Backed up", "1 account"]);
    assert_says(&store(StoreCommand::Verify).unwrap(), &["clean"]);
    let later = add(&mut ann, "crate");
    assert_says(
        &store(StoreCommand::Stats { json: true }).unwrap(),
        &["\"crate\""],
    );
    let relative = StoreCommand::Backup {
        file: "backup".into(),
    };
    assert_says(&store(relative).unwrap_err(), &["absolute"]);

    let other = Root::starter();
    replace(
        &other.path,
        BackupFile::open(&file).unwrap(),
        Tolerance::CleanOnly,
    )
    .unwrap();
    other.write("private/admin-password.txt", admin_password(&root.path));
    let again = other.serve().enter_as_admin("Ann");
    assert_eq!(again.me().at, ann.me().at);
    assert!(again.view().sees(bag) && !again.view().sees(later));
}
