"""Full Thrust (Jon Tuffley, Ground Zero Games), with J L Hilal's fighter rules."""
