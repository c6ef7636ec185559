//! `base_id` among templates that the loader has not seen yet.

use std::collections::HashMap;

use moongate_content::{Item, Mobile};

use crate::Content;

/// Far above any real chain; it ends a loop, which the loader then reports.
const MAX_DEPTH: usize = 64;

pub(crate) trait Inherits: Clone + 'static {
    /// The templates of this kind in a file.
    fn all(content: &Content) -> &[Self];
    fn id(&self) -> &str;
    fn aliases(&self) -> &[String];
    fn base_id(&self) -> Option<&str>;
    fn one_of(&self) -> &[String];
    fn inherit(&mut self, base: &Self);
}

macro_rules! inherits {
    ($($type:ty: $kind:ident.$entries:ident),+) => {$(
        impl Inherits for $type {
            fn all(content: &Content) -> &[Self] {
                match content {
                    Content::$kind(file) => &file.$entries,
                    _ => &[],
                }
            }

            fn id(&self) -> &str {
                &self.id
            }

            fn aliases(&self) -> &[String] {
                &self.aliases
            }

            fn base_id(&self) -> Option<&str> {
                self.base_id.as_deref()
            }

            fn one_of(&self) -> &[String] {
                &self.one_of
            }

            fn inherit(&mut self, base: &Self) {
                self.inherit_from(base);
            }
        }
    )+};
}
inherits!(Item: Items.item, Mobile: Mobiles.mobile);

/// `template` with what it inherits from those of `others`.
pub(crate) fn resolved<T: Inherits>(template: &T, others: &HashMap<&str, &T>) -> T {
    let lineage = std::iter::successors(Some(template), |child| {
        others.get(child.base_id()?).copied()
    });
    let mut whole = template.clone();
    lineage
        .skip(1)
        .take(MAX_DEPTH)
        .for_each(|base| whole.inherit(base));
    whole
}
