"""The Lab's five questions. Each module turns a desk into an answer, a picture and figures."""
