"""The count trainer, which sits beside the felt in place of the odds."""
