"""A third task, whole: is a customer's message a complaint? Nothing else in Riyu knows of it."""
