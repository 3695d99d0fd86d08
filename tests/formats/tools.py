"""What Label Studio 1.23 and doccano 1.8 write after taking in Riyu's exports.

Each function's layout was compared with the output of that tool's own exporter.
"""

import csv
import io
import json

from tests.formats.documents import zipped

DOCCANO_FORMATS = "jsonl", "json", "csv"


def from_label_studio(tasks, kind):
    """Account 1 has uploaded the tasks, so every annotation is in its name."""
    tasks = [task | {"id": number} for number, task in enumerate(tasks, 1)]
    for task in tasks:
        usual = {"id": task["id"], "completed_by": 1}
        task["annotations"] = [usual | one for one in task["annotations"]]
    if kind == "json":
        return json.dumps(tasks).encode()
    pairs = [(task, one, _controls(one)) for task in tasks for one in task["annotations"]]
    names = {name for *_, controls in pairs for name in controls}
    rows = []
    for task, annotation, controls in pairs:
        if kind == "min.json":
            row = task["data"] | {"id": task["id"]} | controls
        else:
            data = {"_data_" * (name in names) + name: one for name, one in task["data"].items()}
            row = {"id": task["id"]} | controls | data
        own = {"annotator": annotation["completed_by"], "annotation_id": annotation["id"]}
        rows.append(row | own | {"lead_time": annotation.get("lead_time")})
    if kind == "min.json":
        return json.dumps(rows).encode()
    header = sorted({name for row in rows for name in row})
    return _table(header, rows, json.dumps, ",\t"[kind == "tsv"])


def _controls(annotation):
    controls = {}
    for one in (one for one in annotation["result"] if "from_name" in one):
        value = one["value"]
        if "start" in value:
            controls.setdefault(one["from_name"], []).append(value)
        else:
            [controls[one["from_name"]]] = value.get("choices") or value["text"]
    return controls


def from_doccano(uploaded, labels, kind):
    """Every member's file has every uploaded row, with all its fields but that member's labels."""
    files = {}
    for member, given in labels.items():
        rows = [
            {"id": number, "text": row["text"]}
            | {name: value for name, value in row.items() if name != "label"}
            | {"label": label, "Comments": []}
            for number, (row, label) in enumerate(zip(uploaded, given, strict=True), 1)
        ]
        if kind == "csv":
            joined = [row | {"label": "#".join(row["label"]), "Comments": ""} for row in rows]
            content = _table(list(rows[0]), joined, str, ",")
        elif kind == "txt":
            lines = [" ".join(f"__label__{x}" for x in r["label"]) + f" {r['text']} " for r in rows]
            content = _table(["line"], [{"line": one} for one in lines], str, ",").split(b"\n", 1)[
                1
            ]
        else:
            lines = [json.dumps(one) for one in ([rows] if kind == "json" else rows)]
            content = "\n".join(lines).encode()
        files[f"{member}.{kind}"] = content
    return zipped(files)


def _table(header, rows, spell_list, separator):
    writer = csv.DictWriter(text := io.StringIO(newline=""), header, delimiter=separator)
    writer.writeheader()
    writer.writerows(
        {name: spell_list(one) if isinstance(one, list) else one for name, one in row.items()}
        for row in rows
    )
    return text.getvalue().encode()
