use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use moongate_admin::{Call, ControlClient};
use moongate_shard::{Advertise, Finding, Health, Options, check_up};
use moongate_store::{AccountStore, StoreCommand, StoreError, WorldStore};
use moongate_values::ServerMode;

use crate::content;
use crate::output::{counted, say};

const STORE: &str = "store";
const RESTORE: &str = "stop the server, and put a backup in its place with `mgctl restore FILE`";

/// Check the client files, the ports, the advertised address and the store, and say how to mend each
#[derive(clap::Args)]
#[command(after_help = "Give it the flags that the server gets.")]
pub(crate) struct Args {
    /// Where the server listens [default: the settings']
    #[arg(long, value_name = "ADDR:PORT")]
    listen: Option<SocketAddr>,
    /// The name or address by which outside players reach the shard
    #[arg(long, value_name = "HOST[:PORT]")]
    advertise: Option<Advertise>,
    /// The Ultima Online client's folder [default: the setting ultima.ultima_path]
    #[arg(long, value_name = "DIR")]
    client_files: Option<PathBuf>,
    /// The part of the shard that the server runs
    #[arg(long)]
    mode: Option<ServerMode>,
}

pub(crate) fn run(root: &Path, args: Args) -> anyhow::Result<ExitCode> {
    content::source(root)?;
    let server = ControlClient::find(root)?;
    let options = Options {
        root: root.to_owned(),
        listen: args.listen,
        advertise: args.advertise,
        client_files: args.client_files,
        mode: args.mode,
        watch: false,
        loading: content::options(),
    };
    let mut findings = check_up(&options, server.is_some());
    findings.push(server.map_or_else(|| stored(root), |server| served(&server)));
    for finding in &findings {
        show(finding)?;
    }
    let count = |health| findings.iter().filter(|it| it.health == health).count();
    let (problems, warnings) = (count(Health::Bad), count(Health::Doubtful));
    let totals = [counted(problems, "problem"), counted(warnings, "warning")];
    say(format_args!("\n{}", totals.join(", ")))?;
    Ok(ExitCode::from(u8::from(problems > 0)))
}

fn show(finding: &Finding) -> anyhow::Result<()> {
    const INDENT: &str = "\n         ";
    let verdict = match finding.health {
        Health::Good => "ok",
        Health::Doubtful => "warning",
        Health::Bad => "PROBLEM",
    };
    let (subject, text) = (finding.subject, finding.text.replace('\n', INDENT));
    let mend = finding
        .mend
        .as_ref()
        .map(|it| format!("{INDENT}mend: {it}"));
    let mend = mend.unwrap_or_default();
    say(format_args!("{verdict:9}{subject}: {text}{mend}"))
}

fn served(server: &ControlClient) -> Finding {
    match server.call(Call::Store(StoreCommand::Verify)) {
        Ok(Ok(verdict)) => Finding::good(STORE, verdict),
        Ok(Err(findings)) => Finding::bad(STORE, findings, RESTORE),
        Err(error) => Finding::bad(STORE, error.to_string(), "read its log, and restart it"),
    }
}

/// It creates no store.
fn stored(root: &Path) -> Finding {
    let folder = root.join("world");
    let folder = if folder.is_dir() { &folder } else { root };
    let rights = "run the server and this command as the user who owns the root";
    if let Err(error) = tempfile::tempfile_in(folder) {
        let text = format!("cannot write in {}: {error}", folder.display());
        return Finding::bad(STORE, text, rights);
    }
    if WorldStore::is_missing(root) {
        return Finding::good(STORE, "there is no world yet; the server makes one");
    }
    if !AccountStore::path(root).exists() {
        let text = "the world has lost its accounts, so nobody can play its characters";
        return Finding::bad(STORE, text, RESTORE);
    }
    let verify = || StoreCommand::Verify.run(&WorldStore::open(root)?, &AccountStore::open(root)?);
    match verify() {
        Ok(verdict) => Finding::good(STORE, verdict),
        Err(StoreError::Damaged { path, detail }) => {
            let text = format!("{} is damaged: {detail}", path.display());
            Finding::bad(STORE, text, RESTORE)
        }
        Err(error) => {
            let mend = match error {
                StoreError::InUse { .. } => "wait until that process has started or ended",
                StoreError::Newer { .. } => "upgrade Moongate",
                StoreError::Disk { .. } => rights,
                _ => RESTORE,
            };
            Finding::bad(STORE, error.to_string(), mend)
        }
    }
}
