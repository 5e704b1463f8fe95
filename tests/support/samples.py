"""The files in fixtures/."""

import json
from pathlib import Path

FIXTURES = Path(__file__).parents[2] / "fixtures"
SCREENSHOTS, FORMATS = FIXTURES / "screenshots", FIXTURES / "formats"
TRUTH = json.loads((SCREENSHOTS / "truth.json").read_text(encoding="utf-8"))
SCREENS = FIXTURES / "screens"
POND = SCREENSHOTS / "pond.png"
