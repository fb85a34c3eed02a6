"""Marking a whole sheet, round by round, for as long as its own working goes on."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from tracer.core.boost import boost
from tracer.core.problem import Problem
from tracer.core.trace import Trace
from tracer.marking.findings import Finding, MarkedSheet, Verdict
from tracer.marking.lines import NEW_WEIGHTS, OF_A_ROUND, PICK, Line
from tracer.marking.progress import Progress
from tracer.marking.side_lines import AFTER_THE_ROUNDS, ERRORS, asked
from tracer.marking.track import Track
from tracer.read.answers import is_nothing
from tracer.read.sheets import Entry, Sheet


def marks_for(trace: Trace) -> int:
    """One for each line. A round whose α is infinite has no new weights."""
    return sum(len(OF_A_ROUND) - (step.odds is None) for step in trace.steps) + len(asked(trace.problem))


class Marker:
    """One for each problem: the sheets of a class share what it has worked out."""

    def __init__(self, problem: Problem, unnormalised: bool = False) -> None:
        problem.require_two_classes("marking")
        self.problem, self.unnormalised = problem, unnormalised
        self.trace = boost(problem)
        self.start = Progress.start(Track.start(problem, unnormalised))
        self.out_of = marks_for(self.trace)

    def mark(self, sheet: Sheet, file: str = "") -> MarkedSheet:
        findings = list(self.findings(sheet))
        for (number, key), entry, complaint in sheet.strays:
            stray = Finding(
                number, key, Verdict.WRONG, ("unreadable",), entry.line, entry.text, False, complaint=complaint
            )
            findings.append(stray)
        findings.sort(key=lambda finding: (finding.round is None, finding.round))
        return MarkedSheet(file, tuple(findings), self._marks(findings), self.out_of, sheet.student, sheet.variant)

    def findings(self, sheet: Sheet) -> Iterator[Finding]:
        rounds: dict[int | None, dict[str, Entry]] = {None: {}}
        for (number, key), entry in sheet.answers.items():
            rounds.setdefault(number, {})[key] = entry
        final = rounds.pop(None)
        last = max((number or 0 for number in rounds), default=0)
        progress, finished = self.start, Progress((), (), ())
        for number in count(1):
            entries = rounds.get(number, {})
            if not entries and all(track.stop for track in (*progress.own, *progress.right)):
                yield from _after_the_end(rounds, number)
                break
            if number > last and self._is_over(progress, number, last):
                break
            if _says_stop(entries) and any(track.stop for track in progress.own):
                yield Finding(number, PICK.key, Verdict.RIGHT, (), *entries[PICK.key], counts=False)
                yield from _after_the_end(rounds, number + 1)
                break
            progress, finished = _going_on(progress, finished, number <= last)
            walk = _Round(progress, number, entries, suspicious=number <= last)
            yield from walk.findings()
            progress = walk.progress
        yield from self._final(progress, finished, final)

    def _is_over(self, progress: Progress, number: int, last: int) -> bool:
        """After a slip the working might run on far longer than the problem asks."""
        own = progress.own if number == last + 1 and last else progress.own[:1]
        astray = progress.own[0] not in progress.right
        return any(track.stop for track in own) or (astray and number > len(self.trace.steps))

    def _final(self, progress: Progress, finished: Progress, entries: dict[str, Entry]) -> Iterator[Finding]:
        progress = Progress(_run_out(progress.right) + finished.right, progress.own + finished.own, *progress[2:])
        for line in AFTER_THE_ROUNDS:
            counts = line in asked(self.problem)
            if counts or line.key in entries:
                yield replace(progress.mark(line, None, entries.get(line.key))[0], counts=counts)

    def _marks(self, findings: list[Finding]) -> int:
        """Another choice in a tie may take more rounds or fewer. The marks lost are then scaled to match."""
        counted = [finding.verdict.earns for finding in findings if finding.counts]
        lost = counted.count(False)
        lost = max(min(lost, 1), (2 * lost * self.out_of + len(counted)) // (2 * len(counted)))
        overran = any("should-have-stopped" in finding.mistakes for finding in findings)
        return max(0, self.out_of - lost - overran)


class _Round:
    def __init__(self, progress: Progress, number: int, entries: dict[str, Entry], suspicious: bool) -> None:
        self.progress, self._number, self._entries, self._suspicious = progress, number, entries, suspicious
        self._extra = all(track.stop or track.overrun for track in progress.own) and not progress.right
        self._unsaid = self._extra and not any(track.overrun for track in progress.own)

    def findings(self) -> Iterator[Finding]:
        if ERRORS.key in self._entries:
            yield replace(self.progress.mark(ERRORS, self._number, self._entries[ERRORS.key])[0], counts=False)
        for line in OF_A_ROUND:
            entry = self._entries.get(line.key)
            needless = line is NEW_WEIGHTS and self.progress.own[0].odds is None
            if needless and entry and is_nothing(entry.text):
                entry = None
            finding = self._mark(line, entry)
            if entry or not (self._extra or needless):
                yield replace(finding, counts=False) if self._extra or needless else finding

    def _mark(self, line: Line, entry: Entry | None) -> Finding:
        before = self.progress
        if entry is None and not self._suspicious:
            self.progress = before.skip(line, suspicious=False)
            return Finding(
                self._number, line.key, Verdict.BLANK, expected=next(iter(line.options(before.own[0])), None)
            )
        finding, self.progress = before.mark(line, self._number, entry)
        if not self.progress.own:  # nothing can be worked out from that value
            self.progress = before.skip(line)
        if entry and self._unsaid:
            self._unsaid = False
            return replace(finding, verdict=Verdict.WRONG, mistakes=("should-have-stopped",), inherited=())
        return finding


def _says_stop(entries: dict[str, Entry]) -> bool:
    return PICK.key in entries and is_nothing(entries[PICK.key].text)


def _going_on(progress: Progress, finished: Progress, answered: bool) -> tuple[Progress, Progress]:
    """The tracks on which there is another round. Those that have stopped may yet fit the final answers."""
    live = [tuple(track for track in tracks if not track.stop) for tracks in progress]
    right, own = ([track for track in tracks if track.stop] for tracks in progress[:2])
    if answered and live[0]:  # the sheet goes on, so it is on none of these
        right, finished = [], Progress((), (), ())
    kept = Progress((*finished.right, *right), () if answered else (*finished.own, *own), ())
    return Progress(live[0], live[1] or progress.own, live[2] or progress.literal, live[3]), kept


def _run_out(tracks: tuple[Track, ...]) -> tuple[Track, ...]:
    """The right tracks, each taken to its end."""
    ended: list[Track] = []
    while tracks:
        ended += [track for track in tracks if track.stop]
        progress = Progress(tuple(track for track in tracks if not track.stop), (), ())
        for line in OF_A_ROUND:
            progress = progress.skip(line, suspicious=False)
        tracks = progress.right[:4]
    return tuple(ended)


def _after_the_end(rounds: dict[int | None, dict[str, Entry]], first: int) -> Iterator[Finding]:
    """Answers that stand in rounds far beyond the last."""
    for number, entries in rounds.items():
        if number and number >= first:
            key, entry = next(iter(entries.items()))
            yield Finding(number, key, Verdict.WRONG, ("should-have-stopped",), *entry, counts=False)
