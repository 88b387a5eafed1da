- from:
    uri: spring-rabbitmq:default?queues={{in}}
    steps:
      - to: spring-rabbitmq:{{exchange}}?routingKey={{out}}
