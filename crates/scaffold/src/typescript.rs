//! Declarations for TypeScript, which editors apply to JavaScript too.

use crate::model::{Body, Definition, Field, Model, Type};
use crate::text::{is_identifier, line, quoted};

pub fn declarations(model: &Model) -> String {
    format!("{}\n{}", definitions(model), include_str!("../templates/ts/globals.d.ts"))
}

pub fn definitions(model: &Model) -> String {
    Vec::from_iter(model.definitions.iter().map(definition)).join("\n")
}

fn definition(Definition { name, about, body, .. }: &Definition) -> String {
    comment("", about)
        + &match body {
            Body::Record(fields) => {
                format!("export interface {name} {{\n{}}}\n", String::from_iter(fields.iter().map(field)))
            }
            Body::Choice(texts) => {
                format!("export type {name} = {};\n", Vec::from_iter(texts.iter().map(quoted)).join(" | "))
            }
            Body::Alias(of) => format!("export type {name} = {};\n", written(of)),
        }
}

fn field(Field { key, about, of, required }: &Field) -> String {
    let key = if is_identifier(key) { key.clone() } else { quoted(key) };
    format!("{}  {key}{}: {};\n", comment("  ", about), if *required { "" } else { "?" }, written(of))
}

fn comment(indent: &str, about: &str) -> String {
    line(&format!("{indent}/** "), &about.replace("*/", "* /"), " */")
}

fn written(of: &Type) -> String {
    match of {
        Type::Any => "unknown".into(),
        Type::Null => "null".into(),
        Type::Bool => "boolean".into(),
        Type::Integer | Type::Number => "number".into(),
        Type::Text => "string".into(),
        Type::Named(name) => name.clone(),
        Type::Nullable(of) => format!("{} | null", written(of)),
        Type::Fixed(of, length @ ..=4) => format!("[{}]", vec![written(of); *length as usize].join(", ")),
        Type::List(of) | Type::Fixed(of, _) if matches!(**of, Type::Nullable(_)) => {
            format!("({})[]", written(of))
        }
        Type::List(of) | Type::Fixed(of, _) => format!("{}[]", written(of)),
        Type::Map(of) => format!("Record<string, {} | undefined>", written(of)),
    }
}
