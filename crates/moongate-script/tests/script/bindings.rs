use moongate_script::{Api, Enum, Host, Queue, Settings, Sources, check};
use moongate_values::Direction;

use crate::toy::{Shard, api, failure, result};

#[test]
fn values_cross_both_ways() {
    for (expression, expected) in [
        ("toy.name", "Toy"),
        ("toy.add(8 / 2)", "5"),
        ("toy.add(1, 0.5)", "1.5"),
        ("table.concat(toy.count(1, -7, 3), ' ')", "1 0 3"),
        ("toy.face('NorthEast') == DirectionType.NorthEast", "true"),
        ("toy.face(2)", "2"),
        ("toy.spot({ x = 3, type = 'grass' }).type", "grass"),
        ("toy.prop(4.0)", "4"),
        ("toy.prop({})", "nil"),
        ("toy.sentence():word('a'):word('b'):text()", "a b"),
        ("type(select(2, pcall(toy.add)))", "string"),
    ] {
        assert_eq!(result(&format!("return {expression}")), expected);
    }
}

#[test]
fn wrong_arguments_name_the_function_and_parameter() {
    for (call, expected) in [
        (
            "toy.add('1')",
            "toy.add: bad argument `a`: expected an integer, got the string \"1\"",
        ),
        (
            "toy.add(1.5)",
            "toy.add: bad argument `a`: expected an integer, got 1.5",
        ),
        (
            "toy.add(256)",
            "toy.add: bad argument `a`: expected an integer from 0 to 255, got 256",
        ),
        (
            "toy.add(1, 1 / 0)",
            "toy.add: bad argument `b`: expected a finite number, got inf",
        ),
        (
            "toy.say()",
            "toy.say: bad argument `text`: expected a string, got nil",
        ),
        (
            "toy.say(1)",
            "toy.say: bad argument `text`: expected a string, got 1",
        ),
        (
            "toy.face('north')",
            "toy.face: bad argument `direction`: unknown DirectionType `north`; did you mean `North`?",
        ),
        (
            "toy.face(9)",
            "toy.face: bad argument `direction`: expected a member of DirectionType, got 9",
        ),
        (
            "toy.spot({})",
            "toy.spot: bad argument `spot`: field `x`: expected an integer, got nil",
        ),
        (
            "toy.spot({ x = 1, tpye = '' })",
            "toy.spot: bad argument `spot`: unknown field `tpye`; did you mean `type`?",
        ),
        (
            "toy.sentence().word('a')",
            "Sentence:word: call it with a colon: expected a Sentence, got the string \"a\"",
        ),
        (
            "events.on('move', print)",
            "events.on: unknown event `move`; did you mean `moved`?",
        ),
        (
            "wait(0)",
            "wait: bad argument `seconds`: expected more than 0 and at most ten years, got 0",
        ),
    ] {
        assert_eq!(failure(call), expected);
    }
}

#[test]
fn modules_and_enums_are_read_only() {
    assert_eq!(failure("toy.say = nil"), "`toy` is read-only");
    assert_eq!(
        failure("DirectionType.North = 3"),
        "`DirectionType` is read-only"
    );
    assert_eq!(
        failure("timer = 3"),
        "`timer` is built in and cannot be replaced"
    );
    assert!(failure("setmetatable(toy, nil)").contains("protected metatable"));
    assert_eq!(
        result("local n = 0 for _ in pairs(DirectionType) do n = n + 1 end return n"),
        "8"
    );
}

#[test]
fn a_kept_table_is_the_scripts_own() {
    let shard = Shard::stone(
        "stone.args = stone.args or { n = 1 } toy.keep(stone.args) toy.say(stone.args.name or '')",
    );
    shard.click("stone");
    let args = shard.0.state().borrow().kept.clone().unwrap();
    assert_eq!(shard.0.field::<u8>(&args, "n"), Ok(1));
    shard.0.set_field(&args, "name", "Ann".to_owned()).unwrap();
    shard.click("stone");
    assert_eq!(shard.said(), ["", "Ann"]);
}

#[test]
#[should_panic(expected = "broken invariant")]
fn a_script_cannot_swallow_a_panic() {
    Shard::stone("pcall(toy.bug)").click("stone");
}

#[test]
#[should_panic(expected = "must not be borrowed")]
fn calling_with_the_state_borrowed_is_caught_even_without_a_script() {
    let shard = Shard::new(&[]);
    let _held = shard.0.state().borrow();
    shard.click("stone");
}

#[test]
#[should_panic(expected = "declare the direction enum")]
fn an_undeclared_enum_is_caught_at_start_up() {
    let mut api = Api::<()>::new();
    api.module("m", "")
        .query("f", &["d"], "", |(), _: Enum<Direction>| Ok(()));
    Host::new(api, Default::default(), Queue::new(), Settings::default()).unwrap();
}

#[test]
fn the_definitions_and_the_reference_come_from_the_declarations() {
    let api = api();
    let definitions = api.declarations().definitions();
    assert_eq!(
        check(
            &Sources::from_iter([("definitions.lua", &definitions)]),
            api.declarations()
        ),
        []
    );
    for expected in [
        "---Adds.\n---@param a integer\n---@param b? number\n---@return number\nfunction toy.add(a, b) end",
        "---@param ... integer\n---@return integer[]\nfunction toy.count(...) end",
        "---@param direction DirectionType|DirectionTypeName\n---@return DirectionType\n",
        "---@enum DirectionType\nDirectionType = {\n    North = 0,\n",
        "---@class Spot\n---Tiles east.\n---@field x integer\n---What lies there.\n---@field type? string\n",
        "---@return Sentence\nfunction Sentence:word(text) end",
        "---@overload fun(name: \"moved\", handler: fun(event: Spot)): string\n",
        "---@field on_use? fun(serial: integer, user: integer): boolean|number|string|nil\n",
        "---@field can_drop? fun(serial: integer): boolean?\n",
    ] {
        assert!(definitions.contains(expected), "{expected}\n{definitions}");
    }
    let reference = api.declarations().reference();
    for expected in [
        "| `can_drop(serial: integer)` | `boolean?` | no | Before a drop. |",
        "| `toy.face(direction: DirectionType\\|DirectionTypeName)` | `DirectionType` | Echoes. |",
        "| `moved` | `Spot` | Someone moved. |",
    ] {
        assert!(reference.contains(expected), "{expected}\n{reference}");
    }
}
