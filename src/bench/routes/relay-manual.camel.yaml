- from:
    uri: spring-rabbitmq:default?queues={{in}}&acknowledgeMode=MANUAL
    steps:
      - to: spring-rabbitmq:default?routingKey={{out}}
      - to: warren:ack
