from typing import Any

from django.db import migrations

# `riyu_grams` is a Python function on SQLite; see annotate/models/search.py.
STATEMENTS = {
    "sqlite": [
        "CREATE VIRTUAL TABLE annotate_search USING fts5(grams, content='', columnsize=0, tokenize='ascii')",
        """CREATE TRIGGER annotate_search_add AFTER INSERT ON annotate_searchentry BEGIN
            INSERT INTO annotate_search(rowid, grams) VALUES (new.id, riyu_grams(new.words));
        END""",
        """CREATE TRIGGER annotate_search_delete AFTER DELETE ON annotate_searchentry BEGIN
            INSERT INTO annotate_search(annotate_search, rowid, grams)
            VALUES ('delete', old.id, riyu_grams(old.words));
        END""",
    ],
    "postgresql": [
        """CREATE FUNCTION riyu_grams(words text) RETURNS text[]
        LANGUAGE sql IMMUTABLE PARALLEL SAFE COST 100000 AS $$
            SELECT letters || ARRAY(SELECT a || b FROM unnest(letters, letters[2:]) AS pair(a, b) WHERE b IS NOT NULL)
            FROM string_to_array(words, NULL) AS letters
        $$""",
        'CREATE INDEX annotate_search ON annotate_searchentry USING gin ((riyu_grams(words) COLLATE "C"))',
    ],
}


def create_index(apps: Any, schema_editor: Any) -> None:
    for statement in STATEMENTS[schema_editor.connection.vendor]:
        schema_editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("annotate", "0005_search_and_tokens")]
    operations = [migrations.RunPython(create_index)]
