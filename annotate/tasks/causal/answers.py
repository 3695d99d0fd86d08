from annotate.tasks.base.answers import Answers


class CausalAnswers(Answers):
    pass
