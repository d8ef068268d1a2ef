"""Starfighter, a hex dogfight from the blog warwellwg.blogspot.com."""
