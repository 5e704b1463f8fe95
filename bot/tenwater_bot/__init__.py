"""Plays Ten Drops by looking at the screen."""

import os

# onnxruntime reports to Microsoft, and stores a device id, unless this is set before it is imported (its Privacy.md).
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
