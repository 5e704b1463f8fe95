"""The game itself: boards, rules as data, simulators, and fitting rules to moves."""
