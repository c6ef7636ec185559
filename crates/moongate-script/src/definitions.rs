//! Writes the declarations for the Lua language server.

use crate::declarations::{Declarations, Field, Function, Members, Type, pascal_case};

impl Declarations {
    /// The LuaLS `definitions.lua`.
    pub fn definitions(&self) -> String {
        let mut blocks = vec![
            "---@meta\n-- Written by Moongate for editors. Changes to this file are overwritten.\n\
             -- luacheck: ignore\n"
                .to_owned(),
        ];
        for declared in &self.enums {
            let (name, members) = (declared.name, &declared.members);
            let rows: String = members
                .iter()
                .map(|(member, number)| format!("    {member} = {number},\n"))
                .collect();
            let names: Vec<_> = members
                .iter()
                .map(|(member, _)| format!("\"{member}\""))
                .collect();
            blocks.push(format!(
                "{}---@enum {name}\n{name} = {{\n{rows}}}\n",
                comment(declared.doc)
            ));
            blocks.push(format!("---@alias {name}Name {}\n", names.join("|")));
        }
        for class in self.classes().values() {
            blocks.push(self.class_block(class.name, class.doc, class.fields.iter()));
        }
        for (name, members) in &self.objects {
            blocks.push(
                self.class_block(name, members.doc, [].iter()) + &format!("local {name} = {{}}\n"),
            );
            blocks.extend(
                members
                    .functions
                    .iter()
                    .map(|method| self.function_block(&format!("{name}:"), method)),
            );
        }
        for (name, members) in &self.modules {
            blocks.extend(self.module_blocks(name, members));
        }
        for folder in &self.folders {
            let mut block = self.class_block(
                &format!("{}Script", pascal_case(folder.name)),
                folder.doc,
                [].iter(),
            );
            for (hook, _) in &folder.hooks {
                let result = match &hook.result {
                    Type::Nothing => String::new(),
                    result => format!(": {}", self.notation(result, true)),
                };
                let parameters = self.parameter_list(hook, false);
                block += &format!(
                    "{}---@field {}? fun({parameters}){result}\n",
                    comment(hook.doc),
                    hook.name
                );
            }
            blocks.push(block);
        }
        blocks.join("\n")
    }

    fn module_blocks(&self, name: &str, members: &Members) -> Vec<String> {
        let mut blocks = Vec::new();
        let mut prefix = String::new();
        if !name.is_empty() {
            let constants = members.constants.iter().map(|(field, _)| field);
            blocks.push(
                self.class_block(&format!("moongate.{name}"), members.doc, constants)
                    + &format!("{name} = {{}}\n"),
            );
            prefix = format!("{name}.");
        }
        blocks.extend(
            members
                .functions
                .iter()
                .map(|function| self.function_block(&prefix, function)),
        );
        blocks
    }

    fn class_block<'a>(
        &self,
        name: &str,
        doc: &str,
        fields: impl Iterator<Item = &'a Field>,
    ) -> String {
        let mut block = format!("{}---@class {name}\n", comment(doc));
        for field in fields {
            let (label, notation) = self.labelled(field.name, &field.value, true);
            block += &format!("{}---@field {label} {notation}\n", comment(field.doc));
        }
        block
    }

    fn function_block(&self, prefix: &str, function: &Function) -> String {
        let mut block = comment(function.doc);
        let mut names = Vec::new();
        for (name, value) in &function.parameters {
            let (label, notation) = self.labelled(name, value, true);
            block += &format!("---@param {label} {notation}\n");
            names.push(label.trim_end_matches('?').to_owned());
        }
        if !matches!(function.result, Type::Nothing) {
            block += &format!("---@return {}\n", self.notation(&function.result, false));
        }
        if (prefix, function.name) == ("events.", "on") {
            for event in &self.events {
                let fields = self.notation(&event.value, false);
                block += &format!(
                    "---@overload fun(name: \"{}\", handler: fun(event: {fields})): string\n",
                    event.name
                );
            }
        }
        block
            + &format!(
                "function {prefix}{}({}) end\n",
                function.name,
                names.join(", ")
            )
    }
}

fn comment(doc: &str) -> String {
    doc.lines()
        .map(|line| format!("---{}\n", line.trim()))
        .collect()
}
