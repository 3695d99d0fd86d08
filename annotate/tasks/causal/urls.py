from django.urls import path

from annotate.tasks.causal.database import event_views, question_views
from annotate.tasks.causal.database import views as database_views
from annotate.tasks.causal.results.views import export_results
from annotate.tasks.causal.runs import views as run_views

urlpatterns = [
    path("models/bootstrap", run_views.new_run, name="new_run"),
    path("exports/results", export_results, name="export_results"),
    path("models/runs/<key:run_id>", run_views.run, name="run"),
    path("models/runs/<key:run_id>/round", run_views.run_round, name="run_round"),
    path("models/runs/<key:run_id>/continue", run_views.continue_run, name="continue_run"),
    path("models/runs/<key:run_id>/stop", run_views.stop_run, name="stop_run"),
    path("causes", database_views.causes, name="causes"),
    path("causes.csv", database_views.download, {"extension": "csv"}, name="causes_csv"),
    path("causes.jsonl", database_views.download, {"extension": "jsonl"}, name="causes_jsonl"),
    path("causes/label", database_views.label_search, name="label_search"),
    path("causes/show-outcomes", database_views.show_outcomes, name="show_outcomes"),
    path("causes/ask", question_views.question, name="question"),
    path("causes/link", question_views.link, name="link_pairs"),
    path("causes/link/label", question_views.label_link, name="label_link"),
    *(
        path(
            f"causes/links.{kind}",
            question_views.download_links,
            {"extension": kind},
            name=f"links_{kind}",
        )
        for kind in ("csv", "graphml")
    ),
    path("causes/events/<key:event_id>", event_views.event, name="event"),
    path("causes/events/file", event_views.file_events, name="file_events"),
    path("causes/try", database_views.try_two_clauses, name="trial"),
]
