"""What the channel is told: the board, turn reports and pings."""
