use mlua::Lua;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::{Halt, Matcher, Search};

const PIECES: &[&str] = &[
    "a", "a", "b", "1", " ", ".", ".", "%a", "%d", "%S", "%s", "%w", "%p", "%z", "%.", "*", "+",
    "-", "?", "(", ")", "()", "(a*)", "(.)", "[", "]", "[ab]", "[^a]", "[a-c]", "[%d-]", "[]]",
    "[a-%%]", "^", "$", "%", "%1", "%2", "%0", "%b()", "%baa", "%f[%a]", "%f[^a]",
];
const LETTERS: &[&str] = &[
    "a", "a", "a", "b", "1", " ", "(", ")", "]", ".", "-", "\0", "\u{b}", "é",
];

/// What Lua's own matcher finds: the first match's span, and the numbers of all matches.
const ORACLE: &str = r#"
    local subject, pattern, start = ...
    local function count() local n = 0 for _ in subject:gmatch(pattern, start) do n = n + 1 end return n end
    local function answer(ok, a, b)
        if ok then return tostring(a) .. " " .. tostring(b) end
        return a:find("unfinished capture") and "unfinished" or "malformed"
    end
    return answer(pcall(string.find, subject, pattern, start)),
        answer(pcall(string.find, subject, pattern, start, true)),
        answer(pcall(count)),
        answer(pcall(function() return (select(2, subject:gsub(pattern, "", 3))) end))
"#;

fn ours(search: Search, subject: &str, pattern: &str, start: i64) -> String {
    let mut spans = Vec::new();
    let mut matcher = Matcher::new(subject.as_bytes(), pattern.as_bytes(), u64::MAX);
    let result = matcher.search(search, start, |from, to| spans.push((from, to)));
    match (result, search, spans.first()) {
        (Err(Halt::Malformed), ..) => "malformed".to_owned(),
        (_, Search::All | Search::Substitute { .. }, _) => format!("{} nil", spans.len()),
        (_, _, Some((from, to))) => format!("{} {to}", from + 1),
        (_, _, None) => "nil nil".to_owned(),
    }
}

#[test]
fn the_counter_walks_the_same_matches_as_lua() {
    let lua = Lua::new();
    let oracle = lua.load(ORACLE).into_function().unwrap();
    let text = |pieces, most| {
        prop::collection::vec(select(pieces), 0..most).prop_map(|parts| parts.concat())
    };
    let config = Config {
        cases: 20_000,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..Config::default()
    };
    let cases = (text(LETTERS, 12), text(PIECES, 6), -4..6_i64);
    let result = TestRunner::new(config).run(&cases, |(subject, pattern, start)| {
        let (find, plain, all, substitute): (String, String, String, String) = oracle
            .call((subject.as_str(), pattern.as_str(), start))
            .unwrap();
        for (expected, search, start) in [
            (find, Search::Find, start),
            (plain, Search::Plain, start),
            (all, Search::All, start),
            (
                substitute,
                Search::Substitute {
                    most: 3,
                    replacement: 0,
                },
                1,
            ),
        ] {
            // Lua notices an unclosed capture only after the search, when it builds the results.
            if expected != "unfinished" {
                prop_assert_eq!(
                    ours(search, &subject, &pattern, start),
                    expected,
                    "{:?}",
                    search
                );
            }
        }
        Ok(())
    });
    result.unwrap();
}
