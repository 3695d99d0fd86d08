from django.urls import path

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
    path("causes/try", database_views.try_two_clauses, name="trial"),
]
