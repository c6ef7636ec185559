//! The XML Schema with which editors complete and check gump files.

use super::element::MAX_NAME;
use super::{Attribute, AttributeKind, Tag};

const HEADING: &str = r#"<?xml version="1.0" encoding="utf-8"?>
<!-- Lets editors complete and check gump files. `mgctl init` writes it; the server does not read it. -->
<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
  <xs:element name="gump" type="gump"/>
"#;

/// The text of `templates/gumps/gump.xsd`.
pub fn schema() -> String {
    let name = format!("[a-z_][a-z0-9_]{{0,{}}}", MAX_NAME - 1);
    let mut schema = HEADING.to_owned();
    schema += &pattern("name", &name);
    schema += &pattern("placeholder", &format!(r"[$]\{{{name}\}}"));
    schema += &pattern("hexadecimal", "0[xX][0-9a-fA-F]+");
    schema.extend(Tag::ALL.iter().copied().map(element_type));
    schema + "</xs:schema>\n"
}

fn pattern(name: &str, pattern: &str) -> String {
    format!(
        r#"  <xs:simpleType name="{name}">
    <xs:restriction base="xs:token"><xs:pattern value="{pattern}"/></xs:restriction>
  </xs:simpleType>
"#
    )
}

fn element_type(tag: Tag) -> String {
    let children: String = (Tag::ALL.iter().filter(|child| tag.holds(**child)))
        .map(|child| {
            format!(
                "      <xs:element name=\"{0}\" type=\"{0}\"/>\n",
                child.name()
            )
        })
        .collect();
    let content = if children.is_empty() {
        children
    } else {
        format!(
            "    <xs:choice minOccurs=\"0\" maxOccurs=\"unbounded\">\n{children}    </xs:choice>\n"
        )
    };
    let attributes: String = tag.xml_attributes().map(attribute).collect();
    format!(
        "\n  <xs:complexType name=\"{}\" mixed=\"{}\">\n    {}\n{content}{attributes}  </xs:complexType>\n",
        tag.name(),
        tag.has_content(),
        documentation(tag.summary()),
    )
}

fn attribute(attribute: &Attribute) -> String {
    let number = |others: &str, min: i32, max: i32| {
        format!(
            r#"<xs:union memberTypes="{others}"><xs:simpleType><xs:restriction base="xs:int">
        <xs:minInclusive value="{min}"/><xs:maxInclusive value="{max}"/>
      </xs:restriction></xs:simpleType></xs:union>"#
        )
    };
    let values = match attribute.kind {
        AttributeKind::Number(min, max) => number("hexadecimal placeholder", min, max),
        AttributeKind::Id(min, max) => number("hexadecimal", min, max),
        AttributeKind::Flag => r#"<xs:union memberTypes="xs:boolean placeholder"/>"#.into(),
        AttributeKind::Name => r#"<xs:restriction base="name"/>"#.into(),
        AttributeKind::Text | AttributeKind::Content => {
            r#"<xs:restriction base="xs:string"/>"#.into()
        }
    };
    format!(
        r#"    <xs:attribute name="{}" use="{}">
      {}
      <xs:simpleType>{values}</xs:simpleType>
    </xs:attribute>
"#,
        attribute.name,
        if attribute.is_required {
            "required"
        } else {
            "optional"
        },
        documentation(attribute.summary),
    )
}

fn documentation(summary: &str) -> String {
    format!("<xs:annotation><xs:documentation>{summary}</xs:documentation></xs:annotation>")
}
