from annotate.tasks.base.exporting import Exporting


class CausalExporting(Exporting):
    pass
