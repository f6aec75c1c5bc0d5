"""What pages and REST both need."""
