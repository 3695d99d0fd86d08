from django.urls import path

from annotate.tasks.gist import erasure_views, list_views, review_views
from annotate.tasks.gist.digest import views as digest_views

urlpatterns = [
    path("review/<key:review_id>/check", review_views.check_wording, name="check_wording"),
    path("items/<key:item_id>/check", review_views.check_settlement, name="check_settlement"),
    path("exports/digest", digest_views.digest, name="export_digest"),
    path("erasures/<key:erasure_id>", erasure_views.erasure, name="erasure"),
    path("erasures/<key:erasure_id>/lift", erasure_views.lift_erasure, name="lift_erasure"),
    path("judgments", list_views.judgments, name="judgments"),
    path("judgments/assign", list_views.assign_chosen, name="assign_chosen"),
    path("judgments/<key:item_id>", review_views.judgment, name="judgment"),
    path("judgments/<key:item_id>/erase", review_views.erase, name="erase"),
]
