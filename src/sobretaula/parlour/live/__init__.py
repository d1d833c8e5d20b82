"""What is in memory: loading, committing, presence, fan-out and alarms."""
