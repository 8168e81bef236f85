"""Edit a solution into other programs. Drafts choose inputs by them, and `verify` grades them."""
