from models_app.problems import Problem


class Refusal(Exception):
    """An action that cannot be done as asked. The message is for the person who asked."""


class Stale(Refusal):
    """The request was made from a page that no longer shows the present state."""


class Gone(Refusal):
    """What the request names does not exist, or is someone else's."""


class TooOften(Refusal):
    """A rate limit was reached."""


class WorkerMissing(Problem):
    """The request is sound, but the worker that must answer it is away."""
