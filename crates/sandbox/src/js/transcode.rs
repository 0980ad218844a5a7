//! Turns JSON into the binary form that `JS_ReadObject` takes. Parsing text under fuel is most of a simple bot's
//! turn, and this halves it.
//!
//! The form is QuickJS's own, so it may change with the version that package.json pins. The tests compare what
//! a bot gets with what `JSON.parse` gives.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use serde::Deserialize;
use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

const VERSION: u8 = 29;
const NO_CHECKSUM: [u8; 4] = [0xff; 4];
const TEXT_KEY: u8 = 1;
const KEY_SLOTS: usize = 64;

mod tag {
    pub const NULL: u8 = 1;
    pub const FALSE: u8 = 3;
    pub const TRUE: u8 = 4;
    pub const INT: u8 = 5;
    pub const FLOAT: u8 = 6;
    pub const STRING: u8 = 7;
    pub const OBJECT: u8 = 8;
    pub const ARRAY: u8 = 9;
}

pub fn transcode(json: &[u8]) -> serde_json::Result<Vec<u8>> {
    let buffer = || Vec::with_capacity(2 * json.len());
    let mut writer = Writer { slots: [const { (0..0, 0) }; _], keys: 0, head: buffer(), body: buffer() };
    writer.head.push(VERSION);
    writer.head.extend(NO_CHECKSUM);
    let key_count = reserve_count(&mut writer.head);
    (&mut writer).deserialize(&mut serde_json::Deserializer::from_slice(json))?;
    fill_count(&mut writer.head, key_count, writer.keys);
    writer.head.append(&mut writer.body);
    Ok(writer.head)
}

struct Writer {
    /// Keys are written in the head, and the body gives their numbers. Each slot has the place and number of
    /// the latest key that hashed to it. A key that has lost its slot is written again, which does no harm.
    slots: [(Range<usize>, usize); KEY_SLOTS],
    keys: usize,
    head: Vec<u8>,
    body: Vec<u8>,
}

impl Writer {
    fn key(&mut self, key: &str) {
        // QuickJS looks up a key that could be an array's index as a number, never as text.
        let index = key.parse::<i32>().ok().filter(|&index| index >= 0 && index.to_string() == key);
        if let Some(index) = index {
            return leb128(&mut self.body, (index as usize) << 1 | 1);
        }
        let start = self.head.len();
        self.head.push(TEXT_KEY);
        string(&mut self.head, key);
        let hash = key.bytes().fold(0, |hash: usize, byte| hash.wrapping_mul(37).wrapping_add(byte.into()));
        let (place, number) = &mut self.slots[hash % KEY_SLOTS];
        if self.head[place.clone()] == self.head[start..] {
            self.head.truncate(start);
        } else {
            self.keys += 1;
            (*place, *number) = (start..self.head.len(), self.keys);
        }
        leb128(&mut self.body, *number << 1);
    }
}

#[inline]
fn leb128(out: &mut Vec<u8>, mut number: usize) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

fn reserve_count(out: &mut Vec<u8>) -> usize {
    out.push(0);
    out.len() - 1
}

fn fill_count(out: &mut Vec<u8>, place: usize, count: usize) {
    if count < 0x80 {
        out[place] = count as u8;
    } else {
        let mut bytes = Vec::new();
        leb128(&mut bytes, count);
        out.splice(place..=place, bytes);
    }
}

/// Latin-1 where that will do, and otherwise UTF-16.
fn string(out: &mut Vec<u8>, text: &str) {
    if text.is_ascii() {
        leb128(out, text.len() << 1);
        out.extend_from_slice(text.as_bytes());
    } else if text.chars().all(|character| character <= '\u{ff}') {
        leb128(out, text.chars().count() << 1);
        out.extend(text.chars().map(|character| character as u8));
    } else {
        leb128(out, text.encode_utf16().count() << 1 | 1);
        out.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
    }
}

impl<'a> DeserializeSeed<'a> for &mut Writer {
    type Value = ();

    fn deserialize<D: Deserializer<'a>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for &mut Writer {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        self.body.push(tag::NULL);
        Ok(())
    }

    fn visit_bool<E>(self, value: bool) -> Result<(), E> {
        self.body.push(if value { tag::TRUE } else { tag::FALSE });
        Ok(())
    }

    fn visit_i64<E: serde::de::Error>(self, value: i64) -> Result<(), E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: serde::de::Error>(self, value: u64) -> Result<(), E> {
        self.visit_f64(value as f64)
    }

    fn visit_f64<E>(self, value: f64) -> Result<(), E> {
        let whole = value as i32;
        if f64::from(whole).to_bits() == value.to_bits() {
            self.body.push(tag::INT);
            leb128(&mut self.body, (whole << 1 ^ whole >> 31) as u32 as usize);
        } else {
            self.body.push(tag::FLOAT);
            self.body.extend(value.to_le_bytes());
        }
        Ok(())
    }

    fn visit_str<E>(self, value: &str) -> Result<(), E> {
        self.body.push(tag::STRING);
        string(&mut self.body, value);
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<(), A::Error> {
        self.body.push(tag::ARRAY);
        let (place, mut count) = (reserve_count(&mut self.body), 0);
        while items.next_element_seed(&mut *self)?.is_some() {
            count += 1;
        }
        fill_count(&mut self.body, place, count);
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(self, mut fields: A) -> Result<(), A::Error> {
        #[derive(Deserialize)]
        struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

        self.body.push(tag::OBJECT);
        let (place, mut count) = (reserve_count(&mut self.body), 0);
        while let Some(Key(key)) = fields.next_key()? {
            self.key(&key);
            fields.next_value_seed(&mut *self)?;
            count += 1;
        }
        fill_count(&mut self.body, place, count);
        Ok(())
    }
}
