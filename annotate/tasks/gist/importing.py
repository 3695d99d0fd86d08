from annotate.tasks.base.importing import Importing


class GistImporting(Importing):
    pass
