from babel.messages import Catalog
from werkzeug.test import EnvironBuilder

from juse.web.access import refusals
from juse.web.languages.language import Language


def test_a_refusal_is_in_the_askers_language_and_direction(monkeypatch):
    dari = Catalog("fa_AF")
    dari.add(refusals.NOT_ALLOWED.problem, "اجازه <نیست>")
    dari.add("Go to the start page", "صفحهٔ اول")
    monkeypatch.setattr(refusals, "language_of", lambda _: "fa")
    monkeypatch.setattr(refusals, "language_named", lambda _: Language(dari))

    def answer(accept):
        request = EnvironBuilder(headers={"Accept": accept}).get_request()
        return refusals.NOT_ALLOWED.response(request)

    page = answer("text/html").get_data(as_text=True)
    assert 'lang="fa" dir="rtl"' in page
    assert "اجازه &lt;نیست&gt;" in page
    assert "صفحهٔ اول" in page
    assert answer("application/json").json == {"problem": "اجازه <نیست>"}
