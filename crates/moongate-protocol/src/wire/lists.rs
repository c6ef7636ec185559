use std::marker::PhantomData;

use super::{Layout, Reader, Wire, Writer};
use crate::Fault;

/// A count of type `C`, then that many entries: at most `MAX`.
pub(crate) struct Counted<C, const MAX: usize>(PhantomData<C>);

impl<T, C, const MAX: usize> Layout<Vec<T>> for Counted<C, MAX>
where
    T: Wire,
    C: Wire + TryFrom<usize> + TryInto<usize>,
{
    fn put(list: &Vec<T>, w: &mut Writer) {
        for entry in put_count::<C, _>(list, MAX, w) {
            entry.put(w);
        }
    }

    fn get(r: &mut Reader) -> Result<Vec<T>, Fault> {
        let count = r.get::<C>()?.try_into().ok().filter(|count| *count <= MAX);
        r.many(count.ok_or(Fault::TooMany)?, T::get)
    }
}

/// Cuts `list` to `max` entries, writes their count as a `C`, and returns them.
pub(crate) fn put_count<'a, C, T>(list: &'a [T], max: usize, w: &mut Writer) -> &'a [T]
where
    C: Wire + TryFrom<usize>,
{
    let list = &list[..list.len().min(max)];
    let count = C::try_from(list.len()).ok();
    count.expect("a list's maximum fits its count").put(w);
    list
}

/// At most `MAX` entries, then `WIDTH` zero bytes where the next entry would start.
pub(crate) struct UntilZero<const WIDTH: usize, const MAX: usize>;

impl<T: Wire, const WIDTH: usize, const MAX: usize> Layout<Vec<T>> for UntilZero<WIDTH, MAX> {
    fn put(list: &Vec<T>, w: &mut Writer) {
        for entry in list.iter().take(MAX) {
            let start = w.position();
            entry.put(w);
            // The client would take such an entry for the end, and lose those after it.
            w.retract_if_starts_with(start, &[0; WIDTH]);
        }
        w.zeros(WIDTH);
    }

    fn get(r: &mut Reader) -> Result<Vec<T>, Fault> {
        let mut list = Vec::new();
        while !r.rest().starts_with(&[0; WIDTH]) {
            if list.len() == MAX {
                return Err(Fault::TooMany);
            }
            list.push(r.get()?);
        }
        r.take(WIDTH)?;
        Ok(list)
    }
}
