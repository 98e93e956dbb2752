import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from companion.engine.errors import Malformed
from companion.ui.web import device_routes, handlers
from companion.ui.web.commands import MAX_BYTES, read_command
from tests.web.client import Phone
from tests.web.host import Host

TEXTS = st.text(st.characters(), max_size=30) | st.sampled_from(["Ann", "den", "witch.tome", "str"])
LEAVES = st.none() | st.booleans() | st.integers() | st.integers(-1, 6) | st.floats() | TEXTS
VALUES = LEAVES | st.recursive(
    LEAVES, lambda inner: st.lists(inner, max_size=6) | st.dictionaries(TEXTS, inner), max_leaves=6
)
PATIENT = settings(deadline=None, database=None, suppress_health_check=list(HealthCheck))


def commands(forms):
    return st.one_of(
        st.fixed_dictionaries({"do": st.just(verb), **dict.fromkeys(form, VALUES)})
        for verb, form in forms.items()
    )


@pytest.mark.parametrize("forms", [handlers.FORMS, device_routes.FORMS], ids=["phone", "device"])
@PATIENT
@given(data=st.data())
def test_any_body_is_a_command_of_the_right_shape_or_is_refused(forms, data):
    body = data.draw(st.binary() | (VALUES | commands(forms)).map(lambda v: json.dumps(v).encode()))
    try:
        command = read_command(body, forms)
    except Malformed as refusal:
        assert 0 < len(str(refusal)) < 200
    else:
        form = forms[command["do"]]
        assert command.keys() == {"do", *form}
        assert all(kind.fits(command[key]) for key, kind in form.items())


def test_no_command_breaks_the_table(tmp_path):
    with Host(tmp_path, players=["Ann"]) as host:
        host.begin("den", ["Ann", "Bo"])
        phone = Phone(host.port)

        @settings(PATIENT, max_examples=150)
        @given(commands(handlers.FORMS))
        def send(command):
            command.pop("id")
            status, reply = phone.send(**command | {"serial": host.scene.serial})
            assert status == 200 or (status in (400, 422) and reply["error"])

        send()


def nested(depth):
    return b'{"do": "throw_asked", "x": ' + b"[" * (depth - 1) + b"]" * (depth - 1) + b"}"


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (nested(17), "16 deep"),
        (b"[" * MAX_BYTES, "16 deep"),
        (b'{"do": "throw", "die": "d6", "face": NaN}', "NaN is not a number"),
        (b'{"do": "throw", "die": "d6", "face": 1e999}', '"face"'),
        (b'{"do": "throw", "die": "d6", "face": true}', '"face"'),
        (b'{"do": "throw", "die": "d6", "face": ' + b"9" * 5000 + b"}", "not JSON"),
        (b'{"do": ["throw"]}', '"do"'),
        (b"\xff", "UTF-8"),
        (b"[]", "object"),
    ],
    ids=range(9),
)
def test_a_refusal_names_its_cause(body, reason):
    with pytest.raises(Malformed, match=reason):
        read_command(body, device_routes.FORMS)


def test_sixteen_deep_is_allowed():
    assert read_command(nested(16), device_routes.FORMS) == {"do": "throw_asked"}
