//! Typed dictionaries, in a module that any Python from 3.9 on can also import.

use crate::model::{Body, Definition, Field, Model, Type};
use crate::text::{is_among, is_identifier, line, quoted};

const KEYWORDS: &str = "and as assert async await break class continue def del elif else except finally for from \
                        global if import in is lambda nonlocal not or pass raise return try while with yield";

pub fn module(model: &Model) -> String {
    let definitions = Vec::from_iter(model.definitions.iter().map(definition)).join("\n\n");
    let any = if definitions.contains("Any") { "Any, " } else { "" };
    format!(
        "from __future__ import annotations\n\nfrom typing import TYPE_CHECKING, {any}Literal, TypedDict\n\n\
         if TYPE_CHECKING:\n    from typing_extensions import NotRequired, TypeAlias\n\n\n{definitions}"
    )
}

fn definition(Definition { name, about, body, .. }: &Definition) -> String {
    let is_plain = |field: &Field| is_identifier(&field.key) && !is_among(KEYWORDS, &field.key);
    match body {
        Body::Record(fields) if fields.iter().all(is_plain) => {
            let member = |field: &Field| {
                format!("    {}: {}\n{}", field.key, annotation(field), docstring("    ", &field.about))
            };
            let members = docstring("    ", about) + &String::from_iter(fields.iter().map(member));
            format!("class {name}(TypedDict):\n{}", if members.is_empty() { "    pass\n" } else { &members })
        }
        Body::Record(fields) => {
            let entry = |field: &Field| format!("{}: {}", quoted(&field.key), quoted(annotation(field)));
            let entries = Vec::from_iter(fields.iter().map(entry)).join(", ");
            format!("{name} = TypedDict(\"{name}\", {{{entries}}})\n{}", docstring("", about))
        }
        Body::Choice(texts) => {
            let texts = Vec::from_iter(texts.iter().map(quoted)).join(", ");
            format!("{name}: TypeAlias = Literal[{texts}]\n{}", docstring("", about))
        }
        Body::Alias(of) => format!("{name}: TypeAlias = {}\n{}", quoted(written(of)), docstring("", about)),
    }
}

fn docstring(indent: &str, about: &str) -> String {
    line(&format!("{indent}\"\"\""), &about.replace('\\', "\\\\").replace('"', "\\\""), "\"\"\"")
}

fn annotation(field: &Field) -> String {
    if field.required { written(&field.of) } else { format!("NotRequired[{}]", written(&field.of)) }
}

fn written(of: &Type) -> String {
    match of {
        Type::Any => "Any".into(),
        Type::Null => "None".into(),
        Type::Bool => "bool".into(),
        Type::Integer => "int".into(),
        Type::Number => "float".into(),
        Type::Text => "str".into(),
        Type::Named(name) => name.clone(),
        Type::Nullable(of) => format!("{} | None", written(of)),
        Type::List(of) | Type::Fixed(of, _) => format!("list[{}]", written(of)),
        Type::Map(of) => format!("dict[str, {}]", written(of)),
    }
}
