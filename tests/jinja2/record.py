"""Renders templates with Python's Jinja2, for the tests to compare with.

    record.py                     writes Python's results into cases/*.jsonl
    record.py --stdin SETTING…    reads a JSON list of templates, and prints the list of their results

A template is its text, or a tree whose `main.j2` is rendered. A result is a text, or null for an error. Where the
settings change it, it is an object of the default result and of those that differ from it.
"""

import json
import sys
import warnings
from pathlib import Path

import jinja2

HERE = Path(__file__).parent
INPUTS = (HERE / "inputs.json").read_text("utf-8")
SETTINGS = json.loads((HERE / "settings.json").read_text("utf-8"))


def tojson(value, indent=None, ensure_ascii=False, separators=None, sort_keys=False):
    return json.dumps(value, indent=indent, ensure_ascii=ensure_ascii, separators=separators, sort_keys=sort_keys)


def environment(settings):
    made = jinja2.Environment(
        trim_blocks=settings.get("trimBlocks", False),
        lstrip_blocks=settings.get("lstripBlocks", False),
        keep_trailing_newline=settings.get("keepTrailingNewline", False),
        undefined=jinja2.StrictUndefined if settings.get("strictUndefined") else jinja2.Undefined,
        extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"],
        cache_size=0,
    )
    made.filters["tojson"] = tojson
    return made


ENVIRONMENTS = {name: environment(settings) for name, settings in SETTINGS.items()}


def render(template, within):
    within.loader = jinja2.DictLoader({"main.j2": template} if isinstance(template, str) else template)
    try:
        return within.get_template("main.j2").render(json.loads(INPUTS))
    except Exception:
        return None


def result(template, names):
    texts = {name: render(template, ENVIRONMENTS[name]) for name in names}
    others = {name: text for name, text in texts.items() if text != texts["default"]}
    return {"default": texts["default"], **others} if others else texts["default"]


def record(path):
    templates = [json.loads(line)[0] for line in path.read_bytes().splitlines()]
    lines = [json.dumps([template, result(template, SETTINGS)], ensure_ascii=False) + "\n" for template in templates]
    path.write_bytes("".join(lines).encode())


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    if sys.argv[1:2] == ["--stdin"]:
        json.dump([result(template, sys.argv[2:]) for template in json.load(sys.stdin.buffer)], sys.stdout)
    else:
        for cases in HERE.glob("cases/*.jsonl"):
            record(cases)
