"""What the organiser takes away: certificates, sheets to print, and tables."""
