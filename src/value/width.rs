//! Whether an integer is held in 128 bits, which MiniJinja reveals only to a serializer.

use std::fmt::Error;

use minijinja::Value;
use serde::ser::{Impossible, Serialize, Serializer};

/// Whether `integer` is held in 128 bits, as one that came as a BigInt is.
pub fn is_wide(integer: &Value) -> bool {
    integer.serialize(OnlyWide).is_ok()
}

/// Takes a 128-bit integer, and refuses all else.
struct OnlyWide;

macro_rules! refuse {
    ($gives:ty: $($method:ident $(<$any:ident>)? ($($argument:ty),*);)*) => {$(
        fn $method $(<$any: Serialize + ?Sized>)? (self $(, _: $argument)*) -> Result<$gives, Error> {
            Err(Error)
        }
    )*};
}

type Never = Impossible<(), Error>;
type Name = &'static str;

impl Serializer for OnlyWide {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Never;
    type SerializeMap = Never;
    type SerializeTuple = Never;
    type SerializeTupleStruct = Never;
    type SerializeTupleVariant = Never;
    type SerializeStruct = Never;
    type SerializeStructVariant = Never;

    fn serialize_i128(self, _: i128) -> Result<(), Error> {
        Ok(())
    }

    fn serialize_u128(self, _: u128) -> Result<(), Error> {
        Ok(())
    }

    refuse! { ():
        serialize_bool(bool); serialize_char(char); serialize_str(&str); serialize_bytes(&[u8]);
        serialize_i8(i8); serialize_i16(i16); serialize_i32(i32); serialize_i64(i64); serialize_f32(f32);
        serialize_u8(u8); serialize_u16(u16); serialize_u32(u32); serialize_u64(u64); serialize_f64(f64);
        serialize_none(); serialize_some<T>(&T);
        serialize_unit(); serialize_unit_struct(Name); serialize_unit_variant(Name, u32, Name);
        serialize_newtype_struct<T>(Name, &T); serialize_newtype_variant<T>(Name, u32, Name, &T);
    }

    refuse! { Never:
        serialize_seq(Option<usize>);
        serialize_map(Option<usize>);
        serialize_tuple(usize);
        serialize_tuple_struct(Name, usize);
        serialize_tuple_variant(Name, u32, Name, usize);
        serialize_struct(Name, usize);
        serialize_struct_variant(Name, u32, Name, usize);
    }
}
