//! The small part of C# in which ModernUO writes data, taken from tree-sitter's tree.

use tree_sitter::{Node, Parser};

use crate::At;

/// Anything nested deeper is [`Expr::Other`].
const MAX_DEPTH: usize = 200;

pub(super) struct Parsed {
    pub(super) classes: Vec<Class>,
    pub(super) first_error: Option<usize>,
}

#[derive(Debug)]
pub(crate) struct Class {
    pub(crate) name: String,
    pub(crate) at: At,
    pub(crate) base: Option<String>,
    pub(crate) is_abstract: bool,
    /// The arguments of its `[Flippable]`.
    pub(super) flippable: Vec<Expr>,
    pub(crate) constructors: Vec<Constructor>,
    /// Those without parameters.
    pub(super) methods: Vec<(String, Statement)>,
    /// The fields and properties that are given a value.
    pub(crate) members: Vec<Member>,
    pub(crate) nested: Vec<Class>,
}

#[derive(Debug)]
pub(crate) struct Constructor {
    pub(crate) base_arguments: Vec<Expr>,
    pub(super) body: Statement,
}

#[derive(Debug)]
pub(crate) struct Member {
    pub(crate) name: String,
    pub(crate) type_name: String,
    pub(crate) is_static: bool,
    pub(crate) line: usize,
    pub(crate) value: Expr,
}

#[derive(Debug)]
pub(crate) enum Expr {
    Int(i64),
    Real(f64),
    Bool(bool),
    Text(String),
    /// With its dots: `SkillName.Magery`.
    Name(String),
    TypeOf(String),
    /// The class is empty in `new(…)`.
    New(String, Vec<Expr>),
    /// The function's name with its dots, the arguments and the line.
    Call(String, Vec<Expr>, usize),
    List(Vec<Expr>),
    Index(Box<[Expr; 2]>),
    Binary(String, Box<[Expr; 2]>),
    /// `a ? b : c`
    Conditional(Box<[Expr; 3]>),
    Assign(String, Box<Expr>),
    Other,
}

#[derive(Debug)]
pub(super) enum Statement {
    Expr(Expr),
    Block(Vec<Statement>),
    If(Expr, Box<[Statement; 2]>),
    /// The condition and the body, which ends with the step.
    Loop(Expr, Box<Statement>),
    Switch(Expr, Vec<Statement>),
    /// `return`, or a jump within a loop.
    Leave,
}

impl Class {
    pub(crate) fn has_method(&self, name: &str) -> bool {
        self.methods.iter().any(|(known, _)| known == name)
    }
}

pub(super) fn parse(file: &str, text: &str) -> Parsed {
    let mut parser = Parser::new();
    parser
        .set_language(&tree_sitter_c_sharp::LANGUAGE.into())
        .expect("the grammar suits this version of tree-sitter");
    let tree = parser.parse(text, None).expect("the parser has a language");
    let top = tree.root_node();
    let damaged = std::iter::successors(top.has_error().then_some(top), |node| {
        node.children(&mut node.walk()).find(Node::has_error)
    });
    Parsed {
        classes: Source { file, text }.classes(top, 0),
        first_error: damaged.last().map(line),
    }
}

struct Source<'a> {
    file: &'a str,
    text: &'a str,
}

