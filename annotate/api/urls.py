from django.urls import include, path

from annotate.api import (
    agreement,
    disputes,
    evaluations,
    items,
    jobs,
    people,
    projects,
    reviewing,
    schema,
    versions,
)
from annotate.tasks.base.registry import all_tasks
from annotate.urls import routes_in

app_name = "api"

in_a_project = [
    path("", projects.OneProject.as_view(), name="project"),
    path("members/", people.Members.as_view(), name="members"),
    path("members/<key:member_id>/", people.OneMember.as_view(), name="member"),
    path("members/<key:member_id>/assignments/", people.Assignments.as_view(), name="assign"),
    path("members/<key:member_id>/hand-over/", people.HandingOver.as_view(), name="hand_over"),
    path("members/invitations/", people.Invitations.as_view(), name="invitations"),
    path("members/invitations/<key:link_id>/", people.OneInvitation.as_view(), name="invitation"),
    path("imports/", jobs.Imports.as_view(), name="imports"),
    path("items/", items.Items.as_view(), name="items"),
    path("items/<key:item_id>/", items.OneItem.as_view(), name="item"),
    path("items/<key:item_id>/answers/", disputes.ItemAnswers.as_view(), name="answers"),
    path("items/<key:item_id>/settlement/", disputes.Settling.as_view(), name="settlement"),
    path("items/<key:item_id>/messages/", disputes.Discussion.as_view(), name="messages"),
    path("queue/", reviewing.Queue.as_view(), name="queue"),
    path("decisions/", reviewing.Decisions.as_view(), name="decisions"),
    path("disputes/", disputes.Disputes.as_view(), name="disputes"),
    path("agreement/", agreement.Agreement.as_view(), name="agreement"),
    path("evaluation-sets/", evaluations.EvaluationSets.as_view(), name="evaluation_sets"),
    path("evaluation-sets/<key:number>/", evaluations.OneSet.as_view(), name="evaluation_set"),
    path("models/", versions.Versions.as_view(), name="models"),
    path("models/train/", versions.Retraining.as_view(), name="train"),
    path("models/new-starter/", versions.NewStarter.as_view(), name="new_starter"),
    path("models/in-use/", versions.InUse.as_view(), name="in_use"),
    path("jobs/", jobs.Jobs.as_view(), name="jobs"),
    path("jobs/<key:job_id>/", jobs.OneJob.as_view(), name="job"),
    path("jobs/<key:job_id>/cancel/", jobs.Cancellation.as_view(), name="cancel"),
    path("jobs/<key:job_id>/undo/", jobs.ImportUndoing.as_view(), name="undo_import"),
    path("exports/", jobs.Exports.as_view(), name="exports"),
    path("exports/<key:job_id>/", jobs.ExportedFile.as_view(), name="exported_file"),
    *routes_in(task.api_urls_module for task in all_tasks()),
]

urlpatterns = [
    path("schema/", schema.schema, name="schema"),
    path("docs/", schema.docs, name="docs"),
    path("projects/", projects.Projects.as_view(), name="projects"),
    path("projects/<key:project_id>/", include(in_a_project)),
]
