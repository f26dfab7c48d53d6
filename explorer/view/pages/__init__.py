"""One HTML file that plays by itself. Python works out its pictures and tables; `assets/page/` shows them."""
