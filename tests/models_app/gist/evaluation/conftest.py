from tests.commands.conftest import riyu

__all__ = ["riyu"]
