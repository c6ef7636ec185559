//! The builder: one method for each element of a gump's file, and paging.

use std::marker::PhantomData;

use moongate_script::{
    Api, Callback, Class, Data, Field, Host, Input, Lenient, Methods, Object, ObjectClass, Scalar,
    ScriptError, ScriptValue, Tied, Type, script_class,
};
use moongate_templates::gumps::{Attribute, AttributeKind, Element, MAX_ELEMENTS, Tag, Value};

use super::values::value_of;
use crate::gumps::Position;
use crate::state::State;

/// What an element takes besides its texts, roughly.
const ELEMENT_BYTES: usize = 400;
const PREVIOUS_ART: (u16, u16) = (4014, 4016);
const NEXT_ART: (u16, u16) = (4005, 4007);

pub(super) struct Builder {
    pub(super) id: String,
    pub(super) at: Position,
    pub(super) parts: Vec<Part>,
    pages: u16,
    pager: GumpPager,
    /// Which batch of rows the latest `paginate` was in.
    batch: Option<u32>,
}

pub(super) enum Part {
    /// With the function that it calls, for a button that has one.
    Element(Element, Option<Tied>),
    /// Pages are counted within the builder, since those of a slot follow the file's own.
    Page(u16),
    Turn {
        at: Position,
        up: u16,
        down: u16,
        page: u16,
    },
}

script_class! {
    /// The buttons that `paginate` adds.
    #[derive(Clone, Default)]
    struct GumpPager {
        /// On every page but the first.
        previous: Option<GumpPagerButton>,
        /// On every page but the last.
        next: Option<GumpPagerButton>,
    }
}

script_class! {
    /// A button that turns the page.
    #[derive(Clone, Copy)]
    struct GumpPagerButton {
        /// Pixels from the left.
        x: i16,
        /// Pixels from the top.
        y: i16,
        /// Its picture; an arrow if left out.
        up: Option<u16>,
        /// Its picture while it is pressed.
        down: Option<u16>,
    }
}

impl ObjectClass for Builder {
    const NAME: &'static str = "GumpBuilder";
}

macro_rules! controls {
    ($methods:ident: $($tag:ident $class:literal),+) => {$({
        struct Kind;
        impl ControlKind for Kind {
            const TAG: Tag = Tag::$tag;
            const CLASS: &'static str = $class;
        }
        declare_control::<Kind>(&mut $methods);
    })+};
}

pub(super) fn declare(api: &mut Api<State>) {
    let mut methods =
        api.object::<Builder>("A gump, or the contents of a slot, that is being built.");
    controls!(methods:
        Background "GumpBackground", AlphaRegion "GumpAlphaRegion", Image "GumpImage",
        ImageTiled "GumpImageTiled", Item "GumpItem", Text "GumpText",
        LabelCropped "GumpLabelCropped", Html "GumpHtml", Button "GumpButton",
        Checkbox "GumpCheckbox", Radio "GumpRadio", TextEntry "GumpTextEntry",
        Tooltip "GumpTooltip", ItemProperty "GumpItemProperty"
    );
    methods.chained("group", &[], Tag::Group.summary(), |host, builder, ()| {
        let group = Element::new(Tag::Group, Vec::new()).map_err(ScriptError::new)?;
        add(host, builder, Part::Element(group, None))
    });
    methods.chained("page", &[], Tag::Page.summary(), |host, builder, ()| {
        start_page(host, builder)
    });
    methods.chained(
        "pager",
        &["buttons"],
        "Says where later calls of `paginate` put the buttons that turn pages.",
        |_, builder, pager: GumpPager| {
            builder.value().borrow_mut().pager = pager;
            Ok(())
        },
    );
    methods.method(
        "paginate",
        &["index", "per_page"],
        "Starts a page for every `per_page` rows, and gives the place on its page of the row `index`: 0 for row 1.",
        paginate,
    );
}

impl Builder {
    pub(super) fn new(id: String, at: Position) -> Self {
        Self {
            id,
            at,
            parts: Vec::new(),
            pages: 0,
            pager: GumpPager::default(),
            batch: None,
        }
    }

    pub(super) fn pages(&self) -> u16 {
        self.pages
    }
}

