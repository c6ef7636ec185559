use std::net::Ipv4Addr;

use moongate_values::{
    Direction, Gender, Graphic, Hue, Layer, Lock, MapId, Notoriety, Point3, Season, Serial, Stat,
};

use super::{Layout, Reader, Wire, Writer};
use crate::Fault;

macro_rules! big_endian {
    ($($type:ty),+) => {$(
        impl Wire for $type {
            fn put(&self, w: &mut Writer) {
                w.bytes(&self.to_be_bytes());
            }

            fn get(r: &mut Reader) -> Result<Self, Fault> {
                r.array().map(Self::from_be_bytes)
            }
        }
    )+};
}
big_endian!(u8, i8, u16, i16, u32, i32);

macro_rules! wrapped {
    ($($type:ty),+) => {$(
        impl Wire for $type {
            fn put(&self, w: &mut Writer) {
                self.0.put(w);
            }

            fn get(r: &mut Reader) -> Result<Self, Fault> {
                r.get().map(Self)
            }
        }
    )+};
}
wrapped!(Serial, Graphic, Hue);

macro_rules! numbered {
    ($($type:ident),+) => {$(
        impl Wire for $type {
            fn put(&self, w: &mut Writer) {
                self.number().put(w);
            }

            fn get(r: &mut Reader) -> Result<Self, Fault> {
                Self::from_number(r.get()?).ok_or(Fault::Invalid(stringify!($type)))
            }
        }
    )+};
}
numbered!(
    Direction, Gender, Layer, Lock, MapId, Notoriety, Season, Stat
);

impl Wire for bool {
    fn put(&self, w: &mut Writer) {
        u8::from(*self).put(w);
    }

    fn get(r: &mut Reader) -> Result<Self, Fault> {
        Ok(r.get::<u8>()? != 0)
    }
}

impl Wire for Ipv4Addr {
    fn put(&self, w: &mut Writer) {
        w.bytes(&self.octets());
    }

    fn get(r: &mut Reader) -> Result<Self, Fault> {
        r.array::<4>().map(Self::from)
    }
}

impl Wire for Point3 {
    fn put(&self, w: &mut Writer) {
        self.x.put(w);
        self.y.put(w);
        self.z.put(w);
    }

    fn get(r: &mut Reader) -> Result<Self, Fault> {
        Ok(Self::new(r.get()?, r.get()?, r.get()?))
    }
}

/// A point whose height takes two bytes. Clients differ on the high one, so it is not read.
pub(crate) struct Wide;

impl Layout<Point3> for Wide {
    fn put(point: &Point3, w: &mut Writer) {
        point.x.put(w);
        point.y.put(w);
        i16::from(point.z).put(w);
    }

    fn get(r: &mut Reader) -> Result<Point3, Fault> {
        let (x, y) = (r.get()?, r.get()?);
        r.skip(&[0])?;
        Ok(Point3::new(x, y, r.get()?))
    }
}

/// A layer that the client took from its own files, where any number may stand.
pub(crate) struct LayerOrNone;

impl Layout<Layer> for LayerOrNone {
    fn put(layer: &Layer, w: &mut Writer) {
        layer.put(w);
    }

    fn get(r: &mut Reader) -> Result<Layer, Fault> {
        Ok(Layer::from_number(r.get()?).unwrap_or(Layer::None))
    }
}
