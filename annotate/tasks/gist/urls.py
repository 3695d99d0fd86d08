from django.urls import path

from annotate.tasks.gist import list_views, review_views

urlpatterns = [
    path("judgments", list_views.judgments, name="judgments"),
    path("judgments/assign", list_views.assign_chosen, name="assign_chosen"),
    path("judgments/<key:item_id>", review_views.judgment, name="judgment"),
    path("judgments/<key:item_id>/erase", review_views.erase, name="erase"),
]
