"""Settings, the ASGI and Celery applications, the `istaka` command, and what spans every app."""
