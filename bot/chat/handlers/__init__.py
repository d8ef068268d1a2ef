"""What each button and menu does, one module for each feature. Commands that do the same thing call these too."""
