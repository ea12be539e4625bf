from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0008_overruled_taggings"),
    ]

    operations = [
        migrations.AddField(
            model_name="tagging",
            name="written_at",
            field=models.DateTimeField(
                blank=True,
                help_text="The date of the source that last changed that name.",
                null=True,
            ),
        ),
    ]
