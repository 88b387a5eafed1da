# What `warren send` does, for stock Camel Main.
- beans:
    - name: connections
      type: org.springframework.amqp.rabbit.connection.CachingConnectionFactory
      properties:
        uri: "{{url}}"
        publisherConfirmType: SIMPLE

- from:
    uri: timer:send?delay=-1&repeatCount=1
    steps:
      - setBody:
          constant: "1 {{padding}}"
      - to: spring-rabbitmq:default?routingKey={{out}}&confirm=enabled
      - log: "[x] Sent"
