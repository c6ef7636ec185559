use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use moongate_script::{
    Api, CallKind, Callback, Enum, Event, Hook, Host, KeptTable, Lenient, ObjectClass, Outcome,
    Queue, Registrations, Rest, Scalar, ScriptError, Settings, Sources, script_class,
};
use moongate_values::{Direction, Serial};

pub(crate) const STONE: Serial = Serial(0x4000_0001);
pub(crate) const ON_USE: Hook<(Serial, Serial), Option<Scalar>> =
    Hook::event("on_use", &["serial", "user"], "A double click.");
pub(crate) const CAN_DROP: Hook<Serial, Option<bool>> =
    Hook::question("can_drop", &["serial"], "Before a drop.");
pub(crate) const MOVED: Event<Spot> = Event::new("moved", "Someone moved.");

script_class! {
    /// A tile.
    #[derive(Clone, Debug)]
    pub(crate) struct Spot {
        /// Tiles east.
        pub(crate) x: u16,
        /// What lies there.
        pub(crate) r#type: Option<String>,
    }
}

#[derive(Default)]
pub(crate) struct Toy {
    pub(crate) said: Vec<String>,
    pub(crate) commands: Registrations<String>,
    pub(crate) kept: Option<KeptTable>,
    queue: Queue<Toy>,
}

#[derive(Default)]
struct Sentence(Vec<String>);

impl ObjectClass for Sentence {
    const NAME: &'static str = "Sentence";
}

pub(crate) fn api() -> Api<Toy> {
    let mut api = Api::<Toy>::new();
    api.folder("items", "Scripts of items.")
        .hook(&ON_USE)
        .hook(&CAN_DROP);
    api.folder("gumps", "Scripts of gumps.");
    api.event(&MOVED);
    api.enumeration("DirectionType", "A direction.", Direction::number);

    let mut toy = api.module("toy", "The game.");
    toy.constant("name", "Its name.", "Toy".to_owned());
    toy.action("say", &["text"], "Says it.", |toy, text: String| {
        toy.said.push(text);
        Ok(())
    });
    toy.action(
        "command",
        &["name", "run"],
        "Adds a command.",
        |toy, (name, run): (String, Callback)| {
            toy.commands.insert(name, run, ());
            Ok(())
        },
    );
    toy.action(
        "keep",
        &["args"],
        "Keeps a table.",
        |toy, args: KeptTable| {
            toy.kept = Some(args);
            Ok(())
        },
    );
    toy.action(
        "provoke",
        &["script"],
        "Uses an item.",
        |toy, script: String| {
            toy.queue.hook(&script, &ON_USE, (STONE, Serial(1)), STONE);
            Ok(())
        },
    );
    toy.query(
        "add",
        &["a", "b"],
        "Adds.",
        |_, (a, b): (u8, Option<f64>)| Ok(f64::from(a) + b.unwrap_or(1.0)),
    );
    toy.query(
        "count",
        &["..."],
        "Counts serials.",
        |_, Rest(all): Rest<Serial>| Ok(all),
    );
    toy.query(
        "face",
        &["direction"],
        "Echoes.",
        |_, direction: Enum<Direction>| Ok(direction),
    );
    toy.query("spot", &["spot"], "Echoes.", |_, spot: Spot| Ok(spot));
    toy.query(
        "prop",
        &["value"],
        "Echoes.",
        |_, Lenient(value): Lenient<Scalar>| Ok(value),
    );
    toy.query("bug", &[], "Panics.", |_, ()| -> Result<(), ScriptError> {
        panic!("broken invariant")
    });
    toy.with_host(
        "derive",
        &["name"],
        "Asks the stone.",
        |host, name: String| {
            Ok(host
                .call_named::<i64>(CallKind::ReadOnly, "stone", &name, (), STONE)
                .returned())
        },
    );
    toy.with_host("sentence", &[], "Starts one.", |host, ()| {
        host.new_object(Sentence::default())
    });

    let mut sentence = api.object::<Sentence>("Words in a row.");
    sentence.chained(
        "word",
        &["text"],
        "Adds a word.",
        |host, sentence, text: String| {
            host.weigh(sentence, text.len())?;
            sentence.value().borrow_mut().0.push(text);
            Ok(())
        },
    );
    sentence.method("text", &[], "The words.", |_, sentence, ()| {
        Ok(sentence.value().borrow().0.join(" "))
    });
    sentence.chained(
        "tie",
        &["fn"],
        "Holds a function.",
        |host, sentence, function: Callback| host.tie(sentence, &function).map(drop),
    );
    api
}

pub(crate) struct Shard(pub(crate) Host<Toy>);

impl Shard {
    pub(crate) fn empty(settings: Settings) -> Self {
        let toy = Toy::default();
        let queue = toy.queue.clone();
        Self(Host::new(api(), Rc::new(RefCell::new(toy)), queue, settings).unwrap())
    }

    pub(crate) fn with(settings: Settings, files: &[(&str, &str)]) -> Self {
        let shard = Self::empty(settings);
        let sources: Sources = [("init.lua", "")].iter().chain(files).copied().collect();
        shard.0.load(sources).unwrap();
        shard
    }

    pub(crate) fn new(files: &[(&str, &str)]) -> Self {
        Self::with(Settings::default(), files)
    }

    /// A stone whose `on_use` is `body`, which starts on line 2.
    pub(crate) fn stone(body: &str) -> Self {
        Self::new(&[("items/stone.lua", &stone(body))])
    }

    pub(crate) fn click(&self, script: &str) -> Outcome<Option<Scalar>> {
        self.0.call(script, &ON_USE, (STONE, Serial(1)), STONE)
    }

    pub(crate) fn at(&self, seconds: f64) -> Vec<String> {
        self.0.advance(Duration::from_secs_f64(seconds));
        self.said()
    }

    pub(crate) fn said(&self) -> Vec<String> {
        std::mem::take(&mut self.0.state().borrow_mut().said)
    }

    pub(crate) fn log(&self) -> Vec<String> {
        self.0.take_log().iter().map(ToString::to_string).collect()
    }
}

pub(crate) fn stone(body: &str) -> String {
    format!("stone = {{}} function stone.on_use(serial, user)\n{body}\nend")
}

/// What `body` returns, as text.
#[track_caller]
pub(crate) fn result(body: &str) -> String {
    let shard = Shard::stone(&format!("return tostring((function() {body} end)())"));
    match shard.click("stone") {
        Outcome::Returned(Some(Scalar::Text(text))) => text,
        other => panic!("{body}: {other:?}, {:?}", shard.log()),
    }
}

/// The message of the one log line, which must name the body's first line and the stone.
#[track_caller]
pub(crate) fn failure(body: &str) -> String {
    let shard = Shard::stone(body);
    let (outcome, log) = (shard.click("stone"), shard.log());
    assert!(
        outcome == Outcome::Failed && log.len() == 1,
        "{body}: {outcome:?}, {log:?}"
    );
    shard
        .0
        .reload("items/stone.lua", &stone("return 1"))
        .unwrap();
    assert_eq!(
        shard.click("stone"),
        Outcome::Returned(Some(Scalar::Integer(1)))
    );
    let message = log[0]
        .strip_prefix("items/stone.lua:2: ")
        .and_then(|rest| rest.strip_suffix(" (for 0x40000001)"));
    message
        .unwrap_or_else(|| panic!("{body}: {log:?}"))
        .to_owned()
}
