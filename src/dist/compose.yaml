# Warren beside RabbitMQ. SERVICE is the project's folder; the default is this one, with the six scenarios.
#   RABBITMQ_PASSWORD=... WARREN_HTTP_TOKEN=... docker compose up
name: warren
services:
  rabbitmq:
    image: rabbitmq:4.2
    # RabbitMQ finds its data by this name.
    hostname: rabbitmq
    environment:
      RABBITMQ_DEFAULT_USER: warren
      RABBITMQ_DEFAULT_PASS: ${RABBITMQ_PASSWORD:?choose a password for the broker}
    ports:
      - 127.0.0.1:5672:5672
    volumes:
      - rabbitmq:/var/lib/rabbitmq

  # It waits for the broker by itself.
  warren:
    build: .
    depends_on: [rabbitmq]
    environment:
      WARREN_BROKER: amqp://warren@rabbitmq:5672
      WARREN_BROKER_PASSWORD: ${RABBITMQ_PASSWORD:?choose a password for the broker}
      WARREN_HTTP_HOST: 0.0.0.0
      WARREN_HTTP_TOKEN: ${WARREN_HTTP_TOKEN:?choose 16 characters or more for the console}
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - ${SERVICE:-.}:/service:ro
    restart: unless-stopped
    # Longer than the 45 s for which Camel lets running work finish.
    stop_grace_period: 60s

volumes:
  rabbitmq:
