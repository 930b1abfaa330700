"""Writes src/okur/types.py from openapi.yaml."""

import json
from pathlib import Path

import yaml
from datamodel_code_generator import DataModelType, Formatter, InputFileType, LiteralType, PythonVersion, generate

HERE = Path(__file__).resolve().parent
HEADER = '''# Generated from openapi.yaml by generate.py. DO NOT EDIT.
"""What Okur takes and answers. A later server may add fields and outcomes."""'''

specification = yaml.safe_load((HERE / "../../openapi.yaml").read_text(encoding="utf-8"))
schemas = specification["components"]["schemas"]

# A method takes a request's required field first, and the others as keywords, which need a type of their own.
for call in ("Extract", "Search"):
    options = schemas[call + "Options"] = schemas.pop(call + "Request")
    for part in options["allOf"]:
        for required in part.pop("required", []):
            del part["properties"][required]

generate(
    json.dumps(specification),
    input_file_type=InputFileType.OpenAPI,
    openapi_include_schemas=["ExtractOptions", "ExtractResponse", "SearchOptions", "SearchResponse", "Health"],
    output=HERE / "src/okur/types.py",
    output_model_type=DataModelType.TypingTypedDict,
    target_python_version=PythonVersion.PY_310,
    custom_file_header=HEADER,
    disable_future_imports=True,  # or NotRequired is lost on those who read the types at run time
    import_overrides={"TypedDict": "typing_extensions"},  # Pydantic refuses the other before Python 3.12
    enum_field_as_literal=LiteralType.All,
    strict_nullable=True,
    use_field_description=True,
    use_schema_description=True,
    use_single_line_docstring=True,
    formatters=[Formatter.RUFF_CHECK, Formatter.RUFF_FORMAT],
)
