def describe(options: type[Options]) -> list[dict[str, Any]]:
    hints = get_type_hints(options, include_extras=True)
    form = [
        {"name": name, "default": default, **_shape(hints[name])}
        for name, default in to_builtins(options()).items()
    ]
    return [entry for entry in form if not entry.get("hidden")]


def _shape(hint: Any) -> dict[str, Any]:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        shape = _shape(arguments[0])
        for meta in arguments[1:]:
            shape.update(meta.extra or {})
            if meta.ge is not None:
                shape.update(min=meta.ge, max=meta.le)
        return shape
    if origin is list:
        return {"list": True, **_shape(arguments[0])}
    if origin is Literal:
        return {"kind": "choice", "choices": list(arguments)}
    if hint in (int, float):
        return {"kind": "number", "whole": hint is int}
    return {"kind": "switch"}
