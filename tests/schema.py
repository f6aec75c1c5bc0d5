"""Holding hand-written JSON to the OpenAPI schema."""

from functools import cache

from drf_spectacular.generators import SchemaGenerator
from jsonschema import Draft202012Validator


@cache
def schema():
    return SchemaGenerator().get_schema(public=True)


def closed(node):
    """The schema in JSON Schema's terms, with no key allowed that it does not name."""
    if isinstance(node, list):
        return [closed(each) for each in node]
    if not isinstance(node, dict):
        return node
    node = {key: closed(value) for key, value in node.items()}
    if node.get("type") == "object" and "properties" in node:
        node["additionalProperties"] = False
    return {"anyOf": [node, {"type": "null"}]} if node.get("nullable") else node


@cache
def validator(component):
    return Draft202012Validator(
        {"$ref": f"#/components/schemas/{component}", "components": closed(schema()["components"])}
    )


def assert_matches(component, data):
    validator(component).validate(data)
