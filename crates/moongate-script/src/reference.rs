//! Writes the declarations as a page of the manual.

use crate::declarations::{Declarations, Field, Function, Members, Type};
use crate::hooks::CallKind;

impl Declarations {
    /// The reference of every hook, module, event, class and enum, in Markdown.
    pub fn reference(&self) -> String {
        let mut page =
            "# Lua reference\n\n[Scripting](../scripting.md) explains how scripts run.\n"
                .to_owned();
        for folder in &self.folders {
            page += &heading(&format!("Hooks in `{}/`", folder.name), folder.doc);
            let rows = folder.hooks.iter().map(|(hook, kind)| {
                let may_wait = if *kind == CallKind::Event {
                    "yes"
                } else {
                    "no"
                };
                let [signature, result, doc] = self.function_row("", hook, false);
                [signature, result, may_wait.to_owned(), doc]
            });
            page += &table(["Hook", "Result", "May wait", "Description"], rows);
        }
        for (name, members) in &self.modules {
            page += &match *name {
                "" => self.members_section("Global functions", "", members),
                _ => self.members_section(&format!("`{name}`"), &format!("{name}."), members),
            };
        }
        if !self.events.is_empty() {
            page += &heading("Events", "Names for `events.on`.");
            page += &table(
                ["Event", "Handler's argument", "Description"],
                self.events.iter().map(|event| self.field_row(event)),
            );
        }
        for (name, members) in &self.objects {
            page += &self.members_section(&format!("`{name}`"), ":", members);
        }
        for class in self.classes().values() {
            page += &heading(&format!("`{}`", class.name), class.doc);
            page += &table(
                ["Field", "Type", "Description"],
                class.fields.iter().map(|field| self.field_row(field)),
            );
        }
        for declared in &self.enums {
            let members: Vec<_> = declared
                .members
                .iter()
                .map(|(name, number)| format!("`{name}` {number}"))
                .collect();
            page += &heading(&format!("`{}`", declared.name), declared.doc);
            page += &format!("\n{}\n", members.join(", "));
        }
        page
    }

    fn members_section(&self, title: &str, prefix: &str, members: &Members) -> String {
        let constants = members
            .constants
            .iter()
            .map(|(field, _)| self.field_row(field));
        let functions = members
            .functions
            .iter()
            .map(|function| self.function_row(prefix, function, true));
        heading(title, members.doc)
            + &table(["Constant", "Type", "Description"], constants)
            + &table(["Function", "Result", "Description"], functions)
    }

    fn function_row(
        &self,
        prefix: &str,
        function: &Function,
        called_by_script: bool,
    ) -> [String; 3] {
        let result = match &function.result {
            Type::Nothing => String::new(),
            result => format!("`{}`", self.notation(result, !called_by_script)),
        };
        let signature = format!(
            "`{prefix}{}({})`",
            function.name,
            self.parameter_list(function, called_by_script)
        );
        [signature, result, function.doc.to_owned()]
    }

    fn field_row(&self, field: &Field) -> [String; 3] {
        [
            format!("`{}`", field.name),
            format!("`{}`", self.notation(&field.value, false)),
            field.doc.to_owned(),
        ]
    }
}

fn heading(title: &str, doc: &str) -> String {
    match doc.trim() {
        "" => format!("\n## {title}\n"),
        doc => format!("\n## {title}\n\n{doc}\n"),
    }
}

/// A table, or nothing if it has no rows.
fn table<const N: usize>(titles: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let cell = |text: String| text.trim().replace('|', "\\|").replace('\n', " ");
    let rows: String = rows
        .map(|row| format!("| {} |\n", row.map(cell).join(" | ")))
        .collect();
    if rows.is_empty() {
        return rows;
    }
    format!(
        "\n| {} |\n|{}\n{rows}",
        titles.join(" | "),
        " --- |".repeat(N)
    )
}
