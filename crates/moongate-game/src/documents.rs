//! Letters and books. A document's text is rendered once, as it goes onto an item, and from then
//! on only the item's props say what it is.

mod access;
mod attachments;
mod books;
mod parchment;
mod text;
mod window;

use moongate_books::{BuiltIns, RenderError, Rendered, Values};
use moongate_content::StartingItem;
use moongate_templates::{BookTemplate, Catalog, book_values};
use moongate_world::{Item, ItemId, Items, MobileId, Nature, Place, Refusal, World};
use rand::Rng;

pub(crate) use self::attachments::ATTACHMENTS_PROP;
use self::attachments::Attachments;
use self::text::Text;
use crate::messages::Message;
use crate::minting::{create_inside, nature_of};
use crate::state::State;

/// Why a document was not made or rewritten.
#[derive(Debug, thiserror::Error)]
pub(crate) enum DocumentError {
    #[error("unknown document `{0}`")]
    UnknownDocument(String),
    #[error(transparent)]
    Render(#[from] RenderError),
    #[error("the recipient does not exist")]
    UnknownRecipient,
    #[error("the recipient has no backpack")]
    NoBackpack,
    #[error("the item is not a single scroll or book")]
    NotReadable,
    #[error("a writable document needs a book")]
    NotABook,
    #[error("the item template `{0}` is missing or has changed its kind")]
    UnfitTemplate(String),
    #[error("attachments cannot be added to a letter that was made without")]
    LateAttachments,
    #[error("the saved attachments are damaged")]
    DamagedAttachments,
    #[error(transparent)]
    World(#[from] Refusal),
}

/// A document rendered for one recipient, and not yet on an item.
pub(crate) struct Manuscript<'a> {
    catalog: &'a Catalog,
    source: &'a BookTemplate,
    rendered: Rendered,
}

impl<'a> Manuscript<'a> {
    /// `None` if the entry names no document.
    pub(crate) fn for_starting_item(
        catalog: &'a Catalog,
        entry: &StartingItem,
        built_ins: &BuiltIns,
    ) -> Result<Option<Self>, DocumentError> {
        let values = entry
            .book_values
            .as_ref()
            .map(book_values)
            .unwrap_or_default();
        let render = |id| Self::render(catalog, id, built_ins, &values);
        entry.book_template.as_deref().map(render).transpose()
    }

    fn render(
        catalog: &'a Catalog,
        id: &str,
        built_ins: &BuiltIns,
        values: &Values,
    ) -> Result<Self, DocumentError> {
        let source = catalog
            .book(id)
            .ok_or_else(|| DocumentError::UnknownDocument(id.to_owned()))?;
        let rendered = (source.document()).render(catalog.book_language(), built_ins, values)?;
        Ok(Self {
            catalog,
            source,
            rendered,
        })
    }

    /// Makes a new item a copy of the document, with attachments rolled for it alone.
    pub(crate) fn issue(
        &self,
        nature: &mut Nature,
        rng: &mut impl Rng,
    ) -> Result<(), DocumentError> {
        if !self.source.attachments.is_empty() {
            Attachments::roll(self.catalog, &self.source.attachments, rng)?.save(nature);
        }
        nature.graphic = self.source.item_id.unwrap_or(nature.graphic);
        text::inscribe(nature, self.source, &self.rendered);
        Ok(())
    }
}

/// How an item shows its text, which its script decides.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Parchment,
    Book,
}

impl Form {
    fn of(world: &World, nature: &Nature) -> Option<Self> {
        match world.template(nature)?.script()? {
            "readable_scroll" | "jail_note" => Some(Self::Parchment),
            "readable_book" => Some(Self::Book),
            _ => None,
        }
    }
}

impl State {
    /// Puts a new document into a backpack, however full.
    pub(crate) fn give_document(
        &mut self,
        recipient: MobileId,
        id: &str,
        values: &Values,
    ) -> Result<ItemId, DocumentError> {
        let mobile = self.world.mobile(recipient);
        let name = mobile.ok_or(DocumentError::UnknownRecipient)?.name.clone();
        self.give_document_for(recipient, &name, id, values)
    }

    /// The same, addressed to a name that need not be the recipient's.
    pub(crate) fn give_document_for(
        &mut self,
        recipient: MobileId,
        player_name: &str,
        id: &str,
        values: &Values,
    ) -> Result<ItemId, DocumentError> {
        let built_ins = self.built_ins(player_name);
        let backpack = self.backpack(recipient).ok_or(DocumentError::NoBackpack)?;
        let (catalog, rng) = (self.world.catalog(), &mut self.rng);
        let manuscript = Manuscript::render(catalog, id, &built_ins, values)?;
        let carrier = &manuscript.source.item_template;
        let template = catalog.item(carrier);
        let template = template.ok_or_else(|| DocumentError::UnfitTemplate(carrier.clone()))?;
        let mut plan = self.world.plan(self.now.wall);
        let mut nature = nature_of(&plan, &template.roll(rng));
        manuscript.issue(&mut nature, rng)?;
        let item = create_inside(&mut plan, rng, backpack, nature, 1)?;
        self.apply(plan.finish());
        Ok(item)
    }

    /// Replaces the text of a scroll or a book. Its graphic and its attachments stay as they are.
    pub(crate) fn write_document(
        &mut self,
        target: ItemId,
        id: &str,
        recipient: MobileId,
        values: &Values,
    ) -> Result<(), DocumentError> {
        let item = self.world.item(target).ok_or(Refusal::Gone)?;
        let is_held = |(id, item): (ItemId, &Item)| {
            matches!(item.place, Place::Held(..)) || self.item_in_question == Some(id)
        };
        if self.world.lineage(target).any(is_held) {
            return Err(Refusal::Held.into());
        }
        let is_single = item.amount == 1 && !self.world.facts(&item.nature).stackable;
        let form = Form::of(&self.world, &item.nature).filter(|_| is_single);
        let form = form.ok_or(DocumentError::NotReadable)?;
        let built_ins = self.built_ins_for(recipient)?;
        let Manuscript {
            source, rendered, ..
        } = Manuscript::render(self.catalog(), id, &built_ins, values)?;
        if source.writable && form != Form::Book {
            return Err(DocumentError::NotABook);
        }
        if Attachments::saved(&item.nature)?.is_none() && !source.attachments.is_empty() {
            return Err(DocumentError::LateAttachments);
        }
        let mut plan = self.plan();
        plan.edit(target, |nature| text::inscribe(nature, source, &rendered))?;
        self.apply(plan.finish());
        Ok(())
    }

    /// Shows a book at once, and any other item's text as a parchment once the running script is
    /// done. False if the player may not read it.
    pub(crate) fn open_document(&mut self, reader: MobileId, id: ItemId) -> bool {
        let (Some(access), Some(item)) = (self.access(reader, id), self.world.item(id)) else {
            return false;
        };
        if Text::saved(&item.nature).is_none() {
            self.tell(reader, Message::NothingWritten, &[]);
            return false;
        }
        match Form::of(&self.world, &item.nature) {
            Some(Form::Book) => self.open_book(reader, id, access),
            _ => {
                self.queue_parchment(reader, id);
                true
            }
        }
    }

    fn built_ins_for(&self, recipient: MobileId) -> Result<BuiltIns, DocumentError> {
        let mobile = self.world.mobile(recipient);
        Ok(self.built_ins(&mobile.ok_or(DocumentError::UnknownRecipient)?.name))
    }
}
