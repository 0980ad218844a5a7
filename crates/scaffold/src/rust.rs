//! Structs for serde. Each derives only the direction in which it travels, which keeps a bot's build short.

use heck::{ToSnakeCase, ToUpperCamelCase};

use crate::model::{Body, Definition, Field, Model, Type};
use crate::text::{is_among, line, quoted};

const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum extern false final \
                        fn for gen if impl in let loop macro match mod move mut override priv pub ref return static \
                        struct trait true try type typeof unsafe unsized use virtual where while yield";

pub fn module(model: &Model) -> String {
    let definitions = Vec::from_iter(model.definitions.iter().map(definition)).join("\n");
    format!("#![allow(dead_code)]\n\nuse serde::{{Deserialize, Serialize}};\n\n{definitions}")
}

fn definition(definition: &Definition) -> String {
    let Definition { name, about, body, is_read, is_written } = definition;
    let reading = if *is_read { ", Deserialize" } else { "" };
    let writing = if *is_written { ", Default, Serialize" } else { "" };
    let derive = |more| format!("#[derive(Clone, Debug, PartialEq{more}{reading}{writing})]\n");
    line("/// ", about, "")
        + &match body {
            Body::Record(fields) => {
                let fields = String::from_iter(fields.iter().map(|each| field(each, *is_written)));
                format!("{}pub struct {name} {{\n{fields}}}\n", derive(""))
            }
            Body::Choice(texts) => {
                let variant = |text: &String| member(text, &text.to_upper_camel_case(), "", ",");
                let default = if *is_written { "    #[default]\n" } else { "" };
                let variants = String::from_iter(texts.iter().map(variant));
                format!("{}pub enum {name} {{\n{default}{variants}}}\n", derive(", Copy, Eq"))
            }
            Body::Alias(of) => format!("pub type {name} = {};\n", written(of)),
        }
}

fn field(field: &Field, is_written: bool) -> String {
    let of = field.optional_type();
    let is_skipped = is_written && matches!(of, Type::Nullable(_));
    line("    /// ", &field.about, "")
        + if is_skipped { "    #[serde(skip_serializing_if = \"Option::is_none\")]\n" } else { "" }
        + &member(&field.key, &field.key.to_snake_case(), "pub ", &format!(": {},", written(&of)))
}

/// A field or a variant, which JSON calls `key`.
fn member(key: &str, name: &str, before: &str, after: &str) -> String {
    let is_unusable = is_among("crate self Self super", name) || !name.starts_with(char::is_alphabetic);
    let name = if is_unusable { &format!("_{name}") } else { name };
    let rename =
        if name == key { String::new() } else { format!("    #[serde(rename = {})]\n", quoted(key)) };
    format!("{rename}    {before}{}{name}{after}\n", if is_among(KEYWORDS, name) { "r#" } else { "" })
}

fn written(of: &Type) -> String {
    match of {
        Type::Any => "serde_json::Value".into(),
        Type::Null => "()".into(),
        Type::Bool => "bool".into(),
        Type::Integer => "i64".into(),
        Type::Number => "f64".into(),
        Type::Text => "String".into(),
        Type::Named(name) => name.clone(),
        Type::Nullable(of) => format!("Option<{}>", written(of)),
        Type::List(of) => format!("Vec<{}>", written(of)),
        Type::Fixed(of, length) => format!("[{}; {length}]", written(of)),
        Type::Map(of) => format!("std::collections::BTreeMap<String, {}>", written(of)),
    }
}
