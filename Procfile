web: exec daphne --bind $BIND --port $PORT config.asgi:application
worker: exec celery --quiet -A config worker --hostname $HONCHO_PROCESS_NAME@%h
beat: exec celery --quiet -A config beat
postgres: exec python -m deploy.services postgres
redis: exec python -m deploy.services redis
