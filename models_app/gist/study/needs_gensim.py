"""gensim has no wheel for Python 3.14 or later, so Riyu may be installed without it."""

from importlib.util import find_spec

from models_app.gist.study.settings import PublishedRecipe
from models_app.problems import Problem, gettext_noop


def lacks_gensim(recipe: object) -> bool:
    """Whether training this recipe needs gensim, and it is not installed."""
    if not isinstance(recipe, PublishedRecipe):
        return False
    is_needed = recipe.representation in ("skipgram", "cbow") or recipe.doc2vec != "none"
    return is_needed and not find_spec("gensim")


def require_gensim_for(recipe: object) -> None:
    if lacks_gensim(recipe):
        raise Problem(
            gettext_noop(
                "This recipe uses Word2Vec or Doc2Vec, which need gensim. Riyu installs gensim "
                "only on Python 3.11 to 3.13. Use one of those, or another recipe, such as best."
            )
        )
