from annotate.tasks.base.importing import Importing


class CausalImporting(Importing):
    pass
