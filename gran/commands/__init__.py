"""What each command does, once `gran.cli` has parsed its arguments."""
