from django.urls import include, path

from suggestions.people.views import members, your_data

_of_a_blog = [
    path("", members.member_list, name="members"),
    path("invite/", members.invite, name="invite_member"),
    path("invitations/<int:invitation_id>/revoke/", members.revoke, name="revoke_invitation"),
    path("<int:member_id>/remove/", members.remove, name="remove_member"),
    path("<int:member_id>/offer/", members.offer, name="offer_blog"),
    path("offer/end/", members.end_offer, name="end_offer"),
    path("offer/accept/", members.take_over, name="take_over_blog"),
    path("leave/", members.leave, name="leave_blog"),
]

urlpatterns = [
    path("blogs/<int:pk>/members/", include(_of_a_blog)),
    path("invitations/<str:secret>/", members.join, name="join_blog"),
    path("account/data/", your_data.your_data, name="your_data"),
    path("account/data/export/", your_data.export, name="export_account"),
    path("account/delete/", your_data.delete, name="delete_account"),
]
