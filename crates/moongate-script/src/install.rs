//! Puts the declared bindings into a Lua state and seals it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use mlua::{MultiValue, Table, Value};

use crate::api::{Bodies, Body};
use crate::declarations::Members;
use crate::host::Host;
use crate::value::ScriptError;
use crate::vm::RUNTIME_CHUNK;

pub(crate) fn install<S: 'static>(host: &Host<S>, mut bodies: Bodies<S>) -> mlua::Result<()> {
    let runtime = host.runtime();
    let (lua, declarations) = (&runtime.vm.lua, &runtime.declarations);
    let mut fill = |table: &Table, name: &'static str, separator: &str, members: &Members| {
        for (field, value) in &members.constants {
            table.raw_set(field.name, value.clone().into_lua(runtime)?)?;
        }
        for function in &members.functions {
            let body = bodies
                .remove(&(name, function.name))
                .expect("a function is declared with its body");
            let label = format!("{name}{separator}{}", function.name);
            table.raw_set(function.name, binding(host, label, function.cost, body)?)?;
        }
        mlua::Result::Ok(())
    };

    let modules = lua.create_table()?;
    for (name, members) in &declarations.modules {
        if name.is_empty() {
            fill(&modules, name, "", members)?;
        } else {
            let module = lua.create_table()?;
            fill(&module, name, ".", members)?;
            match members.yields {
                true => lua.globals().raw_set(*name, module)?,
                false => modules.raw_set(*name, module)?,
            }
        }
    }
    for (name, members) in &declarations.objects {
        let methods = lua.create_table()?;
        fill(&methods, name, ":", members)?;
        lua.set_named_registry_value(name, methods)?;
    }
    for declared in &declarations.enums {
        modules.raw_set(
            declared.name,
            lua.create_table_from(declared.members.iter().cloned())?,
        )?;
    }

    let sandbox = lua
        .load(include_str!("sandbox.lua"))
        .set_name(RUNTIME_CHUNK);
    sandbox.call((
        &runtime.primitives,
        modules,
        runtime.settings.seed.cast_signed(),
    ))
}

fn binding<S: 'static>(
    host: &Host<S>,
    label: String,
    cost: u64,
    body: Body<S>,
) -> mlua::Result<mlua::Function> {
    let vm = &host.runtime().vm;
    let host = host.downgrade();
    vm.raising(vm.lua.create_function(move |lua, values: MultiValue| {
        let host = host().expect("only a host runs its scripts");
        let runtime = host.runtime();
        let run = || runtime.charge(cost).and_then(|()| body(&host, values));
        let result = catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|panic| {
            runtime.carry_panic(panic);
            Err(ScriptError::new("internal error"))
        });
        host.report_cut_chain();
        result.or_else(|error| {
            let text = match runtime.vm.meter.current_place() {
                Some(place) => format!("{}:{}: {label}: {error}", place.file, place.line),
                None => format!("{label}: {error}"),
            };
            let message = lua.create_string(text)?;
            runtime.vm.meter.raise_result();
            Ok(Value::String(message))
        })
    })?)
}
