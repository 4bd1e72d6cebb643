//! Maps serde's data model onto the tape, as `serde_json` maps it onto JSON.
//!
//! This is the only code that is compiled again for each of the host's types, so it holds no logic.

use serde::ser::{self, Serialize};

use super::shape::Kind;
use super::tape::{Expect, Tape};
use super::{Error, json};

/// `serde_json` passes these as a struct of that name, whose one field is JSON text.
const RAW_VALUE: &str = "$serde_json::private::RawValue";
const BIG_NUMBER: &str = "$serde_json::private::Number";

type Done = Result<(), Error>;

/// An open list or object.
pub(super) struct Compound<'a> {
    tape: &'a mut Tape,
    /// How many levels its end closes: two for an enum variant, none for JSON text.
    levels: u8,
}

impl Tape {
    #[inline]
    fn compound(&mut self, kind: Kind) -> Result<Compound<'_>, Error> {
        self.open(kind)?;
        Ok(Compound { tape: self, levels: 1 })
    }

    #[inline]
    fn variant(&mut self, name: &str, kind: Kind) -> Result<Compound<'_>, Error> {
        self.open(Kind::Object)?;
        self.key(name.as_bytes());
        self.open(kind)?;
        Ok(Compound { tape: self, levels: 2 })
    }

    fn json_text(&mut self) -> Compound<'_> {
        // As a map key, the text itself will do.
        if matches!(self.expect, Expect::Value) {
            self.expect = Expect::Json(json::record_value);
        }
        Compound { tape: self, levels: 0 }
    }

    #[inline(never)]
    fn float(&mut self, value: impl zmij::Float, is_finite: bool) -> Done {
        if is_finite { self.shortest(zmij::Buffer::new().format_finite(value)) } else { self.null() }
    }
}

/// Narrow integers are widened, so that a program links few copies of the digit loop.
macro_rules! integers {
    ($($method:ident($narrow:ty as $wide:ty))*) => {$(
        #[inline]
        fn $method(self, value: $narrow) -> Done {
            self.integer(<$wide>::from(value))
        }
    )*};
}

impl<'a> ser::Serializer for &'a mut Tape {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Compound<'a>;
    type SerializeTuple = Compound<'a>;
    type SerializeTupleStruct = Compound<'a>;
    type SerializeTupleVariant = Compound<'a>;
    type SerializeMap = Compound<'a>;
    type SerializeStruct = Compound<'a>;
    type SerializeStructVariant = Compound<'a>;

    integers! {
        serialize_i8(i8 as i64) serialize_i16(i16 as i64) serialize_i32(i32 as i64)
        serialize_u8(u8 as u64) serialize_u16(u16 as u64) serialize_u32(u32 as u64)
        serialize_i64(i64 as i64) serialize_i128(i128 as i128)
        serialize_u64(u64 as u64) serialize_u128(u128 as u128)
    }

    #[inline]
    fn serialize_bool(self, value: bool) -> Done {
        self.boolean(value)
    }

    #[inline]
    fn serialize_f32(self, value: f32) -> Done {
        self.float(value, value.is_finite())
    }

    #[inline]
    fn serialize_f64(self, value: f64) -> Done {
        self.float(value, value.is_finite())
    }

    #[inline]
    fn serialize_char(self, value: char) -> Done {
        self.string(value.encode_utf8(&mut [0; 4]).as_bytes())
    }

    #[inline]
    fn serialize_str(self, value: &str) -> Done {
        self.string(value.as_bytes())
    }

    #[inline]
    fn serialize_bytes(self, value: &[u8]) -> Done {
        self.collect_seq(value)
    }

    #[inline]
    fn serialize_none(self) -> Done {
        self.null()
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Done {
        value.serialize(self)
    }

    #[inline]
    fn serialize_unit(self) -> Done {
        self.null()
    }

    #[inline]
    fn serialize_unit_struct(self, _: &'static str) -> Done {
        self.null()
    }

    #[inline]
    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Done {
        self.string(variant.as_bytes())
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &'static str, value: &T) -> Done {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Done {
        let mut object = self.compound(Kind::Object)?;
        object.field(variant, value)?;
        object.close()
    }

    #[inline]
    fn serialize_seq(self, _: Option<usize>) -> Result<Compound<'a>, Error> {
        self.compound(Kind::List)
    }

    #[inline]
    fn serialize_tuple(self, _: usize) -> Result<Compound<'a>, Error> {
        self.compound(Kind::List)
    }

    #[inline]
    fn serialize_tuple_struct(self, _: &'static str, _: usize) -> Result<Compound<'a>, Error> {
        self.compound(Kind::List)
    }

    #[inline]
    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Compound<'a>, Error> {
        self.variant(variant, Kind::List)
    }

    #[inline]
    fn serialize_map(self, _: Option<usize>) -> Result<Compound<'a>, Error> {
        self.compound(Kind::Object)
    }

    // Inlined, the comparison is settled at compile time.
    #[inline(always)]
    fn serialize_struct(self, name: &'static str, _: usize) -> Result<Compound<'a>, Error> {
        match name {
            RAW_VALUE | BIG_NUMBER => Ok(self.json_text()),
            _ => self.compound(Kind::Object),
        }
    }

    #[inline]
    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Compound<'a>, Error> {
        self.variant(variant, Kind::Object)
    }
}

impl Compound<'_> {
    #[inline(always)]
    fn field<T: Serialize + ?Sized>(&mut self, key: &str, value: &T) -> Done {
        if self.levels > 0 {
            self.tape.key(key.as_bytes());
        }
        value.serialize(&mut *self.tape)
    }

    #[inline]
    fn close(self) -> Done {
        match self.levels {
            0 => Ok(()),
            1 => self.tape.close(),
            _ => self.tape.close().and_then(|()| self.tape.close()),
        }
    }
}

macro_rules! lists {
    ($($name:ident::$method:ident)*) => {$(
        impl ser::$name for Compound<'_> {
            type Ok = ();
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
                value.serialize(&mut *self.tape)
            }

            #[inline]
            fn end(self) -> Done {
                self.close()
            }
        }
    )*};
}

lists! {
    SerializeSeq::serialize_element SerializeTuple::serialize_element
    SerializeTupleStruct::serialize_field SerializeTupleVariant::serialize_field
}

macro_rules! structs {
    ($($name:ident)*) => {$(
        impl ser::$name for Compound<'_> {
            type Ok = ();
            type Error = Error;

            // Inlined, a key is copied as a constant.
            #[inline(always)]
            fn serialize_field<T: Serialize + ?Sized>(&mut self, key: &'static str, value: &T) -> Done {
                self.field(key, value)
            }

            #[inline]
            fn end(self) -> Done {
                self.close()
            }
        }
    )*};
}

structs! { SerializeStruct SerializeStructVariant }

impl ser::SerializeMap for Compound<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Done {
        self.tape.expect = Expect::Key;
        key.serialize(&mut *self.tape)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Done {
        value.serialize(&mut *self.tape)
    }

    #[inline]
    fn end(self) -> Done {
        self.close()
    }
}
