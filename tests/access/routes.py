"""Every route, and who may use it. A route goes by its name, or else by its pattern."""

from django.urls import get_resolver

ROLES = ("owner", "member", "stranger", "operator", "anonymous")


def resolver_routes(patterns=None, prefix="", namespace=""):
    """The name and whole pattern of each."""
    for one in get_resolver().url_patterns if patterns is None else patterns:
        pattern = prefix + str(one.pattern)
        if hasattr(one, "url_patterns"):
            inner = f"{one.namespace}:" if one.namespace else namespace
            yield from resolver_routes(one.url_patterns, pattern, inner)
        else:
            yield (namespace + one.name if one.name else pattern), pattern


ADMIN_MODELS = """
    auth.group auth.user entry.invitation jobs.job corpus.blog corpus.post corpus.tag corpus.tagging
    suggestions.parameters suggestions.decision suggestions.batch suggestions.showing
    suggestions.modelversion
"""
_MODEL_PAGES = " ".join(
    f"admin:{app}_{model}_{page} admin/{app}/{model}/<path:object_id>/"
    for app, model in (label.split(".") for label in ADMIN_MODELS.split())
    for page in ("changelist", "add", "history", "delete", "change")
)

_ANYONE = """
    sign_in sign_in_by_link sign_up join reset_password choose_password admin:login
    api/ api:api-root api:openapi-json api:openapi-view
    discover discover_search discover_completions discover_tag discover_feed discover_blog
    discover_post
"""
# These show or change only what is the asker's own, or public.
_SIGNED_IN = """
    home activity import_blog import_demo delete_demo neighbours check_neighbours tokens
    sign_out admin:logout
    account change_password change_email confirm_email api:list_blogs join_blog
    discover_tag_blog discover_tag_post discover_mine your_data export_account delete_account
"""
_REVIEWERS = """
    blog blog_posts resume queue_end twin draft draft_suggest draft_save download
    review_blog blog_shown blog_accept blog_reject blog_remove blog_undo
    review_post post_next post_previous post_words post_shown post_done post_skip post_reopen
    post_accept post_reject post_remove post_undo
    rescore by_tag by_tag_names by_tag_accept by_tag_reject
    bulk bulk_plan bulk_preview bulk_group bulk_apply history undo_decision undo_batch
    tidy tidy_preview tidy_merge tidy_keep_apart tidy_all tidy_once tidy_everywhere tidy_aliases
    tidy_unwanted tidy_apart tidy_tag tidy_rename tidy_remove tidy_never
    members end_offer take_over_blog
    api:suggest_for_a_text api:suggest_for_a_batch api:list_the_queue api:decide api:export
"""
_OWNER = """
    import_progress blog_settings delete_blog follow check_blog stop_following remove_neighbour
    write_back preview_write apply_write undo_write write_patch write_zip write_script
    write_again leave_as_it_is
    connect_folder connect_wordpress connect_ghost disconnect read_connected
    revoke_token discover_take_back invite_member revoke_invitation remove_member offer_blog
"""
_OPERATOR = f"""
    feedback study stop_study decisions_csv decisions_jsonl
    experiments start_experiments experiments_progress adopt_setting
    admin:index admin:app_list admin:password_change admin:password_change_done
    admin:autocomplete admin:jsi18n admin:view_on_site admin:auth_user_password_change
    admin:ban_names admin:edit_parameters admin:refit admin:compare admin:statistics
    admin/(?P<url>.*)$ {_MODEL_PAGES}
"""

ADMITTED = {
    route: roles
    for routes, roles in {
        _ANYONE: set(ROLES),
        _SIGNED_IN: set(ROLES) - {"anonymous"},
        _REVIEWERS: {"owner", "member"},
        _OWNER: {"owner"},
        "leave_blog": {"member"},
        _OPERATOR: {"operator"},
    }.items()
    for route in routes.split()
}
