//! Orders things that refer to their own kind, and refuses cycles, without recursion.

use crate::files::Place;
use crate::report::Report;

/// The longest chain of references. It also bounds the cost of a roll.
const MAX_DEPTH: usize = 64;
/// The steps of a cycle whose lines are shown.
const SHOWN_STEPS: usize = 8;

/// A reference to another thing of the same kind.
pub(crate) struct Link {
    pub(crate) to: usize,
    pub(crate) at: Place<'static>,
}

#[derive(Clone, Copy)]
enum Visit {
    Unseen,
    /// At this position of the path that is being followed.
    Open(usize),
    /// With this length of the longest chain below it.
    Done(usize),
}

/// Every index, each after those that it links to. What is in a cycle, lies too deep or links to
/// something broken is marked in `broken`.
pub(crate) fn order<'n>(
    links: &[Vec<Link>],
    broken: &mut [bool],
    name: impl Fn(usize) -> &'n str,
    report: &mut Report<'_>,
) -> Vec<usize> {
    let mut visits = vec![Visit::Unseen; links.len()];
    let mut order = Vec::with_capacity(links.len());
    // Each node on the path, with the number of its links that have been followed.
    let mut path: Vec<(usize, usize)> = Vec::new();
    for start in 0..links.len() {
        if let Visit::Unseen = visits[start] {
            visits[start] = Visit::Open(0);
            path.push((start, 0));
        }
        while let Some((node, followed)) = path.last_mut() {
            let node = *node;
            let Some(link) = links[node].get(*followed) else {
                path.pop();
                let depth = close(&links[node], &visits, broken, node, name(node), report);
                visits[node] = Visit::Done(depth);
                order.push(node);
                continue;
            };
            *followed += 1;
            match visits[link.to] {
                Visit::Unseen => {
                    visits[link.to] = Visit::Open(path.len());
                    path.push((link.to, 0));
                }
                Visit::Open(position) => {
                    cycle(&path[position..], links, &name, report);
                    broken[node] = true;
                }
                Visit::Done(_) => {}
            }
        }
    }
    order
}

fn close(
    links: &[Link],
    visits: &[Visit],
    broken: &mut [bool],
    node: usize,
    name: &str,
    report: &mut Report<'_>,
) -> usize {
    broken[node] |= links.iter().any(|link| broken[link.to]);
    let depth_through = |link: &Link| match visits[link.to] {
        Visit::Done(depth) => depth + 1,
        _ => 0,
    };
    let Some(deepest) = links.iter().max_by_key(|link| depth_through(link)) else {
        return 0;
    };
    if depth_through(deepest) > MAX_DEPTH && !broken[node] {
        let message = format!("`{name}` starts a chain of more than {MAX_DEPTH} references");
        report.error(deepest.at, "too-deep", message);
        broken[node] = true;
    }
    depth_through(deepest)
}

fn cycle<'n>(
    steps: &[(usize, usize)],
    links: &[Vec<Link>],
    name: impl Fn(usize) -> &'n str,
    report: &mut Report<'_>,
) {
    let mut names: Vec<_> = steps
        .iter()
        .take(MAX_DEPTH)
        .map(|(node, _)| name(*node))
        .collect();
    if steps.len() > MAX_DEPTH {
        names.push("…");
    }
    names.push(names[0]);
    let link = |&(node, followed): &(usize, usize)| &links[node][followed - 1];
    let message = format!("a cycle of references: {}", names.join(" → "));
    let mut added = report.error(link(&steps[0]).at, "cycle", message);
    for step in steps.iter().take(SHOWN_STEPS).skip(1) {
        added = added.related(
            link(step).at,
            format!("`{}` leads on to `{}`", name(step.0), name(link(step).to)),
        );
    }
}
