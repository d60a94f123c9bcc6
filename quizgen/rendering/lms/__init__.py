"""The exports to learning management systems: Moodle, Canvas and QTI 2.1."""
