//! How a value is laid out in bytes. A layout is declared once and serves both directions.

mod cursor;
mod lists;
mod numbers;
mod text;

pub(crate) use cursor::{Reader, Writer};
pub(crate) use lists::{Counted, UntilZero, put_count};
pub(crate) use numbers::{LayerOrNone, Wide};
pub(crate) use text::{
    Encoding, Fixed, Latin, Measured, Terminated, ToEnd, Utf8, Utf16Be, Utf16Le,
};

use crate::Fault;

/// A type with one layout.
pub(crate) trait Wire: Sized {
    fn put(&self, w: &mut Writer);
    fn get(r: &mut Reader) -> Result<Self, Fault>;
}

/// One of several layouts of a `T`.
pub(crate) trait Layout<T> {
    fn put(value: &T, w: &mut Writer);
    fn get(r: &mut Reader) -> Result<T, Fault>;
}

/// Declares a struct whose fields lie on the wire in their order.
///
/// `as Layout` after a type chooses its layout. Bytes in brackets, before a field or after `..` at
/// the end, are written as they stand and skipped when read.
macro_rules! wire_struct {
    ($(
        $(#[$attribute:meta])*
        pub struct $name:ident {
            $(
                $(#[$field_attribute:meta])*
                $([$($filler:tt)+])? pub $field:ident: $type:ty $(as $layout:ty)?,
            )*
            $(..[$($tail:tt)+])?
        }
    )+) => {$(
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct $name {
            $($(#[$field_attribute])* pub $field: $type,)*
        }

        impl $crate::wire::Wire for $name {
            fn put(&self, w: &mut $crate::wire::Writer) {
                $(
                    $(w.bytes(&[$($filler)+]);)?
                    wire_struct!(@put $type $(, $layout)?)(&self.$field, w);
                )*
                $(w.bytes(&[$($tail)+]);)?
            }

            fn get(r: &mut $crate::wire::Reader) -> Result<Self, $crate::Fault> {
                $(
                    $(r.skip(&[$($filler)+])?;)?
                    let $field = wire_struct!(@get $type $(, $layout)?)(r)?;
                )*
                $(r.skip(&[$($tail)+])?;)?
                Ok(Self { $($field),* })
            }
        }
    )+};
    (@$function:ident $type:ty) => {
        <$type as $crate::wire::Wire>::$function
    };
    (@$function:ident $type:ty, $layout:ty) => {
        <$layout as $crate::wire::Layout<$type>>::$function
    };
}
pub(crate) use wire_struct;

/// Declares packets that carry nothing but the bytes given.
macro_rules! wire_signal {
    ($($(#[$attribute:meta])* pub struct $name:ident = $bytes:expr;)+) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct $name;

        impl $crate::wire::Wire for $name {
            fn put(&self, w: &mut $crate::wire::Writer) {
                w.bytes(&$bytes);
            }

            fn get(r: &mut $crate::wire::Reader) -> Result<Self, $crate::Fault> {
                r.skip(&$bytes).map(|()| Self)
            }
        }
    )+};
}
pub(crate) use wire_signal;

/// Declares one-byte enums. An unknown number reads as the member after `else`, or is a fault.
macro_rules! wire_enum {
    ($(
        $(#[$attribute:meta])*
        pub enum $name:ident {
            $($(#[$member_attribute:meta])* $member:ident = $number:literal,)+
        } $(else $fallback:ident)?
    )+) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {
            $($(#[$member_attribute])* $member = $number,)+
        }

        impl $name {
            pub(crate) fn from_byte(byte: u8) -> Result<Self, $crate::Fault> {
                match byte {
                    $($number => Ok(Self::$member),)+
                    _ => wire_enum!(@unknown $name $($fallback)?),
                }
            }
        }

        impl $crate::wire::Wire for $name {
            fn put(&self, w: &mut $crate::wire::Writer) {
                w.bytes(&[*self as u8]);
            }

            fn get(r: &mut $crate::wire::Reader) -> Result<Self, $crate::Fault> {
                Self::from_byte(r.get()?)
            }
        }
    )+};
    (@unknown $name:ident) => { Err($crate::Fault::Invalid(stringify!($name))) };
    (@unknown $name:ident $fallback:ident) => { Ok($name::$fallback) };
}
pub(crate) use wire_enum;

/// Declares sets of flags. Bits without a name are kept.
macro_rules! wire_flags {
    ($($(#[$attribute:meta])* pub struct $name:ident: $bits:ty { $($flags:tt)+ })+) => {$(
        bitflags::bitflags! {
            $(#[$attribute])*
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
            pub struct $name: $bits { $($flags)+ }
        }

        impl $crate::wire::Wire for $name {
            fn put(&self, w: &mut $crate::wire::Writer) {
                $crate::wire::Wire::put(&self.bits(), w);
            }

            fn get(r: &mut $crate::wire::Reader) -> Result<Self, $crate::Fault> {
                r.get().map(Self::from_bits_retain)
            }
        }
    )+};
}
pub(crate) use wire_flags;
