"""Marking one line, given all that the sheet has said above it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from tracer.errors import TracerError
from tracer.marking import mistakes
from tracer.marking.findings import Finding, Verdict
from tracer.marking.lines import ERROR, NEW_WEIGHTS, PICK, Line, Option
from tracer.marking.matching import Fit
from tracer.marking.track import Track
from tracer.read.sheets import Entry

_MOST_TRACKS = 48
Tracks = tuple[Track, ...]
Names = tuple[str, ...]


class Progress(NamedTuple):
    """The tracks that the sheet may be on. There are several of each kind where ties or blanks leave it open."""

    right: Tracks  # the right working, along the ties that the sheet has taken
    own: Tracks  # the sheet's slips carried on exactly
    literal: Tracks  # its very digits carried on, rounding and all
    suspects: Tracks = ()  # a named mistake made on a line left blank, not yet borne out

    @classmethod
    def start(cls, track: Track) -> "Progress":
        return cls((track,), (track,), (track,))

    def mark(self, line: Line, number: int | None, entry: Entry | None) -> tuple[Finding, "Progress"]:
        expected = next(iter(_options(line, self.own) or _options(line, self.right)), None)
        if entry is None:
            return Finding(number, line.key, Verdict.BLANK, expected=expected), self.skip(line)
        finding = Finding(number, line.key, Verdict.WRONG, line=entry.line, typed=entry.text, expected=expected)
        try:
            answer = line.read(self.own[0].problem, entry.text)
        except TracerError as error:
            return replace(finding, mistakes=("unreadable",), complaint=str(error)), self.skip(line)
        return _Judge(self, line, answer).judge(replace(finding, answer=answer))

    def skip(self, line: Line, suspicious: bool = True) -> "Progress":
        """Past a blank line, which might have held any right value, or any named mistake."""
        right, own, literal, suspects = (_afters(_options(line, tracks)) for tracks in self)
        own, literal, suspects = (
            _some([*_repeating_habits(line, before), *after])
            for before, after in zip(self[1:], (own, literal, suspects))
        )
        if suspicious and line in (ERROR, NEW_WEIGHTS):
            fresh = [after for track in self.own[:6] if not track.habit for after in _slipping(line, track)]
            suspects = _some([*suspects, *fresh], 4 * _MOST_TRACKS)
        return Progress(right, own or right, literal, suspects)


class _Judge:
    def __init__(self, progress: Progress, line: Line, answer: Any) -> None:
        self._progress, self._line, self._answer = progress, line, answer
        self._fits: dict[int, Fit] = {}

    def judge(self, finding: Finding) -> tuple[Finding, Progress]:
        progress = self._progress
        right, own, literal, suspects = map(self._fitting, progress)
        if right and self._fit(right[0]) is Fit.RIGHT:
            finding = replace(finding, verdict=Verdict.RIGHT, expected=right[0])
        elif right and self._is_drift(right, suspects):
            finding = replace(finding, verdict=Verdict.CLOSE, expected=right[0])
        elif (own or literal) and self._is_drift(own + literal, suspects):
            finding = replace(finding, verdict=Verdict.FOLLOWS, expected=(own + literal)[0])
        else:
            return self._wrong(finding, suspects)
        all_right = _afters(right or _options(self._line, progress.right))
        own_next = _afters(own) or self._adopted(progress.own) or all_right
        if self._line.is_rounded(self._answer) or not literal:
            literal_next = self._adopted([option.before for option in literal] or progress.literal)
        else:
            literal_next = _afters(literal)
        return finding, Progress(all_right, own_next, literal_next, _afters(suspects))

    def _wrong(self, finding: Finding, suspects: list[Option]) -> tuple[Finding, Progress]:
        progress, line = self._progress, self._line
        tracks = [*progress.own, *progress.literal, *progress.right]
        named, inherited = self._causes(tracks, suspects, Fit.RIGHT)
        # Near to a mistake's value, in only two places, could be chance.
        if not named and not inherited and (getattr(self._answer, "places", None) or 3) > 2:
            named, inherited = self._causes(tracks, suspects, Fit.CLOSE)
        if not named and not inherited:
            inherited = tuple(name for name in mistakes.OF_ERROR if any(o.before.habit == name for o in suspects))
        fallback = "not-best" if line is PICK else "unexplained"
        borne_out = [option for option in suspects if option.before.habit in inherited]
        # The slip may be carried on, or be only a slip of the pen.
        adopted = (self._meant(progress.own) or self._adopted(progress.own)) if named or not borne_out else ()
        own = _some([*_afters(borne_out), *adopted, *_afters(_options(line, progress.own))])
        literal = self._adopted([*(option.before for option in borne_out), *progress.literal])
        right = _afters(_options(line, progress.right))
        finding = replace(finding, mistakes=(*named, *inherited) or (fallback,), inherited=inherited)
        return finding, Progress(right, own or right, literal)

    def _is_drift(self, near: list[Option], suspects: list[Option]) -> bool:
        """An answer near the value is rounding, unless a named mistake gives it and no rounding is known to."""
        if any(self._fit(o) is Fit.RIGHT or self._line.comes_of_rounding(o.before, self._answer) for o in near):
            return True
        return not any(self._causes([option.before for option in near], suspects, Fit.RIGHT))

    def _causes(self, tracks: list[Track], suspects: list[Option], level: Fit) -> tuple[Names, Names]:
        """The mistakes that give the answer: those made on this line, and those made in blank weights above."""
        diagnoses = (found for track in dict.fromkeys(tracks) for found in self._line.diagnoses(track, self._answer))
        named = tuple(dict.fromkeys(name for name, fit in diagnoses if fit >= level))
        habits = {option.before.habit for option in suspects if self._fit(option) >= level}
        return named, tuple(name for name in mistakes.OF_WEIGHTS if name in habits and name not in named)

    def _fit(self, option: Option) -> Fit:
        if id(option) not in self._fits:
            self._fits[id(option)] = self._line.fit(option.before, self._answer, option.value)
        return self._fits[id(option)]

    def _fitting(self, tracks: Tracks) -> list[Option]:
        """The options that fit the answer best, if any fits at all."""
        options = _options(self._line, tracks)
        level = max(map(self._fit, options), default=Fit.NONE)
        return [option for option in options if level and self._fit(option) == level]

    def _meant(self, tracks: Tracks) -> Tracks:
        """With the exact value of the mistake that the answer is a rounding of, so that later ties stay ties."""
        line = self._line
        ways = ((track, value) for track in tracks for _, value in line.wrong_ways(track))
        return _some(
            line.taking(track, value, False)
            for track, value in ways
            if line.fit(track, self._answer, value) is Fit.RIGHT
        )

    def _adopted(self, tracks: Sequence[Track]) -> Tracks:
        return _some(self._line.adopting(track, self._answer) for track in list(dict.fromkeys(tracks))[:6])


def _options(line: Line, tracks: Iterable[Track]) -> list[Option]:
    return [option for track in tracks for option in line.options(track)]


def _afters(options: Iterable[Option]) -> Tracks:
    return _some(option.after for option in options)


def _some(tracks: Iterable[Track | None], most: int = _MOST_TRACKS) -> Tracks:
    return tuple(dict.fromkeys(filter(None, tracks)))[:most]


def _slipping(line: Line, track: Track) -> list[Track]:
    """Where each named mistake on this line leads, as a habit."""
    if (line, "habits") not in track.known:
        usual = [option.value for option in line.options(track)]
        ways = [(name, value) for name, value in line.wrong_ways(track) if value not in usual]
        afters = ((name, line.taking(track, value, False)) for name, value in ways)
        track.known[line, "habits"] = [after.but(habit=name) for name, after in afters if after]
    slips: list[Track] = track.known[line, "habits"]
    return slips


def _repeating_habits(line: Line, tracks: Tracks) -> Iterator[Track]:
    for track in tracks:
        if track.habit in line.named:
            yield from (after for after in _slipping(line, track) if after.habit == track.habit)
