"""What people type: rolls, face lists and conditions. No Django."""
