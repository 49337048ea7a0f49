"""What only the workflow needs: its config files, its plan and its records."""
