"""Learners that turn evidence from play into physics, payouts, digits and background."""
