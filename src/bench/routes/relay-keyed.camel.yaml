- from:
    uri: spring-rabbitmq:default?queues={{in}}
    steps:
      - toD: spring-rabbitmq:{{exchange}}?routingKey=${header.key}