impl Source<'_> {
    fn classes(&self, parent: Node<'_>, depth: usize) -> Vec<Class> {
        let mut classes = Vec::new();
        for node in children(parent).into_iter().filter(|_| depth < MAX_DEPTH) {
            match node.kind() {
                "class_declaration" => classes.push(self.class(node, depth)),
                "namespace_declaration"
                | "file_scoped_namespace_declaration"
                | "declaration_list"
                | "ERROR" => {
                    classes.extend(self.classes(node, depth + 1));
                }
                _ => {}
            }
        }
        classes
    }

    fn class(&self, node: Node<'_>, depth: usize) -> Class {
        let body = node.child_by_field_name("body");
        let base = child(node, "base_list").and_then(|list| children(list).into_iter().next());
        let mut class = Class {
            name: self.field(node, "name").to_owned(),
            at: At::new(
                self.file,
                line(node.child_by_field_name("name").unwrap_or(node)),
            ),
            base: base.map(|base| simple_name(self.text(base))),
            is_abstract: self.has_modifier(node, "abstract"),
            flippable: self.flippable(node),
            constructors: Vec::new(),
            methods: Vec::new(),
            members: Vec::new(),
            nested: body.map_or_else(Vec::new, |body| self.classes(body, depth + 1)),
        };
        for member in body.map(children).unwrap_or_default() {
            self.add_member(member, &mut class);
        }
        class
    }

    fn add_member(&self, node: Node<'_>, class: &mut Class) {
        let body = || self.statement(node.child_by_field_name("body"), 0);
        let member = |typed: Node<'_>, named: Node<'_>, value: Option<Node<'_>>| Member {
            name: self.field(named, "name").to_owned(),
            type_name: simple_name(self.field(typed, "type")),
            is_static: self.has_modifier(node, "static"),
            line: line(named),
            value: self.expr(value.filter(|_| !node.has_error()), 0),
        };
        match node.kind() {
            // The one that takes a serial only loads a saved object.
            "constructor_declaration" if !self.field(node, "parameters").contains("Serial ") => {
                let initializer = child(node, "constructor_initializer");
                class.constructors.push(Constructor {
                    base_arguments: initializer
                        .map_or_else(Vec::new, |call| self.arguments(call, 0)),
                    body: body(),
                });
            }
            "method_declaration" => {
                let parameters = node.child_by_field_name("parameters");
                if parameters.is_some_and(|list| children(list).is_empty()) {
                    class
                        .methods
                        .push((self.field(node, "name").to_owned(), body()));
                }
            }
            "property_declaration" => {
                let value = node.child_by_field_name("value");
                class
                    .members
                    .extend(value.map(|value| member(node, node, Some(value))));
            }
            "field_declaration" => {
                if let Some(declaration) = child(node, "variable_declaration") {
                    let variables = variables(declaration).into_iter();
                    class.members.extend(
                        variables.map(|(name, value)| member(declaration, name, Some(value))),
                    );
                }
            }
            _ => {}
        }
    }

    fn flippable(&self, class: Node<'_>) -> Vec<Expr> {
        let lists = children(class)
            .into_iter()
            .filter(|node| node.kind() == "attribute_list");
        let attributes = lists
            .flat_map(children)
            .filter(|node| self.field(*node, "name").starts_with("Flip"));
        let arguments = attributes
            .filter_map(|node| child(node, "attribute_argument_list"))
            .flat_map(children);
        arguments
            .map(|argument| self.expr(children(argument).pop(), 0))
            .collect()
    }

    fn statement(&self, node: Option<Node<'_>>, depth: usize) -> Statement {
        let Some(node) = node.filter(|_| depth < MAX_DEPTH) else {
            return Statement::Block(Vec::new());
        };
        let inner = |node: Node<'_>| self.statement(Some(node), depth + 1);
        let part = |name| self.statement(node.child_by_field_name(name), depth + 1);
        let value = |name| self.expr(node.child_by_field_name(name), depth + 1);
        let parts = |name| -> Vec<_> {
            let mut cursor = node.walk();
            node.children_by_field_name(name, &mut cursor)
                .filter(Node::is_named)
                .map(inner)
                .collect()
        };
        match node.kind() {
            "block" | "local_declaration_statement" | "switch_section" => {
                Statement::Block(children(node).into_iter().map(inner).collect())
            }
            "variable_declaration" => {
                let declare = |(name, value)| {
                    let value = Box::new(self.expr(Some(value), depth + 1));
                    Statement::Expr(Expr::Assign(self.field(name, "name").to_owned(), value))
                };
                Statement::Block(variables(node).into_iter().map(declare).collect())
            }
            "if_statement" => Statement::If(
                value("condition"),
                Box::new([part("consequence"), part("alternative")]),
            ),
            "for_statement" => {
                let round = Statement::Block(vec![part("body"), Statement::Block(parts("update"))]);
                let mut all = parts("initializer");
                all.push(Statement::Loop(value("condition"), Box::new(round)));
                Statement::Block(all)
            }
            "while_statement" | "foreach_statement" => {
                Statement::Loop(value("condition"), Box::new(part("body")))
            }
            "switch_statement" => {
                let sections = node
                    .child_by_field_name("body")
                    .map(children)
                    .unwrap_or_default();
                Statement::Switch(value("value"), sections.into_iter().map(inner).collect())
            }
            "return_statement" | "continue_statement" | "break_statement" => Statement::Leave,
            _ => Statement::Expr(self.expr(Some(node), depth + 1)),
        }
    }

    fn expr(&self, node: Option<Node<'_>>, depth: usize) -> Expr {
        let Some(node) = node.filter(|_| depth < MAX_DEPTH) else {
            return Expr::Other;
        };
        let inner = |node| self.expr(Some(node), depth + 1);
        let part = |name| self.expr(node.child_by_field_name(name), depth + 1);
        let last = || self.expr(children(node).pop(), depth + 1);
        let text = self.text(node);
        match node.kind() {
            "integer_literal" => integer(text).map_or(Expr::Other, Expr::Int),
            "real_literal" => {
                let digits = text.trim_end_matches(char::is_alphabetic).replace('_', "");
                digits.parse().map_or(Expr::Other, Expr::Real)
            }
            "boolean_literal" => Expr::Bool(text == "true"),
            "string_literal" => self.string(node).map_or(Expr::Other, Expr::Text),
            "verbatim_string_literal" => {
                let inside = text
                    .strip_prefix("@\"")
                    .and_then(|text| text.strip_suffix('"'));
                inside.map_or(Expr::Other, |inside| {
                    Expr::Text(inside.replace("\"\"", "\""))
                })
            }
            "identifier" | "member_access_expression" => Expr::Name(dotted(text)),
            "typeof_expression" => Expr::TypeOf(simple_name(self.field(node, "type"))),
            "object_creation_expression" | "implicit_object_creation_expression" => Expr::New(
                simple_name(self.field(node, "type")),
                self.arguments(node, depth),
            ),
            "invocation_expression" => Expr::Call(
                dotted(self.field(node, "function")),
                self.arguments(node, depth),
                line(node),
            ),
            "initializer_expression" | "collection_expression" => {
                Expr::List(children(node).into_iter().map(inner).collect())
            }
            "element_access_expression" => {
                Expr::Index(Box::new([part("expression"), part("subscript")]))
            }
            "binary_expression" => {
                binary(self.field(node, "operator"), part("left"), part("right"))
            }
            "conditional_expression" => Expr::Conditional(Box::new(
                ["condition", "consequence", "alternative"].map(part),
            )),
            "assignment_expression" => {
                let operator = self.field(node, "operator").trim_end_matches('=');
                assign(dotted(self.field(node, "left")), operator, part("right"))
            }
            "prefix_unary_expression" | "postfix_unary_expression" => unary(text, last()),
            "expression_statement"
            | "arrow_expression_clause"
            | "parenthesized_expression"
            | "cast_expression"
            | "argument"
            | "bracketed_argument_list"
            | "collection_element"
            | "expression_element"
            | "array_creation_expression"
            | "implicit_array_creation_expression" => last(),
            _ => Expr::Other,
        }
    }

    fn arguments(&self, call: Node<'_>, depth: usize) -> Vec<Expr> {
        let arguments = child(call, "argument_list")
            .map(children)
            .unwrap_or_default();
        arguments
            .into_iter()
            .map(|argument| self.expr(Some(argument), depth + 1))
            .collect()
    }

    fn string(&self, literal: Node<'_>) -> Option<String> {
        let mut units = Vec::new();
        for piece in children(literal) {
            let text = self.text(piece);
            match piece.kind() {
                "escape_sequence" => unescape(text, &mut units)?,
                _ => units.extend(text.encode_utf16()),
            }
        }
        String::from_utf16(&units).ok()
    }

    fn has_modifier(&self, node: Node<'_>, modifier: &str) -> bool {
        children(node)
            .iter()
            .any(|child| child.kind() == "modifier" && self.text(*child) == modifier)
    }

    fn field(&self, node: Node<'_>, name: &str) -> &str {
        node.child_by_field_name(name)
            .map_or("", |field| self.text(field))
    }

    fn text(&self, node: Node<'_>) -> &str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }
}

