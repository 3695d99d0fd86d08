from annotate.tasks.base.answers import Answers


class GistAnswers(Answers):
    pass
