//! From the XML of one gump file to its elements.

use std::ops::Range;

use moongate_content::{Severity, closest};
use roxmltree::{Document, Error, Node};

use crate::gumps::{Attribute, AttributeKind, Element, MAX_ELEMENTS, Piece, Tag, Value, pieces};
use crate::report::{Added, Report};

const MAX_FILE_BYTES: usize = 256 << 10;

pub(super) struct Reader<'r, 'f> {
    pub(super) file: usize,
    pub(super) report: &'r mut Report<'f>,
}

/// What could be read of a file. Whatever is left out has been reported.
pub(super) struct ReadGump {
    pub(super) root: Option<Read>,
    pub(super) elements: Vec<Read>,
}

impl ReadGump {
    pub(super) fn id(&self) -> Option<&str> {
        self.root.as_ref()?.element.text("id")
    }
}

/// An element, and where its values are written.
pub(super) struct Read {
    pub(super) element: Element,
    spans: Vec<(&'static str, Range<usize>)>,
}

impl Read {
    pub(super) fn span(&self, attribute: &str) -> Range<usize> {
        let found = self.spans.iter().find(|(name, _)| *name == attribute);
        found.map(|(_, span)| span.clone()).unwrap_or_default()
    }
}

impl Reader<'_, '_> {
    pub(super) fn gump(&mut self) -> Option<ReadGump> {
        let file = &self.report.files[self.file];
        if file.is_damaged {
            return None;
        }
        if file.text.len() > MAX_FILE_BYTES {
            let message = format!("a gump's file has at most {} KiB", MAX_FILE_BYTES >> 10);
            self.error(0..0, "too-large", message);
            return None;
        }
        let document = Document::parse(&file.text);
        let document = (document.inspect_err(|error| self.syntax(&file.text, error))).ok()?;
        let root = document.root_element();
        if root.tag_name().name() != Tag::Gump.name() {
            let message = "a gump's file starts with `<gump>`".to_owned();
            self.error(name_span(root), "unknown-name", message);
            return None;
        }
        let nodes = root.descendants().skip(1);
        if let Some(node) = nodes.filter(Node::is_element).nth(MAX_ELEMENTS) {
            let message = format!("a gump has at most {MAX_ELEMENTS} elements");
            self.error(name_span(node), "too-large", message);
            return None;
        }
        let mut elements = Vec::new();
        self.children(root, Tag::Gump, &mut elements);
        Some(ReadGump {
            root: self.element(root, Tag::Gump),
            elements,
        })
    }

    pub(super) fn error(
        &mut self,
        span: Range<usize>,
        code: &'static str,
        message: String,
    ) -> Added<'_> {
        self.add(span, Severity::Error, code, message)
    }

