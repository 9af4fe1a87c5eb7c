//! Joins the operations' schemas into one document.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Map, Value, json};

use crate::reading::Unread;

/// The generator that made some schemas, and those schemas by `op`.
type Side<'a> = (SchemaGenerator, &'a [(&'a str, Schema)]);

pub fn assemble(requests: Side<'_>, replies: Side<'_>) -> String {
    let mut definitions = Map::new();
    let mut table = |title: &str, (mut generator, schemas): Side<'_>| {
        definitions.extend(generator.take_definitions(true));
        let ops: Vec<&str> = schemas.iter().map(|&(op, _)| op).collect();
        let by_op =
            schemas.iter().map(|(op, schema)| (op.to_string(), Value::from(schema.clone())));
        json!({"title": title, "type": "object", "required": ops, "properties": Map::from_iter(by_op)})
    };
    let properties =
        json!({"requests": table("Requests", requests), "replies": table("Replies", replies)});
    let document = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Protocol",
        "type": "object",
        "required": ["requests", "replies"],
        "properties": properties,
        "definitions": definitions,
    });
    format!("{document:#}")
}

impl<T: JsonSchema> JsonSchema for Unread<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("Unread{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}
