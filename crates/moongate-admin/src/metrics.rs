//! The shard's pulse as OpenMetrics. Outside programs rely on these names.

use std::fmt;
use std::time::SystemTime;

use moongate_shard::{Histogram, ScriptMetrics, ShardHandle};
use prometheus_client::collector::Collector;
use prometheus_client::encoding::{DescriptorEncoder, NoLabelSet, text};
use prometheus_client::metrics::MetricType;
use prometheus_client::registry::Registry;

pub(crate) const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

struct Scrape(ShardHandle);

pub(crate) fn encode(shard: &ShardHandle) -> String {
    let mut registry = Registry::with_prefix("moongate");
    registry.register_collector(Box::new(Scrape(shard.clone())));
    let mut page = String::new();
    text::encode(&mut page, &registry).expect("writing to a string does not fail");
    page
}

impl Collector for Scrape {
    fn encode(&self, mut encoder: DescriptorEncoder<'_>) -> fmt::Result {
        let (pulse, backups) = (self.0.pulse(), self.0.backups());
        let figures = &pulse.overview;
        let flag = |is_set: bool| f64::from(u8::from(is_set));
        #[rustfmt::skip]
        let gauges = [
            ("ready", "1 while /ready says so.", flag(self.0.trouble().is_none())),
            ("start_time_seconds", "When the game started.", unix_time(pulse.started)),
            ("game_silence_seconds", "Since the game last reported.", pulse.taken.elapsed().as_secs_f64()),
            ("players", "Characters in the world.", figures.players as f64),
            ("connections", "Open connections of clients.", figures.connections as f64),
            ("items", "Items in the world.", figures.items as f64),
            ("mobiles", "NPCs and characters, online or not.", figures.mobiles as f64),
            ("commit_lag_seconds", "How long the oldest commit has waited for the disk.", pulse.commit_lag().as_secs_f64()),
            ("disk_failing", "1 while commits fail or hang.", flag(pulse.disk_failure.is_some())),
            ("backup_time_seconds", "When the newest scheduled backup was made; 0 without one.", backups.newest.map_or(0.0, unix_time)),
            ("backup_failing", "1 if the last scheduled backup failed.", flag(backups.failure.is_some())),
            ("lua_memory_bytes", "What the scripts hold, garbage included.", figures.lua_bytes as f64),
        ];
        for (name, help, value) in gauges {
            (encoder.encode_descriptor(name, help, None, MetricType::Gauge)?)
                .encode_gauge(&value)?;
        }
        let help = "The work of one turn of the game's loop.";
        histogram(&mut encoder, "turn_seconds", help, &pulse.turns)?;
        let help = "From handing over a commit until it is on disk.";
        histogram(&mut encoder, "commit_seconds", help, &pulse.commits)?;

        let mut by_script = |name, help, value: fn(&ScriptMetrics) -> f64| {
            let mut family = encoder.encode_descriptor(name, help, None, MetricType::Counter)?;
            figures.scripts.iter().try_for_each(|(path, costs)| {
                (family.encode_family(&[("script", path.as_str())])?)
                    .encode_counter::<NoLabelSet, _, f64>(&value(costs), None)
            })
        };
        by_script("script_seconds", "Time in a script.", |it| {
            it.time.as_secs_f64()
        })?;
        by_script("script_calls", "Its calls.", |it| it.calls as f64)?;
        by_script("script_failures", "Its failures.", |it| it.failures as f64)
    }
}

impl fmt::Debug for Scrape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Scrape")
    }
}

fn histogram(
    encoder: &mut DescriptorEncoder<'_>,
    name: &str,
    help: &str,
    times: &Histogram,
) -> fmt::Result {
    let buckets: Vec<_> = (times.buckets())
        .map(|(bound, count)| (bound.map_or(f64::INFINITY, |it| it.as_secs_f64()), count))
        .collect();
    let count = buckets.iter().map(|it| it.1).sum();
    (encoder.encode_descriptor(name, help, None, MetricType::Histogram)?)
        .encode_histogram::<NoLabelSet>(times.sum.as_secs_f64(), count, &buckets, None)
}

fn unix_time(time: SystemTime) -> f64 {
    let since = time.duration_since(SystemTime::UNIX_EPOCH);
    since.unwrap_or_default().as_secs_f64()
}