    pub(super) fn add(
        &mut self,
        span: Range<usize>,
        severity: Severity,
        code: &'static str,
        message: String,
    ) -> Added<'_> {
        self.report.add_at(self.file, span, severity, code, message)
    }

    fn syntax(&mut self, text: &str, error: &Error) {
        let at = error.pos();
        let start = match error {
            Error::UnclosedRootNode | Error::UnexpectedEndOfStream => text.trim_end().len(),
            _ => {
                let lines = text.split_inclusive('\n').take(at.row as usize - 1);
                let line: usize = lines.map(str::len).sum();
                let before = text[line..].chars().take(at.col as usize - 1);
                line + before.map(char::len_utf8).sum::<usize>()
            }
        };
        let help = match error {
            Error::MalformedEntityReference(_) | Error::UnknownEntityReference(..) => {
                Some("write `&amp;` for `&`")
            }
            Error::UnexpectedDeclaration(_) => {
                Some("nothing may come before `<?xml`, not even a blank line")
            }
            Error::DtdDetected => Some("remove the `<!DOCTYPE>`"),
            _ => None,
        };
        let message = error.to_string().replacen(&format!(" at {at}"), "", 1);
        let span = start..text.ceil_char_boundary(start + 1);
        self.error(span, "syntax", message).help(help);
    }

    /// Adds what `parent` holds, with the pages last. [`Tag::holds`] bounds the depth.
    fn children(&mut self, parent: Node<'_, '_>, parent_tag: Tag, elements: &mut Vec<Read>) {
        let mut pages = Vec::new();
        for node in parent.children() {
            if node.is_element() {
                let Some(tag) = self.tag(node, parent_tag) else {
                    continue;
                };
                let list = if tag == Tag::Page {
                    &mut pages
                } else {
                    &mut *elements
                };
                list.extend(self.element(node, tag));
                self.children(node, tag, list);
            } else if node.is_text() && !parent_tag.has_content() {
                self.stray_text(node, parent_tag);
            }
        }
        elements.append(&mut pages);
    }

    fn stray_text(&mut self, node: Node<'_, '_>, parent: Tag) {
        let written = &node.document().input_text()[node.range()];
        if !written.trim().is_empty() {
            let end = node.range().end;
            let message = format!("`{}` shows no text", parent.name());
            self.add(
                end - written.trim_start().len()..end,
                Severity::Warning,
                "without-effect",
                message,
            )
            .mend("put it in a `<text>`");
        }
    }

    fn tag(&mut self, node: Node<'_, '_>, parent: Tag) -> Option<Tag> {
        let name = node.tag_name().name();
        let tag = Tag::ALL.iter().copied().find(|tag| tag.name() == name);
        let misplaced = || format!("`{name}` cannot stand in `{}`", parent.name());
        let (message, help) = match tag {
            Some(tag) if parent.holds(tag) => return Some(tag),
            _ if parent == Tag::Html => {
                // One mend serves all the tags of a text.
                if node.prev_sibling_element().is_some() {
                    return None;
                }
                let help = "put text with tags between `<![CDATA[` and `]]>`";
                (misplaced(), Some(help.to_owned()))
            }
            Some(Tag::Radio) => (misplaced(), Some("put it in a `<group>`".to_owned())),
            Some(_) => (misplaced(), None),
            None => {
                let known = Tag::ALL.iter().map(|tag| tag.name());
                (
                    format!("unknown element `{name}`"),
                    self.report.suggestion(name, known),
                )
            }
        };
        self.error(name_span(node), "unknown-name", message)
            .help(help);
        None
    }

    fn element(&mut self, node: Node<'_, '_>, tag: Tag) -> Option<Read> {
        let (mut values, mut spans, mut is_sound) = (Vec::new(), Vec::new(), true);
        // Those with a namespace, such as the place of the schema, are for editors.
        for given in node.attributes().filter(|it| it.namespace().is_none()) {
            let Some(attribute) = tag.xml_attributes().find(|it| it.name == given.name()) else {
                is_sound &= self.unknown_attribute(node, tag, given);
                continue;
            };
            match attribute.parse(given.value()) {
                Ok(value) => values.push((attribute, value)),
                Err(reason) => {
                    self.error(given.range_value(), "invalid-value", reason);
                    is_sound = false;
                }
            }
            if attribute.kind == AttributeKind::Text {
                self.check_arguments(node, given);
            }
            spans.push((attribute.name, given.range_value()));
        }
        values.extend(self.content(node, tag));
        if !is_sound {
            return None;
        }
        let element = Element::new(tag, values);
        let mut element = element
            .map_err(|reason| _ = self.error(name_span(node), "invalid-element", reason))
            .ok()?;
        element.line = self.report.files[self.file]
            .location(name_span(node))
            .line();
        Some(Read { element, spans })
    }

    /// False if it stands for an attribute that the element cannot do without.
    fn unknown_attribute(
        &mut self,
        node: Node<'_, '_>,
        tag: Tag,
        given: roxmltree::Attribute<'_, '_>,
    ) -> bool {
        let absent = tag
            .xml_attributes()
            .filter(|it| !node.has_attribute(it.name));
        let meant = closest(given.name(), absent.clone().map(|it| it.name));
        let is_needed = |it: &Attribute| it.is_required || tag == Tag::Button;
        let is_fatal = absent
            .clone()
            .any(|it| Some(it.name) == meant && is_needed(it));
        let help = match meant {
            _ if given.name() == "text" && tag.has_content() => {
                Some("write the text between the tags".to_owned())
            }
            meant => meant.map(|meant| format!("did you mean `{meant}`?")),
        };
        let severity = if is_fatal {
            Severity::Error
        } else {
            Severity::Warning
        };
        let message = format!("`{}` has no attribute `{}`", tag.name(), given.name());
        self.add(given.range_qname(), severity, "unknown-key", message)
            .help(help);
        !is_fatal
    }

    fn check_arguments(&mut self, node: Node<'_, '_>, given: roxmltree::Attribute<'_, '_>) {
        if node.document().input_text()[given.range_value()].contains('\t') {
            let message = "XML reads a tab in an attribute as a space".to_owned();
            self.add(
                given.range_value(),
                Severity::Warning,
                "invalid-text",
                message,
            )
            .mend("write `&#9;` between the values");
        }
        self.check_placeholders(given.value(), given.range_value());
    }

    /// The text between the tags. One of several lines loses its indentation.
    fn content(&mut self, node: Node<'_, '_>, tag: Tag) -> Option<(&'static Attribute, Value)> {
        let attribute = tag.attributes().iter().find(|it| it.name == "text")?;
        let parts = node.children().filter(Node::is_text);
        let mut text: String = parts.filter_map(|part| part.text()).collect();
        if text.contains('\n') {
            let lines: Vec<_> = text.trim().lines().map(str::trim).collect();
            text = lines.join(if tag == Tag::Html { "\n" } else { " " });
        }
        self.check_placeholders(&text, node.first_child()?.range());
        (!text.trim().is_empty()).then_some((attribute, Value::Text(text)))
    }

    fn check_placeholders(&mut self, text: &str, span: Range<usize>) {
        if pieces(text).any(|piece| matches!(piece, Piece::Written(part) if part.contains("${"))) {
            let message = "a `${` here starts no placeholder, so players will see it".to_owned();
            self.add(span, Severity::Warning, "invalid-text", message)
                .mend("write `${name}`, with lower-case letters, digits and `_`");
        }
    }
}

/// The name after the `<`.
fn name_span(node: Node<'_, '_>) -> Range<usize> {
    let start = node.range().start + 1;
    start..start + node.tag_name().name().len()
}
