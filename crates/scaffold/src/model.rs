//! A game's messages as plain types, read from its JSON Schemas. Each language prints these.

use heck::ToUpperCamelCase;
use serde_json::{Value, json};

use crate::text::is_among;

/// Names that the protocol's own types, a support file or some language has taken.
const TAKEN: &str = "Action Any Bot Box Brief Default False Literal None Obs Option Record Result Self Setup Shape \
                     Start String True Value Vec";
/// The longest array that serde reads as one.
const MAX_FIXED: u64 = 32;

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Any,
    Null,
    Bool,
    Integer,
    Number,
    Text,
    Named(String),
    Nullable(Box<Type>),
    List(Box<Type>),
    Fixed(Box<Type>, u64),
    /// From text.
    Map(Box<Type>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub key: String,
    pub about: String,
    pub of: Type,
    pub required: bool,
}

impl Field {
    /// For a language in which a field that is left out and one that is `null` are the same.
    pub fn optional_type(&self) -> Type {
        if self.required { self.of.clone() } else { self.of.clone().or_null() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Body {
    Record(Vec<Field>),
    Choice(Vec<String>),
    Alias(Type),
}

#[derive(Clone, Debug)]
pub struct Definition {
    pub name: String,
    pub about: String,
    pub body: Body,
    /// By the bot.
    pub is_read: bool,
    pub is_written: bool,
}

/// It always defines `Start`, `Brief`, `Obs`, `Setup`, `Action` and `Shape`. A definition follows those that it uses.
#[derive(Clone, Debug, Default)]
pub struct Model {
    pub definitions: Vec<Definition>,
}

impl Type {
    fn or_null(self) -> Self {
        if matches!(self, Self::Any | Self::Null | Self::Nullable(_)) {
            self
        } else {
            Self::Nullable(self.into())
        }
    }
}

impl Model {
    pub fn of(schemas: &Value) -> Self {
        let protocol: Value = serde_json::from_str(include_str!("protocol.json")).expect("it is a constant");
        let mut model = Self::default();
        for (name, root, is_read) in [
            ("Brief", &schemas["brief"], true),
            ("Start", &protocol["start"], true),
            ("Obs", &schemas["obs"], true),
            ("Shape", &protocol["shape"], false),
            ("Setup", &schemas["setup"], false),
            ("Action", &schemas["action"], false),
        ] {
            let body = Reader { model: &mut model, root, is_read, open: Vec::new() }.body(name, root);
            let (name, about) = (name.into(), about(root));
            model.definitions.push(Definition { name, about, body, is_read, is_written: !is_read });
        }
        if !model.has_setup() {
            let setup = model.definitions.iter_mut().find(|definition| definition.name == "Setup");
            setup.expect("it was just defined").about = "This game has nothing to choose.".into();
        }
        model
    }

    /// Whether a bot has anything to choose before the match.
    pub fn has_setup(&self) -> bool {
        let has_fields = |body: &Body| matches!(body, Body::Record(fields) if !fields.is_empty());
        self.definitions.iter().any(|definition| definition.name == "Setup" && has_fields(&definition.body))
    }

    /// For the languages in which `act` returns its log and drawings among the action's fields.
    pub fn with_notes(mut self) -> Self {
        let note =
            |key: &str, about: &str, of| Field { key: key.into(), about: about.into(), of, required: false };
        if let Some(Definition { body: Body::Record(fields), .. }) = self.definitions.last_mut() {
            fields.push(note("log", "A line for the bot's log.", Type::Text));
            let shapes = Type::List(Type::Named("Shape".into()).into());
            fields.push(note("draw", "Marks that the viewer shows in this seat's view.", shapes));
        }
        self
    }
}

struct Reader<'a> {
    model: &'a mut Model,
    root: &'a Value,
    is_read: bool,
    /// The references being followed. A type that holds itself is `Any` from there on.
    open: Vec<String>,
}

impl Reader<'_> {
    fn body(&mut self, name: &str, schema: &Value) -> Body {
        let options = options(schema);
        if let Some(texts) = options.iter().map(|option| texts(option)).collect::<Option<Vec<_>>>() {
            Body::Choice(texts.concat())
        } else if options.iter().all(|option| is_record(option)) {
            Body::Record(self.fields(name, &options))
        } else {
            Body::Alias(self.type_of(name, schema))
        }
    }

    /// A choice of records is one record, which requires only what each of them does.
    fn fields(&mut self, owner: &str, records: &[&Value]) -> Vec<Field> {
        let mut fields = Vec::<Field>::new();
        for (key, schema) in records.iter().filter_map(|record| record["properties"].as_object()).flatten() {
            let requires =
                |record: &&Value| record["required"].as_array().is_some_and(|all| all.contains(&json!(key)));
            let same_key = Vec::from_iter(records.iter().filter_map(|record| record["properties"].get(key)));
            let schema = if same_key.iter().all(|&other| other == schema) {
                schema
            } else {
                &json!({ "oneOf": same_key })
            };
            if fields.iter().all(|field| field.key != *key) {
                let of = self.type_of(&format!("{owner}_{key}"), schema);
                fields.push(Field {
                    key: key.clone(),
                    about: about(schema),
                    of,
                    required: records.iter().all(requires),
                });
            }
        }
        fields
    }

    /// `name` is for a record or a choice that the schema gives no name.
    fn type_of(&mut self, name: &str, schema: &Value) -> Type {
        if let Some(reference) = schema["$ref"].as_str() {
            return self.follow(reference);
        }
        if let Some(kinds) = schema["type"].as_array() {
            let with_kind = |kind: &Value| {
                let mut option = schema.clone();
                option["type"] = kind.clone();
                option
            };
            return self.type_of(name, &json!({ "anyOf": Vec::from_iter(kinds.iter().map(with_kind)) }));
        }
        let options = options(schema);
        let (nulls, others): (Vec<&Value>, Vec<_>) =
            options.iter().partition(|option| option["type"] == "null");
        match (&others[..], schema["type"].as_str()) {
            ([], _) => Type::Null,
            _ if !nulls.is_empty() => self.type_of(name, &json!({ "anyOf": others })).or_null(),
            ([only], None) if *only != schema => self.type_of(name, only),
            _ if others.iter().all(|option| is_record(option)) => self.define(name, schema),
            _ if others.iter().all(|option| texts(option).is_some()) => self.define(name, schema),
            (_, Some("boolean")) => Type::Bool,
            (_, Some("integer")) => Type::Integer,
            (_, Some("number")) => Type::Number,
            (_, Some("string")) => Type::Text,
            (_, Some("object")) => Type::Map(self.type_of(name, &schema["additionalProperties"]).into()),
            (_, Some("array")) => self.array(name, schema),
            _ => Type::Any,
        }
    }

    fn array(&mut self, name: &str, schema: &Value) -> Type {
        let item = match schema["prefixItems"].as_array() {
            Some(items) if items.iter().all(|item| *item == items[0]) => &schema["prefixItems"][0],
            _ => &schema["items"],
        };
        let item = self.type_of(&format!("{name}_item"), item).into();
        match schema["minItems"].as_u64().filter(|_| schema["minItems"] == schema["maxItems"]) {
            Some(length @ 1..=MAX_FIXED) => Type::Fixed(item, length),
            _ => Type::List(item),
        }
    }

    fn follow(&mut self, reference: &str) -> Type {
        let Some(pointer) = reference.strip_prefix('#') else { return Type::Named(reference.into()) };
        let is_recursive = pointer.is_empty() || self.open.iter().any(|open| open == pointer);
        let Some(schema) = self.root.pointer(pointer).filter(|_| !is_recursive) else { return Type::Any };
        self.open.push(pointer.into());
        let defined = self.define(pointer.rsplit('/').next().unwrap_or(pointer), schema);
        self.open.pop();
        defined
    }

    /// What a bot reads and what it writes may differ under one name, and then the second gets a number.
    fn define(&mut self, name: &str, schema: &Value) -> Type {
        let (stem, body) = (name.to_upper_camel_case(), self.body(name, schema));
        let definitions = &mut self.model.definitions;
        let mut names = (1..).map(|copy| if copy == 1 { stem.clone() } else { format!("{stem}{copy}") });
        let is_free = |name: &String| {
            !is_among(TAKEN, name)
                && definitions.iter().all(|other| other.name != *name || other.body == body)
        };
        let name = names.find(is_free).expect("there is no end to them");
        let at = definitions.iter().position(|other| other.name == name).unwrap_or_else(|| {
            let (name, about) = (name.clone(), about(schema));
            definitions.push(Definition { name, about, body, is_read: false, is_written: false });
            definitions.len() - 1
        });
        definitions[at].is_read |= self.is_read;
        definitions[at].is_written |= !self.is_read;
        Type::Named(name)
    }
}

/// A schema that is no union is its own one option.
fn options(schema: &Value) -> Vec<&Value> {
    let union = schema["oneOf"].as_array().or(schema["anyOf"].as_array());
    union.map_or(vec![schema], Vec::from_iter)
}

/// The values that it allows, if they are a few fixed texts.
fn texts(schema: &Value) -> Option<Vec<String>> {
    let values =
        schema.get("const").map(std::slice::from_ref).or(schema["enum"].as_array().map(Vec::as_slice))?;
    values.iter().map(|value| Some(value.as_str()?.to_owned())).collect()
}

fn is_record(schema: &Value) -> bool {
    schema["type"] == "object" && !schema["additionalProperties"].is_object()
}

fn about(schema: &Value) -> String {
    Vec::from_iter(schema["description"].as_str().unwrap_or_default().split_whitespace()).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::typescript;

    /// Those of the definitions that come from the game's schemas, as TypeScript on one line.
    fn read(obs: Value, action: Value) -> String {
        let mut model = Model::of(&json!({ "obs": obs, "action": action }));
        let is_ours =
            |name: &str| ["Brief", "Start", "Shape", "Setup"].iter().any(|ours| name.starts_with(ours));
        model.definitions.retain(|definition| !is_ours(&definition.name));
        Vec::from_iter(typescript::definitions(&model).split_whitespace()).join(" ").replace("export ", "")
    }

    #[test]
    fn a_choice_of_records_is_one_record() {
        let variant = |kind, key: &str| {
            let properties = json!({ "kind": { "const": kind }, key: { "type": ["number", "null"] } });
            json!({ "type": "object", "properties": properties, "required": ["kind", key] })
        };
        assert_eq!(
            read(json!({ "oneOf": [variant("go", "speed"), variant("turn", "by")] }), json!(true)),
            "type ObsKind = \"go\" | \"turn\"; \
             interface Obs { kind: ObsKind; speed?: number | null; by?: number | null; } type Action = unknown;"
        );
    }

    #[test]
    fn one_name_for_two_types_and_a_taken_name_are_numbered() {
        let root = |kind| {
            let definitions = json!({ "Cell": { "type": kind }, "Vec": { "$ref": "#/$defs/Cell" } });
            json!({ "$ref": "#/$defs/Vec", "$defs": definitions })
        };
        assert_eq!(
            read(root("string"), root("boolean")),
            "type Cell = string; type Vec2 = Cell; type Obs = Vec2; \
             type Cell2 = boolean; type Vec3 = Cell2; type Action = Vec3;"
        );
    }

    #[test]
    fn what_no_language_can_say_plainly_is_left_open() {
        let tree = json!({ "type": "array", "items": { "$ref": "#/$defs/Tree" } });
        let mixed = json!({ "anyOf": [{ "type": "string" }, { "type": "number" }] });
        assert_eq!(
            read(json!({ "$ref": "#/$defs/Tree", "$defs": { "Tree": tree } }), mixed),
            "type Tree = unknown[]; type Obs = Tree; type Action = unknown;"
        );
    }
}
