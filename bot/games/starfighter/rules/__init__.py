"""The rules: state, orders and dice in; new state and events out. No clock, I/O or prose."""
