from annotate.tasks.base.pages import Pages


class CausalPages(Pages):
    pass
