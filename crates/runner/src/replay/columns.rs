//! Takes the numbers out of JSON and puts them back, byte for byte.
//!
//! A tank's `x` differs at every step, but by little. In a column of differences it takes a few bits, and what is
//! left of the text repeats, so that zstd all but removes it.

use rustc_hash::FxHashMap;

/// JSON holds neither of these bytes.
const END_OF_TEXT: u8 = 0;
const GAP: u8 = 1;

/// A column's numbers are millionths. With these limits their differences are exact in the viewer's doubles.
const DECIMALS: usize = 6;
const MILLION: i64 = 1_000_000;
const MAX_WHOLE_DIGITS: usize = 8;
const MAX_COLUMNS: usize = 1 << 16;
/// Fewer numbers cost less in the text.
const MIN_COLUMN_LENGTH: usize = 8;
const MAX_ORDER: usize = 2;

pub fn split(json: &[u8]) -> Vec<u8> {
    let (numbers, columns) = gather(json);
    let mut tail = vec![END_OF_TEXT];
    let mut kept = 0..MAX_COLUMNS;
    let gaps = Vec::from_iter(columns.into_iter().map(|column| {
        let index = column.is_worth_keeping().then(|| kept.next()).flatten()?;
        column.write(&mut tail);
        Some(format!("{}{index}", GAP as char))
    }));
    let (mut packed, mut copied) = (Vec::with_capacity(json.len() + tail.len()), 0);
    for Place { start, end, column } in numbers {
        if let Some(gap) = &gaps[column] {
            packed.extend_from_slice(&json[copied..start]);
            packed.extend_from_slice(gap.as_bytes());
            copied = end;
        }
    }
    packed.extend_from_slice(&json[copied..]);
    if tail.len() > 1 {
        packed.append(&mut tail);
    }
    packed
}

pub fn join(packed: Vec<u8>, max_bytes: usize) -> Result<Vec<u8>, &'static str> {
    let Some(end) = memchr::memchr(END_OF_TEXT, &packed) else { return Ok(packed) };
    let (mut text, mut tail) = (&packed[..end], &packed[end + 1..]);
    let mut columns = Vec::new();
    while !tail.is_empty() {
        let column = Reader::open(&mut tail).filter(|_| columns.len() < MAX_COLUMNS);
        columns.push(column.ok_or("a column of numbers is malformed")?);
    }
    let mut json = Vec::with_capacity(max_bytes);
    while let Some(gap) = memchr::memchr(GAP, text) {
        json.extend_from_slice(&text[..gap]);
        let (index, rest) = split_digits(&text[gap + 1..]);
        let column = (1..=MAX_WHOLE_DIGITS).contains(&index.len()).then(|| value_of(index) as usize);
        let column = column.and_then(|index| columns.get_mut(index));
        column.and_then(|column| column.print_next(&mut json)).ok_or("a number is missing")?;
        text = rest;
        if json.len() > max_bytes {
            break;
        }
    }
    if json.len() + text.len() > max_bytes {
        return Err("it expands past the length that it states");
    }
    json.extend_from_slice(text);
    Ok(json)
}

struct Place {
    start: usize,
    end: usize,
    column: usize,
}

/// Numbers with the same meaning share a column. A wrong guess at the meaning costs only bytes.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Meaning<'a> {
    /// The first member of the latest object that began with one of `SUBJECTS`, such as `"id":7`.
    subject: &'a [u8],
    key: &'a [u8],
    /// Tells apart the two halves of a pair.
    position: u8,
    has_point: bool,
}

const SUBJECTS: [&[u8]; 3] = [b"\"id\":", b"\"seat\":", b"\"kind\":"];

