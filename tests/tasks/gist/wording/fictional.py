"""A fictional judgment whose holding needs the house style and names a party."""

from annotate.tasks.gist.models import Judgment
from annotate.tasks.gist.wording.published import published_gist

HOLDING = (
    "二、按刑法第271條第1項之殺人罪，以有殺意為要件（見本院卷第9頁）。"
    "王虛明持刀追砍阿構，與正當防衛之要件不合。"
)
TEXT = (
    "最高法院刑事判決\n112年度台上字第9901號\n上　訴　人　王虛明\n主　文\n上訴駁回。\n理　由\n"
    f"一、上訴意旨略稱其無殺意。\n{HOLDING}\n三、依刑事訴訟法第395條，本件上訴應予駁回。\n"
    "中華民國112年5月4日\n"
)
SPANS = [(TEXT.index(HOLDING), TEXT.index(HOLDING) + len(HOLDING))]
STYLED = "刑法第271條第1項之殺人罪，以有殺意為要件。王虛明持刀追砍阿構，與正當防衛之要件不合。"
MASKED = STYLED.replace("王虛明", "王○○")


def published(item, **options):
    return published_gist(Judgment.objects.get(pk=item.pk), **options)
