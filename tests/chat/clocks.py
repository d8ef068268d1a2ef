"""What the tests of deadlines share."""

from tests.chat.scenarios import scenario

# Nothing is ever in range, so each turn is one wait.
APART = scenario(turns=12, Blue=[("gunboat", 0, 0)], Red=[("gunboat", 5000, 0)])


def due_in(server):
    deadline = int(server.board().content.split("Due <t:")[1].split(":")[0])
    return round((deadline - server.env.now().timestamp()) / 3600, 2)
