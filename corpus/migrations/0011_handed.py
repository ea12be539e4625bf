from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0010_post_as_of"),
    ]

    operations = [
        migrations.AddField(
            model_name="tagging",
            name="handed",
            field=models.TextField(
                blank=True,
                help_text="Its name once a downloaded patch or script is applied.",
                null=True,
            ),
        ),
    ]
