//! Passwords, tokens and codes.

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use botyard_runner::random_bits;
use unicode_normalization::UnicodeNormalization;

use crate::{Refusal, Result};

const PASSWORD_CHARACTERS: std::ops::RangeInclusive<usize> = 8..=256;
/// Crockford's alphabet, which has no letter that looks like a digit.
const CODE_ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";

/// An accent can be typed in two ways, depending on the keyboard.
fn typed(password: &str) -> String {
    password.nfc().collect()
}

pub fn hash_password(password: &str) -> Result<String> {
    if !PASSWORD_CHARACTERS.contains(&password.chars().count()) {
        let (least, most) = PASSWORD_CHARACTERS.into_inner();
        return Err(Refusal::bad(format!("a password has {least} to {most} characters")));
    }
    let hash: PasswordHash =
        Argon2::default().hash_password(typed(password).as_bytes()).map_err(Refusal::of_host)?;
    Ok(hash.to_string())
}

pub fn is_password(password: &str, hash: &str) -> bool {
    PasswordHash::new(hash)
        .is_ok_and(|hash| Argon2::default().verify_password(typed(password).as_bytes(), &hash).is_ok())
}

pub fn new_token() -> String {
    format!("{:032x}{:032x}", random_bits(), random_bits())
}

/// A token is too long to guess, so a quick hash is enough.
pub fn hash_token(token: &str) -> String {
    blake3::hash(token.as_bytes()).to_string()
}

/// 60 bits that can be read off a projector: `7K2M-QX9D-4TWB`.
pub fn new_code() -> String {
    let bits = random_bits();
    code_as_issued(&String::from_iter(
        (0..12).map(|place| CODE_ALPHABET[(bits >> (5 * place)) as usize % 32] as char),
    ))
}

/// Forgives case, spacing, and letters typed for the digits that they look like.
pub fn code_as_issued(typed: &str) -> String {
    let symbols =
        typed.chars().filter(char::is_ascii_alphanumeric).map(|symbol| match symbol.to_ascii_uppercase() {
            'O' => '0',
            'I' | 'L' => '1',
            symbol => symbol,
        });
    Vec::from_iter(Vec::from_iter(symbols).chunks(4).map(String::from_iter)).join("-")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_may_be_typed_loosely() {
        assert_eq!(code_as_issued(" 7k2m qxOd–4twl\n"), "7K2M-QX0D-4TW1");
    }

    #[test]
    fn a_password_is_the_same_on_any_keyboard() {
        let hash = hash_password("caf\u{e9} au lait").unwrap();
        assert!(hash.starts_with("$argon2id$") && is_password("cafe\u{301} au lait", &hash));
        assert!(!is_password("cafe au lait", &hash));
    }
}
