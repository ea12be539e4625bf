import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

CASCADE = django.db.models.deletion.CASCADE


class Migration(migrations.Migration):
    dependencies = [
        ("suggestions", "0005_studies"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.DeleteModel(name="Place"),
        migrations.CreateModel(
            name="Place",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "query_string",
                    models.TextField(blank=True, help_text="The queue's filter and search."),
                ),
                ("blog", models.ForeignKey(db_index=False, on_delete=CASCADE, to="corpus.blog")),
                ("post", models.ForeignKey(on_delete=CASCADE, to="corpus.post")),
                ("user", models.ForeignKey(on_delete=CASCADE, to=settings.AUTH_USER_MODEL)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("blog", "user"), name="one_place_each")
                ]
            },
        ),
    ]
