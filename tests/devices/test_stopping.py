import signal

from companion import app
from companion.devices.virtual_display import VirtualDisplay
from companion.table.inbox import Inbox
from companion.ui.web.site import Site


def test_the_panel_goes_dark_before_anything_slow_is_closed(tmp_path, monkeypatch):
    displays, lit, close = [], [], Site.close

    def look():
        lit.append(displays[0].panel.lit)

    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(app, "on_a_pi", lambda: False)
    monkeypatch.setattr(VirtualDisplay, "start", lambda display: displays.append(display))
    monkeypatch.setattr(Inbox, "run", lambda _: look())
    monkeypatch.setattr(Site, "close", lambda site: (look(), close(site)))
    app.run(tmp_path, None, 0, browser=False)
    assert lit == [True, False]