fn add(host: &Host<State>, builder: &Object<Builder>, part: Part) -> Result<(), ScriptError> {
    if builder.value().borrow().parts.len() == MAX_ELEMENTS {
        return Err(ScriptError::new(format!(
            "a gump has at most {MAX_ELEMENTS} elements"
        )));
    }
    let text_bytes = match &part {
        Part::Element(element, _) => {
            ["text", "plain", "args"].map(|name| element.text(name).map_or(0, str::len))
        }
        _ => [0; 3],
    };
    host.weigh(builder, ELEMENT_BYTES + text_bytes.iter().sum::<usize>())?;
    builder.value().borrow_mut().parts.push(part);
    Ok(())
}

fn start_page(host: &Host<State>, builder: &Object<Builder>) -> Result<(), ScriptError> {
    let page = builder.value().borrow().pages + 1;
    add(host, builder, Part::Page(page))?;
    builder.value().borrow_mut().pages = page;
    Ok(())
}

fn paginate(
    host: &Host<State>,
    builder: &Object<Builder>,
    (index, per_page): (u32, u32),
) -> Result<u32, ScriptError> {
    if index == 0 || per_page == 0 {
        return Err(ScriptError::new("`index` and `per_page` count from 1"));
    }
    let (batch, row) = ((index - 1) / per_page, (index - 1) % per_page);
    let earlier = builder.value().borrow_mut().batch.replace(batch);
    if earlier == Some(batch) {
        return Ok(row);
    }
    let (pager, page) = {
        let built = builder.value().borrow();
        (built.pager.clone(), built.pages)
    };
    let turn = |button: Option<GumpPagerButton>, (up, down), page| {
        let Some(button) = button.filter(|_| earlier.is_some()) else {
            return Ok(());
        };
        let at = Position::new(button.x, button.y);
        let (up, down) = (
            button.up.unwrap_or(up),
            button.down.or(button.up).unwrap_or(down),
        );
        add(host, builder, Part::Turn { at, up, down, page })
    };
    turn(pager.next, NEXT_ART, page + 1)?;
    start_page(host, builder)?;
    turn(pager.previous, PREVIOUS_ART, page)?;
    Ok(row)
}

/// A tag as a type, since the editor definitions name the class of a parameter by its type.
trait ControlKind: 'static {
    const TAG: Tag;
    const CLASS: &'static str;
}

/// The table that a control's method takes.
struct Control<K>(Element, Option<Callback>, PhantomData<K>);

fn declare_control<K: ControlKind>(methods: &mut Methods<'_, State, Builder>) {
    methods.chained(
        K::TAG.name(),
        &["attributes"],
        K::TAG.summary(),
        |host, builder, Control(element, on_click, _): Control<K>| {
            let on_click = on_click.map(|function| host.tie(builder, &function));
            add(host, builder, Part::Element(element, on_click.transpose()?))
        },
    );
}

impl<K: ControlKind> ScriptValue for Control<K> {
    fn script_type() -> Type {
        Type::Class(|| Class {
            name: K::CLASS,
            doc: K::TAG.summary(),
            fields: K::TAG.attributes().iter().map(field).collect(),
        })
    }

    fn from_script(input: Input<'_>) -> Result<Self, ScriptError> {
        read(K::TAG, &input).map(|(element, on_click)| Self(element, on_click, PhantomData))
    }

    /// No script is ever given one.
    fn into_script(self) -> Data {
        Data::Nil
    }
}

fn read(tag: Tag, table: &Input<'_>) -> Result<(Element, Option<Callback>), ScriptError> {
    let names: Vec<_> = tag.attributes().iter().map(|it| it.name).collect();
    table.only_fields(&names)?;
    let (mut values, mut on_click) = (Vec::new(), None);
    for attribute in tag.attributes() {
        if attribute.name == "on_click"
            && let Lenient(Some(function)) = table.field::<Lenient<Callback>>(attribute.name)?
        {
            on_click = Some(function);
            values.push((attribute, Value::Text(String::new())));
        } else if let Some(given) = table.field::<Option<Scalar>>(attribute.name)? {
            values.push((attribute, value_of(attribute, given)?));
        }
    }
    Ok((
        Element::new(tag, values).map_err(ScriptError::new)?,
        on_click,
    ))
}

fn field(attribute: &Attribute) -> Field {
    let value = Type::Plain(match attribute.kind {
        _ if attribute.name == "on_click" => {
            "string|fun(player: integer, response: GumpResponse, args: table)"
        }
        AttributeKind::Number(..) | AttributeKind::Id(..) => "integer",
        AttributeKind::Flag => "boolean",
        AttributeKind::Name => "string",
        _ => "string|number",
    });
    Field {
        name: attribute.name,
        doc: attribute.summary,
        value: if attribute.is_required {
            value
        } else {
            Type::Optional(Box::new(value))
        },
    }
}
