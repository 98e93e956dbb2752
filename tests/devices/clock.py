from companion.testing.clock import Clock, eventually

__all__ = ["Clock", "eventually"]
