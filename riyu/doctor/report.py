"""Runs every check, so that one fault hides no other."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Protocol

from riyu.doctor import machine
from riyu.doctor.findings import Finding, State, cause_of, fault
from riyu.doctor.fonts import check_fonts

Check = Callable[[], Iterable[Finding]]
_OF_THE_MACHINE: dict[str, Check] = {
    "Device": machine.check_device,
    "LightGBM": machine.check_lightgbm,
    "Encoders": machine.check_encoders,
    "Fonts": check_fonts,
    "libarchive": machine.check_libarchive,
}


class Output(Protocol):
    def write(self, text: str, /) -> object: ...


def print_report(output: Output, settings_error: Exception | None = None) -> int:
    """Gives the exit status."""
    states = set()
    for subject, (state, text) in _findings(settings_error):
        output.write(f"{state:<5}  {subject:<10}  {text}\n")
        states.add(state)
    return int(State.FAULT in states)


def _findings(settings_error: Exception | None) -> Iterator[tuple[str, Finding]]:
    yield from _run({"Riyu": machine.check_versions, "Home": machine.check_home})
    if settings_error:
        yield "Settings", fault(f"Riyu cannot start: {cause_of(settings_error)}")
        yield (
            "Settings",
            fault("Check DATABASE_URL, the RIYU_* variables, and their extras."),
        )
    else:
        # It needs Django's models.
        from riyu.doctor import site

        with site.reading_only():
            yield from _run(site.CHECKS)
    yield from _run({"Free disk": machine.check_free_disk, **_OF_THE_MACHINE})


def _run(checks: Mapping[str, Check]) -> Iterator[tuple[str, Finding]]:
    for subject, check in checks.items():
        try:
            yield from ((subject, finding) for finding in check())
        except Exception as error:
            yield subject, fault(cause_of(error))
