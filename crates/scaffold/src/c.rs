//! Structs for C, and the functions that read and write them. `templates/c/json.h` has what those call.

use heck::ToShoutySnakeCase;

use crate::model::{Body, Definition, Field, Model, Type};
use crate::text::{is_among, line, quoted};

const KEYWORDS: &str = "asm auto bool break case char const continue default do double else enum extern false float \
                        for goto if inline int linux long register restrict return short signed sizeof static struct \
                        switch true typedef typeof union unix unsigned void volatile while";

pub fn types(model: &Model) -> String {
    let definitions = Vec::from_iter(model.definitions.iter().map(definition)).join("\n");
    format!("#define HAS_SETUP {}\n\n{definitions}", u8::from(model.has_setup()))
}

fn definition(Definition { name, about, body, .. }: &Definition) -> String {
    line("/// ", about, "")
        + &match body {
            Body::Record(fields) => {
                let member = |field: &Field| {
                    line("  /// ", &field.about, "")
                        + &format!("  {};\n", declared(&field.optional_type(), &member(field)))
                };
                let members = String::from_iter(held(fields).map(member));
                let members = if members.is_empty() { "  char nothing;\n" } else { &members };
                format!("typedef struct {{\n{members}}} {name};\n")
            }
            Body::Choice(texts) => {
                let constants = texts
                    .iter()
                    .map(|text| format!("  {},\n", format!("{name}_{text}").to_shouty_snake_case()));
                format!("typedef enum {{\n{}}} {name};\n", String::from_iter(constants))
            }
            Body::Alias(of) => format!("typedef {};\n", declared(of, name)),
        }
}

/// C has no type for a value that could be anything.
fn held(fields: &[Field]) -> impl Iterator<Item = &Field> {
    fields.iter().filter(|field| !matches!(field.of, Type::Any | Type::Null))
}

fn member(field: &Field) -> String {
    let name = field.key.replace(|character: char| !character.is_ascii_alphanumeric(), "_");
    if is_among(KEYWORDS, &name) || !name.starts_with(char::is_alphabetic) {
        format!("_{name}")
    } else {
        name
    }
}

/// With no name, it is the type alone.
fn declared(of: &Type, name: &str) -> String {
    let base = match of {
        Type::Fixed(of, length) => return declared(of, &format!("{name}[{length}]")),
        Type::Text => return format!("const char *{name}"),
        Type::Any | Type::Null => "char".into(),
        Type::Bool => "bool".into(),
        Type::Integer => "long long".into(),
        Type::Number => "double".into(),
        Type::Named(name) => name.clone(),
        Type::Nullable(of) => format!("OPTIONAL({})", declared(of, "")),
        Type::List(of) => format!("LIST({})", declared(of, "")),
        Type::Map(of) => format!("MAP({})", declared(of, "")),
    };
    if name.is_empty() || name.starts_with('[') { base + name } else { format!("{base} {name}") }
}

pub fn codecs(model: &Model) -> String {
    let of_definition = |definition: &Definition| {
        let Definition { name, body, is_read, is_written, .. } = definition;
        let (reader, writer) = match body {
            Body::Record(fields) => (read_record(fields), write_record(fields)),
            Body::Choice(texts) => {
                let texts = Vec::from_iter(texts.iter().map(quoted)).join(", ");
                let texts = format!("  static const char *const texts[] = {{{texts}, NULL}};\n");
                (
                    format!("{texts}  *it = read_choice(texts);\n"),
                    format!("{texts}  write_choice(texts, *it);\n"),
                )
            }
            Body::Alias(of) => {
                (format!("  {}\n", read(of, "(*it)", 0)), format!("  {}\n", write(of, "(*it)", 0)))
            }
        };
        let function = |verb, body| format!("static void {verb}_{name}({name} *it) {{\n{body}}}\n\n");
        [is_read.then(|| function("read", reader)), is_written.then(|| function("write", writer))]
    };
    model.definitions.iter().flat_map(of_definition).flatten().collect()
}

