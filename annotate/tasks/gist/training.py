from annotate.tasks.base.training import Training


class GistTraining(Training):
    pass
