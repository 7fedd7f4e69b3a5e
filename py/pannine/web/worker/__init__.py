"""Long work: jobs, their progress and the workers that run them."""
