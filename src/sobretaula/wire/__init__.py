"""Every request and view, typed. OpenAPI and the page's types are generated from them."""
