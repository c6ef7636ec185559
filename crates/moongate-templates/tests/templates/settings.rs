use moongate_templates::values::{ServerMode, TileTable};
use moongate_templates::{Catalog, Options, Settings, Source, load, load_settings};

use crate::source;

#[test]
fn an_absent_file_gives_the_defaults() {
    let loaded = load_settings(&Source::default(), &Options::default());
    assert_eq!(
        (loaded.settings, loaded.diagnostics),
        (Some(Settings::default()), vec![])
    );
}

#[test]
fn overrides_win_over_the_file_and_leave_its_other_keys() {
    let source = source("--- config/moongate.toml\n[network]\nlogin_port = 1\nmax_connections = 7");
    let options = Options::default().with_overrides([
        ("PATH", "/bin"),
        ("MOONGATE_ROOT", "here"),
        ("MOONGATE__MODE", "login|game"),
        ("MOONGATE__NETWORK__LOGIN_PORT", " 2600"),
        ("MOONGATE__NETWORK__LISTEN_ADDRESS", "0.0.0.0"),
        ("MOONGATE__SHARD__SHARD_NAME", "1997"),
        ("MOONGATE__ACCOUNTS__AUTO_CREATE", "false"),
        ("MOONGATE__ULTIMA__ULTIMA_PATH", "C:\\Games\\\"UO\""),
    ]);
    let settings = load_settings(&source, &options).settings.unwrap();
    assert_eq!(
        (
            settings.network.login_port,
            settings.network.max_connections
        ),
        (2600, 7)
    );
    assert!(settings.network.listen_address.is_unspecified() && !settings.accounts.auto_create);
    assert_eq!(
        (settings.mode, settings.shard.shard_name.as_str()),
        (ServerMode::Standalone, "1997")
    );
    assert_eq!(
        settings.client_files().unwrap().to_str(),
        Some("C:\\Games\\\"UO\"")
    );
}

#[test]
fn a_bad_override_is_reported_under_its_name() {
    let overrides = [
        ("MOONGATE__ULTIMA__WORLD__VIEW_RANGE", "99"),
        ("MOONGATE__NETWRK__LOGIN_PORT", "1"),
        ("MOONGATE__CONTROL__PORT", "007"),
    ];
    let loaded = load_settings(
        &Source::default(),
        &Options::default().with_overrides(overrides),
    );
    let found: Vec<_> = loaded
        .diagnostics
        .iter()
        .map(|found| (found.location.as_ref().unwrap().file(), found.code))
        .collect();
    assert_eq!(
        found,
        [
            (overrides[1].0, "unknown-key"),
            (overrides[0].0, "out-of-range")
        ]
    );
    assert!(loaded.settings.is_none());
}

#[test]
fn a_partial_root_needs_no_data_files_and_its_catalog_can_be_shared() {
    fn shared(_: impl Send + Sync) {}
    let source = Source::memory([("templates/items/a.toml", "item = [{ id = 'a' }]")]);
    let loaded = load(&source, TileTable::default(), &Options::default().partial());
    assert_eq!(loaded.diagnostics, []);
    let catalog: Catalog = loaded.catalog.unwrap();
    assert_eq!(catalog.items().len(), 1);
    shared(catalog);
}

#[test]
fn a_guard_that_the_settings_name_must_exist() {
    let source = source("--- config/moongate.toml\n[ultima.crime]\nguard_template = 'watchman'");
    let loaded = load(&source, TileTable::default(), &Options::default());
    let about_it =
        |found: &&moongate_templates::Diagnostic| found.to_string().contains("`watchman`");
    let codes = Vec::from_iter(loaded.diagnostics.iter().filter(about_it).map(|it| it.code));
    assert_eq!(codes, ["unknown-id"]);
}
