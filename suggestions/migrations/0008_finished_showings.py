from django.apps.registry import Apps
from django.db import migrations, models


def copy_from_visits(apps: Apps, _: object) -> None:
    visits = apps.get_model("suggestions", "Visit").objects
    finished = visits.filter(post=models.OuterRef("post"), skipped=False).values("left_at")
    apps.get_model("suggestions", "Showing").objects.update(finished_at=models.Subquery(finished))


class Migration(migrations.Migration):
    dependencies = [
        ("suggestions", "0007_receipt_dates"),
    ]

    operations = [
        migrations.AddField(
            model_name="showing",
            name="finished_at",
            field=models.DateTimeField(
                blank=True,
                help_text="When the blogger moved on without skipping the post.",
                null=True,
            ),
        ),
        migrations.RunPython(copy_from_visits, migrations.RunPython.noop),
    ]
