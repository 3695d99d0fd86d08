from collections.abc import Callable, Iterable

from django.contrib.auth.views import LogoutView
from django.http import HttpRequest, HttpResponseBase
from django.urls import URLPattern, include, path, register_converter
from django.urls.converters import IntConverter
from django.utils.module_loading import import_string

from annotate.tasks.base.registry import all_tasks
from annotate.views import (
    accounts,
    audit,
    demonstration,
    disputes,
    evaluations,
    exports,
    imports,
    jobs,
    people,
    projects,
    review,
    status,
    tokens,
    versions,
)


class KeyConverter(IntConverter):
    """A longer number would overflow the database's column."""

    regex = "[0-9]{1,18}"


register_converter(KeyConverter, "key")


def routes_in(modules: Iterable[str]) -> list[URLPattern]:
    return [route for name in modules if name for route in import_string(f"{name}.urlpatterns")]


def agreement(name: str) -> Callable[..., HttpResponseBase]:
    """Imported on first use, since the statistics would add a fifth to the server's memory."""

    def view(request: HttpRequest, **arguments: object) -> HttpResponseBase:
        return import_string(f"annotate.views.agreement.{name}")(request, **arguments)

    return view


in_a_project = [
    path("", projects.project, name="project"),
    path("settings", projects.settings, name="settings"),
    path("add", imports.add_texts, name="add"),
    path("add/columns", imports.choose_columns, name="columns"),
    path("exports", exports.exports, name="exports"),
    path("exports/labels", exports.export_labels, name="export_labels"),
    path("exports/<key:job_id>", exports.download, name="download_export"),
    path("jobs/<key:job_id>/cancel", jobs.cancel_job, name="cancel_job"),
    path("jobs/<key:job_id>/undo", jobs.undo_import, name="undo_import"),
    path("review", review.review, name="review"),
    path("review/refresh", review.refresh, name="refresh"),
    path("review/skipped", review.skipped, name="skipped"),
    path("review/revisit", review.revisit, name="revisit"),
    path("review/<key:review_id>", review.decision, name="decision"),
    path("disputes", disputes.disputes, name="disputes"),
    path("items/<key:item_id>", disputes.item_answers, name="item"),
    path("items/<key:item_id>/settle", disputes.settle, name="settle"),
    path("items/<key:item_id>/reopen", disputes.reopen, name="reopen"),
    path("items/<key:item_id>/discuss", disputes.discuss, name="discuss"),
    path("agreement", agreement("agreement"), name="agreement"),
    path("agreement/report", agreement("agreement"), {"printable": True}, name="report"),
    path("agreement/items", agreement("cell"), name="cell"),
    path("agreement/figures.csv", agreement("figures_csv"), name="figures_csv"),
    path("agreement/labels.csv", agreement("labels_csv"), name="labels_csv"),
    path("evaluation", evaluations.evaluations, name="evaluations"),
    path("evaluation/<key:set_id>/people", evaluations.change_labellers, name="change_labellers"),
    path("evaluation/<key:set_id>/cancel", evaluations.cancel_set, name="cancel_set"),
    path("models", versions.versions, name="models"),
    path("models/training", versions.training, name="training"),
    path("models/retrain", versions.retrain, name="retrain"),
    path("models/new-starter", versions.new_starter, name="accept_starter"),
    path("models/upload", versions.upload, name="upload_model"),
    path("models/<key:version_id>.zip", versions.download, name="download_model"),
    path("models/<key:version_id>/promote", versions.promote, name="promote"),
    path("models/<key:version_id>/roll-back", versions.roll_back, name="roll_back"),
    path("models/<key:version_id>/pin", versions.pin, {"pinned": True}, name="pin"),
    path("models/<key:version_id>/unpin", versions.pin, {"pinned": False}, name="unpin"),
    path("models/<key:version_id>/discard", versions.discard, name="discard"),
    path("log", audit.project_log, name="log"),
    path("people", people.people, name="people"),
    path("people/invite", people.invite_someone, name="invite"),
    path(
        "people/invitations/<key:link_id>/withdraw",
        people.withdraw_invitation,
        name="withdraw_invitation",
    ),
    path("people/assign", people.assign_next, name="assign"),
    path("people/hand-over", people.hand_over, name="hand_over"),
    path("people/<key:member_id>/role", people.change_role, name="change_role"),
    path("people/<key:member_id>/reset", people.reset_password, name="reset_password"),
    path("people/<key:member_id>/remove", people.remove, name="remove"),
    *routes_in(task.urls_module for task in all_tasks()),
]

urlpatterns = [
    path("", projects.home, name="home"),
    path("sign-in", accounts.sign_in, name="sign_in"),
    path("sign-out", LogoutView.as_view(), name="sign_out"),
    path("password", accounts.password, name="password"),
    path("account", tokens.account, name="account"),
    path("account/tokens/<key:token_id>/revoke", tokens.revoke, name="revoke_token"),
    path("link/<slug:token>", accounts.link, name="link"),
    path("status", status.status, name="status"),
    path("log", audit.site_log, name="site_log"),
    path("demo", demonstration.load, name="demo"),
    path("demo/remove", demonstration.remove, name="remove_demo"),
    path("projects/new", projects.new_project, name="new_project"),
    path("projects/<key:project_id>/", include(in_a_project)),
]
