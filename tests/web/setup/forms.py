"""The set-up page's form, as the page sends it."""


def seat(name="", place=None, learner=False):
    return {"name": name, "place": place, "learner": learner}


def form(**changes):
    return {
        "game": "juse",
        "options": [],
        "deck": "french",
        "camera": None,
        "seats": [seat(), seat()],
        "dealer": None,
        "style": "referee",
        "thinking_time": 4,
        "record": False,
        "title": "",
    } | changes
