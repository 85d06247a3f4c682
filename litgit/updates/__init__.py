"""What has happened to the works since: retractions, corrections, and preprints now published."""
