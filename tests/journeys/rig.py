from companion import testing


class Rig(testing.Rig):
    def __init__(self, data, monkeypatch=None, **given):
        super().__init__(data, **given)
