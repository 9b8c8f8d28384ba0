"""The open tables: apply a move, commit it, report the change."""