fn read_record(fields: &[Field]) -> String {
    let branch = |field: &Field| {
        let read = read(&field.optional_type(), &format!("it->{}", member(field)), 0);
        format!("if (!strcmp(key, {})) {{ {read} }}\n    else ", quoted(&field.key))
    };
    let branches = String::from_iter(held(fields).map(branch));
    format!(
        "  (void)it;\n  for (const char *key; (key = next_key());) {{\n    {branches}skip_value();\n  }}\n"
    )
}

fn write_record(fields: &[Field]) -> String {
    let entry = |field: &Field| {
        let (place, key) = (format!("it->{}", member(field)), quoted(&field.key));
        match field.optional_type() {
            Type::Nullable(of) => {
                let value = write(&of, &format!("{place}.value"), 0);
                format!("  if ({place}.present) {{ write_key({key}); {value} }}\n")
            }
            of => format!("  write_key({key});\n  {}\n", write(&of, &place, 0)),
        }
    };
    format!("  (void)it;\n  begin(\"{{\");\n{}  put(\"}}\");\n", String::from_iter(held(fields).map(entry)))
}

/// Statements that read a value into `place`, within `depth` loops.
fn read(of: &Type, place: &str, depth: usize) -> String {
    let (index, inner) = (format!("i{depth}"), |of, place: String| read(of, &place, depth + 1));
    match of {
        Type::Any | Type::Null => "skip_value();".into(),
        Type::Bool => format!("{place} = read_bool();"),
        Type::Integer => format!("{place} = read_integer();"),
        Type::Number => format!("{place} = read_number();"),
        Type::Text => format!("{place} = read_text();"),
        Type::Named(name) => format!("read_{name}(&{place});"),
        Type::Nullable(of) => {
            format!("if (({place}.present = !read_null())) {{ {} }}", inner(of, format!("{place}.value")))
        }
        Type::List(of) => {
            let item = inner(of, format!("{place}.items[{index}]"));
            format!("while (next_item()) {{ size_t {index} = GROW({place}); {item} }}")
        }
        Type::Fixed(of, length) => {
            let item = inner(of, format!("{place}[{index}]"));
            format!("for (size_t {index} = 0; next_item_of({index}, {length}); {index}++) {{ {item} }}")
        }
        Type::Map(of) => {
            let (entry, key) = (format!("{place}.items[{index}]"), format!("key{depth}"));
            let value = inner(of, format!("{entry}.value"));
            format!(
                "for (const char *{key}; ({key} = next_key());) \
                 {{ size_t {index} = GROW({place}); {entry}.key = {key}; {value} }}"
            )
        }
    }
}

fn write(of: &Type, place: &str, depth: usize) -> String {
    let (index, inner) = (format!("i{depth}"), |of, place: String| write(of, &place, depth + 1));
    let each = |open, count: String, item: String, close| {
        format!(
            "begin(\"{open}\"); for (size_t {index} = 0; {index} < {count}; {index}++) {{ {item} }} put(\"{close}\");"
        )
    };
    match of {
        Type::Any | Type::Null => "begin(\"null\");".into(),
        Type::Bool => format!("begin({place} ? \"true\" : \"false\");"),
        Type::Integer => format!("write_integer({place});"),
        Type::Number => format!("write_number({place});"),
        Type::Text => format!("write_text({place});"),
        Type::Named(name) => format!("write_{name}(&{place});"),
        Type::Nullable(of) => {
            format!(
                "if ({place}.present) {{ {} }} else begin(\"null\");",
                inner(of, format!("{place}.value"))
            )
        }
        Type::List(of) => {
            each('[', format!("{place}.count"), inner(of, format!("{place}.items[{index}]")), ']')
        }
        Type::Fixed(of, length) => each('[', length.to_string(), inner(of, format!("{place}[{index}]")), ']'),
        Type::Map(of) => {
            let entry = format!("{place}.items[{index}]");
            let item = format!("write_key({entry}.key); {}", inner(of, format!("{entry}.value")));
            each('{', format!("{place}.count"), item, '}')
        }
    }
}
