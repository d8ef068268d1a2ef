"""The report of a whole game, for `/game report`: a message, an animated replay and a web page."""
