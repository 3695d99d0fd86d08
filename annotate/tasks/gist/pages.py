from annotate.tasks.base.pages import Pages


class GistPages(Pages):
    pass
