from django.db import models


class Invitation(models.Model):
    """Lets one person make an account. It is deleted when used, and its secret is never stored."""

    email = models.EmailField(blank=True)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Invitation {self.pk}"  # The admin's log would keep an address for ever.


class Tally(models.Model):
    """How often something was tried in its present period."""

    key = models.CharField(primary_key=True, max_length=64)
    tries = models.IntegerField()
    ends = models.BigIntegerField(db_index=True, help_text="In seconds since 1970.")

    def __str__(self) -> str:
        return self.key
