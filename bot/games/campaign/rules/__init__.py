"""The rules. An order is checked by carrying it out, so each refusal stands beside the rule that it enforces."""