fn gather(json: &[u8]) -> (Vec<Place>, Vec<Column>) {
    let (mut places, mut columns) = (Vec::new(), Vec::new());
    let mut known = FxHashMap::default();
    let (mut meaning, mut quotes, mut at) = (Meaning::default(), [0, 0], 0);
    while let Some(&byte) = json.get(at) {
        let start = at;
        at += 1;
        match byte {
            b'"' => quotes = [quotes[1], at],
            b':' if quotes[1] == start && quotes[0] > 0 => {
                (meaning.key, meaning.position) = (&json[quotes[0]..start - 1], 0);
                if matches!(meaning.key, b"check" | b"seconds" | b"step") {
                    meaning.subject = &[];
                }
            }
            b'[' => meaning.position = 0,
            b'{' if SUBJECTS.iter().any(|subject| json[at..].starts_with(subject)) => {
                let length = json[at..].iter().take(32).take_while(|&&byte| byte != b',').count();
                meaning.subject = &json[at..at + length];
            }
            b'-' | b'0'..=b'9' => {
                let (length, number) = read_number(&json[start..]);
                at = start + length;
                // These name things, so they repeat along with the text around them.
                if matches!(meaning.key, b"id" | b"seat" | b"seen_by" | b"heard_by" | b"target" | b"remove") {
                    continue;
                }
                if let Some((millionths, has_point)) = number {
                    let column = *known.entry(Meaning { has_point, ..meaning }).or_insert_with(|| {
                        columns.push(Column { has_point, values: Vec::new() });
                        columns.len() - 1
                    });
                    columns[column].values.push(millionths);
                    places.push(Place { start, end: at, column });
                }
                meaning.position = (meaning.position + 1).min(2);
            }
            _ => {}
        }
    }
    (places, columns)
}

/// The length of the number that `text` begins with and, if a column would print it the same way, its millionths
/// and whether it has a decimal point.
fn read_number(text: &[u8]) -> (usize, Option<(i64, bool)>) {
    let sign = usize::from(text[0] == b'-');
    let (whole, rest) = split_digits(&text[sign..]);
    let fraction = rest.strip_prefix(b".").map_or(&[][..], |rest| split_digits(rest).0);
    let has_point = !fraction.is_empty();
    let length = sign + whole.len() + usize::from(has_point) + fraction.len();
    let is_padded = matches!(whole, [b'0', _, ..]) || matches!(fraction, [.., _, b'0']);
    if is_padded || !(1..=MAX_WHOLE_DIGITS).contains(&whole.len()) || fraction.len() > DECIMALS {
        return (length, None);
    }
    let size =
        value_of(whole) * MILLION + value_of(fraction) * 10_i64.pow((DECIMALS - fraction.len()) as u32);
    let millionths = if sign == 0 { Some(size) } else { (size > 0).then_some(-size) };
    (length, millionths.map(|millionths| (millionths, has_point)))
}

fn split_digits(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count())
}

fn value_of(digits: &[u8]) -> i64 {
    digits.iter().fold(0, |value, digit| value * 10 + i64::from(digit - b'0'))
}

struct Column {
    has_point: bool,
    values: Vec<i64>,
}

impl Column {
    fn is_worth_keeping(&self) -> bool {
        self.values.len() >= MIN_COLUMN_LENGTH && self.values.iter().any(|&value| value != self.values[0])
    }

    fn write(mut self, out: &mut Vec<u8>) {
        let unit = self.values.iter().fold(0, |unit, value| greatest_common_divisor(value.abs(), unit));
        self.values.iter_mut().for_each(|value| *value /= unit);
        let differences = |values: &Vec<i64>| {
            let earlier = [0].iter().chain(values);
            Some(values.iter().zip(earlier).map(|(value, earlier)| value - earlier).collect())
        };
        let bits = |value: &i64| u64::from(u64::BITS - value.unsigned_abs().leading_zeros());
        let (order, values) = std::iter::successors(Some(self.values), differences)
            .take(MAX_ORDER + 1)
            .enumerate()
            .min_by_key(|(_, values)| values.iter().map(bits).sum::<u64>())
            .expect("there is an order 0");
        let put = |out: &mut Vec<u8>, number| {
            leb128::write::signed(out, number).expect("writing to memory cannot fail");
        };
        let mut body = Vec::with_capacity(values.len());
        values.into_iter().for_each(|value| put(&mut body, value));
        for field in [self.has_point.into(), order as i64, unit, body.len() as i64] {
            put(out, field);
        }
        out.append(&mut body);
    }
}

