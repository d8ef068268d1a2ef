"""A strategic hex war in the manner of Federation & Empire, with casual heavy fighter squadrons (rule 5H)."""