/// Its named children, less comments.
fn children(node: Node<'_>) -> Vec<Node<'_>> {
    let mut cursor = node.walk();
    let named = node.named_children(&mut cursor);
    named
        .filter(|child| child.is_error() || !child.is_extra())
        .collect()
}

fn child<'t>(node: Node<'t>, kind: &str) -> Option<Node<'t>> {
    children(node)
        .into_iter()
        .find(|child| child.kind() == kind)
}

/// Each variable of a declaration that is given a value, with that value.
fn variables(declaration: Node<'_>) -> Vec<(Node<'_>, Node<'_>)> {
    let all = children(declaration)
        .into_iter()
        .filter(|node| node.kind() == "variable_declarator");
    all.filter_map(|variable| Some((variable, *children(variable).get(1)?)))
        .collect()
}

fn line(node: Node<'_>) -> usize {
    node.start_position().row + 1
}

/// `Server.Items.List<T>` as `List`.
fn simple_name(name: &str) -> String {
    let name = name.split(['<', '(']).next().unwrap_or_default();
    name.rsplit('.')
        .next()
        .unwrap_or_default()
        .trim()
        .to_owned()
}

fn dotted(name: &str) -> String {
    name.trim_start_matches("this.")
        .split_whitespace()
        .collect()
}

fn integer(text: &str) -> Option<i64> {
    let text = text.to_ascii_lowercase().replace('_', "");
    crate::modernuo::reader::integer(text.trim_end_matches(['u', 'l']))
}

