"""From a query string to a question: parameters, and the form that holds them."""
