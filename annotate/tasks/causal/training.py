from annotate.tasks.base.training import Training


class CausalTraining(Training):
    pass
