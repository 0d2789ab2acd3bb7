"""Settings, URLs, ASGI and Celery: what joins the apps into a site."""
