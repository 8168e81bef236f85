# ruff: noqa: RUF012
import json
from typing import Any

import django.utils.timezone
from django.db import migrations, models


def fill_in_what_was_shown(apps: Any, schema_editor: Any) -> None:
    """No record was kept before, so this takes what the teacher's page said had been shown."""
    database = schema_editor.connection.alias
    attempts = apps.get_model("classroom", "Attempt").objects.using(database)
    assignments = apps.get_model("classroom", "Assignment").objects.using(database)
    tests = set(assignments.filter(test_mode=True).values_list("school_class", "exercise"))
    graded = attempts.exclude(report_json="").order_by("id")
    fields = "id", "pupil__school_class", "exercise", "hints_used", "report_json"
    last = 0
    while rows := list(graded.filter(id__gt=last).values_list(*fields)[:500]):
        for last, school_class, exercise, hints_used, report_json in rows:
            report = json.loads(report_json)
            held_back = (school_class, exercise) in tests and not hints_used
            hints = [] if held_back else report["hints"][: 1 + hints_used]
            shown = {"passed": report["passed"], "score": report["score"], "hints": hints}
            attempts.filter(id=last).update(shown_json=json.dumps(shown, ensure_ascii=False))


def name_the_mistakes(apps: Any, schema_editor: Any) -> None:
    """Until now a mistake went by its hint."""
    attempts = apps.get_model("classroom", "Attempt").objects.using(schema_editor.connection.alias)
    attempts.exclude(hint_id="todo-not-started").update(mistake=models.F("hint_id"))


class Migration(migrations.Migration):
    dependencies = [("classroom", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="SentForm",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("location", models.TextField(default="")),
                ("sent_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
            ],
        ),
        migrations.AlterField(
            model_name="apitoken",
            name="digest",
            field=models.CharField(max_length=64, null=True, unique=True),
        ),
        migrations.AddField(
            model_name="attempt", name="shown_json", field=models.TextField(default="")
        ),
        migrations.AddField(
            model_name="attempt", name="mistake", field=models.TextField(default="")
        ),
        *(
            migrations.AddField(model, "undecided", models.BooleanField(default=False))
            for model in ("attempt", "progress", "regrade")
        ),
        migrations.RemoveField(model_name="progress", name="hint_id"),
        migrations.RunPython(name_the_mistakes, migrations.RunPython.noop),
        migrations.RunPython(fill_in_what_was_shown, migrations.RunPython.noop),
    ]
