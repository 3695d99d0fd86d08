from annotate.tasks.base.exporting import Exporting


class GistExporting(Exporting):
    pass
