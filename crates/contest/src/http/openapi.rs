use schemars::SchemaGenerator;
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use super::Route;
use super::bodies::JSON;

pub fn document(routes: &[Route]) -> Value {
    // A field that a request may leave out is always there in a response, so the two are described apart.
    let settings = |folder: &'static str| {
        SchemaSettings::draft2020_12().with(|settings| settings.definitions_path = folder.into())
    };
    let mut taken = settings("/components/x-requests").into_generator();
    let mut given = settings("/components/schemas").for_serialize().into_generator();
    let mut paths = json!({});
    for route in routes {
        paths[route.path][route.method.as_str().to_lowercase()] = operation(route, &mut taken, &mut given);
    }
    json!({
        "openapi": "3.1.0",
        "info": { "title": "Botyard", "version": env!("CARGO_PKG_VERSION"), "description": "Times are seconds since 1970." },
        "paths": paths,
        "components": {
            "schemas": given.take_definitions(true),
            "x-requests": taken.take_definitions(true),
            "securitySchemes": { "token": { "type": "http", "scheme": "bearer" } },
        },
    })
}

fn operation(route: &Route, taken: &mut SchemaGenerator, given: &mut SchemaGenerator) -> Value {
    let refusal =
        json!({ "type": "object", "required": ["error"], "properties": { "error": { "type": "string" } } });
    let mut operation = json!({
        "summary": route.summary,
        "x-who": route.who,
        "security": if route.who == "anyone" { json!([{}, { "token": [] }]) } else { json!([{ "token": [] }]) },
        "parameters": parameters(route, taken),
        "responses": {
            route.status.as_str(): { "description": "Done", "content": (route.output)(given) },
            "default": { "description": "Refused, with the cause", "content": { JSON: { "schema": refusal } } },
        },
    });
    if let Some(content) = (route.input)(taken) {
        operation["requestBody"] = json!({ "required": true, "content": content });
    }
    operation
}

fn parameters(route: &Route, schemas: &mut SchemaGenerator) -> Value {
    let all = (route.parameters)(schemas).to_value();
    let parameter = |(name, schema): (&String, &Value)| {
        json!({
            "name": name,
            "in": if route.path.contains(&format!("{{{name}}}")) { "path" } else { "query" },
            "required": all["required"].as_array().is_some_and(|required| required.contains(&json!(name))),
            "schema": schema,
        })
    };
    all["properties"].as_object().into_iter().flatten().map(parameter).collect()
}
