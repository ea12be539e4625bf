from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0007_members_and_quotas"),
    ]

    operations = [
        migrations.AddField(
            model_name="tagging",
            name="overruled",
            field=models.BooleanField(
                db_default=False, help_text="Its accept or removal was changed back in the source."
            ),
        ),
    ]
