"""What the overview, the list of posts, the review page and the draft box show."""
