from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tagger_site.admin_parts import RecordAdmin, require
from tagger_site.entry import invitations
from tagger_site.entry.forms import InvitationForm
from tagger_site.entry.models import Invitation


@admin.register(Invitation)
class InvitationAdmin(RecordAdmin):
    list_display = ["__str__", "email", "created_at", "expires_at"]
    search_fields = ["email"]
    actions = ["revoke"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Invitation]:
        return invitations.usable()

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("entry.add_invitation")

    def has_revoke_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("entry.delete_invitation")

    def add_view(self, request: HttpRequest, *_: Any, **__: Any) -> HttpResponse:
        require(request, "entry.add_invitation")
        form = InvitationForm(request.POST if request.method == "POST" else None)
        if not form.is_valid():
            return self.page(request, "invite", title="Invite someone", form=form)
        made = invitations.make(**form.cleaned_data, port=request.get_port())
        self.log_addition(request, made.invitation, "Made.")
        if hindrance := invitations.deliver(made):
            # No redirect follows, since the link would have to be stored to outlast it.
            return self.page(request, "invited", title="Invitation", made=made, why=hindrance)
        messages.success(request, f"The invitation was mailed to {made.invitation.email}.")
        return redirect("admin:entry_invitation_changelist")

    @admin.action(description="Revoke selected invitations", permissions=["revoke"])
    def revoke(self, request: HttpRequest, queryset: QuerySet[Invitation]) -> None:
        self.report(request, list(queryset), "revoked")
        queryset.delete()
