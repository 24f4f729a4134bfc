"""Making the data in `fitted` from texts whose quotations are known."""
