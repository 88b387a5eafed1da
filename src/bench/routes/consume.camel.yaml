- from:
    uri: spring-rabbitmq:default?queues={{in}}
    steps:
      - setProperty:
          name: seen
          constant: "true"
