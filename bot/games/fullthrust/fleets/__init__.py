"""What happens before a battle: designs and their costs, other tools' files, and the mustering of fleets."""
