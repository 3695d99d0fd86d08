from django.urls import path

from annotate.tasks.gist import erasure_views, review_views
from annotate.tasks.gist.digest import views as digest_views
from annotate.tasks.gist.listing import archive, correction_views
from annotate.tasks.gist.listing import views as list_views
from annotate.tasks.gist.sign_off import views as sign_off_views
from annotate.tasks.gist.withdrawn import views as withdrawn_views

urlpatterns = [
    path("review/<key:review_id>/check", review_views.check_wording, name="check_wording"),
    path("items/<key:item_id>/check", review_views.check_settlement, name="check_settlement"),
    path("exports/digest", digest_views.digest, name="export_digest"),
    path("erasures/<key:erasure_id>", erasure_views.erasure, name="erasure"),
    path("erasures/<key:erasure_id>/lift", erasure_views.lift_erasure, name="lift_erasure"),
    path("withdrawn", withdrawn_views.upload, name="withdrawn"),
    path("withdrawn/preview", withdrawn_views.preview, name="preview_withdrawn"),
    path("withdrawn/erase", withdrawn_views.erase, name="erase_withdrawn"),
    path("judgments", list_views.judgments, name="judgments"),
    path("judgments/assign", list_views.assign_chosen, name="assign_chosen"),
    path("judgments/<key:item_id>", review_views.judgment, name="judgment"),
    path("judgments/<key:item_id>/erase", review_views.erase, name="erase"),
    path("judgments/<key:item_id>/details", correction_views.correct, name="correct_judgment"),
    path("judgments/no-gist", list_views.mark_chosen, name="mark_no_gist"),
    path("judgments/no-gist/undo", list_views.undo_marking, name="undo_no_gist"),
    path("archive", archive.archive, name="archive"),
    path("digest", digest_views.issues, name="digest_issues"),
    path("digest/<key:issue_id>", digest_views.issue, name="digest_issue"),
    path("digest/<key:issue_id>/change", digest_views.change_issue, name="change_digest_issue"),
    path("sign-off", sign_off_views.queue, name="sign_off"),
    path("sign-off/<key:item_id>", sign_off_views.gist, name="sign_off_gist"),
    path("sign-off/<key:item_id>/preview", sign_off_views.preview, name="preview_sign_off"),
    path("sign-off/<key:item_id>/sign", sign_off_views.sign, name="sign_gist"),
    path("sign-off/<key:item_id>/send-back", sign_off_views.send_back, name="send_gist_back"),
    path("sign-off/<key:item_id>/revise", sign_off_views.revise, name="revise_gist"),
    path("sign-off/<key:item_id>/withdraw", sign_off_views.withdraw, name="withdraw_signature"),
]