fn greatest_common_divisor(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

struct Reader<'a> {
    has_point: bool,
    order: usize,
    unit: i64,
    body: &'a [u8],
    sums: [i64; MAX_ORDER],
}

impl<'a> Reader<'a> {
    fn open(tail: &mut &'a [u8]) -> Option<Self> {
        let mut field = || leb128::read::signed(tail).ok();
        let (has_point, order, unit, length) = (field()? != 0, field()?, field()?, field()?);
        let order = usize::try_from(order).ok().filter(|&order| order <= MAX_ORDER)?;
        let body = tail.split_off(..usize::try_from(length).ok()?)?;
        Some(Self { has_point, order, unit, body, sums: [0; MAX_ORDER] })
    }

    fn print_next(&mut self, json: &mut Vec<u8>) -> Option<()> {
        let mut value = leb128::read::signed(&mut self.body).ok()?;
        for sum in &mut self.sums[..self.order] {
            *sum = sum.checked_add(value)?;
            value = *sum;
        }
        let millionths = value.checked_mul(self.unit)?;
        let (size, mut digits) = (millionths.checked_abs()?, itoa::Buffer::new());
        if millionths < 0 {
            json.push(b'-');
        }
        json.extend_from_slice(digits.format(size / MILLION).as_bytes());
        if self.has_point {
            let fraction = digits.format(MILLION + size % MILLION)[1..].trim_end_matches('0');
            json.push(b'.');
            json.extend_from_slice(if fraction.is_empty() { b"0" } else { fraction.as_bytes() });
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const PACKED: &[u8] = b"[{\"x\":\x010},{\"x\":\x010},{\"x\":\x010},{\"x\":\x010},\
        {\"x\":\x010},{\"x\":\x010},{\"x\":\x010},{\"x\":\x010}]\0\x01\x02\xd0\xa5\xcc\0\x08\x7f\x02\0\0\0\0\0\0";
    const JSON: &[u8] =
        br#"[{"x":-1.25},{"x":0.0},{"x":1.25},{"x":2.5},{"x":3.75},{"x":5.0},{"x":6.25},{"x":7.5}]"#;

    #[test]
    fn steady_motion_becomes_a_column_of_zeros() {
        assert_eq!(split(JSON), PACKED);
        assert_eq!(join(PACKED.into(), JSON.len()).as_deref(), Ok(JSON));
    }

    #[test]
    fn damage_is_named() {
        assert_eq!(join(PACKED.into(), JSON.len() - 1), Err("it expands past the length that it states"));
        assert_eq!(join(PACKED[..PACKED.len() - 1].into(), 999), Err("a column of numbers is malformed"));
        assert_eq!(join([b"\x010,", PACKED].concat(), 999), Err("a number is missing"));
        assert_eq!(join([b"\x011,", PACKED].concat(), 999), Err("a number is missing"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn any_text_comes_back_exactly(
            text in r#"(-?[0-9]{0,9}(\.[0-9]{0,7})?(,|,|,|,|e|\[|\]|"|:|-|\.|é|"x":|\{"id":)){0,200}"#,
        ) {
            prop_assert_eq!(join(split(text.as_bytes()), text.len()), Ok(text.into_bytes()));
        }

        #[test]
        fn any_columns_are_read_within_the_limit_or_refused(
            (order, unit) in (0..4_i64, any::<i64>()),
            body in proptest::collection::vec(any::<u8>(), 0..60),
        ) {
            let mut packed = b"\x010,\x010,\x010\0".to_vec();
            for field in [1, order, unit >> (unit & 63), body.len() as i64] {
                leb128::write::signed(&mut packed, field).unwrap();
            }
            packed.extend(body);
            prop_assert!(join(packed, 40).unwrap_or_default().len() <= 40);
        }
    }
}
