"""A table, its seats and the round being played. Nothing here touches a page or storage."""
