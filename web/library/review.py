"""A game as the review page and the report tell it."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from juse.referee import (
    Author,
    Call,
    Capture,
    ChallengeRuling,
    Entry,
    Event,
    FoulStatus,
    Grounds,
    Place,
    Play,
    Question,
    describe_gap,
    describe_note,
    describe_question,
    game_of,
    start,
)
from juse.referee.core.message import tr
from juse.referee.engine.replay import Choice
from juse.referee.log import stored_form
from juse.referee.log.entries import SAME_MOMENT
from juse.referee.log.insight import Ruling, card_counts
from juse.referee.messages.commentary import FOUL_NAMES, describe_event, describe_option
from juse.referee.messages.wording import describe_ruling
from juse.web.library.close_ups import CloseUps, shot_at
from juse.web.library.edit_words import describe_edit
from juse.web.library.games import Games, StoredGame, shown_note
from juse.web.library.summaries import summary_of
from juse.web.shapes.common import Phrase
from juse.web.shapes.library import (
    AnswerJson,
    ChoiceJson,
    EventJson,
    PastCallJson,
    ReadingJson,
    RemarkJson,
    ReviewJson,
    StepJson,
)
from juse.web.views.foul_words import foul_words_json
from juse.web.views.position import UNSURE_BELOW, code, table_json
from juse.web.views.translating import WithCards

_FATES = {
    FoulStatus.STANDS: tr("It was not put right."),
    FoulStatus.PUT_RIGHT: tr("It was put right."),
    FoulStatus.PAID: tr("The penalty was paid."),
    FoulStatus.WAIVED: tr("The table let it go."),
}
_UNCOUNTED = tr("The camera was not sure enough to call it, so it is not counted.")
_UNSURE = tr("The referee is not sure of any foul here.")


_LEFT_OUT = tr("This was left out: {cause}.")
# Translators: {play} is what a player could do, as in "discard 7H".
_PASSED_UP = tr("{who} passed up the chance to {play}.")


class ReviewView:
    def __init__(self, games: Games, game: StoredGame) -> None:
        self._games, self._game, self._log = games, game, game.log
        self._shots = CloseUps(games.store).shots(game.id)
        self._stretches = games.footage.stretches(game.id)
        self._setup = setup = game.log.record.setup
        self._entries = game.log.event_entries
        self._placings = sorted(
            (event.time, index)
            for index, event in enumerate(game.log.record.events)
            if event.time is not None and isinstance(event, Place | Capture)
        )
        self._last_at_the_table = game.as_played.last_id
        self._option = cache(lambda play: WithCards(describe_option(play, setup)))

    def to_json(self) -> ReviewJson:
        game, setup, rules = self._game, self._setup, game_of(self._setup)
        first, steps = start(setup), self._steps()
        return {
            "id": game.id,
            "version": game.version,
            "title": game.title,
            "name": game.name,
            "game": {"name": rules.name, "title": rules.title, "call": rules.call},
            "has_hands": rules.rules.has_hands,
            "rule_file": setup.rule_file,
            "options": sorted(setup.options),
            "house_rules": rules.house_rules(setup.options),
            "deck": [*dict.fromkeys(map(str, rules.deck(setup.options)))],
            "layout": game.layout,
            "origin": game.origin,
            "started_at": game.started_at,
            "note": shown_note(game.note),
            "at_table": game.at_table,
            "summary": summary_of(game),
            "foul_names": {kind.value: name for kind, name in FOUL_NAMES.items()},
            "deal": {
                "centre": [*map(code, setup.centre)],
                "table": table_json(first),
                "counts": [*card_counts(first)],
            },
            "steps": steps,
            "calls": list(self._calls()),
            "gaps": [
                {"start": gap.start, "end": gap.end, "words": describe_gap(gap)}
                for gap in self._log.gaps.values()
            ],
            "edits": [
                {
                    "kind": edit.kind,
                    "words": describe_edit(self._log, edit),
                    "undone": edit.is_undone,
                    "changed": bool(edit.entries),
                }
                for edit in (game.edits_at_table if game.at_table else game.edits)
            ],
            "footage": [{"start": s.start, "end": s.end, "url": s.url} for s in self._stretches],
            "has_looks": self._games.has_looks(game.id),
            "match": {"key": key, "games": self._games.of_match(key)}
            if (key := game.match)
            else None,
        }

    def _steps(self) -> list[StepJson]:
        verdict, moments = self._log.verdict, self._game.insight.moments
        numbers = {played.at: n for n, played in enumerate(verdict.moves, start=1)}
        taken_back = {played.at for played in verdict.moves if played.taken_back}
        remarks = self._remarks()
        steps: list[StepJson] = []
        for index, (entry, event) in enumerate(
            zip(self._entries, verdict.record.events, strict=True)
        ):
            moment = moments[index] if index < len(moments) else None
            origins = self._origins(entry)
            steps.append(
                {
                    "id": origins[-1].id,
                    "entry": entry.id,
                    "number": numbers.get(index),
                    "time": event.time,
                    "seat": event.seat if isinstance(event, Play) else None,
                    "words": self._event(event),
                    "event": event_json(event),
                    "taken_back": index in taken_back,
                    "choices": [*map(self._choice, moment.choices)] if moment else [],
                    "remarks": remarks[index],
                    **self._reading(origins, event),
                    "table": table_json(moment.position) if moment else None,
                    "counts": [*card_counts(moment.position)] if moment else None,
                }
            )
        return steps

    def _event(self, event: Event) -> Phrase:
        return WithCards(describe_event(event, self._setup))

    def _choice(self, choice: Choice) -> ChoiceJson:
        return {"required": choice.is_required, "plays": [*map(self._option, choice.plays)]}

    def _origins(self, entry: Entry) -> list[Entry]:
        """It, and each earlier account of the same move. The last gives the move a lasting id."""
        chain = [entry]
        while chain[-1].supersedes:
            chain.append(self._log.entry(chain[-1].supersedes[0]))
        return chain

    def _reading(self, chain: list[Entry], event: Event) -> ReadingJson:
        """Whose word the move is, and the picture that the camera's rests on."""
        entry = chain[0]
        grounds = next((each.grounds for each in chain if each.grounds), Grounds(1.0))
        seen_at = grounds.frames[-1] if grounds.frames else event.time
        shot = None
        if seen_at is not None and isinstance(event, Place | Capture):
            shot = shot_at(self._shots, seen_at, event.card)
        is_yours = entry.author is Author.USER and entry.grounds is None
        is_late = entry.id > self._last_at_the_table
        first = next((each for each in chain if each.id <= self._last_at_the_table), None)
        was = first.body if first and isinstance(first.body, Event) else None
        is_changed = is_late and (was is None or self._event(was) != self._event(event))
        return {
            "seen_at": seen_at,
            "close_up": shot.id if shot else None,
            "confidence": None if is_yours or not entry.grounds else entry.grounds.confidence,
            "unsure": bool(entry.grounds and entry.grounds.confidence < UNSURE_BELOW),
            "changed_by": ("you" if is_yours else "second-look") if is_changed else None,
            "was": self._event(was) if is_changed and was else None,
        }

    def _remarks(self) -> defaultdict[int, list[RemarkJson]]:
        """By the index of the event that each is about."""
        verdict, insight = self._log.verdict, self._game.insight
        remarks: defaultdict[int, list[RemarkJson]] = defaultdict(list)
        counted = {(each.foul.index, each.foul.seat) for each in insight.rulings if each.counts}
        counted |= {(foul.index, foul.seat) for foul in verdict.accidents}
        late = set()
        for challenge in verdict.challenges:
            about = challenge.foul and (challenge.foul.index, challenge.foul.seat)
            said = (
                _UNSURE
                if about and about not in counted
                else describe_ruling(challenge, self._setup)
            )
            remarks[challenge.at].append({"kind": "note", "words": [said]})
            if challenge.ruling is ChallengeRuling.TOO_LATE:
                late.add(about)
        for ruling in insight.rulings:
            is_late = (ruling.foul.index, ruling.foul.seat) in late
            remarks[ruling.foul.index].append(self._foul(ruling, is_late=is_late))
        noted = {note.index for note in verdict.notes}
        for note in verdict.notes:
            said = (
                _LEFT_OUT.format(cause=note.cause)
                if note.cause
                else describe_note(note, self._setup)
            )
            remarks[note.index].append({"kind": "note", "words": WithCards(said)})
        for at, play in insight.missed:
            if at not in noted and not self._log.misfits:
                who, option = self._setup.players[play.seat], describe_option(play, self._setup)
                passed = WithCards(_PASSED_UP.format(who=who, play=option))
                remarks[at].append({"kind": "note", "words": passed})
        for index, question, is_open in self._questions():
            options: list[AnswerJson] = [
                {"words": self._event(play), "event": event_json(play)}
                for play in (question.options if is_open else ())
            ]
            asks = WithCards(describe_question(question, self._setup).asks)
            remarks[index].append({"kind": "question", "words": asks, "options": options})
        for comment in self._game.record.comments:
            remarks[comment.index].append({"kind": "comment", "words": [comment.text]})
        if failure := verdict.failure:
            said = tr("This cannot have happened: {cause}.", cause=str(failure.error))
            remarks[failure.at].append({"kind": "failure", "words": [said]})
        return remarks

    def _foul(self, ruling: Ruling, *, is_late: bool) -> RemarkJson:
        foul, words = ruling.foul, foul_words_json(ruling.foul, self._setup)
        unnoticed = tr("It was called too late.") if is_late else tr("Nobody called it.")
        fate = _FATES[foul.status] if ruling.noticed else unnoticed
        return {
            "kind": "foul" if ruling.counts else "doubt",
            "rule": foul.kind.value,
            "name": FOUL_NAMES[foul.kind],
            "seat": foul.seat,
            "words": words["why"],
            "right_play": words["right_play"],
            "fate": fate if ruling.counts else _UNCOUNTED,
        }

    def _questions(self) -> Iterator[tuple[int, Question, bool]]:
        """Each with the index of its move, and whether that is still in doubt."""
        for entry in self._game.as_played.entries:
            question = entry.body
            if not isinstance(question, Question) or not self._is_seated(question):
                continue
            if (index := self._index_at(question.time, SAME_MOMENT)) is not None:
                grounds = self._entries[index].grounds
                yield index, question, bool(grounds and grounds.confidence < UNSURE_BELOW)

    def _is_seated(self, question: Question) -> bool:
        """The table may have been seated afresh since it was asked."""
        try:
            describe_question(question, self._setup)
        except IndexError:
            return False
        return True

    def _index_at(self, time: float, within: float) -> int | None:
        """That of the nearest card placed."""
        after = bisect(self._placings, (time,))
        apart = {n: abs(at - time) for at, n in self._placings[max(0, after - 1) : after + 1]}
        return min((n for n in apart if apart[n] <= within), key=apart.__getitem__, default=None)

    def _calls(self) -> Iterator[PastCallJson]:
        """What was called at the time, whatever has become of it."""
        then = self._game.as_played
        withdrawn = then.withdrawn
        by_users = {n for e in then.entries if e.author is Author.USER for n in e.supersedes}
        for id_, call in sorted((then.calls | withdrawn).items()):
            foul = next(iter(self._log.fouls_about(call)), None)
            if self._log.was_accident(call):
                fate = tr("The table agreed that the card fell by accident.")
            elif id_ in withdrawn and id_ in by_users:
                fate = tr("The table said that the referee saw it wrong.")
            elif id_ in withdrawn:
                fate = tr("The referee withdrew it.")
            else:
                fate = (
                    _FATES[foul.status] if foul else tr("As the game now stands, it was no foul.")
                )
            time = then.entry(id_).time if call.time is None else call.time
            yield {
                "id": id_,
                "time": time,
                "step": foul.index if foul else self._index_at(time, float("inf")),
                "words": self._call(call),
                "holds": foul is not None and id_ not in withdrawn,
                "has_clip": any(each.overlaps(time, time) for each in self._stretches)
                or bool(self._games.footage.kept_clip(self._game.id, id_)),
                "fate": fate,
            }

    def _call(self, call: Call) -> Phrase:
        who = self._setup.players[call.seat % len(self._setup.players)]
        foul = FOUL_NAMES[call.kind]
        if call.card:
            return WithCards(tr("{who}: {foul}, with {card}.", who=who, foul=foul, card=call.card))
        return WithCards(tr("{who}: {foul}.", who=who, foul=foul))


def event_json(event: Event) -> EventJson:
    """As it is stored, which is also how the page sends a correction."""
    body: EventJson = stored_form.encode(event)
    return body