fn binary(operator: &str, left: Expr, right: Expr) -> Expr {
    match (operator, left, right) {
        ("+", Expr::Text(left), Expr::Text(right)) => Expr::Text(left + &right),
        (_, left, right) => Expr::Binary(operator.to_owned(), Box::new([left, right])),
    }
}

/// `name += value`, or plain `=` if `operator` is empty.
fn assign(name: String, operator: &str, value: Expr) -> Expr {
    let value = match operator {
        "" => value,
        _ => binary(operator, Expr::Name(name.clone()), value),
    };
    Expr::Assign(name, Box::new(value))
}

fn unary(text: &str, operand: Expr) -> Expr {
    let has = |operator| text.starts_with(operator) || text.ends_with(operator);
    match operand {
        Expr::Name(name) if has("++") => assign(name, "+", Expr::Int(1)),
        Expr::Name(name) if has("--") => assign(name, "-", Expr::Int(1)),
        Expr::Real(number) if text.starts_with('-') => Expr::Real(-number),
        _ if text.starts_with('-') => binary("-", Expr::Int(0), operand),
        _ if text.starts_with('!') => binary("==", Expr::Bool(false), operand),
        _ if text.starts_with('+') || text.ends_with('!') => operand,
        _ => Expr::Other,
    }
}

fn unescape(sequence: &str, units: &mut Vec<u16>) -> Option<()> {
    let (letter, digits) = sequence.get(1..)?.split_at_checked(1)?;
    let number = match letter {
        "u" | "x" | "U" => u32::from_str_radix(digits, 16).ok()?,
        "0" => 0,
        "a" => 0x07,
        "b" => 0x08,
        "t" => 0x09,
        "n" => 0x0A,
        "v" => 0x0B,
        "f" => 0x0C,
        "r" => 0x0D,
        "e" => 0x1B,
        _ => letter.chars().next()?.into(),
    };
    match u16::try_from(number) {
        Ok(unit) => units.push(unit),
        Err(_) => units.extend_from_slice(char::from_u32(number)?.encode_utf16(&mut [0; 2])),
    }
    Some(())
}
