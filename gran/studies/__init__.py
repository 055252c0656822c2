"""The steps that several chapters share, and the trainings that are saved or sent to workers."""
