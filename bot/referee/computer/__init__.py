"""The computer as a seat: it thinks in a worker, outside its game's lock, and answers later."""
