"""The OpenAPI 3.1 document, made from the operations' own signatures."""

import re
from functools import cache
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

from msgspec.json import schema_components

from grader.classroom.api.operations import OPERATIONS, Operation
from grader.classroom.api.schemas import Fault

_PARAMETER = re.compile(r"<(\w+):(\w+)>")
_CONVERTERS = {
    "int": {"type": "integer", "minimum": 0},
    "slug": {"type": "string", "pattern": "^[-a-zA-Z0-9_]+$", "examples": ["nearest-neighbour"]},
}


@cache
def document() -> dict[str, Any]:
    annotations = [operation.function.__annotations__ for operation in OPERATIONS]
    types = [Fault, *(it[name] for it in annotations for name in ("body", "return") if name in it)]
    schemas, components = schema_components(types, ref_template="#/components/schemas/{name}")
    contents = {
        kind: {"application/json": {"schema": schema}}
        for kind, schema in zip(types, schemas, strict=True)
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "grader", "version": version("grader")},
        "security": [{"token": []}],
        "paths": {
            "/api/" + _PARAMETER.sub(r"{\2}", it.route): {
                it.method.lower(): _described(it, contents)
            }
            for it in OPERATIONS
        },
        "components": {
            "schemas": components,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _described(operation: Operation, contents: dict[Any, Any]) -> dict[str, Any]:
    function = operation.function
    answers = {200: function.__annotations__["return"]} | dict.fromkeys(
        (401, *operation.faults), Fault
    )
    described: dict[str, Any] = {
        "operationId": function.__name__,
        "summary": function.__doc__,
        "parameters": [
            {"name": name, "in": "path", "required": True, "schema": _CONVERTERS[converter]}
            for converter, name in _PARAMETER.findall(operation.route)
        ],
        "responses": {
            str(status): {"description": HTTPStatus(status).phrase, "content": contents[kind]}
            for status, kind in answers.items()
        },
    }
    if body := function.__annotations__.get("body"):
        described["requestBody"] = {"required": True, "content": contents[body]}
    return described
