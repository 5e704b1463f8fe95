"""The decision: from a run, an observation and advice to the next run and an action. It is pure."""
