from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0009_written_at"),
    ]

    operations = [
        migrations.AddField(
            model_name="post",
            name="as_of",
            field=models.DateTimeField(editable=False, null=True),
        ),
    ]
