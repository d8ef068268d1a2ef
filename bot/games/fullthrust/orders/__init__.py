"""Full Thrust's orders. Each is one module here, built on `base.py`, and one line in `registry.py`.

The rules import the order classes with `lazy`, because an order's check asks the rules in turn.
"""
